--- The debug server: tools for MCP clients, and the inspector page.
local check = require("tecs.internal.check")
local json = require("tecs.data.json")
local native = require("tecs.internal.mcp")
local plain = require("tecs.internal.mcp.plain")

local MAX_RESULT_VALUES = 1000000

---@class tecs.McpTool
---@field name string Up to 128 letters, digits, `_`, `-` and `.`.
---@field description? string
---@field inputSchema? table JSON Schema for an object, which the arguments are checked against.
---@field handler fun(arguments: table, world: tecs.World): any
---@field readOnly? boolean
---@field destructive? boolean
---@field whenCrashed? boolean Runs after a crash too.
---@field whenParked? boolean Runs while an update is parked too.

---@class tecs.io.mcp
---@field port integer? Nil unless it listens, as are `token` and `url`.
---@field token string?
---@field url string? The inspector's address, token included.
local mcp = {}

--- Listens on 127.0.0.1, by default on port 7100; 0 takes any free one. Gives this module, or nil
--- and a reason. An application polls the server, and closes it as it stops.
---@type fun(port?: integer): tecs.io.mcp?, string?
mcp.listen = native.listen

--- Drops every connection. Tools stay registered.
---@type fun()
mcp.close = native.close

--- For a loop of your own, between updates: serves requests, and starts at most one tool.
---@type fun(world: tecs.World)
mcp.poll = native.poll

--- Removes a tool that Lua registered.
---@type fun(name: string)
mcp.unregister = native.unregister

--- A result must be an object, so any other goes under "value".
---@param handler function
---@return fun(text: string, world: tecs.World): string
local function adapt(handler)
    return function(text, world)
        local result = handler(json.decode(text), world)
        local reply = json.encode(plain(result == nil and {} or result, MAX_RESULT_VALUES))
        return reply:sub(1, 1) == "{" and reply or '{"value":' .. reply .. "}"
    end
end

---@param schema table
---@return string
local function encodeSchema(schema)
    check.table(schema, "register: inputSchema")
    local whole = { type = "object" }
    for key, value in pairs(schema) do
        whole[key] = value
    end
    if type(whole.required) == "table" and next(whole.required) == nil then
        whole.required = nil
    end
    return (json.encode(whole))
end

--- Adds a tool, in place of any of that name. Its handler runs between updates; what it returns
--- is the reply, and an error in it goes to the client.
---@param tool tecs.McpTool
function mcp.register(tool)
    check.table(tool, "register: the tool")
    check.callable(tool.handler, "register: handler")
    local options = {}
    for key, value in pairs(tool) do
        options[key] = value
    end
    options.handler = nil
    options.inputSchema = tool.inputSchema ~= nil and encodeSchema(tool.inputSchema) or nil
    native.register(options, adapt(tool.handler))
end

local builtins = require("tecs.internal.mcp.tools")
local names = { "run_lua", "profile_start", "profile_stop", "resources_list", "resources_info" }
for _, name in ipairs(names) do
    native.override(name, adapt(builtins[name]))
end

return setmetatable(mcp, { __index = native.getField })
