--- The component `Style`, whose properties are written as in CSS.
local ffi = require("ffi")
local constructors = require("tecs.internal.constructors")
local fields = require("tecs.internal.fields")
local kinds = require("tecs.ecs.kinds")
local native = require("tecs.internal.styles")

---@alias tecs.UiLength number|string Logical pixels, "8px", "50%" or "auto".
---@alias tecs.UiAlign "stretch"|"start"|"center"|"end"|"baseline"
---@alias tecs.UiJustify "start"|"center"|"end"|"spaceBetween"|"spaceAround"|"spaceEvenly"

---@class tecs.UiSides By name, or in this order.
---@field left? tecs.UiLength
---@field right? tecs.UiLength
---@field top? tecs.UiLength
---@field bottom? tecs.UiLength

---@class tecs.UiProperties The first choice is the default. Nil restores a default.
---@field display? "flex"|"none"
---@field position? "relative"|"absolute"
---@field flexDirection? "row"|"column"|"rowReverse"|"columnReverse"
---@field flexWrap? "nowrap"|"wrap"|"wrapReverse"
---@field justifyContent? tecs.UiJustify
---@field alignItems? tecs.UiAlign
---@field alignSelf? "auto"|tecs.UiAlign
---@field alignContent? "stretch"|tecs.UiJustify
---@field aspectRatio? number Width over height; 0 for none.
---@field flexGrow? number By default 0.
---@field flexShrink? number By default 1.
---@field flexBasis? tecs.UiLength
---@field order? integer
---@field width? tecs.UiLength
---@field height? tecs.UiLength
---@field minWidth? tecs.UiLength
---@field minHeight? tecs.UiLength
---@field maxWidth? tecs.UiLength
---@field maxHeight? tecs.UiLength
---@field gap? tecs.UiLength
---@field rowGap? tecs.UiLength Between rows, in place of `gap`.
---@field margin? tecs.UiLength|tecs.UiSides
---@field padding? tecs.UiLength|tecs.UiSides
---@field border? tecs.UiLength|tecs.UiSides
---@field inset? tecs.UiLength|tecs.UiSides

---@class tecs.UiStyle
---@field style tecs.UiProperties Reads and writes the component in place.

---@class tecs.UiStyleType: tecs.ComponentType
---@field [integer] tecs.UiStyle[]
---@overload fun(properties?: tecs.UiProperties): tecs.UiStyle

local Style = require("tecs.internal.ui").Style
local structure = kinds.byType[Style].structure --[[@as tecs.Structure]]
local addressOf = fields.addressOf

--- Each of these two stands for part of a component, which its first element keeps.
local View, SidesView = {}, {}

--- Turns a view into a table of what it shows, so that one style can be built from another.
---@param value any
---@return any
local function plain(value)
    local class = getmetatable(value)
    if class == SidesView then
        return (native.get(addressOf(value[1]), value[2]))
    elseif class == View then
        local properties = {}
        for name in pairs(structure.byName) do
            properties[name] = native.get(addressOf(value[1]), name)
        end
        return properties
    end
    return value
end

---@param properties any
---@return any
local function plainProperties(properties)
    properties = plain(properties)
    if type(properties) ~= "table" then
        return properties
    end
    local copy = {}
    for name, value in pairs(properties) do
        copy[name] = plain(value)
    end
    return copy
end

function View:__index(name)
    local value = native.get(addressOf(self[1]), name)
    return type(value) == "table" and setmetatable({ self[1], name }, SidesView) or value
end

function View:__newindex(name, value)
    native.set(addressOf(self[1]), name, plain(value), self)
end

function SidesView:__index(side)
    return plain(self)[side]
end

function SidesView:__newindex(side, length)
    local sides = plain(self)
    sides[side] = length
    native.set(addressOf(self[1]), self[2], sides, self)
end

---@param instance any
---@param properties any
local function replace(instance, properties)
    native.replace(addressOf(instance), plainProperties(properties), instance)
end

structure.properties.style = {
    get = function(instance)
        return (setmetatable({ instance }, View))
    end,
    set = replace,
}

---@param properties? tecs.UiProperties
---@return tecs.UiStyle
function Style.new(properties)
    local instance = ffi.new(structure.ctype)
    replace(instance, properties == nil and {} or properties)
    return instance --[[@as tecs.UiStyle]]
end

constructors.makeCallable(Style, function(_, properties)
    return (Style.new(properties))
end)

return { Style = Style --[[@as tecs.UiStyleType]], plainProperties = plainProperties }
