--- Defines event types, and finds the ones that C defined.
local ffi = require("ffi")
local check = require("tecs.internal.check")
local constructors = require("tecs.internal.constructors")
local layouts = require("tecs.internal.layouts")
local native = require("tecs.internal.native")

---@class tecs.EventType
---@field eventId integer
---@field init fun(instance: any, ...: any)?
---@field [string] any
---@overload fun(...: any): any

local events = {}

---@type table<any, integer>
local idOfType, idOfCtype = {}, {}

---@type table<integer, tecs.EventType>
local typeOfId = {}

events.idOfType = idOfType

local reservedNames = { eventId = true, typeId = true }

---@param class any
---@param factory string
local function checkUnregistered(class, factory)
    check.table(class, factory .. ": the event")
    if idOfType[class] then
        check.fail("%s: this table is registered as an event already", factory)
    end
    for name in pairs(reservedNames) do
        if rawget(class, name) ~= nil then
            check.fail("%s: an event cannot have a field named '%s'", factory, name)
        end
    end
end

---@param class table
---@param id integer
---@param call function
---@param name string?
---@return tecs.EventType
local function register(class, id, call, name)
    class.eventId = id
    idOfType[class], typeOfId[id] = id, class
    constructors.makeCallable(class, call, name)
    return class
end

--- For instances that are tables, including those made from a payload in C.
---@param class table
---@param id integer
---@return table
local function addMetatable(class, id)
    native.eventMetatables[id] = { __index = class }
    return native.eventMetatables[id]
end

--- Makes `class` an event type. `class(...)` then builds a table and passes it to `class.init`.
--- Without `init`, it takes a table of fields.
---@param class table
---@return tecs.EventType
function events.newEvent(class)
    checkUnregistered(class, "newEvent")
    local id = native.registerEvent()
    local metatable = addMetatable(class, id)
    return register(class, id, function(_, ...)
        local instance, data = setmetatable({}, metatable), ...
        if class.init then
            class.init(instance, ...)
        elseif data ~= nil then
            check.table(data, "the argument of an event without init")
            for key, value in pairs(data) do
                instance[key] = value
            end
        end
        return instance
    end)
end

--- As `newEvent` with a struct, which is filled in field order unless there is a `class.init`.
---@param class table
---@param fields table Pairs of name and type.
---@param structName string? The name by which C finds the event.
---@return tecs.EventType
function events.newFFIEvent(class, fields, structName)
    checkUnregistered(class, "newFFIEvent")
    if structName ~= nil then
        check.name(structName, "newFFIEvent: the struct's name")
    end
    local layout = layouts.parse(structName or "event", fields, reservedNames)
    if layout.size == 0 then
        check.fail("newFFIEvent: a struct needs fields")
    end
    local id = native.registerEvent(structName, layout.native)
    local structure = layouts.define(layout, nil, { methods = class })
    local build, new = constructors.build(constructors.structRecipe(structure), {})
    local byName = { new = new }
    idOfCtype[tonumber(structure.ctype)] = id
    addMetatable(class, id)
    return register(class, id, function(_, ...)
        if not class.init then
            return (build(byName, ...))
        end
        local instance = build()
        class.init(instance, ...)
        return instance
    end, structName)
end

--- The type of a registered event.
---@param id integer
---@return tecs.EventType
function events.typeWithId(id)
    if typeOfId[id] then
        return typeOfId[id]
    end
    local class, name, layout = {}, native.describeEvent(id)
    local recipe = constructors.tableRecipe(
        name or "event", layouts.fieldNames(layout), {}, addMetatable(class, id))
    function recipe.isByName(data)
        return type(next(data)) == "string"
    end
    local call, new = constructors.build(recipe, {})
    class.new = new
    return register(class, id, call, name)
end

--- The event with that name, whether Lua or C defined it.
---@param name string
---@return tecs.EventType?
function events.findEvent(name)
    local id = native.findEvent(name)
    return id ~= 0 and events.typeWithId(id) or nil
end

--- Nil unless the value is an instance of an event.
---@param value any
---@return integer?
function events.idOfInstance(value)
    if type(value) == "cdata" then
        return idOfCtype[tonumber(ffi.typeof(value))]
    end
    local id = type(value) == "table" and value.eventId
    return typeOfId[id] and id or nil
end

return events
