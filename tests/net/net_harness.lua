--- The harness, with tests that wait and a web server for them.
package.path = "../lua/?.lua;" .. package.path
local harness = require("io_harness")

harness.tecsPath = arg[2]

--- Runs `body` as a system, and returns whether it had to park.
function harness.hasToPark(body)
    return harness.finishUpdate(harness.worldRunning(body)) > 0
end

--- Runs `body(own)` outside an update and again in a system. `own` closes its argument afterwards.
function harness.waitingTest(name, body)
    local function run()
        tecs.scoped("test", function(scope)
            body(function(value, reason)
                return scope:own(value, reason)
            end)
        end)
    end
    harness.test(name .. " (blocking)", run)
    harness.test(name .. " (in a system)", function()
        harness.hasToPark(run)
    end)
end

function harness.contains(text, part)
    if not tostring(text):find(part, 1, true) then
        error(("expected %q in %q"):format(part, tostring(text)), 2)
    end
end

function harness.lacks(text, part)
    if text:find(part, 1, true) then
        error(("expected no %q in %q"):format(part, text), 2)
    end
end

--- `size` bytes of the alphabet over and over.
function harness.alphabet(size)
    return ("abcdefghijklmnopqrstuvwxyz"):rep(math.ceil(size / 26)):sub(1, size)
end

--- A loopback port that nothing listens on.
function harness.closedPort()
    local listener = assert(tecs.io.listen(0))
    listener:close()
    return listener.port
end

--- Starts server/, which lasts as long as the result.
function harness.startWebServer()
    local process = assert(tecs.io.Process.new({ args = { arg[1] }, stderr = "inherit" }))
    local port, securePort, certificate = process.stdout:readAll():match("^(%d+)\n(%d+)\n(.*)")
    return {
        process = process,
        port = tonumber(port),
        securePort = tonumber(securePort),
        url = "http://127.0.0.1:" .. port,
        secureUrl = "https://127.0.0.1:" .. securePort,
        certificate = certificate,
    }
end

--- The whole body of a response.
function harness.bodyOf(response)
    return response.body:newReader():readAll()
end

return harness
