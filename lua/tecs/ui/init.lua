--- A retained user interface made of entities: flexbox layout, scrolling, focus and widgets.
local native = require("tecs.internal.ui")
local widgets = require("tecs.ui.widgets")

---@class tecs.UiOptions
---@field width? number The viewport in logical pixels, outside an application; 800.
---@field height? number 450.
---@field pixelDensity? number Target pixels to a logical one, outside an application; 1.
---@field layer? integer Becomes z-sorted, screen-space, unlit and overlay; 16.
---@field firstClip? integer The first clip region that viewports may take; 1.
---@field lastClip? integer 255.
---@field wheelStep? number Logical pixels a notch; 40.
---@field dragThreshold? number Logical pixels; 4.
---@field input? tecs.Input By default that of the world's application.
---@field inputLayer? tecs.InputLayer By default the base.

---@class tecs.ui
local ui = {
    --- `Style{...}` makes an entity a node. Edit it through `world:getMut(e, Style).style`.
    ---@type tecs.UiStyleType
    Style = require("tecs.ui.style").Style,
    --- `Root`: the top of a tree. A
    --- "world" root has the sizing "manual" or "camera".
    ---@type tecs.ComponentType
    Root = native.Root,
    --- The result: `x`, `y`, `width`, `height`, `contentWidth` and `contentHeight`.
    ---@type tecs.ComponentType
    Layout = native.Layout,
    --- `Paint(true)` centres and scales the node's quad to its box.
    ---@type tecs.ComponentType
    Paint = native.Paint,
    --- `Corners` paints the node as a box with round corners.
    ---@type tecs.ComponentType
    Corners = native.Corners,
    --- `Intrinsic`: a leaf's natural size. The other sources are "image" and "text".
    ---@type tecs.ComponentType
    Intrinsic = native.Intrinsic,
    --- `Scroll` shifts and clips the node's descendants.
    ---@type tecs.ComponentType
    Scroll = native.Scroll,
    --- `Scrollbar`: a thumb.
    ---@type tecs.ComponentType
    Scrollbar = native.Scrollbar,
    --- `Interaction` makes the node hittable.
    ---@type tecs.ComponentType
    Interaction = native.Interaction,
    --- `hovered`, `pressed`, `focused` and `dragging`, which the UI writes.
    ---@type tecs.ComponentType
    InteractionState = native.InteractionState,
    --- A tag for the nodes that `pushFocusScope` takes.
    ---@type tecs.ComponentType
    FocusScope = native.FocusScope,
    --- A widget's parts: `ring`, `face`, `label`, `fill`, `mark`, `view` and `selection`.
    ---@type tecs.ComponentType
    Widget = native.Widget,
    --- The state of a button: `primary`.
    ---@type tecs.ComponentType
    Button = native.Button,
    --- The state of a checkbox: `checked`.
    ---@type tecs.ComponentType
    Checkbox = native.Checkbox,
    --- The state of a slider: `value`, `min`, `max` and `step`.
    ---@type tecs.ComponentType
    Slider = native.Slider,
    --- The state of a text field: `text`, `placeholder`, `maxLength`, `caret` and `anchor`.
    ---@type tecs.ComponentType
    TextField = native.TextField,
    --- Observers get a `tecs.UiEvent`, at the target, then its ancestors, then address 0.
    ---@type tecs.EventType
    Event = native.Event,

    label = widgets.label,
    button = widgets.button,
    checkbox = widgets.checkbox,
    slider = widgets.slider,
    textField = widgets.textField,
    theme = widgets.theme,
    setTheme = widgets.setTheme,
}

--- A repeat with no options, or the same ones, does nothing.
---@type fun(world: tecs.World, options?: tecs.UiOptions)
ui.install = native.install

--- Sets the viewport, in logical pixels. An application's world follows its target instead.
---@type fun(world: tecs.World, width: number, height: number, density?: number)
ui.resize = native.resize

--- How many passes had anything to lay out.
---@type fun(world: tecs.World): integer
ui.layouts = native.layouts

--- Scrolls every viewport above the node to show it.
---@type fun(world: tecs.World, node: tecs.Entity, align?: "nearest"|"start"|"center"|"end")
ui.reveal = native.reveal

--- The x, y, width and height of a node in target pixels, or nil unless it is shown.
---@type fun(world: tecs.World, node: tecs.Entity): number?, number, number, number
ui.boundsOf = native.boundsOf

--- The node that a press at this target pixel would reach, or 0.
---@type fun(world: tecs.World, x: number, y: number): tecs.Entity
ui.hit = native.hit

--- Focuses and reveals a node. Returns whether the focus changed.
---@type fun(world: tecs.World, node: tecs.Entity): boolean
ui.focus = native.focus

--- Returns whether anything had the focus.
---@type fun(world: tecs.World): boolean
ui.blur = native.blur

--- 0 if nothing has the focus.
---@type fun(world: tecs.World): tecs.Entity
ui.focused = native.focused

--- Blurs, then confines focus and hits to a node with `FocusScope`. False for any other.
---@type fun(world: tecs.World, scope: tecs.Entity): boolean
ui.pushFocusScope = native.pushFocusScope

--- Ends the latest scope and restores the earlier focus. False if this is not that scope.
---@type fun(world: tecs.World, scope: tecs.Entity): boolean
ui.popFocusScope = native.popFocusScope

return ui
