/// Finds layers and cells, and converts between cells and pixels.
#include "base/compiler.h"
#include "tiled/map.h"

#include <math.h>
#include <string.h>

bool tecs_map_layer_is_named(const tecs_tmx_layer *layer, const char *name, size_t length)
{
    size_t prefix = strlen(layer->group);
    if (prefix > 0 && length == prefix + 1 + strlen(layer->name) &&
        strncmp(name, layer->group, prefix) == 0 && name[prefix] == '/') {
        name += prefix + 1;
        length -= prefix + 1;
    }
    return strlen(layer->name) == length && strncmp(layer->name, name, length) == 0;
}

uint32_t tecs_tiled_find_layer(tecs_tiled_map map, const char *name)
{
    const tecs_tmx *tmx = tecs_tiled_describe(map);
    for (uint32_t index = 0; tmx != NULL && name != NULL && index < tmx->layer_count; index++) {
        if (tecs_map_layer_is_named(&tmx->layers[index], name, strlen(name))) {
            return index + 1;
        }
    }
    return 0;
}

static const tecs_loaded_map *find_for(tecs_tiled_map map, bool has_place)
{
    if (!has_place) {
        tecs_fail(TECS_ERR_ARGUMENT, "asking about a map needs a place for the answer");
        return NULL;
    }
    return tecs_loaded_map_find(map);
}

tecs_result tecs_tiled_world_to_tile(tecs_tiled_map map, tecs_point point, int32_t *x, int32_t *y)
{
    const tecs_loaded_map *found = find_for(map, x != NULL && y != NULL);
    if (found == NULL) {
        return tecs_last_result();
    }
    tecs_tmx_point cell = tecs_grid_cell_at(&found->grid, (tecs_tmx_point){point.x, point.y});
    if (!(fabs(cell.x) <= INT32_MAX && fabs(cell.y) <= INT32_MAX)) {
        return tecs_fail(TECS_ERR_ARGUMENT, "%g, %g is too far out for a cell of '%s'", point.x,
            point.y, found->path);
    }
    *x = (int32_t)cell.x;
    *y = (int32_t)cell.y;
    return TECS_OK;
}

tecs_result tecs_tiled_tile_to_world(tecs_tiled_map map, int32_t x, int32_t y, tecs_point *point)
{
    const tecs_loaded_map *found = find_for(map, point != NULL);
    if (found == NULL) {
        return tecs_last_result();
    }
    tecs_tmx_point corner = tecs_grid_corner(&found->grid, x, y);
    *point = (tecs_point){(float)corner.x, (float)corner.y};
    return TECS_OK;
}

/// Both ends are included.
typedef struct cell_range {
    int32_t left, top, right, bottom;
} cell_range;

/// An infinite map reaches as far as its blocks do.
static cell_range range_of(const tecs_tmx *tmx)
{
    if (!tmx->infinite) {
        return (cell_range){0, 0, (int32_t)tmx->width - 1, (int32_t)tmx->height - 1};
    }
    cell_range range = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (uint32_t layer = 0; layer < tmx->layer_count; layer++) {
        const tecs_tmx_cells *cells = tmx->layers[layer].cells;
        for (uint32_t index = 0; cells != NULL && index < cells->blocks.count; index++) {
            const tecs_cell_block *block = cells->blocks.items[index];
            range.left = TECS_MIN(range.left, block->x);
            range.top = TECS_MIN(range.top, block->y);
            range.right = TECS_MAX(range.right, block->x + TECS_BLOCK_SIDE - 1);
            range.bottom = TECS_MAX(range.bottom, block->y + TECS_BLOCK_SIDE - 1);
        }
    }
    return range.left <= range.right ? range : (cell_range){0};
}

static void widen(tecs_bounds *bounds, double left, double top, double right, double bottom)
{
    bounds->left = fminf(bounds->left, (float)floor(left));
    bounds->top = fminf(bounds->top, (float)floor(top));
    bounds->right = fmaxf(bounds->right, (float)floor(right));
    bounds->bottom = fmaxf(bounds->bottom, (float)floor(bottom));
}

static tecs_bounds bound_cells(const tecs_grid *grid, cell_range range)
{
    // A shifted row or column beside a corner may reach further than the corner does.
    const int32_t columns[] = {range.left, TECS_MIN(range.left + 1, range.right),
        TECS_MAX(range.right - 1, range.left), range.right};
    const int32_t rows[] = {range.top, TECS_MIN(range.top + 1, range.bottom),
        TECS_MAX(range.bottom - 1, range.top), range.bottom};
    tecs_bounds bounds = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    // Where a hexagon's tips are half pixels long, Tiled rounds both down.
    tecs_tmx_point size = {grid->width, grid->height};
    if (grid->layout.orientation == TECS_GRID_HEXAGONAL) {
        bool by_column = grid->layout.stagger_axis == TECS_STAGGER_X;
        double *length = by_column ? &size.x : &size.y;
        *length -= fabs(fmod(*length - grid->layout.hex_side_length, 2));
    }
    for (size_t column = 0; column < TECS_COUNT_OF(columns); column++) {
        for (size_t row = 0; row < TECS_COUNT_OF(rows); row++) {
            tecs_tmx_point at = tecs_grid_corner(grid, columns[column], rows[row]);
            widen(&bounds, at.x, at.y, at.x + size.x, at.y + size.y);
        }
    }
    return bounds;
}

tecs_result tecs_tiled_bounds(tecs_tiled_map map, tecs_bounds *bounds)
{
    const tecs_loaded_map *found = find_for(map, bounds != NULL);
    if (found == NULL) {
        return tecs_last_result();
    }
    const tecs_bounds cells = bound_cells(&found->grid, range_of(found->tmx));
    *bounds = cells;
    for (uint32_t index = 0; index < found->tmx->layer_count; index++) {
        const tecs_tmx_layer *layer = &found->tmx->layers[index];
        widen(bounds, cells.left + layer->offset_x, cells.top + layer->offset_y,
            ceil(cells.right + layer->offset_x), ceil(cells.bottom + layer->offset_y));
    }
    return TECS_OK;
}
