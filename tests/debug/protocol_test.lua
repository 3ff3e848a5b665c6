local t = require("mcp_harness")
local json, mcp = tecs.data.json, tecs.io.mcp

local PING, MIB = t.message("ping"), 1024 * 1024

local function codeOf(body, headers)
    local reply, status = t.post(body, headers)
    return { reply.error.code, status }
end

t.serverTest("a handshake agrees on a revision", function(app)
    for wanted, given in pairs({ ["2025-06-18"] = "2025-06-18", ["1999-01-01"] = "2025-11-25" }) do
        local result = t.post(t.message("initialize", { protocolVersion = wanted })).result
        t.equal({ result.protocolVersion, result.serverInfo.name }, { given, "tecs" })
    end
    t.equal(t.post(PING), { jsonrpc = "2.0", id = 7, result = {} })
    local notification = '{"jsonrpc":"2.0","method":"notifications/initialized"}'
    t.equal(t.status("POST /mcp", nil, notification), 202)
    t.equal(codeOf(PING, { ["MCP-Protocol-Version"] = "1999-01-01" }), { -32022, 400 })
    t.equal(app.mcp, mcp)
    t.refused("already listens", mcp.listen(0))
end)

t.serverTest("a stateless request must repeat itself in its headers", function()
    local meta = { ["io.modelcontextprotocol/protocolVersion"] = "2026-07-28",
        ["io.modelcontextprotocol/clientCapabilities"] = {} }
    local function request(method, name, header)
        return t.message(method, { _meta = meta, name = name }), {
            ["MCP-Protocol-Version"] = "2026-07-28", ["Mcp-Method"] = method, ["Mcp-Name"] = header,
        }
    end
    t.equal(t.post(request("server/discover")).result.supportedVersions[1], "2026-07-28")
    t.equal(t.post(request("tools/list")).result.cacheScope, "private")
    local wrapped = "=?base64?cGluZw==?="
    t.equal(t.post(request("tools/call", "ping", wrapped)).result.resultType, "complete")
    t.equal(codeOf(request("tools/call", "ping", "stats")), { -32020, 400 })
    t.equal(codeOf((request("tools/list"))), { -32020, 400 })
    t.equal(codeOf(request("initialize")), { -32601, 404 })
    meta["io.modelcontextprotocol/clientCapabilities"] = nil
    t.equal(codeOf(request("tools/list")), { -32602, 400 })
end)

t.serverTest("bad messages get their codes", function()
    t.equal(codeOf("{"), { -32700, 400 })
    t.equal(codeOf(""), { -32700, 400 })
    t.equal(codeOf(("["):rep(100000)), { -32700, 400 })
    t.equal(codeOf('{"jsonrpc":"2.0","id":1}'), { -32600, 400 })
    t.equal(codeOf("[" .. PING .. "]"), { -32600, 400 })
    t.equal(codeOf(t.message("nothing")), { -32601, 200 })
    t.equal(codeOf(t.message("tools/call", { name = "nothing" })), { -32602, 200 })
    t.equal(codeOf(t.message("tools/call", { name = "ping", arguments = 3 })), { -32602, 200 })
end)

t.serverTest("only local requests with the token are served", function()
    t.equal(t.status("POST /mcp", { Authorization = false }, PING), 401)
    t.equal(t.status("POST /mcp", { Authorization = "Bearer " .. ("0"):rep(32) }, PING), 401)
    t.equal(t.status("POST /mcp?token=" .. mcp.token, { Authorization = false }, PING), 401)
    t.equal(t.status("GET /", { Authorization = false }), 401)
    t.equal(t.status("GET /?token=" .. mcp.token, { Authorization = false }), 200)
    for _, name in ipairs({ "game.invalid", "localhost.invalid", "127.0.0.1:1@game.invalid" }) do
        t.equal(t.status("POST /mcp", { Host = name }, PING), 403)
        t.equal(t.status("POST /mcp", { Origin = "http://" .. name }, PING), 403)
    end
    t.equal(t.status("POST /mcp", { Origin = "null" }, PING), 403)
    t.equal(t.status("POST /mcp", { Origin = "http://localhost:80" }, PING), 200)
    t.equal({ t.status("GET /other"), t.status("GET /mcp"), t.status("POST /") }, { 404, 405, 405 })
end)

