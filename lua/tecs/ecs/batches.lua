--- Changes many entities with one call.
local ffi = require("ffi")
local archetypes = require("tecs.ecs.archetypes")
local check = require("tecs.internal.check")
local kinds = require("tecs.ecs.kinds")
local native = require("tecs.internal.native")
local packing = require("tecs.ecs.packing")
local queries = require("tecs.ecs.queries")

---@class tecs.World
local World = require("tecs.ecs.world").World

local Ids = ffi.typeof("int64_t[?]")

--- A row's table is built when it is first read. A game can see constructors run, so the new rows'
--- columns are read at the barrier.
---@param list any[]
---@param fill tecs.RangeCallback?
---@return tecs.RangeCallback?
local function buildTablesFirst(list, fill)
    local owed = {}
    for _, value in ipairs(list) do
        local kind = kinds.of(value)
        owed[#owed + 1] = kind and kind.storage == "table" and kind.type or nil
    end
    if #owed == 0 then
        return fill
    end
    return function(archetype, first, last, count)
        for _, component in ipairs(owed) do
            archetype:get(component)
        end
        if fill then
            fill(archetype, first, last, count)
        end
    end
end

---@param self tecs.World
---@param name string
---@param count integer
---@param list any[]
---@param fill tecs.RangeCallback?
---@param at ffi.cdata*?
---@return tecs.Entity? first
---@return tecs.Entity[]? ids
local function spawnMany(self, name, count, list, fill, at)
    check.list(list, name .. ": the components")
    if fill ~= nil then
        check.callable(fill, name .. ": fill")
    end
    fill = buildTablesFirst(list, fill)
    local callbacks = fill and { run = archetypes.rangeCallback(self, fill) }
    local pack = packing.pack(self, list, #list, name .. ": each component", true)
    local ids = native.batchSpawn(self, pack.values, pack.count, count, callbacks, at)
    packing.finish(pack, ids)
    if type(ids) == "number" then
        return ids, nil
    end
    return nil, ids
end

--- Reserves `count` ids. Returns the first if they are consecutive, and otherwise nil and a list.
---@param count integer
---@param components any[] What each row starts with.
---@param fill tecs.RangeCallback? Runs on the new rows at the barrier.
---@return tecs.Entity? first
---@return tecs.Entity[]? ids
function World:batchSpawn(count, components, fill)
    native.checkWorld(self)
    check.integer(count, "batchSpawn: the count", 0, native.MAX_ENTITIES)
    local first, ids = spawnMany(self, "batchSpawn", count, components, fill)
    return first, ids
end

--- As `batchSpawn` with given ids, whose slots must be free. Adds no state tag.
---@param ids tecs.Entity[]
---@param components any[]
---@param fill tecs.RangeCallback?
function World:batchSpawnAt(ids, components, fill)
    native.checkWorld(self)
    check.list(ids, "batchSpawnAt: the ids")
    local at = Ids(#ids)
    for index, id in ipairs(ids) do
        check.entity(id, "batchSpawnAt: each id")
        at[index - 1] = id
    end
    spawnMany(self, "batchSpawnAt", #ids, components, fill, at)
end

---@param self tecs.World
---@param query any
---@param name string
local function checkQuery(self, query, name)
    native.checkWorld(self)
    if getmetatable(query) ~= queries.Query then
        check.refuse(query, name .. ": the first argument", "a query")
    elseif query._parent ~= self then
        check.fail("%s: the query belongs to another world", name)
    end
    native.checkQuery(query)
end

--- Stages a value for every entity that matches now. With a type and a `writer`, adds the
--- component where it is missing and runs `writer` on the rows at the barrier.
---@param query tecs.Query
---@param value any
---@param writer tecs.RangeCallback?
function World:batchSet(query, value, writer)
    checkQuery(self, query, "batchSet")
    if writer == nil then
        local pack = packing.pack(self, { kinds.pattern(value) }, 1, "batchSet: the value", true)
        packing.finish(pack, native.batchSet(self, query, pack.values))
        return
    end
    local kind = kinds.term(value, "batchSet: what a writer writes")
    if kind.relationship then
        check.fail("batchSet: a writer cannot write the relationship %s", kind.name)
    end
    check.callable(writer, "batchSet: the writer")
    native.batchWrite(self, query, kind.id, 0, { run = archetypes.rangeCallback(self, writer) })
end

---@param query tecs.Query
---@param component tecs.ComponentType A type, or one edge.
function World:batchRemove(query, component)
    checkQuery(self, query, "batchRemove")
    local kind, target = kinds.term(component, "batchRemove: the component")
    native.batchRemove(self, query, kind.id, target)
end

---@param query tecs.Query
function World:batchDespawn(query)
    checkQuery(self, query, "batchDespawn")
    native.batchDespawn(self, query)
end
