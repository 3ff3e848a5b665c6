--- The methods of `app.input`.
local actions = require("tecs.internal.actions")
local check = require("tecs.internal.check")
local gamepad = require("tecs.app.gamepad")
local gamepads = require("tecs.internal.gamepads")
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
---@alias tecs.ActionQuery fun(self: tecs.Input, action: string, layer?: tecs.InputLayer): boolean

---@class tecs.Touch
---@field device string
---@field finger string
---@field x number In the units of `mouseX`.
---@field y number
---@field normalX number From 0 to 1 across the window.
---@field normalY number
---@field pressure number

--- Where text is typed, in the units of `mouseX`, so that an input method opens beside it.
---@class tecs.TextArea
---@field x? number
---@field y? number
---@field width? number
---@field height? number
---@field cursor? number From `x`.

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
---@field text string What was typed in this frame, after `startTextInput`.
---@field composition string What an input method has yet to commit.
---@field compositionStart integer Its cursor, in characters from 0.
---@field compositionLength integer The length of its selection.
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

--- The fingers that are down, oldest first.
---@type fun(self: tecs.Input, layer?: tecs.InputLayer): tecs.Touch[]
Input.touches = native.touches

--- Fills `text` and `composition` until `stopTextInput`, or until the layer is popped.
---@param layer? tecs.InputLayer
---@param options? { area?: tecs.TextArea }
---@return boolean started
---@return string? reason
function Input:startTextInput(layer, options)
    check.options(options or {}, "startTextInput", { area = check.table })
    return native.startTextInput(self, layer, options and options.area)
end

---@type fun(self: tecs.Input)
Input.stopTextInput = native.stopTextInput

--- In the order in which they connected.
---@param index? integer 1.
---@return tecs.Gamepad?
function Input:gamepad(index)
    return gamepad.of(self, gamepads.at(self, index == nil and 1 or index))
end

---@param id integer The `which` of its events.
---@return tecs.Gamepad?
function Input:gamepadById(id)
    return gamepad.of(self, gamepads.byId(self, id))
end

--- A new list of those that are connected.
---@return tecs.Gamepad[]
function Input:gamepads()
    local list = {}
    local pad = Input.gamepad(self)
    while pad do
        list[#list + 1] = pad
        pad = Input.gamepad(self, #list + 1)
    end
    return list
end

--- Replaces an action's bindings: `{ "key:Space", "mouse:left", "pad:south", "axis:leftX-" }`.
---@type fun(self: tecs.Input, action: string, bindings: string[])
Input.bind = actions.bind
--- While any of the action's bindings is.
---@type tecs.ActionQuery
Input.down = actions.down
--- When its first binding goes down.
---@type tecs.ActionQuery
Input.pressed = actions.pressed
--- When its last comes up.
---@type tecs.ActionQuery
Input.released = actions.released
--- That of its strongest binding, from 0 to 1.
---@type fun(self: tecs.Input, action: string, layer?: tecs.InputLayer): number
Input.value = actions.value

--- A direction made of four actions, at most 1 long and with y down.
---@param left string
---@param right string
---@param up string
---@param down string
---@param layer? tecs.InputLayer
---@return number x
---@return number y
function Input:vector(left, right, up, down, layer)
    return actions.vector(self, left, right, up, down, layer)
end

--- Plain data to save. Give each entry to `bind` to restore it.
---@type fun(self: tecs.Input): table<string, string[]>
Input.bindings = actions.bindings
--- The binding that matches the latest press. Pushing or popping a blocking layer forgets it.
---@type fun(self: tecs.Input): string?
Input.lastPressed = actions.lastPressed
--- What the user's layout prints on a key.
---@type fun(self: tecs.Input, key: tecs.Key): string
Input.keyName = actions.keyName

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

--- Forgets this frame's edges, deltas and text, and the edges that wait for a fixed step, so that a
--- press that has been acted on does nothing else. What is held stays held.
function Input:clearEdges()
    native.clearEdges(self)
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