t.serverTest("a body is at most 4 MiB", function()
    local full = PING .. (" "):rep(4 * MIB - #PING)
    t.equal(t.status("POST /mcp", nil, full), 200)
    t.equal(t.status("POST /mcp", nil, full .. " "), 413)
    t.equal(t.status("POST /mcp", { ["Content-Length"] = 1e12 }), 413)
    local chunked = { ["Content-Length"] = false, ["Transfer-Encoding"] = "chunked" }
    t.equal(t.status("POST /mcp", chunked, ("400001\r\n%s \r\n0\r\n\r\n"):format(full)), 413)
end)

t.serverTest("clients that stall hold up neither the game nor another client", function(app)
    local stalled = {}
    for index = 1, 150 do
        stalled[index] = t.send("POST /mcp", { ["Content-Length"] = 100 }, "{")
        app:step()
    end
    t.equal(app.frame, 150)
    t.equal(t.call("ping").pong, true)
    for _, connection in ipairs(stalled) do
        connection:close()
    end
end)

t.serverTest("one tool runs in a turn, and a game's own replaces by name", function(app)
    local frames = {}
    mcp.register({ name = "mine", handler = function() return "old" end })
    t.equal(t.call("mine"), { value = "old" })
    mcp.register({ name = "mine",
        inputSchema = { properties = { n = { type = "integer", default = 4 } } },
        handler = function(arguments)
            frames[#frames + 1] = app.frame
            return arguments
        end })
    local body = t.message("tools/call", { name = "mine" })
    local first, second = t.send("POST /mcp", nil, body), t.send("POST /mcp", nil, body)
    t.equal(json.decode((select(2, t.receive(first)))).result.structuredContent, { n = 4 })
    t.receive(second)
    assert(frames[2] > frames[1])
    t.denied("'n' must have the type", "mine", { n = 1.5 })
    mcp.register({ name = "mine", handler = function()
        mcp.unregister("mine")
        error("planted")
    end })
    t.denied("planted", "mine")
    t.equal(app:crashed(), nil)
    t.raises("a name is", function() mcp.register({ name = "a b", handler = print }) end)
end)

t.serverTest("a parked or crashed game still answers", function(app, world)
    local listener = assert(tecs.io.listen(0))
    world:addSystem({ name = "Waits", phase = tecs.ecs.phases.Update, run = function()
        listener:accept():close()
        world:removeSystem("Waits")
        error("planted")
    end })
    app:step()
    t.equal(t.call("context").parked, true)
    t.equal(t.denied("parked", "query").retryable, true)
    tecs.io.connect("127.0.0.1", listener.port):close()
    t.finishFrame(app)
    listener:close()
    local refusal = t.denied("crashed", "query")
    assert(refusal.crashed and refusal.traceback:find("planted"))
    t.equal(#t.call("get_logs", { contains = "planted" }).lines, 1)
    t.equal(t.call("clear_crash").cleared, true)
    t.equal(t.call("query").matched, 0)
end)

t.serverTest("closing answers a call that waits, and removes the token's file", function(app)
    local file = ("%s/.cache/tecs/mcp-%d.token"):format(os.getenv("HOME"), mcp.port)
    t.equal(tecs.io.files.read(file), mcp.token)
    local steps = t.message("tools/call", { name = "clock_step", arguments = { frames = 100000 } })
    local waiting = t.send("POST /mcp", nil, steps)
    repeat until t.call("clock_info").paused
    mcp.close()
    assert(select(2, t.receive(waiting)):find("the game is closing"))
    t.equal({ app.mcp, mcp.port, tecs.io.files.exists(file) }, { nil, nil, false })
end)

t.finish()
