/// Reads and changes cells, and remembers which differ from the file's.
#include "base/sort.h"
#include "tiled/instance.h"

static uint64_t key_of(const tecs_map_edit *edit)
{
    return (uint64_t)edit->layer << TECS_CELL_KEY_BITS | tecs_cell_key(edit->x, edit->y);
}

static tecs_result check_layer(const tecs_tmx *tmx, uint32_t layer)
{
    if (layer - 1 >= tmx->layer_count) {
        return tecs_fail(TECS_ERR_ARGUMENT, "'%s' has no layer %u; its layers are 1 to %u",
            tmx->path, layer, tmx->layer_count);
    }
    if (tmx->layers[layer - 1].cells == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "layer %u of '%s', '%s', is not a tile layer", layer,
            tmx->path, tmx->layers[layer - 1].name);
    }
    return TECS_OK;
}

bool tecs_map_has_cell(const tecs_tmx *tmx, int32_t x, int32_t y)
{
    if (!tmx->infinite) {
        return (uint32_t)x < tmx->width && (uint32_t)y < tmx->height;
    }
    return x >= -TECS_CELL_REACH && x < TECS_CELL_REACH && y >= -TECS_CELL_REACH &&
        y < TECS_CELL_REACH;
}

static tecs_result check_tile(const tecs_tmx *tmx, tecs_tile tile)
{
    if (tile.tileset == 0 && tile.id == 0 && tile.flips == 0) {
        return TECS_OK;
    }
    if (tile.tileset - 1 >= tmx->tileset_count) {
        return tecs_fail(TECS_ERR_ARGUMENT, "'%s' has no tileset %u; its tilesets are 1 to %u",
            tmx->path, tile.tileset, tmx->tileset_count);
    }
    if (tecs_tmx_tile_in(tmx, tile) == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "tileset '%s' of '%s' has no tile with id %u",
            tmx->tilesets[tile.tileset - 1].name, tmx->path, tile.id);
    }
    bool is_hexagonal = tmx->layout.orientation == TECS_GRID_HEXAGONAL;
    if ((tile.flips & ~TECS_TILE_FLIPS) != 0 ||
        (!is_hexagonal && tile.flips & TECS_TILE_TURN_120)) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "a tile of '%s' cannot have the flips 0x%X", tmx->path, tile.flips);
    }
    return TECS_OK;
}

static tecs_result check_edit(
    const tecs_tmx *tmx, uint32_t layer, int32_t x, int32_t y, tecs_tile tile)
{
    TECS_TRY(check_layer(tmx, layer));
    if (tecs_map_has_cell(tmx, x, y)) {
        return check_tile(tmx, tile);
    }
    if (tmx->infinite) {
        return tecs_fail(TECS_ERR_ARGUMENT, "cell %d, %d of '%s' is more than %d from the origin",
            x, y, tmx->path, TECS_CELL_REACH - 1);
    }
    return tecs_fail(TECS_ERR_ARGUMENT, "cell %d, %d is outside '%s', which is %u by %u", x, y,
        tmx->path, tmx->width, tmx->height);
}

tecs_result tecs_tiled_get_tile(
    tecs_tiled_map map, uint32_t layer, int32_t x, int32_t y, tecs_tile *tile)
{
    const tecs_tmx *tmx = tecs_tiled_describe(map);
    if (tmx == NULL) {
        return TECS_ERR_NOT_FOUND;
    }
    if (tile == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "getting a tile needs a place for it");
    }
    TECS_TRY(check_layer(tmx, layer));
    const tecs_tmx_cells *cells = tmx->layers[layer - 1].cells;
    *tile = tecs_cell_tile(tecs_map_has_cell(tmx, x, y) ? tecs_cells_get(cells, x, y) : 0);
    return TECS_OK;
}

static tecs_result write_cell(tecs_loaded_map *map, tecs_map_edit edit)
{
    tecs_cell_block *block =
        tecs_cells_need_block(map->tmx->layers[edit.layer].cells, edit.x, edit.y);
    if (block == NULL) {
        return TECS_ERR_MEMORY;
    }
    tecs_cell *cell = &block->cells[tecs_block_index(edit.x, edit.y)];
    tecs_map_edit *kept = tecs_map_get(&map->edits, key_of(&edit));
    if (kept == NULL) {
        edit.authored = *cell;
        kept = tecs_duplicate(&edit, sizeof edit);
        if (kept == NULL || !tecs_map_set(&map->edits, key_of(&edit), kept)) {
            tecs_free(kept);
            return TECS_ERR_MEMORY;
        }
    }
    *cell = edit.cell;
    kept->cell = edit.cell;
    if (kept->cell == kept->authored) {
        tecs_free(tecs_map_remove(&map->edits, key_of(&edit)));
    }
    return TECS_OK;
}

