// Makes a tile of a chunk. False draws nothing.

#include "gfx2d/tiles/words.h"

const uint TILE_FLIP_H = 0x80000000u;
const uint TILE_FLIP_V = 0x40000000u;
const uint TILE_FLIP_D = 0x20000000u;
const uint TILE_TURN_120 = 0x10000000u;
const uint TILE_NUMBER = 0x0FFFFFFFu;
const uint CHUNK_SIDE = 16u;

vec2 tilePair(uint index)
{
    return vec2(groupFloat(index), groupFloat(index + 1u));
}

// The bottom left of the tile in a cell.
vec2 tileAnchor(uvec2 cell, uint flags)
{
    uint line = (flags & TECS_TILES_SHIFTS_COLUMNS) != 0u ? cell.x : cell.y;
    bool isShifted = (line % 2u == 0u) == ((flags & TECS_TILES_SHIFTS_EVEN) != 0u);
    vec2 corner = float(cell.x) * tilePair(TECS_TILES_STEP_X) +
        float(cell.y) * tilePair(TECS_TILES_STEP_Y) +
        (isShifted ? tilePair(TECS_TILES_SHIFT) : vec2(0.0));
    // Isometric cells of an odd size fall on half pixels, which Tiled rounds up.
    return tilePair(TECS_TILES_ANCHOR) + ceil(corner);
}

// The cosine and sine of a hexagonal tile's turn.
vec2 tileTurn(uint tile)
{
    bool by60 = (tile & TILE_FLIP_D) != 0u;
    bool by120 = (tile & TILE_TURN_120) != 0u;
    return by60 == by120 ? vec2(by60 ? -1.0 : 1.0, 0.0) : vec2(by60 ? 0.5 : -0.5, sqrt(0.75));
}

bool tilePart(uint index, inout Part part)
{
    uint tile = groupWord(TECS_TILES_FIRST + index);
    if ((tile & TILE_NUMBER) == 0u) {
        return false;
    }
    uint id = (tile & TILE_NUMBER) - 1u;
    uint columns = groupWord(TECS_TILES_COLUMNS);
    vec2 source = tilePair(TECS_TILES_SOURCE_START) +
        vec2(id % columns, id / columns) * tilePair(TECS_TILES_SOURCE_STEP);
    part.region = vec4(source, source + tilePair(TECS_TILES_SOURCE_SIZE)) /
        imageSize2D(part.image).xyxy;

    uint flags = groupWord(TECS_TILES_FLAGS);
    bool isHexagonal = (flags & TECS_TILES_HEXAGONAL) != 0u;
    vec2 size = tilePair(TECS_TILES_DRAWN_SIZE);
    vec4 edges = vec4(size.x, 0.0, 0.0, size.y);
    if (!isHexagonal && (tile & TILE_FLIP_D) != 0u) {
        edges = edges.yxwz;
        size = size.yx;
    }
    edges *= vec2((tile & TILE_FLIP_H) != 0u ? -1.0 : 1.0, (tile & TILE_FLIP_V) != 0u ? -1.0 : 1.0)
                 .xyxy;
    if (isHexagonal) {
        vec2 turn = tileTurn(tile);
        mat2 turning = mat2(turn, -turn.y, turn.x);
        edges = vec4(turning * edges.xy, turning * edges.zw);
    }
    vec2 anchor = tileAnchor(uvec2(index % CHUNK_SIDE, index / CHUNK_SIDE), flags);
    part.corner = anchor + 0.5 * (vec2(size.x, -size.y) - edges.xy - edges.zw);
    part.edges = edges;
    return true;
}
