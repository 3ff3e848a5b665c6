--- Events from the window, the input devices and the operating system.
local check = require("tecs.internal.check")
local native = require("tecs.internal.platform")

--- Only the fields that apply to its kind are present.
---@class tecs.PlatformEvent
---@field kind? string
---@field timestamp? number Seconds since an arbitrary moment.
---@field which? integer The id of the device or window.
---@field text? string
---@field guid? string
---@field scancode? tecs.Key Observers get a number.
---@field keycode? integer
---@field modifiers? integer
---@field repeated? boolean
---@field x? number
---@field y? number
---@field dx? number
---@field dy? number
---@field button? tecs.Button|tecs.PadButton Observers get a number.
---@field clicks? integer
---@field synthetic? boolean A mouse event made from a touch.
---@field wheelX? number
---@field wheelY? number
---@field wheelTicksX? integer
---@field wheelTicksY? integer
---@field flipped? boolean
---@field finger? string
---@field touchDevice? string
---@field normalX? number
---@field normalY? number
---@field pressure? number
---@field axis? tecs.PadAxis Observers get a number.
---@field value? number
---@field scale? number
---@field data1? integer
---@field data2? integer

---@class tecs.PlatformEventType: tecs.EventType
---@field [integer] tecs.PlatformEvent

local events = {}

--- The types to observe at address 0, by kind: `world:observe(0, events.on.keyDown, fn)`.
---@type table<string, tecs.PlatformEventType>
events.on = setmetatable(native.eventTypes(), {
    __index = function(_, kind)
        check.fail("there is no platform event '%s'", tostring(kind))
    end,
})

--- A payload is borrowed for the observer's call. A copy can be kept.
---@param event tecs.PlatformEvent
---@return tecs.PlatformEvent
function events.copy(event)
    if type(event) ~= "table" then
        check.fail("an event's fields must be a table, got %s", type(event))
    end
    local copy = {}
    for name, value in pairs(event) do
        copy[name] = value
    end
    return copy
end

--- Queues an event for the next update, on the path that real input takes.
---@param kind string
---@param fields? tecs.PlatformEvent
---@return boolean queued False if the queue is full.
---@return string? reason
function events.push(kind, fields)
    local own = events.copy(fields or {})
    own.kind = nil
    return native.push(kind, own)
end

return events
