--- What observers of `ui.Event` get.
local native = require("tecs.internal.ui")

---@alias tecs.UiEventKind
---| "pointerEnter"|"pointerLeave"|"pointerMove"|"pointerDown"|"pointerUp"|"click"|"activate"
---| "dragStart"|"dragMove"|"dragEnd"|"dragCancel"|"wheel"|"focus"|"blur"|"change"|"submit"

---@class tecs.UiEvent
---@field kind tecs.UiEventKind
---@field target tecs.Entity
---@field currentTarget tecs.Entity The address that it is visiting.
---@field x number In target pixels.
---@field y number
---@field deltaX number
---@field deltaY number
---@field button integer 1 is the left one or a touch, and 0 none.
---@field pointerId integer 0 for the mouse.
---@field pointerType "mouse"|"touch"|"none"
---@field source "pointer"|"keyboard"|"controller"|"programmatic"
---@field value number Of a change: the slider's value, or 1 for a checked box.
---@field consumed boolean Set it, and the event goes no further.

local event = {}

local defaults = { consumed = false, eventId = native.Event.eventId }

--- `consumed` is absent while it is false, so that an assignment to it comes here.
local function assign(self, key, value)
    if key ~= "consumed" then
        rawset(self, key, value)
    elseif value then
        local delivery = getmetatable(self)
        rawset(self, key, true)
        native.consume(delivery.world, delivery.payload)
    end
end

---@param fields table
---@param world tecs.World
---@param payload lightuserdata
---@return tecs.UiEvent
function event.wrap(fields, world, payload)
    fields.consumed = fields.consumed or nil
    return (setmetatable(fields,
        { __index = defaults, __newindex = assign, world = world, payload = payload }))
end

return event
