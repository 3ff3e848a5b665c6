/// Shows a tile layer as chunks and sprites, and keeps up with its edits.
#include "base/sort.h"
#include "tecs/gfx.h"
#include "tiled/instance.h"

#include <math.h>

/// What a tile asks of the layer that it is in.
typedef struct tile_needs {
    bool overlaps;
    bool is_soft;
    bool is_sprite;
} tile_needs;

static bool leaves_cell(const tecs_loaded_map *map, tecs_tile tile, const tecs_tmx_tile *shown)
{
    tecs_placement placement = tecs_place_cell(map, &(tecs_tmx_layer){0}, 0, 0, tile, shown);
    bool is_turned = placement.rotation != 0;
    double reach_x = (is_turned ? placement.height : placement.width) / 2;
    double reach_y = (is_turned ? placement.width : placement.height) / 2;
    return placement.centre.x < reach_x || placement.centre.x + reach_x > map->grid.width ||
        placement.centre.y < reach_y || placement.centre.y + reach_y > map->grid.height;
}

static tile_needs needs_of(const tecs_map_instance *instance, tecs_cell cell)
{
    const tecs_loaded_map *map = instance->map;
    tecs_tile tile = tecs_cell_tile(cell);
    const tecs_tmx_tileset *tileset = &map->tmx->tilesets[tile.tileset - 1];
    const tecs_tmx_tile *own = tecs_tmx_tile_of(tileset, tile.id);
    tecs_placement placement = tecs_place_cell(map, &(tecs_tmx_layer){0}, 0, 0, tile, own);
    // A chunk would turn such a tile about its own corner, and Tiled turns it about the cell's.
    bool is_awkward = tileset->fits_grid && tileset->keeps_aspect && placement.rotation != 0;
    bool is_smoothed = tecs_placement_is_smoothed(instance, &placement, own);
    tile_needs needs = {
        .overlaps =
            map->grid.layout.orientation != TECS_GRID_ORTHOGONAL || leaves_cell(map, tile, own),
        .is_soft = is_smoothed || tecs_tile_is_soft(map->tmx, tile),
        .is_sprite = tileset->image == NULL || own->frame_count > 0 || is_awkward ||
            (is_smoothed && !tileset->fits_grid),
    };
    for (uint32_t frame = 0; frame < own->frame_count && !needs.overlaps; frame++) {
        needs.overlaps = leaves_cell(map, tile, tecs_tmx_tile_of(tileset, own->frames[frame].id));
    }
    return needs;
}

/// Remembers the needs of recent tiles, since a layer repeats a few of them.
typedef struct layer_builder {
    tecs_map_instance *instance;
    uint32_t layer;
    struct {
        tecs_cell cell;
        tile_needs needs;
    } known[1024];
} layer_builder;

static tile_needs recall(layer_builder *builder, tecs_cell cell)
{
    if (cell == 0) {
        return (tile_needs){0};
    }
    size_t slot = (cell ^ cell >> 22 ^ cell >> 11) % TECS_COUNT_OF(builder->known);
    if (builder->known[slot].cell != cell) {
        builder->known[slot].cell = cell;
        builder->known[slot].needs = needs_of(builder->instance, cell);
    }
    return builder->known[slot].needs;
}

static uint64_t chunk_key(uint32_t tileset, int32_t x, int32_t y)
{
    return (uint64_t)tileset << TECS_CELL_KEY_BITS |
        tecs_cell_key(tecs_block_start(x), tecs_block_start(y));
}

static uint32_t chunk_word(tecs_cell cell)
{
    tecs_tile tile = tecs_cell_tile(cell);
    return tile.flips | (tile.id + 1);
}

