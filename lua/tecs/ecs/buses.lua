--- Observes and emits events, in a world or on a message bus of its own.
local check = require("tecs.internal.check")
local events = require("tecs.ecs.events")
local leaves = require("tecs.internal.leaves")
local native = require("tecs.internal.native")

local hasObservers, idOfType = leaves.hasObservers, events.idOfType

---@class tecs.World
local World = require("tecs.ecs.world").World

---@class tecs.MessageBus
---@field _handle userdata
---@field _observers table<integer, table<function, integer>> By event, each function's reference.
local Bus = {}
Bus.__index = Bus

local buses = {}

---@param self any
---@param address any
local function checkRoute(self, address)
    local class = getmetatable(self)
    if class ~= World and class ~= Bus then
        check.wrongSelf(self, "a world or a message bus")
    end
    check.entity(address, "the address")
end

---@param self any
---@param address any
---@param event any
---@return integer id
local function checkEvent(self, address, event)
    checkRoute(self, address)
    local id = idOfType[event]
    if not id then
        check.refuse(event, "the event", "an event type")
    end
    return id
end

---@param self tecs.MessageBus
---@param address integer
---@param id integer
---@return boolean
local function isObserved(self, address, id)
    local result = hasObservers(self._handle, address, id)
    if result < 0 then
        native.checkBus(self)
    end
    return result > 0
end

---@param self tecs.MessageBus
---@param address integer
---@param event tecs.EventType
---@param observer function
---@param name string?
---@param once boolean
local function subscribe(self, address, event, observer, name, once)
    local id = checkEvent(self, address, event)
    check.callable(observer, "observe: the observer")
    if name ~= nil then
        check.name(name, "observe: the id")
    end
    local known = self._observers[id] or setmetatable({}, { __mode = "k" })
    self._observers[id] = known
    known[observer] = native.observe(self, address, id, observer, known[observer], name, once)
end

--- Address 0 is the world, and the others are entities.
---@generic T
---@param address integer
---@param event tecs.EventType|T[]
---@param observer fun(event: T, world: tecs.World)
---@param id string? Unique for this address and event.
function Bus:observe(address, event, observer, id)
    subscribe(self, address, event, observer, id, false)
end

--- As `observe`, for one delivery.
---@generic T
---@param address integer
---@param event tecs.EventType|T[]
---@param observer fun(event: T, world: tecs.World)
---@param id string?
function Bus:observeOnce(address, event, observer, id)
    subscribe(self, address, event, observer, id, true)
end

--- Removes every observer there that is this function, or has this id.
---@param address integer
---@param event tecs.EventType
---@param observer function|string
function Bus:stopObserving(address, event, observer)
    local id = checkEvent(self, address, event)
    if type(observer) == "string" then
        check.name(observer, "stopObserving: the id")
        native.stopObserving(self, address, id, nil, nil, observer)
        return
    end
    check.callable(observer, "stopObserving: the observer")
    local known = self._observers[id]
    native.stopObserving(self, address, id, observer, known and known[observer])
end

---@param address integer
---@param event tecs.EventType
---@return boolean
function Bus:hasObservers(address, event)
    return (isObserved(self, address, checkEvent(self, address, event)))
end

--- `emit(address, instance)`, or `emit(address, E, ...)`, which builds nothing when unobserved.
---@param address integer
---@param event any
---@param ... any
function Bus:emit(address, event, ...)
    checkRoute(self, address)
    local id = idOfType[event] or events.idOfInstance(event)
    if not id then
        check.refuse(event, "emit: the event", "an event or an event type")
    elseif isObserved(self, address, id) then
        native.emit(self, address, id, idOfType[event] and event(...) or event)
    end
end

---@type fun(self: tecs.MessageBus, address: integer)
Bus.clearAddress = native.clearAddress

--- Clears every address but 0.
---@type fun(self: tecs.MessageBus)
Bus.clearEntityObservers = native.clearEntityObservers

---@type fun(self: tecs.MessageBus)
Bus.reset = native.resetBus

World.observe = Bus.observe
World.observeOnce = Bus.observeOnce
World.stopObserving = Bus.stopObserving
World.hasObservers = Bus.hasObservers
World.emit = Bus.emit
World.clearObservers = Bus.clearAddress

---@return tecs.MessageBus
function buses.newMessageBus()
    local bus = native.newMessageBus()
    bus._observers = {}
    return (setmetatable(bus, Bus))
end

return buses