tecs_result tecs_tiled_set_tile(
    tecs_tiled_map map, uint32_t layer, int32_t x, int32_t y, tecs_tile tile)
{
    tecs_loaded_map *found = tecs_loaded_map_find(map);
    if (found == NULL) {
        return TECS_ERR_NOT_FOUND;
    }
    TECS_TRY(check_edit(found->tmx, layer, x, y, tile));
    tecs_map_edit edit = {.layer = layer - 1, .x = x, .y = y, .cell = tecs_cell_of(tile)};
    tecs_cell old = tecs_cells_get(found->tmx->layers[edit.layer].cells, x, y);
    if (old == edit.cell) {
        return TECS_OK;
    }
    for (uint32_t index = 0; index < found->instances.count; index++) {
        TECS_TRY(tecs_instance_check_edit(found->instances.items[index], &edit));
    }
    TECS_TRY(write_cell(found, edit));
    for (uint32_t index = 0; index < found->instances.count; index++) {
        tecs_instance_apply_edit(found->instances.items[index], &edit, old);
    }
    return TECS_OK;
}

static bool precedes(const void *first, const void *second)
{
    return key_of(first) < key_of(second);
}

tecs_result tecs_map_list_edits(const tecs_loaded_map *map, tecs_map_edit_list *edits)
{
    if (!tecs_array_reserve(edits, map->edits.count)) {
        return TECS_ERR_MEMORY;
    }
    edits->count = 0;
    uint32_t cursor = 0;
    for (const tecs_map_edit *edit; (edit = tecs_map_next(&map->edits, &cursor)) != NULL;) {
        tecs_array_append(edits, *edit);
        edits->items[edits->count - 1].layer_id = map->tmx->layers[edit->layer].id;
    }
    tecs_sort(edits->items, edits->count, sizeof *edits->items, precedes);
    return TECS_OK;
}

void tecs_map_forget_edits(tecs_loaded_map *map)
{
    uint32_t cursor = 0;
    for (tecs_map_edit *edit; (edit = tecs_map_next(&map->edits, &cursor)) != NULL;) {
        tecs_free(edit);
    }
    tecs_map_free(&map->edits);
}

/// Layers may have been added or moved since the edit was made, and their ids survive that.
static uint32_t layer_of(const tecs_tmx *tmx, const tecs_map_edit *edit)
{
    bool is_in_place =
        edit->layer < tmx->layer_count && tmx->layers[edit->layer].id == edit->layer_id;
    if (is_in_place || edit->layer_id == 0) {
        return edit->layer;
    }
    uint32_t index = 0;
    while (index < tmx->layer_count && tmx->layers[index].id != edit->layer_id) {
        index++;
    }
    return index;
}

tecs_result tecs_map_replace_edits(tecs_loaded_map *map, const tecs_map_edit_list *edits)
{
    const tecs_tmx *tmx = map->tmx;
    uint32_t cursor = 0;
    for (const tecs_map_edit *edit; (edit = tecs_map_next(&map->edits, &cursor)) != NULL;) {
        tecs_cell_block *block =
            tecs_cells_find_block(tmx->layers[edit->layer].cells, edit->x, edit->y);
        block->cells[tecs_block_index(edit->x, edit->y)] = edit->authored;
    }
    tecs_map_forget_edits(map);
    uint32_t dropped = 0;
    for (uint32_t index = 0; index < edits->count; index++) {
        tecs_map_edit edit = edits->items[index];
        edit.layer = layer_of(tmx, &edit);
        if (check_edit(tmx, edit.layer + 1, edit.x, edit.y, tecs_cell_tile(edit.cell)) == TECS_OK) {
            TECS_TRY(write_cell(map, edit));
        } else {
            dropped++;
        }
    }
    if (dropped > 0) {
        tecs_log(tecs_tiled_logger(), TECS_LOG_WARN,
            "%u edits no longer fit the map and are dropped; for one, %s", dropped,
            tecs_last_error());
    }
    return TECS_OK;
}