static tecs_tile_chunk empty_chunk(const tecs_map_instance *instance, const tecs_map_edit *at)
{
    const tecs_loaded_map *map = instance->map;
    const tecs_tmx *tmx = map->tmx;
    tecs_tile plain = {.tileset = tecs_cell_tile(at->cell).tileset};
    const tecs_tmx_tileset *tileset = &tmx->tilesets[plain.tileset - 1];
    tecs_placement first = tecs_place_cell(map, &(tecs_tmx_layer){0}, 0, 0, plain, tileset->tiles);
    tecs_tmx_point corner = tecs_grid_corner(&map->grid, 0, 0);
    bool is_smoothed = tecs_placement_is_smoothed(instance, &first, tileset->tiles);
    return (tecs_tile_chunk){
        .tileset = tecs_map_art_image(
            map, tileset->image, is_smoothed ? TECS_SAMPLE_SMOOTH : TECS_SAMPLE_PLAIN),
        .tile_width = tileset->tile_width,
        .tile_height = tileset->tile_height,
        .columns = tileset->columns,
        .spacing = tileset->spacing,
        .margin = tileset->margin,
        .cell_width = tmx->tile_width,
        .cell_height = tmx->tile_height,
        .offset_x = (float)(first.centre.x - first.width / 2 - corner.x),
        .offset_y = (float)(first.centre.y + first.height / 2 - corner.y - map->grid.height),
        .draw_width = tileset->fits_grid ? (float)first.width : 0,
        .draw_height = tileset->fits_grid ? (float)first.height : 0,
        .layout = tmx->layout,
        .family = instance->layers[at->layer].family,
        .cell_x = tecs_block_start(at->x),
        .cell_y = tecs_block_start(at->y),
    };
}

static tecs_result remember(tecs_map *entities, uint64_t key, tecs_entity entity)
{
    bool is_kept = entity != 0 && tecs_map_set(entities, key, tecs_entity_as_value(entity));
    return is_kept ? TECS_OK : tecs_last_result();
}

static tecs_result spawn_chunk(tecs_map_instance *instance, const tecs_map_edit *at,
    const tecs_tile_chunk *chunk, bool is_soft)
{
    const tecs_tmx_layer *layer = &instance->map->tmx->layers[at->layer];
    tecs_shown_layer *shown = &instance->layers[at->layer];
    // A chunk shifts its own rows or columns, so it starts from where an unshifted cell would be.
    tecs_grid grid = instance->map->grid;
    grid.shift = (tecs_tmx_point){0};
    tecs_tmx_point corner = tecs_grid_corner(&grid, chunk->cell_x, chunk->cell_y);
    tecs_part_desc part = {
        .layer = at->layer,
        .placement.centre = {ceil(corner.x) + layer->offset_x, corner.y + layer->offset_y},
        .tint = TECS_WHITE,
        .is_blended = is_soft || shown->is_blended,
        .cell = at,
    };
    tecs_value value = tecs_value_of(TECS_ID(tecs_tile_chunk), chunk);
    return remember(&shown->chunks, chunk_key(tecs_cell_tile(at->cell).tileset, at->x, at->y),
        tecs_part_spawn(instance, &part, &value, 1));
}

static tecs_result spawn_sprite(tecs_map_instance *instance, const tecs_map_edit *at)
{
    return remember(&instance->layers[at->layer].sprites, tecs_cell_key(at->x, at->y),
        tecs_tile_sprite_for_cell(instance, at));
}

/// Makes a chunk of the cell at `first` and of the later ones of its tileset, and clears them.
static tecs_result gather_chunk(
    layer_builder *builder, tecs_cell *cells, uint32_t first, const tecs_map_edit *at)
{
    tecs_tile_chunk chunk = empty_chunk(builder->instance, at);
    uint32_t tileset = tecs_cell_tile(at->cell).tileset;
    bool is_soft = false;
    for (uint32_t index = first; index < TECS_BLOCK_CELLS; index++) {
        if (tecs_cell_tile(cells[index]).tileset != tileset) {
            continue;
        }
        tile_needs needs = recall(builder, cells[index]);
        if (!needs.is_sprite) {
            chunk.tiles[index] = chunk_word(cells[index]);
            is_soft |= needs.is_soft;
            cells[index] = 0;
        }
    }
    return spawn_chunk(builder->instance, at, &chunk, is_soft);
}

