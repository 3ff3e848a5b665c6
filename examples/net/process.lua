-- Child processes: all at once, line by line, and one that takes too long.
local Process = tecs.io.Process

tecs.scoped("children", function(scope)
    local sorter = scope:own(Process.new({ args = { "sort" } }))
    local sorted = assert(sorter:communicate({ input = "pear\napple\nfig\n" }))
    assert(sorted.exit:succeeded(), sorted.errorOutput)
    io.write(sorted.output)

    local counter = scope:own(Process.new({ args = { "seq", "3" }, stderr = "inherit" }))
    for line in counter.stdout.readLine, counter.stdout do
        print("counted " .. line)
    end

    local sleeper = scope:own(Process.new({ args = { "sleep", "60" }, timeoutMs = 50 }))
    print("timed out:", assert(sleeper:wait()).timedOut)
end)
