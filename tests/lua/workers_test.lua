local t = require("files_harness")
local equal, raises, refused = t.equal, t.raises, t.refused
local workers = tecs.workers

tecs.log.get("tecs.workers"):setLevel("critical")

local function spawn(source)
    return workers.spawn({ source = "local self = tecs.workers.current()\n" .. source })
end

local ECHO = "self:serve(function(value) return value end)"

local function nest(depth)
    return depth == 0 and true or { nest(depth - 1) }
end

local function threadCount()
    local status = assert(io.open("/proc/self/status"))
    local count = tonumber(status:read("*a"):match("Threads:%s*(%d+)"))
    status:close()
    return count
end

--- The kernel lists a thread for a moment after it has ended.
local function awaitThreads(most)
    local deadline = os.time() + 30
    while threadCount() > most do
        assert(os.time() < deadline, "a thread was left behind")
        tecs.io.sleep(0.002)
    end
end

t.test("messages are copies, and arrive in order", function()
    local worker = spawn(ECHO)
    local sent = { 1.5, "a\0b", { x = { false } }, [true] = -1, [0.5] = 2 }
    worker:send(sent)
    worker:send(false)
    for number = 1, 500 do
        worker:send(number)
    end
    local received = worker:receive(-1)
    equal({ received, received ~= sent }, { sent, true })
    equal({ worker:receive(-1) }, { false })
    for number = 1, 500 do
        equal(worker:receive(-1), number)
    end
    equal({ worker:receive() }, { nil, "timeout" })
    equal({ worker:receive(5) }, { nil, "timeout" })
    equal({ worker:call(nest(32)), worker:call(nil) }, { nest(32) })
    equal({ worker:stop() }, { 0 })
    equal({ worker:stop(), worker:receive(-1) }, { 0, nil, "closed" })
    raises("has ended", function() worker:send(1) end)
end)

t.test("anything but plain values raises", function()
    local worker, loop = spawn(ECHO), {}
    loop.again = loop
    raises("message.run is a function, which cannot be sent", function()
        worker:send({ run = print })
    end)
    raises("cycle", function() worker:send(loop) end)
    raises("over 32 deep", function() worker:call(nest(33)) end)
    raises("cannot be nil", function() worker:send(nil) end)
    raises("timeoutMs", function() worker:receive("soon") end)
    raises("does not compile", function() spawn("end") end)
    raises("source", function() workers.spawn({}) end)
    raises("not running in a worker", function() workers.current() end)
    equal(worker:stop(), 0)
end)

t.folderTest("a channel is bounded in messages and in bytes", function(folder)
    local gate = folder .. "gate"
    local source = ("repeat tecs.io.sleep(0.005) until tecs.io.files.exists(%q)"):format(gate)
    local many, large = spawn(source), spawn(source)
    for number = 1, 1024 do
        many:send(number)
    end
    raises("1024 messages", function() many:send(0) end)
    local part = ("x"):rep(2 ^ 24)
    for _ = 1, 15 do
        large:send(part)
    end
    raises("256 MiB", function() large:send(part) end)
    t.write(gate, "")
    equal({ many:stop(), (large:stop()) }, { 0, 0 })

    local status, failure = spawn("for number = 1, 1025 do self:send(number) end"):stop()
    equal(status, 1)
    refused("1024 messages", nil, failure)
end)

t.test("a worker has a state of its own, and sees its inbox out", function()
    rawset(_G, "fromParent", true)
    local worker = spawn([[
        local sum = 0
        for number in function() return (self:receive(-1)) end do sum = sum + number end
        self:send({ sum, fromParent == nil, select(2, self:receive()), require("harness") ~= nil })
        self:send(tecs.data.json.decode('{"empty": [], "list": [1]}'))
        self:send(select(2, pcall(function() return tecs.newApplication() end)))
    ]])
    worker:send(1)
    worker:send(2)
    equal(worker:stop(), 0)
    equal(worker:receive(), { 3, true, "closed", true })
    equal(worker:receive(), { empty = {}, list = { 1 } })
    refused("a worker has no application", nil, worker:receive())
end)

t.folderTest("luaPath says where a worker's modules are", function(folder)
    t.write(folder .. "double.lua", "return function(number) return number * 2 end")
    local worker = workers.spawn({
        source = "tecs.workers.current():serve(require('double'))",
        luaPath = folder .. "?.lua",
    })
    equal({ worker:call(21), (worker:stop()) }, { 42, 0 })
end)

