--- The builtin tools that a Lua game does its own way.
local json = require("tecs.data.json")
local native = require("tecs.internal.mcp")
local plain = require("tecs.internal.mcp.plain")

local MAX_VALUES, MAX_STACK_BYTES = 10000, 65536

---@type table<string, fun(arguments: table, world: tecs.World): table>
local tools = {}

---@return table
local function gather(...)
    local values = json.array()
    for index = 1, select("#", ...) do
        values[index] = plain((select(index, ...)), MAX_VALUES)
    end
    return { returned = #values, values = values }
end

function tools.run_lua(arguments, world)
    local prefix = "local world = ...; "
    -- A tail call would leave an error without its line.
    local expression = ("%sreturn select(1, %s\n)"):format(prefix, arguments.code)
    local chunk, problem = load(expression, "=run_lua", "t")
    if not chunk then
        chunk, problem = load(prefix .. arguments.code, "=run_lua", "t")
    end
    return (gather((chunk or error(problem, 0))(world)))
end

---@type tecs.Profiler?
local profiler

function tools.profile_start(arguments)
    profiler = require("tecs.utils.profile").sample(arguments)
    return { started = true }
end

function tools.profile_stop(arguments)
    if not profiler then
        error("no profile is running; call profile_start first", 0)
    end
    local path = native.writableFile(arguments.name)
    local stacks = tostring(profiler:stop(path))
    profiler = nil
    return { path = path, stacks = stacks:sub(1, MAX_STACK_BYTES):match("^.*\n") or "" }
end

---@param world tecs.World
---@return table<string, table> entries By name.
local function findResources(world)
    local data, found = require("tecs.data"), {}
    for _, key in ipairs(data.Store.listKeys()) do
        if native.hasNativeResource(world, key.name) then
            found[key.name] = { name = key.name, type = "native" }
        end
    end
    for key, value in pairs(world.resources) do
        local name = getmetatable(key) == data.Key and key.name or tostring(key)
        found[name] = { name = name, type = type(value), value = value }
    end
    return found
end

function tools.resources_list(_, world)
    local list = json.array()
    for name, entry in pairs(findResources(world)) do
        list[#list + 1] = { name = name, type = entry.type }
    end
    table.sort(list, function(first, second)
        return first.name < second.name
    end)
    return { resources = list }
end

function tools.resources_info(arguments, world)
    local entry = findResources(world)[arguments.name]
    return plain(entry or error(("the world has no resource '%s'"):format(arguments.name), 0),
        MAX_VALUES)
end

return tools
