--- The world class. The other files of this folder add their methods to it.
local check = require("tecs.internal.check")
local native = require("tecs.internal.native")

---@class tecs.WorldOptions
---@field timestep number? Seconds a fixed step; 1/60.
---@field fixedMaxSteps integer? Fixed steps an update; 10.
---@field fixedOverload "drop"|"accumulate"?
---@field maxEntities integer?
---@field nominalFrameTime number? Seconds a presentation tick; 1/60.
---@field threads integer? For parallel queries written in C.
---@field checked boolean? Catches expired references, bad rows and unmarked writes.

---@class tecs.World
---@field resources table<any, any>
---@field _handle userdata
---@field _values table<integer, any> What C holds in this world, by index.
---@field _checked boolean
---@field _archetypes table<integer, tecs.Archetype>
---@field _shapes table<integer, table>
---@field _listeners table<tecs.Query, true> Queries that must outlive the game's references.
---@field _phases table<tecs.Phase, integer>
---@field _observers table
---@field _bundles table<string, tecs.Bundle>
---@field _streams table<string, tecs.Random>
local World = {}
World.__index = World

local world = { World = World }

--- Completes the object that C made for a world.
---@param object tecs.World
---@param checked boolean
function world.adopt(object, checked)
    object.resources = {}
    object._checked = checked
    object._archetypes = setmetatable({}, { __mode = "v" })
    object._shapes = {}
    object._listeners = {}
    object._phases = {}
    object._observers = {}
    object._bundles = {}
    object._streams = {}
    setmetatable(object, World)
end

--- A quick check of `self`, which does not notice a destroyed world. The C side does.
---@param self any
---@return userdata
function world.handleOf(self)
    if getmetatable(self) ~= World then
        check.wrongSelf(self, "a world")
    end
    return self._handle
end

--- Raises the fault behind a leaf function's negative result.
---@param self tecs.World
---@param entity any
---@param what string
function world.explain(self, entity, what)
    native.checkWorld(self)
    check.entity(entity, what)
    native.raise()
end

--- Calls `plugin` with the world, at once.
---@param plugin fun(world: tecs.World)
function World:addPlugin(plugin)
    native.checkWorld(self)
    check.callable(plugin, "addPlugin: the plugin")
    plugin(self)
end

---@type fun(self: tecs.World)
World.startup = native.startup

--- True once the update has finished. False if a system is waiting: call it again to resume there.
---@type fun(self: tecs.World, dt: number): boolean
World.update = native.update

---@type fun(self: tecs.World): boolean
World.isParked = native.isParked

--- Cancels a parked update first.
---@type fun(self: tecs.World)
World.shutdown = native.shutdown

--- Publishes staged work now. Columns and references expire, so not for use in a query loop.
---@type fun(self: tecs.World)
World.commit = native.commit

--- In a system, asks for one barrier when its turn ends. Elsewhere it commits.
---@type fun(self: tecs.World)
World.enqueueCommit = native.enqueueCommit

---@type fun(self: tecs.World)
World.clearEntities = native.clearEntities

--- Returns how many archetypes were deleted and how many stores shrunk.
---@type fun(self: tecs.World): integer, integer
World.compact = native.compact

--- Returns the timestep, the accumulator and their ratio.
---@type fun(self: tecs.World): number, number, number
World.getFixedTiming = native.getFixedTiming

---@type fun(self: tecs.World): integer
World.fixedStepCount = native.fixedStepCount

---@type fun(self: tecs.World, scale: number)
World.setTimeScale = native.setTimeScale

---@type fun(self: tecs.World): number
World.getTimeScale = native.getTimeScale

---@type fun(self: tecs.World): number
World.unscaledDt = native.unscaledDt

---@class tecs.WorldStats
---@field entities integer
---@field archetypes integer
---@field components integer
---@field systems integer
---@field fixedTimeDropped number
---@field fixedStepsDropped integer

---@type fun(self: tecs.World, fill: table?): tecs.WorldStats
World.getStats = native.getStats

return world
