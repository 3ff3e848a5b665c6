local t = require("mcp_harness")
local json, mcp = tecs.data.json, tecs.io.mcp

t.serverTest("the bridge finds the game and its token, and writes only protocol", function(app)
    local lines = { t.message("initialize", { protocolVersion = "2025-06-18" }),
        '{"jsonrpc":"2.0","method":"notifications/initialized"}', "", "{",
        t.message("tools/call", { name = "ping" }) }
    local bridge = tecs.io.Process.new({ args = { arg[1], "mcp" },
        env = { TECS_MCP_PORT = tostring(mcp.port - 2) } })
    local outcome
    -- The game is parked while it waits for the bridge, and answers all the same.
    t.inSystem(app, function()
        outcome = bridge:communicate({ input = table.concat(lines, "\r\n") })
    end)
    local replies = {}
    for line in outcome.output:gmatch("(.-)\n") do
        replies[#replies + 1] = assert(json.decode(line))
    end
    t.equal({ outcome.exit.exitCode, #replies }, { 0, 3 })
    t.equal(replies[1].result.protocolVersion, "2025-06-18")
    t.equal(replies[2].error.code, -32700)
    t.equal(replies[3].result.structuredContent.pong, true)
end)

t.test("with no game it lists the builtin tools, and says how to start one", function()
    local placeholder = assert(tecs.io.listen(0))
    local bridge = tecs.io.Process.new({ args = { arg[1], "mcp" },
        env = { TECS_MCP_PORT = tostring(placeholder.port) } })
    local input = t.message("tools/list") .. "\n" .. t.message("tools/call", { name = "ping" })
    local list, call = bridge:communicate({ input = input }).output:match("^(.-)\n(.-)\n$")
    placeholder:close()
    t.equal(json.decode(list).result.tools[1].name, "ping")
    assert(json.decode(call).result.structuredContent.error:find("tecs run --mcp-port", 1, true))
end)

t.finish()
