--- The rectangles, in target pixels, that `Clip` components name. They are numbered 1 to 255.
local native = require("tecs.internal.clips")

---@class tecs.Rect The fields may also be given in this order, without names.
---@field x? number
---@field y? number
---@field width number At least 0.
---@field height number At least 0.

---@class tecs.gfx.clips
local clips = {}

---@type fun(index: integer, region: tecs.Rect|number[])
clips.setRegion = native.setRegion

--- Makes the region unbounded, as it is at first.
---@type fun(index: integer)
clips.clearRegion = native.clearRegion

--- The edges of an unbounded region are infinite.
---@type fun(index: integer): left: number, top: number, right: number, bottom: number
clips.regionOf = native.regionOf

return clips
