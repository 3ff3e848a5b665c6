/// Sorts lights into the tiles that they reach.
#include "base/compiler.h"
#include "render/lights.h"

#include <math.h>
#include <string.h>

/// Tiles from `first` up to but not including `end`.
typedef struct span {
    uint32_t first, end;
} span;

static span span_of(float centre, float reach, float tiles_per_pixel, uint32_t last)
{
    float count = (float)last + 1;
    float first = (centre - reach) * tiles_per_pixel;
    float end = (centre + reach) * tiles_per_pixel + 1;
    first = TECS_MIN(TECS_MAX(first, 0.0F), count);
    end = TECS_MIN(TECS_MAX(end, 0.0F), count);
    return (span){(uint32_t)first, (uint32_t)end};
}

/// Counts the light in each tile that its disc touches. With `words`, it also lists it there.
static void visit_tiles(
    tecs_light_lists *lists, const tecs_light_grid *grid, uint32_t index, float *words)
{
    const tecs_light_record *light = &lists->records.items[index];
    float x = light->x - grid->origin.x;
    float y = light->y - grid->origin.y;
    float reach_squared = tecs_light_reach_squared(light);
    float tile_height = 1.0F / grid->tiles_per_pixel.y;
    span rows = span_of(y, sqrtf(reach_squared), grid->tiles_per_pixel.y, grid->last_row);
    for (uint32_t row = rows.first; row < rows.end; row++) {
        float gap = fabsf(y - ((float)row + 0.5F) * tile_height) - tile_height / 2;
        gap = TECS_MAX(gap, 0.0F);
        float reach = sqrtf(TECS_MAX(reach_squared - gap * gap, 0.0F));
        span columns = span_of(x, reach, grid->tiles_per_pixel.x, grid->last_column);
        uint32_t start = row * (grid->last_column + 1);
        for (uint32_t tile = start + columns.first; tile < start + columns.end; tile++) {
            uint32_t place = lists->tallies.items[tile]++;
            if (words != NULL && place < lists->tile_limit) {
                words[(uint32_t)words[grid->first_word + tile] + place] = (float)index;
            }
        }
    }
}

static void visit_lights(
    tecs_light_lists *lists, const tecs_light_grid *grid, uint32_t first, float *words)
{
    memset(lists->tallies.items, 0, lists->tallies.count * sizeof *lists->tallies.items);
    for (uint32_t index = first; index < lists->records.count; index++) {
        visit_tiles(lists, grid, index, words);
    }
}

tecs_result tecs_light_lists_add_grid(
    tecs_light_lists *lists, tecs_light_grid *grid, uint32_t first)
{
    uint32_t tiles = (grid->last_column + 1) * (grid->last_row + 1);
    grid->first_word = lists->words.count;
    uint32_t end = grid->first_word + tiles + 1;
    if (!tecs_array_reserve(&lists->tallies, tiles) || !tecs_array_reserve(&lists->words, end)) {
        return TECS_ERR_MEMORY;
    }
    lists->tallies.count = tiles;
    visit_lights(lists, grid, first, NULL);

    float *starts = lists->words.items + grid->first_word;
    for (uint32_t tile = 0; tile < tiles; tile++) {
        uint32_t kept = TECS_MIN(lists->tallies.items[tile], lists->tile_limit);
        lists->overflows += lists->tallies.items[tile] - kept;
        starts[tile] = (float)end;
        end += kept;
    }
    starts[tiles] = (float)end;
    if (!tecs_array_reserve(&lists->words, end)) {
        return TECS_ERR_MEMORY;
    }
    lists->words.count = end;
    visit_lights(lists, grid, first, lists->words.items);
    return TECS_OK;
}
