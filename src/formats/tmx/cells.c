/// Stores a layer's cells.
#include "formats/tmx/cells.h"

static uint64_t block_key(int32_t x, int32_t y)
{
    return tecs_cell_key(tecs_block_start(x), tecs_block_start(y));
}

tecs_cell_block *tecs_cells_find_block(const tecs_tmx_cells *cells, int32_t x, int32_t y)
{
    return tecs_map_get(&cells->by_place, block_key(x, y));
}

tecs_cell_block *tecs_cells_need_block(tecs_tmx_cells *cells, int32_t x, int32_t y)
{
    tecs_cell_block *block = tecs_cells_find_block(cells, x, y);
    if (block != NULL) {
        return block;
    }
    block = TECS_NEW(tecs_cell_block);
    if (block == NULL || !tecs_array_make_room(&cells->blocks) ||
        !tecs_map_set(&cells->by_place, block_key(x, y), block)) {
        tecs_free(block);
        return NULL;
    }
    block->x = tecs_block_start(x);
    block->y = tecs_block_start(y);
    tecs_array_append(&cells->blocks, block);
    return block;
}

tecs_cell tecs_cells_get(const tecs_tmx_cells *cells, int32_t x, int32_t y)
{
    const tecs_cell_block *block = tecs_cells_find_block(cells, x, y);
    return block != NULL ? block->cells[tecs_block_index(x, y)] : 0;
}

void tecs_cells_free(tecs_tmx_cells *cells)
{
    for (uint32_t index = 0; index < cells->blocks.count; index++) {
        tecs_free(cells->blocks.items[index]);
    }
    tecs_array_free(&cells->blocks);
    tecs_map_free(&cells->by_place);
}
