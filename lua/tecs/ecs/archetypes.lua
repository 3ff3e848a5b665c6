--- Archetypes: their columns, dirty marks and observers.
local ffi = require("ffi")
local check = require("tecs.internal.check")
local checked = require("tecs.ecs.checked")
local columns = require("tecs.ecs.columns")
local components = require("tecs.ecs.components")
local kinds = require("tecs.ecs.kinds")
local leaves = require("tecs.internal.leaves")
local native = require("tecs.internal.native")
local world = require("tecs.ecs.world")

local term = kinds.term
local columnAddress, rowCount, holds = leaves.column, leaves.rowCount, leaves.holds
local isDirty, markColumn = leaves.isDirty, leaves.markColumn

---@class tecs.World
local World = world.World

---@alias tecs.RangeCallback fun(a: tecs.Archetype, first: integer, last: integer, count: integer)

---@class tecs.Archetype
---@field id integer
---@field componentList tecs.ComponentType[]
---@field entities table<integer, tecs.Entity> Read-only, with the length at index 0.
---@field _world tecs.World
---@field _view ffi.cdata*
---@field _columns table<table, any>
---@field _addresses table<table, number> Where each of those columns was when it was made.
local Archetype = {}
Archetype.__index = Archetype

local archetypes = { Archetype = Archetype }

--- A `tecs_lua_view`, which is also the entity array. It reads through to the archetype, so it
--- cannot go out of date.
local View = ffi.typeof([[struct {
    void *_archetype;
    const int64_t *const *_entities;
    const int32_t *_count;
}]])

local function refuseIteration()
    check.fail("an archetype's entities are not a table; loop with 'for row = 1, #entities'")
end

ffi.metatype(View, {
    __index = function(self, row)
        if type(row) ~= "number" then
            check.refuse(row, "a row", "a number")
        elseif row >= 1 and row <= self._count[0] then
            return (tonumber(self._entities[0][row - 1]))
        end
        return row == 0 and self._count[0] or nil
    end,
    __newindex = function()
        check.fail("an archetype's entities are read-only")
    end,
    __len = function(self)
        return self._count[0]
    end,
    __ipairs = refuseIteration,
    __pairs = refuseIteration,
})

local CheckedArchetype = {
    __index = function(self, key)
        return key == "entities" and checked.entities(self) or Archetype[key]
    end,
}

