--- The objects that stand for gamepads.
local check = require("tecs.internal.check")
local live = require("tecs.internal.live")
local native = require("tecs.internal.gamepads")

---@alias tecs.PadButton "south"|"east"|"west"|"north"|"back"|"guide"|"start"|integer
---| "leftStick"
---| "rightStick"
---| "leftShoulder"
---| "rightShoulder"
---| "dpadUp"
---| "dpadDown"
---| "dpadLeft"
---| "dpadRight"
---@alias tecs.PadAxis "leftX"|"leftY"|"rightX"|"rightY"|"leftTrigger"|"rightTrigger"|integer

--- Once it is unplugged it reads as neutral for good.
---@class tecs.Gamepad
---@field id integer The `which` of its events.
---@field name string
---@field guid string Names the model.
---@field connected boolean
---@field package _input tecs.Input
---@field package _serial integer
local Gamepad = {}

---@param pad tecs.Gamepad
---@return tecs.Input
local function inputOf(pad)
    if type(pad) ~= "table" or not rawget(pad, "_serial") then
        check.wrongSelf(pad, "a gamepad")
    end
    return pad._input
end

---@param button tecs.PadButton
---@param layer? tecs.InputLayer
---@return boolean
function Gamepad:buttonDown(button, layer)
    return native.buttonDown(inputOf(self), self._serial, button, layer)
end

--- For one frame, or in the fixed phases for one step.
---@param button tecs.PadButton
---@param layer? tecs.InputLayer
---@return boolean
function Gamepad:buttonPressed(button, layer)
    return native.buttonPressed(inputOf(self), self._serial, button, layer)
end

--- Unplugging releases what was held.
---@param button tecs.PadButton
---@param layer? tecs.InputLayer
---@return boolean
function Gamepad:buttonReleased(button, layer)
    return native.buttonReleased(inputOf(self), self._serial, button, layer)
end

--- From -1 to 1 with y down, or for a trigger from 0 to 1.
---@param axis tecs.PadAxis
---@param deadzone? number Inside it the axis reads 0. Round for a stick; 0.15.
---@param layer? tecs.InputLayer
---@return number
function Gamepad:axis(axis, deadzone, layer)
    return native.axis(inputOf(self), self._serial, axis, deadzone, layer)
end

---@param button tecs.PadButton
---@return boolean
function Gamepad:hasButton(button)
    return native.hasButton(inputOf(self), self._serial, button)
end

---@param axis tecs.PadAxis
---@return boolean
function Gamepad:hasAxis(axis)
    return native.hasAxis(inputOf(self), self._serial, axis)
end

---@return "unknown"|"onBattery"|"noBattery"|"charging"|"charged" state
---@return integer? percent
function Gamepad:power()
    return native.power(inputOf(self), self._serial)
end

---@param low number The strength of the heavy motor, from 0 to 1.
---@param high number That of the light one.
---@param seconds number Up to 65.
---@return boolean started False if the pad has no motors or is unplugged.
---@return string? reason
function Gamepad:rumble(low, high, seconds)
    return native.rumble(inputOf(self), self._serial, low, high, seconds)
end

local metatable = live.metatable("gamepad", Gamepad, function(pad, key)
    if key == "connected" then
        return (native.describe(pad._input, pad._serial))
    end
end)

local gamepad = {}

--- The same table for as long as the game holds it, or nil for serial 0.
---@param input tecs.Input
---@param serial integer
---@return tecs.Gamepad?
function gamepad.of(input, serial)
    if serial == 0 then
        return nil
    end
    local known = rawget(input, "_gamepads")
    if not known then
        known = setmetatable({}, { __mode = "v" })
        rawset(input, "_gamepads", known)
    end
    local pad = known[serial]
    if not pad then
        local _, id, name, guid = native.describe(input, serial)
        pad = { id = id, name = name, guid = guid, _input = input, _serial = serial }
        known[serial] = setmetatable(pad, metatable)
    end
    return pad
end

return gamepad
