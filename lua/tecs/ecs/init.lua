--- The entity component system.
local buses = require("tecs.ecs.buses")
local check = require("tecs.internal.check")
local components = require("tecs.ecs.components")
local events = require("tecs.ecs.events")
local native = require("tecs.internal.native")
local snapshots = require("tecs.ecs.snapshots")

-- These add their methods to worlds.
require("tecs.ecs.batches")
require("tecs.ecs.bundles")
require("tecs.ecs.entities")
require("tecs.ecs.queries")
require("tecs.ecs.relationships")
require("tecs.ecs.spawn")
require("tecs.ecs.states")

---@param name string
---@param options table?
---@return tecs.ComponentType
local function builtin(name, options)
    return components.typeWithId(native.findComponent(name), options)
end

---@param name string
---@return tecs.EventType
local function builtinEvent(name)
    return events.typeWithId(native.findEvent(name))
end

---@class tecs.ArchetypeCreated
---@field archetype tecs.Archetype

---@class tecs.ecs
local ecs = {
    MAX_ENTITIES = native.MAX_ENTITIES,
    DEFAULT_MAX_ENTITIES = native.DEFAULT_MAX_ENTITIES,

    ---@type fun(options: tecs.WorldOptions?): tecs.World
    newWorld = native.newWorld,
    newComponent = components.newComponent,
    newFFIComponent = components.newFFIComponent,
    newTagComponent = components.newTagComponent,
    newScalarComponent = components.newScalarComponent,
    newRelationship = components.newRelationship,
    newFFIRelationship = components.newFFIRelationship,
    addRequirement = components.addRequirement,
    findComponent = components.findComponent,
    newEvent = events.newEvent,
    newFFIEvent = events.newFFIEvent,
    findEvent = events.findEvent,
    newMessageBus = buses.newMessageBus,

    phases = require("tecs.ecs.systems").phases,
    random = require("tecs.ecs.random"),
    runif = require("tecs.ecs.runif"),

    Name = builtin("Name"),
    EntityKey = builtin("Key"),
    Disabled = builtin("Disabled"),
    Paused = builtin("Paused"),
    Stateless = builtin("Stateless"),
    Transient = builtin("Transient"),
    ChildOf = builtin("ChildOf"),
    Transform2D = builtin("Transform2D"),
    RelativeTransform2D = builtin("RelativeTransform2D"),
    TTL = builtin("TTL", {
        init = function(ttl, _, startingTime)
            ttl.startingTime = startingTime or ttl.remaining
        end,
        isValid = function(ttl)
            local remaining, startingTime = ttl.remaining, ttl.startingTime
            return remaining > 0 and startingTime >= remaining and startingTime < math.huge
        end,
    }),

    OnSpawn = builtinEvent("OnSpawn"),
    OnDespawn = builtinEvent("OnDespawn"),
    ArchetypeCreated = builtinEvent("ArchetypeCreated"),
    StateEnter = builtinEvent("StateEnter"),
    StateExit = builtinEvent("StateExit"),
    StateBlur = builtinEvent("StateBlur"),
    StateFocus = builtinEvent("StateFocus"),
    OnSnapshotSave = snapshots.OnSnapshotSave,
    StartSnapshotLoad = snapshots.StartSnapshotLoad,
    FinishSnapshotLoad = snapshots.FinishSnapshotLoad,
}

--- From 0 at the start to 1 at the end.
---@param ttl {remaining: number, startingTime: number}
---@return number
function ecs.TTL.percentComplete(ttl)
    if type(ttl) ~= "cdata" and type(ttl) ~= "table" then
        check.wrongSelf(ttl, "a TTL")
    end
    return (math.min(math.max(1 - ttl.remaining / ttl.startingTime, 0), 1))
end

return ecs
