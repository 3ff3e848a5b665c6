local t = require("net_harness")
local Process = tecs.io.Process

local MIB = 1024 * 1024

local function shell(script, options)
    options = options or {}
    options.args = { "/bin/sh", "-c", script }
    return Process.new(options)
end

local function outputOf(process)
    return assert(process:communicate()).output
end

local function exists(pid)
    return tecs.io.files.exists("/proc/" .. pid)
end

local function plain(exit)
    return { exit.exitCode, exit.killed, exit.timedOut, exit:succeeded() }
end

t.waitingTest("wait gives the exit code, as often as it is asked", function(own)
    local process = own(shell("exit 3"))
    t.equal(plain(process:wait()), { 3, false, false, false })
    t.equal(plain(process:wait(0)), { 3, false, false, false })
    t.equal(process:kill(), true)
    t.equal(plain(own(Process.new({ args = { "true" } })):wait()), { 0, false, false, true })
end)

t.waitingTest("arguments reach the program as they are", function(own)
    local process = own(Process.new({ args = { "printf", "[%s]", "a b", "", "$HOME; *", "é" } }))
    t.equal(outputOf(process), "[a b][][$HOME; *][é]")
end)

t.waitingTest("the directory and the environment can be set", function(own)
    t.equal(outputOf(own(shell("pwd", { cwd = "/" }))), "/\n")
    t.equal(outputOf(own(shell("echo $A$PATH", { env = { A = "1=2" } }))),
        "1=2" .. os.getenv("PATH") .. "\n")
    local function environment(options)
        options.args = { "/usr/bin/env" }
        return "\n" .. outputOf(own(Process.new(options)))
    end
    t.equal(environment({ clearEnv = true, env = { ONLY = "" } }), "\nONLY=\n")
    t.lacks(environment({ env = { PATH = false } }), "\nPATH=")
    t.equal(select(2, environment({ env = { PATH = "/x" } }):gsub("\nPATH=", "")), 1)
end)

t.waitingTest("pipes are readers and writers", function(own)
    local process = own(shell("cat; echo oops > /dev/stderr"))
    assert(process.stdin:write("ping") and process.stdin:flush())
    t.equal(process.stdout:read(100), "ping")
    assert(process.stdin:close())
    t.equal(process.stdout:read(100), "")
    t.equal(process.stderr:readAll(), "oops\n")
    assert(process:wait():succeeded())
end)

t.waitingTest("streams can be merged, dropped or inherited", function(own)
    local merged = own(shell("echo a; echo b >&2; echo c", { stderr = "stdout" }))
    t.equal({ merged.stderr, outputOf(merged) }, { nil, "a\nb\nc\n" })

    local silent = own(shell("cat; echo a; echo b >&2", { stdin = "null", stdout = "null" }))
    t.equal({ silent.stdin, silent.stdout }, {})
    t.refused("is not an open pipe", silent:communicate({ input = "x" }))
    t.equal(silent:communicate().errorOutput, "b\n")

    t.equal(outputOf(own(Process.new({ args = { t.tecsPath, "run", "inheriting.lua" } }))),
        "before\nchild\nafter\n")
end)

t.waitingTest("communicate serves all pipes together", function(own)
    local text = t.alphabet(4 * MIB)
    local result = own(shell("tee /dev/stderr; exit 2")):communicate({ input = text })
    assert(result.output == text and result.errorOutput == text)
    t.equal(plain(result.exit), { 2, false, false, false })
end)

t.waitingTest("a child need not read its input", function(own)
    local text = ("x"):rep(MIB)
    t.equal(own(shell("exec <&-; echo done")):communicate({ input = text }).output, "done\n")

    local process = own(shell("exit"))
    process:wait()
    t.refused("the other end has closed", process.stdin:write(text))
end)

t.waitingTest("a full pipe does not hold up wait, and loses nothing", function(own)
    local process = own(shell("echo first; head -c 1000000 /dev/zero"))
    assert(process:wait():succeeded())
    t.equal(process.stdout:read(6), "first\n")
    assert(outputOf(process) == ("\0"):rep(1000000))
end)

t.waitingTest("a child that floods its pipes is killed", function(own)
    local process = own(Process.new({ args = { "yes" } }))
    t.refused("'yes' wrote more than 9999 bytes", process:communicate({ maxOutputBytes = 9999 }))
    t.equal(process:wait().killed, true)

    local script = "printf abc; printf de >&2"
    assert(own(shell(script)):communicate({ maxOutputBytes = 5 }))
    t.refused("more than 4 bytes", own(shell(script)):communicate({ maxOutputBytes = 4 }))
end)

t.test("wait has a limit on what it keeps", function()
    local process = assert(Process.new({ args = { "cat", "/dev/zero" } }))
    t.refused("wrote more than 268435456 bytes", process:wait())
    process:close()
end)

