--- Reads and changes single entities.
local check = require("tecs.internal.check")
local checked = require("tecs.ecs.checked")
local kinds = require("tecs.ecs.kinds")
local leaves = require("tecs.internal.leaves")
local native = require("tecs.internal.native")
local world = require("tecs.ecs.world")

local handleOf, explain, term = world.handleOf, world.explain, kinds.term
local get, getMut, has, set, remove, despawn =
    leaves.get, leaves.getMut, leaves.has, leaves.set, leaves.remove, leaves.despawn
local isAlive, isDespawning, markDirty, releaseTable =
    leaves.isAlive, leaves.isDespawning, leaves.markDirty, leaves.releaseTable

---@class tecs.World
local World = world.World

local entities = {}

--- The FFI would convert other types. C checks the number itself.
---@param self tecs.World
---@param entity any
---@param what string
---@return userdata
local function handleFor(self, entity, what)
    local handle = handleOf(self)
    if type(entity) ~= "number" then
        check.entity(entity, what)
    end
    return handle
end
entities.handleFor = handleFor

--- The value at an address in a column.
---@param self tecs.World
---@param kind tecs.Kind
---@param address number
---@return any
local function valueAt(self, kind, address)
    local value = kind.read(self, address)
    if self._checked and kind.storage == "struct" then
        return (checked.reference(self, kind.structure, value))
    end
    return value
end
entities.valueAt = valueAt

---@param lookUp function
---@param self tecs.World
---@param entity any
---@param component any
---@param whatEntity string
---@param whatComponent string
---@return any
local function fetch(lookUp, self, entity, component, whatEntity, whatComponent)
    local handle = handleFor(self, entity, whatEntity)
    local kind, target = term(component, whatComponent)
    local address = lookUp(handle, entity, kind.id, target)
    if address > 0 then
        return (valueAt(self, kind, address))
    elseif address < 0 then
        explain(self, entity, whatEntity)
    end
    return kind.size == 0 and has(handle, entity, kind.id, 0) > 0 and kind.type or nil
end

--- Nil if absent. A struct is a reference into its column, which expires at the next barrier.
---@generic T
---@param entity tecs.Entity
---@param component tecs.ComponentType|T[][]
---@return T
function World:get(entity, component)
    return (fetch(get, self, entity, component, "get: the entity", "get: the component"))
end

--- As `get`, and marks the value dirty.
---@generic T
---@param entity tecs.Entity
---@param component tecs.ComponentType|T[][]
---@return T
function World:getMut(entity, component)
    return (fetch(getMut, self, entity, component, "getMut: the entity", "getMut: the component"))
end

---@param leaf function
---@param self tecs.World
---@param entity any
---@param component any
---@param whatEntity string
---@param whatComponent string
---@return boolean
local function apply(leaf, self, entity, component, whatEntity, whatComponent)
    local handle = handleFor(self, entity, whatEntity)
    local kind, target = term(component, whatComponent)
    local result = leaf(handle, entity, kind.id, target)
    if result < 0 then
        explain(self, entity, whatEntity)
    end
    return result > 0
end

---@param entity tecs.Entity
---@param component tecs.ComponentType
---@return boolean
function World:has(entity, component)
    return (apply(has, self, entity, component, "has: the entity", "has: the component"))
end

--- Stages the removal of a component, or of one edge.
---@param entity tecs.Entity
---@param component tecs.ComponentType
function World:remove(entity, component)
    apply(remove, self, entity, component, "remove: the entity", "remove: the component")
end

--- Records a write made through `get`.
---@param entity tecs.Entity
---@param component tecs.ComponentType
function World:markComponentDirty(entity, component)
    apply(markDirty, self, entity, component,
        "markComponentDirty: the entity", "markComponentDirty: the component")
end

---@param leaf function
---@param self tecs.World
---@param entity any
---@param what string
---@return boolean
local function ask(leaf, self, entity, what)
    local result = leaf(handleFor(self, entity, what), entity)
    if result < 0 then
        explain(self, entity, what)
    end
    return result > 0
end

--- True from the barrier that publishes the entity to the one that removes it.
---@param entity tecs.Entity
---@return boolean
function World:isAlive(entity)
    return (ask(isAlive, self, entity, "isAlive: the entity"))
end

---@param entity tecs.Entity
---@return boolean
function World:isDespawning(entity)
    return (ask(isDespawning, self, entity, "isDespawning: the entity"))
end

--- Adds or replaces a component: `set(e, instance)` or `set(e, C, value)`.
---@param entity tecs.Entity
---@param component any
---@param value any?
function World:set(entity, component, value)
    local handle = handleFor(self, entity, "set: the entity")
    local kind, instance = kinds.resolvePair(component, value, "set: the component")
    local data, held
    if instance then
        data, held = kind.stage(instance, self)
    end
    local result = set(handle, entity, kind.id, 0, data)
    if held then
        releaseTable(handle, held)
    end
    if result < 0 then
        explain(self, entity, "set: the entity")
    end
end

--- Stages the entity's end, and cancels its other staged work.
---@param entity tecs.Entity
function World:despawn(entity)
    if despawn(handleFor(self, entity, "despawn: the entity"), entity) == 0 then
        native.despawn(self, entity)
    end
end

---@type fun(self: tecs.World, key: string): tecs.Entity?
World.byKey = native.byKey

---@type fun(self: tecs.World, key: string): tecs.Entity
World.requireKey = native.requireKey

return entities
