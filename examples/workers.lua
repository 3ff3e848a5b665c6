-- Counts primes on two other threads, each of which takes half of the range.
local SOURCE = [[
    local function isPrime(number)
        for divisor = 2, math.sqrt(number) do
            if number % divisor == 0 then
                return false
            end
        end
        return number > 1
    end

    tecs.workers.current():serve(function(range)
        local count = 0
        for number = range.first, range.last do
            count = count + (isPrime(number) and 1 or 0)
        end
        return count
    end)
]]

tecs.scoped("primes", function(scope)
    local low = scope:own(tecs.workers.spawn({ source = SOURCE }))
    local high = scope:own(tecs.workers.spawn({ source = SOURCE }))

    -- `call` waits for its answer, and a batch overlaps the two waits.
    local counts = tecs.batch({
        function() return low:call({ first = 1, last = 50000 }) end,
        function() return high:call({ first = 50001, last = 100000 }) end,
    })
    print(("%d primes up to 100,000"):format(counts[1] + counts[2]))

    -- `send` does not wait. A game would go on, and ask `receive()` once a frame.
    low:send({ first = 1, last = 100 })
    print(("%d primes up to 100"):format(low:receive(-1)))
end)
