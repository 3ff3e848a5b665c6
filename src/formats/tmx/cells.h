/// The cells of a tile layer, kept in square blocks so that empty space takes no memory.
#ifndef TECS_FORMATS_TMX_CELLS_H
#define TECS_FORMATS_TMX_CELLS_H

#include "base/array.h"
#include "base/map.h"
#include "tecs/tmx.h"

enum {
    TECS_BLOCK_SIDE = 16,
    TECS_BLOCK_CELLS = TECS_BLOCK_SIDE * TECS_BLOCK_SIDE,
    /// A cell's coordinates are from minus this up to, but not including, it.
    TECS_CELL_REACH = 1 << 20,
    TECS_CELL_KEY_BITS = 42,
    TECS_CELL_ID_BITS = 18,
    TECS_TMX_MAX_TILES = 1 << TECS_CELL_ID_BITS,
    TECS_TMX_MAX_TILESETS = 1023,
};

/// A `tecs_tile` in one word: the flips, the tileset and the id. 0 is empty.
typedef uint32_t tecs_cell;

static inline tecs_cell tecs_cell_of(tecs_tile tile)
{
    return tile.tileset == 0 ? 0 : tile.flips | tile.tileset << TECS_CELL_ID_BITS | tile.id;
}

static inline tecs_tile tecs_cell_tile(tecs_cell cell)
{
    return (tecs_tile){(cell & ~TECS_TILE_FLIPS) >> TECS_CELL_ID_BITS,
        cell & (TECS_TMX_MAX_TILES - 1U), cell & TECS_TILE_FLIPS};
}

/// The first coordinate of the block that holds this one.
static inline int32_t tecs_block_start(int32_t coordinate)
{
    return coordinate - (int32_t)((uint32_t)coordinate % TECS_BLOCK_SIDE);
}

static inline uint32_t tecs_block_index(int32_t x, int32_t y)
{
    return (uint32_t)y % TECS_BLOCK_SIDE * TECS_BLOCK_SIDE + (uint32_t)x % TECS_BLOCK_SIDE;
}

/// Differs for each cell in reach, and ascends row by row.
static inline uint64_t tecs_cell_key(int32_t x, int32_t y)
{
    return (uint64_t)(y + TECS_CELL_REACH) * 2 * TECS_CELL_REACH + (uint64_t)(x + TECS_CELL_REACH);
}

typedef struct tecs_cell_block {
    int32_t x, y; ///< Of its first cell.
    tecs_cell cells[TECS_BLOCK_CELLS];
} tecs_cell_block;

/// Zeroed is empty.
typedef struct tecs_tmx_cells {
    tecs_map by_place;
    TECS_ARRAY(tecs_cell_block *) blocks; ///< Oldest first.
} tecs_tmx_cells;

/// The block that holds the cell, or null. Here and below the cell must be in reach.
tecs_cell_block *tecs_cells_find_block(const tecs_tmx_cells *cells, int32_t x, int32_t y);
/// The same, made now if there is none. Null if memory ran out.
tecs_cell_block *tecs_cells_need_block(tecs_tmx_cells *cells, int32_t x, int32_t y);

tecs_cell tecs_cells_get(const tecs_tmx_cells *cells, int32_t x, int32_t y);
void tecs_cells_free(tecs_tmx_cells *cells);

#endif
