--- Sprite sheets. Frames count from 1. Durations are given in milliseconds and reported in seconds.
local check = require("tecs.internal.check")
local gfx = require("tecs.internal.gfx")
local native = require("tecs.internal.sheets")

---@class tecs.SheetTag Inclusive. Its fields may also be given in this order.
---@field from? integer
---@field to? integer
---@field direction? "forward"|"reverse"|"pingpong"|"pingpong_reverse"

---@class tecs.SheetFrame In the image's pixels. Its fields may also be given in this order.
---@field x? integer
---@field y? integer
---@field w? integer
---@field h? integer
---@field duration? number
---@field offsetX? integer Of a trimmed frame, within the whole one.
---@field offsetY? integer
---@field sourceW? integer The size of the whole one.
---@field sourceH? integer

---@class tecs.SliceKey A slice's shape from one frame until its next key, in the frame's pixels.
---@field frame? integer
---@field x? number
---@field y? number
---@field w? number
---@field h? number
---@field centerX? number Of a nine-patch, from `x, y`.
---@field centerY? number
---@field centerW? number
---@field centerH? number
---@field pivotX? number From `x, y`.
---@field pivotY? number

---@class tecs.SheetSlice
---@field name string
---@field data? string
---@field keys? tecs.SliceKey[]

---@class tecs.SheetOptions
---@field name string Snapshots store it.
---@field imageWidth integer
---@field imageHeight integer
---@field duration? number Of each frame; 100.
---@field tags? table<string, tecs.SheetTag>
---@field slices? tecs.SheetSlice[]

---@class tecs.GridOptions: tecs.SheetOptions
---@field frameWidth integer
---@field frameHeight integer
---@field margin? integer
---@field spacing? integer
---@field columns? integer By default, as many as fit.
---@field rows? integer
---@field count? integer

---@class tecs.RectsOptions: tecs.SheetOptions
---@field frames tecs.SheetFrame[]

---@class tecs.Sheet
---@field id integer
---@field name string
local Sheet = {}

local metatable = { __index = Sheet }

---@param self tecs.Sheet
---@return string
function metatable.__tostring(self)
    return ("sheet '%s'"):format(self.name)
end

--- Says which image, or which region of one, the frames are cut from.
---@param image tecs.Image
---@param u0? number
---@param v0? number
---@param u1? number
---@param v1? number
---@return tecs.Sheet self
function Sheet:bind(image, u0, v0, u1, v1)
    if image == nil then
        check.refuse(image, "bind: the image", "a path or an id")
    end
    native.bind(self, { image = image, u0 = u0, v0 = v0, u1 = u1, v1 = v1 })
    return self
end

---@param frame? integer By default 1.
---@return tecs.Sprite
function Sheet:sprite(frame)
    return (gfx.Sprite(native.sprite(self, frame)))
end

---@type fun(self: tecs.Sheet): integer
Sheet.frameCount = native.frameCount

--- The frame's pixels in the sheet.
---@type fun(self: tecs.Sheet, frame: integer): x: number, y: number, w: number, h: number
Sheet.rect = native.rect

--- The same before it was trimmed.
---@type fun(self: tecs.Sheet, frame: integer): x: number, y: number, w: number, h: number
Sheet.sourceRect = native.sourceRect

---@type fun(self: tecs.Sheet, frame: integer): u0: number, v0: number, u1: number, v1: number
Sheet.uv = native.uv

---@type fun(self: tecs.Sheet, frame: integer): seconds: number
Sheet.duration = native.duration

---@type fun(self: tecs.Sheet): names: string[]
Sheet.tags = native.tags

---@type fun(self: tecs.Sheet, name: string): boolean
Sheet.hasTag = native.hasTag

--- An unknown name is logged once and gives 0, which is the whole sheet.
---@type fun(self: tecs.Sheet, name: string): integer
Sheet.tagId = native.tagId

--- How long one pass takes.
---@type fun(self: tecs.Sheet, tag?: integer|string): seconds: number
Sheet.cycle = native.cycle

--- The frame at a time, looping.
---@type fun(self: tecs.Sheet, tag: integer|string, seconds: number): integer
Sheet.frameAt = native.frameAt

--- Their names and data.
---@type fun(self: tecs.Sheet): tecs.SheetSlice[]
Sheet.slices = native.slices

--- 0 for an unknown name.
---@type fun(self: tecs.Sheet, name: string): integer
Sheet.sliceId = native.sliceId

--- The key in force. Before its first key a slice has that one.
---@type fun(self: tecs.Sheet, slice: integer|string, frame: integer): tecs.SliceKey
Sheet.sliceKeyAt = native.sliceKeyAt

--- The slice's pivot, or else its centre, in fractions of the frame.
---@param slice integer|string
---@param frame? integer
---@return number x
---@return number y
function Sheet:pivotOf(slice, frame)
    local x, y = native.pivot(self, slice, frame)
    return x, y
end

--- A `Pivot` at that point, which under an `Animation` follows the slice from frame to frame.
---@param slice integer|string
---@param frame? integer
---@return {x: number, y: number, slice: integer}
function Sheet:pivot(slice, frame)
    return (gfx.Pivot(native.pivot(self, slice, frame)))
end

---@class tecs.gfx.sheet
local sheet = {}

---@type table<integer, tecs.Sheet>
local byId = {}

--- The sheet with an id, or the newest with a name.
---@param key integer|string
---@return tecs.Sheet?
function sheet.get(key)
    local id, name = native.identify(key)
    if id and not byId[id] then
        byId[id] = setmetatable({ id = id, name = name }, metatable)
    end
    return byId[id]
end

--- Cuts an image into cells, row by row.
---@type fun(options: tecs.GridOptions): tecs.Sheet
sheet.grid = native.grid

---@type fun(options: tecs.RectsOptions): tecs.Sheet
sheet.rects = native.rects

--- Reads what Aseprite exports, as text or decoded. `name` defaults to the image's.
---@param options {json: string|table, name?: string}
---@return tecs.Sheet
function sheet.fromAseprite(options)
    check.options(options, "fromAseprite", { json = check.later, name = check.name })
    local json = options.json
    if type(json) == "table" then
        json = require("tecs.data.json").encode(json)
    end
    return (native.fromAseprite(json, options.name))
end

--- Waits while it reads such a file and the image beside it, or raises. The sheet follows changes
--- to both. `name` defaults to the path.
---@type fun(path: string, options?: {name?: string, filter?: "nearest"|"linear"}): tecs.Sheet
sheet.load = native.load

--- Gives the earlier sheet of the same name these contents, under running animations, and returns
--- it. Nil and the reason if there is none, or if a tag or slice would be lost.
---@type fun(rebuilt: tecs.Sheet): tecs.Sheet?, string?
sheet.replace = native.replace

return sheet
