-- Plays the example game, as two processes and against a guest made here.
local t = require("net_harness")

local function start(scope, role, port)
    return scope:own(tecs.io.Process.new({
        args = { t.tecsPath, "run", "../../examples/pong", "--headless", "--frames", "2000000000",
            "--", role, tostring(port) },
        stderr = "stdout",
        timeoutMs = 120000,
    }))
end

local function awaitLine(process, pattern)
    local seen = {}
    for line in process.stdout.readLine, process.stdout do
        if line:match(pattern) then
            return line:match(pattern)
        end
        seen[#seen + 1] = line
    end
    error(("no line has %q:\n%s"):format(pattern, table.concat(seen, "\n")))
end

t.test("two processes play a point and quit when asked", function()
    tecs.scoped("test", function(scope)
        local host = start(scope, "host", 0)
        local port = awaitLine(host, "hosting on port (%d+)")
        local guest = start(scope, "join", port)
        t.equal(awaitLine(guest, "playing with 127.0.0.1 port (%d+)"), port)
        tecs.batch({
            function() awaitLine(guest, "the score is") end,
            function() awaitLine(host, "the score is") end,
        })
        for _, process in ipairs({ guest, host }) do
            process:kill()
            t.equal(process:wait().exitCode, 0)
        end
    end)
end)

t.test("the host obeys its guest's stick and ignores rubbish", function()
    tecs.scoped("test", function(scope)
        local port = tonumber(awaitLine(start(scope, "host", 0), "hosting on port (%d+)"))
        local socket = scope:own(tecs.io.bind(0))
        local huge = ("9"):rep(400)
        for _, text in ipairs({ "", "pong", "pong 1 nan", "pong " .. huge .. " 1", "pong 1 -5" }) do
            assert(socket:send("127.0.0.1", port, text))
        end
        repeat
            assert(socket:wait(60000))
            local left, right = socket:receive().bytes:getString():match("(%d+) (%d+) %d+ %d+$")
            t.equal(left, "250")
        until right == "45"
    end)
end)

t.finish()