static tecs_result show_block(layer_builder *builder, tecs_cell_block block)
{
    for (int32_t index = 0; index < TECS_BLOCK_CELLS; index++) {
        if (block.cells[index] == 0) {
            continue;
        }
        tecs_map_edit at = {.layer = builder->layer,
            .x = block.x + index % TECS_BLOCK_SIDE,
            .y = block.y + index / TECS_BLOCK_SIDE,
            .cell = block.cells[index]};
        TECS_TRY(recall(builder, at.cell).is_sprite
                ? spawn_sprite(builder->instance, &at)
                : gather_chunk(builder, block.cells, (uint32_t)index, &at));
    }
    return TECS_OK;
}

uint32_t tecs_tile_layer_family(const tecs_map_instance *instance, uint32_t layer)
{
    // The low numbers are left for the chunks that a game makes itself.
    return 0x80000000U | (uint32_t)(tecs_hash_mix(tecs_hash_mix(0, instance->entity), layer) >> 32);
}

tecs_result tecs_tile_layer_adopt(
    tecs_map_instance *instance, tecs_entity entity, tecs_tilemap_part part)
{
    const tecs_tmx *tmx = instance->map->tmx;
    tecs_shown_layer *shown = &instance->layers[part.layer];
    tecs_map_edit at = {.layer = part.layer, .x = part.cell_x, .y = part.cell_y};
    if (!tecs_map_has_cell(tmx, at.x, at.y) || part.tileset - 1 >= tmx->tileset_count) {
        return TECS_OK;
    }
    if (!TECS_HAS(instance->world, entity, tecs_tile_chunk)) {
        at.cell = tecs_cells_get(tmx->layers[part.layer].cells, at.x, at.y);
        TECS_TRY(tecs_tile_sprite_adopt(instance, entity, at));
        return remember(&shown->sprites, tecs_cell_key(at.x, at.y), entity);
    }
    const tecs_tmx_image *atlas = tmx->tilesets[part.tileset - 1].image;
    if (atlas != NULL && instance->options.smooth) {
        // Asking for the smooth image gives it its pixels, which a snapshot does not hold.
        (void)tecs_map_art_image(instance->map, atlas, TECS_SAMPLE_SMOOTH);
    }
    return remember(&shown->chunks, chunk_key(part.tileset, at.x, at.y), entity);
}

tecs_result tecs_tile_layer_show(tecs_map_instance *instance, uint32_t layer)
{
    const tecs_tmx_cells *cells = instance->map->tmx->layers[layer].cells;
    layer_builder builder = {.instance = instance, .layer = layer};
    tile_needs all = {0};
    for (uint32_t block = 0; block < cells->blocks.count; block++) {
        for (uint32_t index = 0; index < TECS_BLOCK_CELLS; index++) {
            tile_needs needs = recall(&builder, cells->blocks.items[block]->cells[index]);
            all.overlaps |= needs.overlaps;
            all.is_soft |= needs.is_soft;
        }
    }
    instance->layers[layer].family = all.overlaps ? tecs_tile_layer_family(instance, layer) : 0;
    instance->layers[layer].is_blended = all.overlaps && all.is_soft;
    for (uint32_t block = 0; block < cells->blocks.count; block++) {
        TECS_TRY(show_block(&builder, *cells->blocks.items[block]));
    }
    return TECS_OK;
}

/// In the order of their ids. A table's own order depends on its past, which a load does not keep,
/// and it would decide the ids of later spawns.
static tecs_result despawn_all(tecs_world *world, tecs_map *entities)
{
    tecs_entity *sorted = tecs_allocate_zeroed(2 * (size_t)entities->count + 1, sizeof *sorted);
    if (sorted == NULL) {
        return TECS_ERR_MEMORY;
    }
    uint32_t count = 0;
    uint32_t cursor = 0;
    for (void *value; (value = tecs_map_next(entities, &cursor)) != NULL;) {
        sorted[count++] = (uintptr_t)value;
    }
    tecs_map_clear(entities);
    tecs_sort_numbers(sorted, sorted + count, count);
    tecs_result result = TECS_OK;
    for (uint32_t index = 0; result == TECS_OK && index < count; index++) {
        result = tecs_despawn(world, sorted[index]);
    }
    tecs_free(sorted);
    return result;
}

