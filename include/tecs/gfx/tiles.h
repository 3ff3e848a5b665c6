/// A square of tiles that draws and culls as one entity. `tecs/tiled.h` builds maps from these.
#ifndef TECS_GFX_TILES_H
#define TECS_GFX_TILES_H

#include "tecs/gfx/image.h"
#include "tecs/tmx.h"

TECS_BEGIN_DECLARATIONS

#define TECS_CHUNK_SIDE 16
#define TECS_CHUNK_TILES 256

/// "TileChunk": the position is the top left of its first cell, and each tile sits at the bottom
/// left of its own. It brings `Transform2D` and `Tint` along. Zeroes are not the default: start
/// from `tecs_tile_chunk_of`.
typedef struct tecs_tile_chunk {
    tecs_image tileset;
    uint32_t tile_width, tile_height; ///< In the image's pixels; 32.
    uint32_t columns;                 ///< Of the tileset; 16.
    uint32_t spacing, margin;
    uint32_t cell_width, cell_height; ///< 0 is the size of a tile.
    float offset_x, offset_y;
    /// Row by row: a tile's id plus 1, with its `TECS_TILE_FLIP` bits. 0 is empty.
    uint32_t tiles[TECS_CHUNK_TILES];
    float draw_width, draw_height; ///< What each tile is stretched to. 0 is its own size.
    tecs_grid_layout layout;
    /// Unless 0, the overlapping tiles of all chunks with this number and one depth are drawn in
    /// the layout's order, as if they were one grid.
    uint32_t family;
    int32_t cell_x, cell_y; ///< Where its first cell is in that grid. Both are even.
} tecs_tile_chunk;

TECS_ENGINE_COMPONENT_(tecs_tile_chunk);

/// An empty chunk, for a tileset with this many columns of tiles.
TECS_API tecs_tile_chunk tecs_tile_chunk_of(
    tecs_image tileset, uint32_t tile_width, uint32_t tile_height, uint32_t columns);

TECS_END_DECLARATIONS

#endif
