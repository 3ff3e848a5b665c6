--- Fonts and text. Everything but drawing works in a headless game.
local check = require("tecs.internal.check")
local native = require("tecs.internal.typesetting")

---@class tecs.Font Its lengths are in ems: multiply by a text's size.
---@field id integer What a `Text` stores. The built-in font is 0.
---@field name string
---@field size number
---@field raster "sdf"|"alpha"
---@field lineHeight number
---@field ascent number From the top of a line to its baseline.
---@field descent number From the baseline to the bottom of the line.
---@field atlas integer The image of the glyphs drawn so far, or 0.

---@class tecs.FontOptions Give either `source` or `bytes`.
---@field source? string The path of a TrueType or OpenType asset.
---@field bytes? string The contents of one.
---@field name? string What snapshots store. The default is `source`.
---@field size? number Pixels per em at which glyphs are rasterised, by default 48.
---@field raster? "sdf"|"alpha" "sdf" scales freely, and "alpha" suits text drawn at `size`.

---@alias tecs.FontChoice tecs.Font|integer|string A font, an id, a name, or a path to load.
---@alias tecs.TextAlign "left"|"center"|"right"

---@class tecs.Text
---@field text string
---@field font tecs.FontChoice Reads as an id.
---@field size number Units per em.
---@field align tecs.TextAlign Within the widest line.
---@field wrapWidth number 0 does not wrap.
---@field outline number Its thickness in units.
---@field outlineColor tecs.Tint|number[]
---@field width number Of the block before scaling, as of the latest `PreRender`.
---@field height number

---@class tecs.gfx.text
local text = {
    --- It is enough to draw.
    ---@type tecs.ComponentType
    Text = native.Text,
}

--- A font's fields are read afresh, since a reload may change them.
local Font = {}

---@param key string
---@return any
function Font:__index(key)
    return native.describeFont(self.id)[key]
end

---@type table<integer, tecs.Font>
local fonts = {}

---@param id integer
---@return tecs.Font
local function fontOf(id)
    fonts[id] = fonts[id] or setmetatable({ id = native.describeFont(id) and id }, Font)
    return fonts[id]
end

--- Makes a font, in place of any with the same name. With `source` it waits.
---@param options tecs.FontOptions
---@return tecs.Font? font
---@return string? reason Why the file is bad.
function text.newTTF(options)
    local id, reason = native.createFont(options)
    if not id then
        return nil, reason
    end
    return fontOf(id)
end

--- The font with this id or name, or with neither the built-in one. Nil for an unknown name.
---@param which? integer|string
---@return tecs.Font?
function text.font(which)
    if type(which) ~= "string" then
        return fontOf(which or 0)
    end
    local id = native.findFont(which)
    return id and fontOf(id)
end

--- What decides a layout, as a table.
---@param value tecs.Text|table
---@return table
local function fieldsOf(value)
    if type(value) == "table" then
        return value
    elseif type(value) ~= "cdata" then
        check.refuse(value, "the text", "a Text, or a table of its fields")
    end
    return {
        text = value.text,
        font = value.font,
        size = value.size,
        align = value.align,
        wrapWidth = value.wrapWidth,
    }
end

--- The size of the block if it wrapped at `wrapWidth`, which by default is the text's own.
---@param value tecs.Text|table
---@param wrapWidth? number
---@return number width
---@return number height
function text.measureText(value, wrapWidth)
    local width, height = native.measure(fieldsOf(value), wrapWidth)
    return width, height
end

--- The size of the block with no wrapping, and the narrowest that wrapping can make it.
---@param value tecs.Text|table
---@return number width
---@return number height
---@return number widestWord
function text.measureIntrinsic(value)
    local width, height, widestWord = native.measure(fieldsOf(value), 0)
    return width, height, widestWord
end

--- Where a caret stands that has `offset` bytes before it, from the top left of the block.
---@param value tecs.Text|table
---@param offset integer
---@return number x
---@return number y
---@return number height
function text.caret(value, offset)
    local x, y, height = native.caret(fieldsOf(value), offset)
    return x, y, height
end

--- How many bytes come before the caret position nearest to a point of the block.
---@param value tecs.Text|table
---@param x number
---@param y number
---@return integer offset
function text.offsetAt(value, x, y)
    return (native.offsetAt(fieldsOf(value), x, y))
end

--- The caret position after this one. A letter and its combining marks are one step.
---@type fun(string: string, offset: integer): integer
text.nextOffset = native.nextOffset

---@type fun(string: string, offset: integer): integer
text.previousOffset = native.previousOffset

--- Keeps `width` and `height` in a world of your own. An application's world has this already.
---@type fun(world: tecs.World)
text.install = native.install

--- How many times the world's texts have been laid out. Unchanged ones add nothing.
---@type fun(world: tecs.World): integer
text.layouts = native.layouts

return text
