--- Ready-made controls. Each function stages a widget's entities, and returns the topmost.
local check = require("tecs.internal.check")
local native = require("tecs.internal.widgets")
local plainProperties = require("tecs.ui.style").plainProperties
local types = require("tecs.internal.ui")

---@class tecs.WidgetOptions
---@field parent? tecs.Entity
---@field style? tecs.UiProperties What it leaves unset of the padding and gap is filled in.

---@class tecs.LabelOptions: tecs.WidgetOptions
---@field text? string
---@field size? number By default the theme's.
---@field muted? boolean
---@field wrap? boolean

---@class tecs.ButtonOptions: tecs.WidgetOptions
---@field label? string
---@field primary? boolean In the accent colour.
---@field onActivate? fun(event: tecs.UiEvent)

---@class tecs.CheckboxOptions: tecs.WidgetOptions
---@field label? string
---@field checked? boolean
---@field onChange? fun(checked: boolean, event: tecs.UiEvent)

---@class tecs.SliderOptions: tecs.WidgetOptions
---@field value? number
---@field min? number With neither this nor `max`, it runs from 0 to 1.
---@field max? number
---@field step? number 0 is continuous.
---@field onChange? fun(value: number, event: tecs.UiEvent)

---@class tecs.TextFieldOptions: tecs.WidgetOptions
---@field text? string
---@field placeholder? string
---@field maxLength? integer In code points; by default 1024.
---@field onChange? fun(text: string, event: tecs.UiEvent)
---@field onSubmit? fun(text: string, event: tecs.UiEvent)

local widgets = {}

local kindOfCallback = { onActivate = "activate", onChange = "change", onSubmit = "submit" }

---@param name string
---@param supported table<string, boolean> The callbacks that it takes.
---@param component? tecs.ComponentType
---@param field? string The value that callbacks get first.
---@return function
local function spawner(name, supported, component, field)
    return function(world, options)
        options = options == nil and {} or options
        check.table(options, ("ui.%s: the options"):format(name))
        local callbacks = {}
        for option, kind in pairs(kindOfCallback) do
            if options[option] ~= nil and not supported[option] then
                check.fail("ui.%s takes no %s", name, option)
            elseif options[option] ~= nil then
                check.callable(options[option], ("ui.%s: %s"):format(name, option))
                callbacks[kind] = options[option]
            end
        end
        local entity = native[name](world, options, plainProperties(options.style))
        if next(callbacks) then
            world:observe(entity, types.Event, function(event)
                local callback = event.target == entity and callbacks[event.kind]
                if callback and component then
                    callback(world:get(entity, component)[field], event)
                elseif callback then
                    callback(event)
                end
            end)
        end
        return entity
    end
end

--- One leaf with `Text`, in the theme as it is now.
---@type fun(world: tecs.World, options?: tecs.LabelOptions): tecs.Entity
widgets.label = spawner("label", {})

---@type fun(world: tecs.World, options?: tecs.ButtonOptions): tecs.Entity
widgets.button = spawner("button", { onActivate = true })

---@type fun(world: tecs.World, options?: tecs.CheckboxOptions): tecs.Entity
widgets.checkbox = spawner("checkbox", { onChange = true }, types.Checkbox, "checked")

---@type fun(world: tecs.World, options?: tecs.SliderOptions): tecs.Entity
widgets.slider = spawner("slider", { onChange = true }, types.Slider, "value")

---@type fun(world: tecs.World, options?: tecs.TextFieldOptions): tecs.Entity
widgets.textField =
    spawner("textField", { onChange = true, onSubmit = true }, types.TextField, "text")

---@class tecs.UiTheme Colours are tables of r, g, b and a, by name or in order.
---@field text? table
---@field mutedText? table Placeholders and disabled labels.
---@field control? table Plain buttons, tracks and outlines.
---@field field? table Inside text fields and empty checkboxes.
---@field accent? table
---@field accentText? table
---@field focus? table
---@field font? tecs.FontChoice
---@field fontSize? number
---@field radius? number

--- A copy of the world's theme.
---@type fun(world: tecs.World): tecs.UiTheme
widgets.theme = native.theme

--- Changes what is given, for existing widgets too. Nil restores the default.
---@type fun(world: tecs.World, theme?: tecs.UiTheme)
widgets.setTheme = native.setTheme

return widgets
