--- Gives what src/lua/snapshot/save_table.c gathered the shape of a table snapshot.
local check = require("tecs.internal.check")
local encoding = require("tecs.ecs.snapshot.encoding")
local kinds = require("tecs.ecs.kinds")
local native = require("tecs.internal.native")
local text = require("tecs.ecs.snapshot.text")

---@class tecs.TableSnapshot
---@field version integer
---@field nextEntityId integer
---@field componentTable {name: string}[]
---@field archetypes {columnIndices: integer[], entities: any[][]}[] Each row is an id, then values.
---@field data {key: string, value: any}[]

---@param bytes string
---@param owner table Says whose value it is, in the list of integers.
---@param integers tecs.SavedInteger[]
---@return any
local function decode(bytes, owner, integers)
    return text.spellIntegers(encoding.decode(bytes), function(path, integerType)
        local place = { path = path, type = integerType }
        for name, value in pairs(owner) do
            place[name] = value
        end
        integers[#integers + 1] = place
    end)
end

--- Turns what a `serialize` hook wrote for one value, or for a list of edges, into plain data.
---@param column table
---@param saved table
---@param entity tecs.Entity
---@param integers tecs.SavedInteger[]
---@return table
local function expand(column, saved, entity, integers)
    if not saved.bytes then
        for index, edge in ipairs(saved) do
            saved[index] = expand(column, edge, entity, integers)
        end
        return saved
    end
    local kind = kinds.byId[column.id]
    if not (kind and kind.saver) then
        return { bytes = text.toHex(saved.bytes), target = saved.target }
    end
    local owner = { entity = entity, component = column.name, target = saved.target }
    local value = decode(saved.bytes, owner, integers)
    value.target = saved.target or value.target
    return value
end

---@param groups table[]
---@return {name: string}[] componentTable
---@return table<string, integer> indices
local function listComponents(groups)
    local componentTable, indices, ids = {}, {}, {}
    for _, group in ipairs(groups) do
        for _, column in ipairs(group) do
            if not ids[column.name] then
                ids[column.name] = column.id
                componentTable[#componentTable + 1] = { name = column.name }
            elseif ids[column.name] ~= column.id then
                check.fail("cannot save: the world has two components named '%s'", column.name)
            end
        end
    end
    table.sort(componentTable, function(first, second)
        return first.name < second.name
    end)
    for index, entry in ipairs(componentTable) do
        indices[entry.name] = index
    end
    return componentTable, indices
end

---@param first table
---@param second table
---@return boolean
local function columnPrecedes(first, second)
    return first.name < second.name or first.name == second.name and first.target < second.target
end

---@param group table
---@param indices table<string, integer>
---@param integers tecs.SavedInteger[]
---@return table
local function writeArchetype(group, indices, integers)
    table.sort(group, columnPrecedes)
    local columnIndices, entities = {}, {}
    for position, column in ipairs(group) do
        columnIndices[position] = indices[column.name]
    end
    for row, entity in ipairs(group.ids) do
        local values = { entity }
        for position, column in ipairs(group) do
            local saved = column[row]
            values[position + 1] = column.serialized and expand(column, saved, entity, integers)
                or saved
        end
        entities[row] = values
    end
    return { columnIndices = columnIndices, entities = entities }
end

---@param orders table<tecs.Entity, integer>
---@return tecs.Entity[]
local function listBySpawnOrder(orders)
    local entities = {}
    for entity in pairs(orders) do
        entities[#entities + 1] = entity
    end
    table.sort(entities, function(first, second)
        return orders[first] < orders[second] or orders[first] == orders[second] and first < second
    end)
    return entities
end

---@param contents table
---@param integers tecs.SavedInteger[]
---@return {key: string, value: any}[]
local function writeData(contents, integers)
    local data, rawKeys = {}, {}
    local function add(key, value)
        data[#data + 1] = value ~= nil and { key = key, value = value } or nil
    end
    for _, saved in ipairs(contents.data) do
        if saved.isLuaValue then
            add(saved.key, decode(saved.bytes, { key = saved.key }, integers))
        else
            add(saved.key, text.toHex(saved.bytes))
            rawKeys[#rawKeys + 1] = saved.key
        end
    end
    add("tecs.random", contents.random)
    add("__tecs.states", contents.states)
    add("__tecs.accumulator", contents.accumulator)
    add("__tecs.steps", contents.steps)
    add("__tecs.disabledPhases", contents.disabledPhases)
    add("__tecs.spawnOrder", listBySpawnOrder(contents.spawnOrders))
    add("__tecs.generation", contents.generation)
    add("__tecs.rawKeys", rawKeys[1] and rawKeys)
    add("__tecs.integers", integers[1] and integers)
    return data
end

---@param contents table
---@return tecs.TableSnapshot
return function(contents)
    local componentTable, indices = listComponents(contents.groups)
    local archetypes, integers = {}, {}
    for index, group in ipairs(contents.groups) do
        archetypes[index] = writeArchetype(group, indices, integers)
    end
    return {
        version = native.snapshotVersion(),
        nextEntityId = contents.nextEntityId,
        componentTable = componentTable,
        archetypes = archetypes,
        data = writeData(contents, integers),
    }
end