t.test("a call gets its own answer, or the handler's error", function()
    local worker = spawn([[self:serve(function(value)
        self:send("before " .. value)
        return value == "bad" and error("no good") or value == "odd" and print or value:upper()
    end)]])
    equal(tecs.batch({
        function() return worker:call("a") end,
        function() return worker:call("b") end,
    }), { "A", "B" })
    raises("worker:4: no good", function() worker:call("bad") end)
    raises("cannot be sent", function() worker:call("odd") end)
    equal({ worker:call("c"), (worker:receive()) }, { "C", "before a" })
    worker:send("bad")
    raises("no good", function() worker:call("d") end)
    equal(worker:stop(), 1)
end)

t.test("a call raises if nothing will answer it", function()
    raises("has ended", function() spawn("tecs.io.sleep(0.01)"):call(1) end)
    local worker = spawn("self:receive(-1)")
    raises("only serve answers calls", function() worker:call(1) end)
    equal(worker:stop(), 0)
end)

t.folderTest("a call parks a system, and the answer to a cancelled one is dropped", function(folder)
    local worker = spawn([[self:serve(function(gate)
        while not tecs.io.files.exists(gate) do tecs.io.sleep(0.002) end
        return gate
    end)]])
    local world = tecs.ecs.newWorld()
    world:addSystem({
        phase = tecs.ecs.phases.Update,
        run = function() worker:call(folder .. "gate") end,
    })
    equal(world:update(0), false)
    world:shutdown()
    t.write(folder .. "gate", "")
    equal(worker:call(folder), folder)
    equal({ worker:stop(), worker:receive() }, { 0, nil, "closed" })
end)

t.test("a worker's own calls work with a dot", function()
    local worker = spawn("self.send(self.receive(-1)) self.serve(function(n) return n + 1 end)")
    worker:send(false)
    equal({ worker:receive(-1), worker:call(1), worker:stop() }, { false, 2, 0 })
end)

t.test("a scope that is cancelled ends the worker that it owns", function()
    local worker = spawn("self:send(true) tecs.io.sleep(3600)")
    assert(worker:receive(-1))
    local world, closed = tecs.ecs.newWorld(), nil
    world:addSystem({
        phase = tecs.ecs.phases.Update,
        run = function()
            tecs.scoped("work", function(scope)
                scope:own({ close = function() closed = worker:close() end })
                worker:receive(-1)
            end)
        end,
    })
    local other = tecs.ecs.newWorld()
    other:addSystem({ phase = tecs.ecs.phases.Update, run = function() worker:receive(-1) end })
    equal({ world:update(0), other:update(0) }, { false, false })
    world:shutdown()
    equal({ closed, other:update(0), worker:receive() }, { true, true, nil, "closed" })
end)

t.folderTest("a worker that is collected finishes its messages and ends", function(folder)
    spawn("self:serve(function(path) tecs.io.files.write(path, 'done') end) " ..
        ("tecs.io.files.write(%q, '')"):format(folder .. "ended")):send(folder .. "work")
    t.collect()
    repeat
        tecs.io.sleep(0.002)
    until tecs.io.files.exists(folder .. "ended")
    equal(tecs.io.files.read(folder .. "work"), "done")
end)

t.test("stopping an application ends its workers", function()
    local function run(sources)
        local app = tecs.newApplication({ headless = true })
        assert(app:start())
        local started = {}
        for index, source in ipairs(sources) do
            started[index] = spawn("self:send(true) " .. source)
            assert(started[index]:receive(-1))
        end
        -- This one may not even have begun.
        started[#started + 1] = spawn("tecs.io.sleep(3600)")
        assert(app:stop())
        return started
    end
    run({ ECHO })
    local before = threadCount()
    local ended = run({ ECHO, "tecs.io.sleep(3600)", "while true do self:receive() end" })
    for _, worker in ipairs(ended) do
        refused("cancelled", nil, select(2, worker:stop()))
    end
    awaitThreads(before)
end)

t.folderTest("a worker that never waits does not hold up shutdown", function(folder)
    local app = tecs.newApplication({ headless = true })
    assert(app:start())
    local worker = spawn(("self:send(1) repeat until os.remove(%q)"):format(folder .. "gate"))
    equal(worker:receive(-1), 1)
    assert(app:stop())
    equal({ worker:stop() }, { 1, "the worker was still busy at shutdown" })
    raises("been stopped", function() worker:send(1) end)
    local busy = threadCount()
    assert(io.open(folder .. "gate", "w")):close()
    awaitThreads(busy - 1)
end)

t.finish()
