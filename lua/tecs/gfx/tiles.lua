--- The component `TileChunk`: 16 by 16 tiles that draw and cull as one entity.
local check = require("tecs.internal.check")
local kinds = require("tecs.ecs.kinds")

local CHUNK_TILES = 256

---@class tecs.TileChunk The position is the top left of its first cell.
---@field tileset tecs.Image Reads as an id.
---@field tileWidth integer In the image's pixels; 32.
---@field tileHeight integer
---@field columns integer Of the tileset; 16.
---@field spacing integer
---@field margin integer
---@field cellWidth integer 0 is the size of a tile.
---@field cellHeight integer
---@field offsetX number
---@field offsetY number
---@field tiles integer[] From 1 to 256, row by row: an id plus 1, plus any flips. 0 is empty.
---@field drawWidth number What each tile is stretched to. 0 is its own size.
---@field drawHeight number
---@field orientation tecs.GridOrientation
---@field renderOrder tecs.RenderOrder
---@field staggerAxis "x"|"y"
---@field staggerIndex "odd"|"even"
---@field hexSideLength integer
---@field family integer Unless 0, chunks with one number overlap in order, as one grid.
---@field cellX integer Where its first cell is in that grid.
---@field cellY integer

---@alias tecs.GridOrientation "orthogonal"|"isometric"|"staggered"|"hexagonal"
---@alias tecs.RenderOrder "right-down"|"right-up"|"left-down"|"left-up"

---@class tecs.gfx.tiles
local tiles = {
    ---@type tecs.ComponentType
    TileChunk = require("tecs.internal.tiles"),
    --- Tiled's flip bits, to add to an entry of `tiles`. The diagonal one swaps x and y first.
    FLIP_H = 0x80000000,
    FLIP_V = 0x40000000,
    FLIP_D = 0x20000000,
}

local structure = kinds.byType[tiles.TileChunk].structure --[[@as tecs.Structure]]
local member = structure.byName.tiles.member

--- Unlike an FFI array it counts from 1, and checks its bounds.
local TileList = {}

---@param position integer
function TileList:__index(position)
    check.integer(position, "TileChunk: an index of tiles", 1, CHUNK_TILES)
    return self._chunk[member][position - 1]
end

---@param position integer
---@param value integer
function TileList:__newindex(position, value)
    check.integer(position, "TileChunk: an index of tiles", 1, CHUNK_TILES)
    -- The bit library gives a negative number when the top flip is set.
    check.integer(value, "TileChunk: a tile", -2 ^ 31, 2 ^ 32 - 1)
    self._chunk[member][position - 1] = value % 2 ^ 32
end

function structure.getters.tiles(chunk)
    return (setmetatable({ _chunk = chunk }, TileList))
end

local build = tiles.TileChunk.new

--- Lets `tiles` have holes.
---@param fields table
---@return tecs.TileChunk
function tiles.TileChunk.new(fields)
    check.table(fields, "TileChunk.new: the argument")
    local rest = {}
    for key, value in pairs(fields) do
        rest[key] = value
    end
    local listed = type(fields.tiles) == "table" and fields.tiles or nil
    rest.tiles = not listed and fields.tiles or nil
    local chunk = build(rest)
    local list = chunk.tiles
    if getmetatable(listed) == TileList then
        chunk[member] = rawget(listed --[[@as table]], "_chunk")[member]
    elseif listed then
        for position, value in pairs(listed) do
            list[position] = value
        end
    end
    return chunk
end

return tiles