t.waitingTest("kill asks, and with force insists", function(own)
    local polite = own(Process.new({ args = { "sleep", "600" } }))
    t.refused("'sleep' is still running", polite:wait(0))
    assert(polite:kill())
    t.equal(plain(polite:wait()), { 143, true, false, false })

    local stubborn = own(shell("trap '' TERM; echo ready; exec sleep 600"))
    t.equal(stubborn.stdout:read(6), "ready\n")
    assert(stubborn:kill())
    t.refused("is still running", stubborn:wait(30))
    assert(stubborn:kill(true))
    t.equal(plain(stubborn:wait()), { 137, true, false, false })
end)

t.waitingTest("a timeout kills even a child that ignores being asked", function(own)
    local process = own(shell("trap '' TERM; exec sleep 600", { timeoutMs = 30 }))
    t.equal(plain(process:communicate().exit), { 137, true, true, false })
    t.equal(own(shell("exit", { timeoutMs = 600000 })):wait().timedOut, false)
end)

t.waitingTest("a grandchild that keeps the pipes open holds nothing up", function(own)
    -- It lasts until the input closes.
    local process = own(shell("exec 3<&0; cat <&3 & echo started; wait"))
    t.equal(process.stdout:read(8), "started\n")
    process:kill(true)
    t.equal(process.stdout:read(8), "")
    assert(own(shell("exec 3<&0; cat <&3 &")):wait():succeeded())
end)

t.waitingTest("close kills and reaps, and fails the calls that wait", function()
    local process = assert(shell("trap '' TERM; exec sleep 600"))
    assert(exists(process.pid))
    tecs.batch({
        function() t.refused("closed", process:wait()) end,
        function() t.refused("closed", process.stdout:read(1)) end,
        function() t.refused("closed", process.stdin:write(("x"):rep(MIB))) end,
        function()
            t.equal(process:close(), true)
            assert(not exists(process.pid))
        end,
    })
    t.refused("the process is closed", process:wait())
    t.equal(process:close(), true)
end)

t.waitingTest("collecting a process reaps it, unless a stream has it", function()
    local holder = { assert(Process.new({ args = { "cat" } })) }
    local pid = holder[1].pid
    holder[1] = holder[1].stdout
    t.collect()
    assert(exists(pid))
    holder[1] = nil
    t.collect()
    assert(not exists(pid))
end)

t.waitingTest("a child inherits no socket and no other child's pipe", function(own)
    -- Some versions of libcurl leave their own pair of wake-up sockets to be inherited.
    local script, client = "ls /proc/self/fd", own(tecs.io.http.newClient())
    local before = outputOf(own(shell(script)))
    local listener = own(tecs.io.listen(0))
    own(tecs.io.connect("127.0.0.1", listener.port))
    own(listener:accept())
    own(tecs.io.bind(0))
    local server = t.startWebServer()
    own(server.process)
    client:send({ url = server.url .. "/echo" })
    t.equal(outputOf(own(shell(script))), before)
end)

t.waitingTest("a game that quits while parked leaves no child behind", function(own)
    local game = own(Process.new({ args = { t.tecsPath, "run", "parked.lua" } }))
    local child = assert(tonumber(game.stdout:readLine()))
    assert(exists(child) and game:kill())
    local result = game:communicate()
    t.equal({ result.exit.exitCode, result.output, result.errorOutput }, { 0, "", "" })
    assert(not exists(child))
end)

t.waitingTest("what cannot start gives the reason", function()
    t.refused("cannot start 'no-such-program': there is no such program",
        Process.new({ args = { "no-such-program" }, env = { PATH = "/bin" } }))
    t.refused("permission denied", Process.new({ args = { "./process_test.lua" } }))
    t.refused("no directory 'nowhere'", Process.new({ args = { "true" }, cwd = "nowhere" }))
end)

t.waitingTest("bad arguments raise", function(own)
    local args = { "true" }
    t.raises("args must be a list", function() Process.new({ args = "true" }) end)
    t.raises("must start with a program", function() Process.new({ args = {} }) end)
    t.raises("each of args", function() Process.new({ args = { "echo", 1 } }) end)
    t.raises("zero byte", function() Process.new({ args = { "echo", "a\0b" } }) end)
    t.raises("unknown option 'shell'", function() Process.new({ args = args, shell = true }) end)
    t.raises("stdout", function() Process.new({ args = args, stdout = "stdout" }) end)
    t.raises("timeoutMs", function() Process.new({ args = args, timeoutMs = -1 }) end)
    t.raises("'='", function() Process.new({ args = args, env = { ["A=B"] = "c" } }) end)
    local process = own(Process.new({ args = args }))
    t.raises("maxOutputBytes", function() process:communicate({ maxOutputBytes = 0 }) end)
    t.raises("unknown option 'stdin'", function() process:communicate({ stdin = "x" }) end)
end)

t.test("a signal ends a game that is waiting as it starts", function()
    for _, place in ipairs({ "plugin", "Startup" }) do
        local game = assert(tecs.io.Process.new({
            args = { t.tecsPath, "run", "blocked.lua", "--", place },
            stderr = "stdout",
            timeoutMs = 60000,
        }))
        t.equal(game.stdout:readLine(), "waiting")
        assert(game:kill())
        t.equal(game.stdout:readAll(), "closed\nsaved\n")
        t.equal(game:wait().exitCode, 0)
        game:close()
    end
end)

t.finish()
