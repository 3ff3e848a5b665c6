--- Table components, for the debug tools. C calls these, with values as JSON text.
local check = require("tecs.internal.check")
local json = require("tecs.data.json")
local kinds = require("tecs.ecs.kinds")
local plain = require("tecs.internal.mcp.plain")

local MAX_VALUES = 2000

local tables = {}

---@param value any
---@return any
local function withoutNulls(value)
    if type(value) == "table" then
        for key, item in pairs(value) do
            value[key] = withoutNulls(item)
        end
    end
    if rawequal(value, json.null) then
        return nil
    end
    return value
end

--- A table that stays is changed in place, so it keeps its metatable and what JSON cannot hold.
---@param into table
---@param values table
local function merge(into, values)
    for name, value in pairs(values) do
        local number = tonumber(name)
        local key = rawget(into, name) == nil and number and into[number] ~= nil and number or name
        local old = rawget(into, key)
        if type(old) == "table" and type(value) == "table" and type(next(value)) == "string" then
            merge(old, value)
        else
            into[key] = withoutNulls(value)
        end
    end
end

---@param id integer
---@param target tecs.Entity?
---@return any
local function termOf(id, target)
    return target and kinds.byId[id].type(target) or kinds.byId[id].type
end

---@param id integer
---@return string
function tables.fields(id)
    local fields = json.array()
    for index, name in ipairs(kinds.byId[id].fieldNames or {}) do
        fields[index] = { name = name, type = "any" }
    end
    return (json.encode(fields))
end

---@param id integer
---@param target tecs.Entity?
---@param world tecs.World
---@param entity tecs.Entity
---@return string
function tables.read(id, target, world, entity)
    local built, value = pcall(world.get, world, entity, termOf(id, target))
    local fields = built and plain(value, MAX_VALUES) or { error = plain(value, 1) }
    local object = {}
    for key, item in pairs(fields) do
        object[tostring(key)] = item
    end
    return (json.encode(object))
end

---@param id integer
---@param target tecs.Entity?
---@param world tecs.World
---@param text string
---@return integer index Of a hold on the new table.
function tables.build(id, target, world, _, text)
    local kind, values = kinds.byId[id], withoutNulls(json.decode(text))
    values.target = target or values.target
    return (select(2, kind.stage(kind.type.new(values), world)))
end

---@param id integer
---@param target tecs.Entity?
---@param world tecs.World
---@param entity tecs.Entity
---@param text string
function tables.modify(id, target, world, entity, text)
    local values = json.decode(text)
    if text:sub(1, 1) ~= "{" then
        check.fail("%s takes an object", kinds.byId[id].name)
    elseif target and values.target == target then
        values.target = nil
    end
    merge(world:getMut(entity, termOf(id, target)), values)
end

return tables
