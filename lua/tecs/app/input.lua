--- The methods of `app.input`.
local native = require("tecs.internal.input")

---@alias tecs.Key string|integer SDL's name for a physical key, in any case, or its scancode.
---@alias tecs.Button "left"|"middle"|"right"|"x1"|"x2"|"back"|"forward"|integer
---@alias tecs.Modifier "shift"|"ctrl"|"alt"|"gui"|"capsLock"
---@alias tecs.CursorName "default"|"text"|"wait"|"crosshair"|"progress"|"move"|"pointer"
---| "notAllowed"
---| "nwseResize"
---| "neswResize"
---| "ewResize"
---| "nsResize"

---@alias tecs.KeyQuery fun(self: tecs.Input, key: tecs.Key, layer?: tecs.InputLayer): boolean
---@alias tecs.ButtonQuery fun(self: table, button: tecs.Button, layer?: tecs.InputLayer): boolean

---@class tecs.InputLayer
---@field name string
---@field package _layer integer

---@class tecs.Input
---@field mouseX number In the window's logical units, or with `resolution` in target pixels.
---@field mouseY number
---@field mouseDeltaX number Summed over the frame, as are the wheel's fields.
---@field mouseDeltaY number
---@field wheelX number Positive is right.
---@field wheelY number Positive is away.
---@field wheelTicksX integer
---@field wheelTicksY integer
local Input = {}

---@type tecs.KeyQuery
Input.keyDown = native.keyDown
--- For one frame, or in the fixed phases for one step. Auto-repeat is no press.
---@type tecs.KeyQuery
Input.keyPressed = native.keyPressed
---@type tecs.KeyQuery
Input.keyReleased = native.keyReleased

---@type fun(self: tecs.Input, modifier: tecs.Modifier, layer?: tecs.InputLayer): boolean
Input.modifierDown = native.modifierDown

---@type tecs.ButtonQuery
Input.mouseDown = native.mouseDown
---@type tecs.ButtonQuery
Input.mousePressed = native.mousePressed
---@type tecs.ButtonQuery
Input.mouseReleased = native.mouseReleased

--- Hides the pointer and keeps it in the window, while deltas go on without limit.
---@type fun(self: tecs.Input, relative: boolean): boolean, string?
Input.setRelativeMouseMode = native.setRelativeMouseMode
---@type fun(self: tecs.Input, x: number, y: number): boolean, string?
Input.warpMouse = native.warpMouse
--- Follows the pointer outside the window.
---@type fun(self: tecs.Input, capture: boolean): boolean, string?
Input.captureMouse = native.captureMouse
---@type fun(self: tecs.Input, visible: boolean): boolean, string?
Input.showCursor = native.showCursor
---@type fun(self: tecs.Input, name?: tecs.CursorName): boolean, string?
Input.setCursor = native.setCursor

--- False below the highest blocking layer. No layer means the base.
---@type fun(self: tecs.Input, layer?: tecs.InputLayer): boolean
Input.canRead = native.canRead

-- By id, so that a layer is the same table for as long as the game holds it.
local layers = setmetatable({}, { __mode = "v" })

--- The base, named "base", if nothing has been pushed.
---@return tecs.InputLayer
function Input:topLayer()
    local id, name = native.topLayer(self)
    local layer = layers[id]
    if not layer or layer.name ~= name then
        layer = { name = name, _layer = id }
        layers[id] = layer
    end
    return layer
end

---@param name string
---@param blocking? boolean Hides keys and buttons from the layers below; true by default.
---@return tecs.InputLayer
function Input:pushLayer(name, blocking)
    native.pushLayer(self, name, blocking)
    return self:topLayer()
end

---@return tecs.InputLayer? popped Nil at the base.
function Input:popLayer()
    local layer = Input.topLayer(self)
    return native.popLayer(self) and layer or nil
end

return Input