/// Null if there is none, or the game has despawned it.
static tecs_tile_chunk *find_chunk(
    const tecs_map_instance *instance, const tecs_map_edit *at, tecs_cell cell, tecs_entity *entity)
{
    uint64_t key = chunk_key(tecs_cell_tile(cell).tileset, at->x, at->y);
    *entity = (uintptr_t)tecs_map_get(&instance->layers[at->layer].chunks, key);
    return *entity != 0 ? TECS_GET_MUT(instance->world, *entity, tecs_tile_chunk) : NULL;
}

static tecs_result place_tile(tecs_map_instance *instance, const tecs_map_edit *at, bool is_soft)
{
    tecs_entity entity = 0;
    tecs_tile_chunk *chunk = find_chunk(instance, at, at->cell, &entity);
    uint32_t index = tecs_block_index(at->x, at->y);
    if (chunk == NULL) {
        tecs_tile_chunk fresh = empty_chunk(instance, at);
        fresh.tiles[index] = chunk_word(at->cell);
        return spawn_chunk(instance, at, &fresh, is_soft);
    }
    chunk->tiles[index] = chunk_word(at->cell);
    bool needs_blend = is_soft && !TECS_HAS(instance->world, entity, tecs_blend);
    return needs_blend ? TECS_ADD(instance->world, entity, tecs_blend) : TECS_OK;
}

static tecs_result clear_tile(tecs_map_instance *instance, const tecs_map_edit *at, tecs_cell old)
{
    tecs_shown_layer *shown = &instance->layers[at->layer];
    tecs_entity entity = (uintptr_t)tecs_map_remove(&shown->sprites, tecs_cell_key(at->x, at->y));
    if (entity != 0) {
        return tecs_despawn(instance->world, entity);
    }
    tecs_tile_chunk *chunk = find_chunk(instance, at, old, &entity);
    if (chunk == NULL) {
        return TECS_OK;
    }
    chunk->tiles[tecs_block_index(at->x, at->y)] = 0;
    for (uint32_t index = 0; index < TECS_CHUNK_TILES; index++) {
        if (chunk->tiles[index] != 0) {
            return TECS_OK;
        }
    }
    tecs_map_remove(&shown->chunks, chunk_key(tecs_cell_tile(old).tileset, at->x, at->y));
    return tecs_despawn(instance->world, entity);
}

tecs_result tecs_tile_layer_edit(
    tecs_map_instance *instance, const tecs_map_edit *edit, tecs_cell old)
{
    tecs_shown_layer *shown = &instance->layers[edit->layer];
    tile_needs needs = edit->cell != 0 ? needs_of(instance, edit->cell) : (tile_needs){0};
    if (shown->family != 0 ? needs.is_soft && !shown->is_blended : needs.overlaps) {
        TECS_TRY(despawn_all(instance->world, &shown->chunks));
        TECS_TRY(despawn_all(instance->world, &shown->sprites));
        return tecs_tile_layer_show(instance, edit->layer);
    }
    bool stays_in_chunk = edit->cell != 0 && !needs.is_sprite &&
        tecs_cell_tile(old).tileset == tecs_cell_tile(edit->cell).tileset &&
        !needs_of(instance, old).is_sprite;
    if (old != 0 && !stays_in_chunk) {
        TECS_TRY(clear_tile(instance, edit, old));
    }
    if (edit->cell == 0) {
        return TECS_OK;
    }
    return needs.is_sprite ? spawn_sprite(instance, edit)
                           : place_tile(instance, edit, needs.is_soft);
}