---@param owner tecs.World
---@param id integer
---@return tecs.Archetype
local function open(owner, id)
    local view, list = ffi.new(View), {}
    local archetype = {
        id = id,
        componentList = list,
        entities = not owner._checked and view or nil,
        _world = owner,
        _view = view,
        _columns = {},
        _addresses = {},
    }
    local flat = native.openArchetype(owner, id, archetype, view)
    for index = 1, #flat, 2 do
        local class, target = components.typeWithId(flat[index]), flat[index + 1]
        list[#list + 1] = target ~= 0 and class:targeting(target) or class
    end
    owner._archetypes[id] = archetype
    return (setmetatable(archetype, owner._checked and CheckedArchetype or Archetype))
end

--- The one object for that archetype.
---@param owner tecs.World
---@param id integer
---@return tecs.Archetype
local function withId(owner, id)
    return owner._archetypes[id] or open(owner, id)
end
archetypes.withId = withId

--- Adapts a range callback to the numbers that C passes.
---@param owner tecs.World
---@param callback function
---@return function
function archetypes.rangeCallback(owner, callback)
    return function(id, first, count, otherId)
        local other = otherId ~= 0 and withId(owner, otherId) or nil
        callback(withId(owner, id), first + 1, first + count, count, other)
    end
end

---@param self any
---@return ffi.cdata* view
local function viewOf(self)
    local view = type(self) == "table" and rawget(self, "_view")
    if not view then
        check.wrongSelf(self, "an archetype")
    end
    return view
end

--- Raises unless the archetype still exists.
---@param self any
---@return ffi.cdata* view
---@return integer count
local function liveView(self)
    local view = viewOf(self)
    local count = rowCount(view)
    if count < 0 then
        native.checkWorld(self._world)
        check.fail("archetype %d has been destroyed by a compaction", self.id)
    end
    return view, count
end
archetypes.liveView = liveView

---@param self tecs.Archetype
---@param component any
---@param write boolean
---@param what string
---@return any
local function findColumn(self, component, write, what)
    local view = viewOf(self)
    local kind, target = term(component, what)
    local key = target == 0 and kind or kinds.targeting(kind, target)
    local address = columnAddress(view, kind.id, target, write)
    if address <= 0 then
        liveView(self)
        return nil
    end
    if self._addresses[key] ~= address then
        self._columns[key] = columns.make(self, kind, target, address)
        self._addresses[key] = address
    end
    if kind.storage == "table" and not kind.relationship then
        columns.buildOwedTables(self._columns[key])
    end
    if self._world._checked then
        return (checked.column(self, kind, self._columns[key]))
    end
    return self._columns[key]
end

--- The column, or nil. It expires at the next barrier.
---@generic T
---@param component tecs.ComponentType|T[]
---@return T
function Archetype:get(component)
    return (findColumn(self, component, false, "get: the component"))
end

--- As `get`, and marks the column dirty.
---@generic T
---@param component tecs.ComponentType|T[]
---@return T
function Archetype:getMut(component)
    return (findColumn(self, component, true, "getMut: the component"))
end

---@param component tecs.ComponentType
---@return boolean
function Archetype:has(component)
    local view = liveView(self)
    local kind, target = term(component, "has: the component")
    return holds(view, kind.id, target) > 0
end

--- Overwrites a value in place: `set(row, instance)` or `set(row, C, value)`.
---@param row integer
---@param component any
---@param value any?
function Archetype:set(row, component, value)
    viewOf(self)
    local kind, instance = kinds.resolvePair(component, value, "set: the component")
    local view, count = liveView(self)
    check.integer(row, "set: the row", 1, count)
    local data, held
    if instance then
        data, held = kind.stage(instance, self._world)
    end
    local result = leaves.setRow(view, row - 1, kind.id, data)
    if held then
        leaves.releaseTable(self._world._handle, held)
    end
    if result < 0 then
        native.raise()
    end
end

---@param component tecs.ComponentType
function Archetype:markComponentDirty(component)
    local view = liveView(self)
    local kind, target = term(component, "markComponentDirty: the component")
    markColumn(view, kind.id, target)
end

function Archetype:markAllComponentsDirty()
    markColumn(liveView(self), 0, 0)
end

---@param component tecs.ComponentType
---@return boolean
function Archetype:isComponentDirty(component)
    local view = liveView(self)
    local kind, target = term(component, "isComponentDirty: the component")
    return isDirty(view, kind.id, target) > 0
end

---@return boolean
function Archetype:anyComponentDirty()
    return isDirty(liveView(self), 0, 0) > 0
end

---@return fun(): tecs.ComponentType?
function Archetype:dirtyComponents()
    liveView(self)
    local index = 0
    return function()
        repeat
            index = index + 1
        until not self.componentList[index] or self:isComponentDirty(self.componentList[index])
        return self.componentList[index]
    end
end

---@alias tecs.RangeMethod fun(self, a: tecs.Archetype, first, last, count, other: tecs.Archetype?)

---@class tecs.ArchetypeObserver
---@field onEntitiesAdded tecs.RangeMethod?
---@field onEntitiesRemoved tecs.RangeMethod?
---@field onEntityMove fun(self, a: tecs.Archetype, entity, fromRow, toRow)? Rows count from 0.
---@field onActivated fun(self, a: tecs.Archetype)?
---@field onDeactivated fun(self, a: tecs.Archetype)?
---@field onArchetypeDestroyed fun(self, a: tecs.Archetype)?

local observerMethods = {
    onEntitiesAdded = "range",
    onEntitiesRemoved = "range",
    onEntityMove = "move",
    onActivated = "plain",
    onDeactivated = "plain",
    onArchetypeDestroyed = "plain",
}

---@param self tecs.Archetype
---@param observer table
---@param name string
---@return function
local function adaptMethod(self, observer, name)
    local method = observer[name]
    check.callable(method, "addEntityObserver: " .. name)
    if observerMethods[name] == "range" then
        return archetypes.rangeCallback(self._world, function(...)
            method(observer, ...)
        end)
    elseif observerMethods[name] == "move" then
        return function(entity, fromRow, toRow)
            method(observer, self, entity, fromRow, toRow)
        end
    end
    return function()
        method(observer, self)
    end
end

--- Attaches the observer's methods for the rest of the archetype's life.
---@param observer tecs.ArchetypeObserver
function Archetype:addEntityObserver(observer)
    local view, callbacks = liveView(self), {}
    check.table(observer, "addEntityObserver: the observer")
    for name in pairs(observerMethods) do
        callbacks[name] = observer[name] ~= nil and adaptMethod(self, observer, name) or nil
    end
    native.observeArchetype(self._world, view, callbacks)
end

---@param self tecs.World
---@param idAt function
---@return fun(): tecs.Archetype?
local function enumerate(self, idAt)
    local handle, index = world.handleOf(self), -1
    return function()
        index = index + 1
        local id = idAt(handle, index)
        if id < 0 then
            native.checkWorld(self)
        end
        return id > 0 and withId(self, id) or nil
    end
end

--- Visits every archetype, empty and disabled ones included.
---@param visit fun(archetype: tecs.Archetype)
function World:forEachArchetype(visit)
    local nextArchetype = enumerate(self, leaves.archetypeAt)
    check.callable(visit, "forEachArchetype: the callback")
    for archetype in nextArchetype do
        visit(archetype)
    end
end

---@param component tecs.ComponentType
---@return fun(): tecs.Archetype?, integer?, table<integer, tecs.Entity>?
function World:findArchetypes(component)
    local nextArchetype = enumerate(self, leaves.archetypeAt)
    local kind, target = term(component, "findArchetypes: the component")
    return function()
        for archetype in nextArchetype do
            if holds(archetype._view, kind.id, target) > 0 then
                return archetype, rowCount(archetype._view), archetype.entities
            end
        end
        return nil
    end
end

--- The archetypes with a mark, in order of first marking.
---@return fun(): tecs.Archetype?
function World:dirtyArchetypes()
    return (enumerate(self, leaves.dirtyArchetype))
end

return archetypes
