/// The two ways in which tiles reach the 2D domain.
#ifndef TECS_GFX2D_TILES_SOURCES_H
#define TECS_GFX2D_TILES_SOURCES_H

#include "gfx2d/group_source.h"
#include "tecs/gfx/tiles.h"

/// "LoneTile": a tile with an entity to itself, centred on the position, that takes its turn among
/// the tiles of a family of chunks. A plain sprite could only be above or below them all.
typedef struct tecs_lone_tile {
    tecs_image image;
    uint32_t x, y, width, height; ///< In the image's pixels.
    float draw_width, draw_height;
    uint32_t family;
    uint32_t rank; ///< From `tecs_grid_rank`.
} tecs_lone_tile;

tecs_component tecs_id_of_tecs_lone_tile(void);

extern const tecs_group_source tecs_tile_chunk_source;
extern const tecs_group_source tecs_lone_tile_source;

#endif
