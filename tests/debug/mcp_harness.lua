--- The harness, with a client that steps the game while it waits for each answer.
package.path = "../lua/?.lua;" .. package.path
local t = require("files_harness")
local json, mcp = tecs.data.json, tecs.io.mcp

local PIECE = 32768

--- Runs `body(app, world)` with a game that listens.
function t.serverTest(name, body, config)
    t.test(name, function()
        config = config or {}
        config.mcpPort, config.headless, config.maxFrames = 0, not config.offscreen, 2 ^ 31
        config.logLevel = "warn"
        t.app = tecs.newApplication(config)
        assert(t.app:start())
        local passed, message = xpcall(body, debug.traceback, t.app, t.app.world)
        t.app:stop()
        assert(passed, message)
    end)
end

function t.connect()
    return tecs.io.connect("127.0.0.1", mcp.port)
end

--- Sends a request. In `headers`, false leaves one of the usual ones out.
function t.send(start, headers, body)
    local all = { Host = "127.0.0.1", Authorization = "Bearer " .. mcp.token, Connection = "close",
        ["Content-Length"] = #(body or "") }
    for name, value in pairs(headers or {}) do
        all[name] = value or nil
    end
    local text = start .. " HTTP/1.1\r\n"
    for name, value in pairs(all) do
        text = ("%s%s: %s\r\n"):format(text, name, value)
    end
    text = text .. "\r\n" .. (body or "")
    local connection = t.connect()
    for first = 1, #text, PIECE do
        assert(connection:write(text:sub(first, first + PIECE - 1)))
        if first + PIECE <= #text then
            t.app:step()
        end
    end
    return connection
end

--- Gives the status, the body and the headers.
function t.receive(connection)
    local pieces = {}
    repeat
        while not connection:wait(0) do
            assert(t.app:step())
        end
        local piece = connection:read(65536)
        pieces[#pieces + 1] = piece
    until not piece
    connection:close()
    local status, headers, body = table.concat(pieces):match("^HTTP/1.1 (%d+)(.-)\r\n\r\n(.*)$")
    return tonumber(status), body, headers
end

function t.status(start, headers, body)
    return (t.receive(t.send(start, headers, body)))
end

function t.message(method, params)
    return json.encode({ jsonrpc = "2.0", id = 7, method = method, params = params })
end

--- Gives the decoded reply and the status.
function t.post(body, headers)
    local status, reply = t.receive(t.send("POST /mcp", headers, body))
    return json.decode(reply), status
end

function t.try(name, arguments)
    return t.post(t.message("tools/call", { name = name, arguments = arguments })).result
end

function t.call(name, arguments)
    local result = t.try(name, arguments)
    assert(not result.isError, result.content[1].text)
    t.equal(json.decode(result.content[1].text), result.structuredContent)
    return result.structuredContent
end

function t.denied(part, name, arguments)
    local result = t.try(name, arguments)
    assert(result.isError and result.structuredContent.error:find(part, 1, true),
        result.content[1].text)
    return result.structuredContent
end

return t
