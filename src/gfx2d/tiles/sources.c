/// Describes chunks and lone tiles as groups of quads.
#include "gfx2d/tiles/sources.h"

#include "base/compiler.h"
#include "formats/tmx/grid.h"
#include "gfx2d/tiles/words.h"

#include <assert.h>
#include <math.h>
#include <string.h>

typedef struct tile_words {
    tecs_point source_start, source_step, source_size, drawn_size;
    tecs_point anchor, step_x, step_y, shift;
    uint32_t columns;
    uint32_t flags;
    uint32_t tiles[TECS_CHUNK_TILES];
} tile_words;

static_assert(offsetof(tile_words, anchor) == TECS_TILES_ANCHOR * sizeof(float) &&
        offsetof(tile_words, tiles) == TECS_TILES_FIRST * sizeof(float),
    "the shader reads these places");

/// A group's data need last only until the next is described.
static _Thread_local tile_words words;

static tecs_point narrow(tecs_tmx_point point)
{
    return (tecs_point){(float)point.x, (float)point.y};
}

static tecs_point pair(uint32_t x, uint32_t y)
{
    return (tecs_point){(float)x, (float)y};
}

static void write_header(const tecs_tile_chunk *chunk, const tecs_grid *grid)
{
    const tecs_grid_layout *layout = &chunk->layout;
    words.source_start = pair(chunk->margin, chunk->margin);
    words.source_step =
        pair(chunk->tile_width + chunk->spacing, chunk->tile_height + chunk->spacing);
    words.source_size = pair(chunk->tile_width, chunk->tile_height);
    words.drawn_size.x = chunk->draw_width > 0 ? chunk->draw_width : words.source_size.x;
    words.drawn_size.y = chunk->draw_height > 0 ? chunk->draw_height : words.source_size.y;
    words.anchor = (tecs_point){chunk->offset_x, chunk->offset_y + (float)grid->height};
    words.step_x = narrow(grid->step_x);
    words.step_y = narrow(grid->step_y);
    words.shift = narrow(grid->shift);
    words.columns = TECS_MAX(chunk->columns, 1);
    words.flags = (layout->stagger_axis == TECS_STAGGER_X ? TECS_TILES_SHIFTS_COLUMNS : 0) |
        (layout->stagger_index == TECS_STAGGER_EVEN ? TECS_TILES_SHIFTS_EVEN : 0) |
        (layout->orientation == TECS_GRID_HEXAGONAL ? TECS_TILES_HEXAGONAL : 0);
}

/// The least and the greatest that the cells' anchors add to the first, along one axis.
static tecs_point spread(float step_x, float step_y, float shift)
{
    const float last = TECS_CHUNK_SIDE - 1;
    return (tecs_point){last * (fminf(step_x, 0) + fminf(step_y, 0)),
        ceilf(last * (fmaxf(step_x, 0) + fmaxf(step_y, 0)) + shift)};
}

static void bound(tecs_group *group, bool may_turn)
{
    tecs_point across = spread(words.step_x.x, words.step_y.x, words.shift.x);
    tecs_point down = spread(words.step_x.y, words.step_y.y, words.shift.y);
    float longest = fmaxf(words.drawn_size.x, words.drawn_size.y);
    float slack = may_turn ? longest : 0;
    group->left = words.anchor.x + across.x - slack;
    group->right = words.anchor.x + across.y + longest + slack;
    group->top = words.anchor.y + down.x - longest - slack;
    group->bottom = words.anchor.y + down.y + slack;
    group->width = across.y - across.x + words.drawn_size.x;
    group->height = down.y - down.x + words.drawn_size.y;
}

static void describe_words(tecs_group *group, uint32_t count)
{
    group->data = &words;
    group->size = (TECS_TILES_FIRST + count) * (uint32_t)sizeof(uint32_t);
    group->count = count;
    group->is_seamless = true;
}

static tecs_result describe_chunk(
    tecs_world *world, tecs_entity entity, const void *value, tecs_group *group)
{
    (void)world, (void)entity;
    const tecs_tile_chunk *chunk = value;
    tecs_grid grid =
        tecs_grid_make(chunk->layout, chunk->cell_width > 0 ? chunk->cell_width : chunk->tile_width,
            chunk->cell_height > 0 ? chunk->cell_height : chunk->tile_height);
    write_header(chunk, &grid);
    memcpy(words.tiles, chunk->tiles, sizeof words.tiles);
    describe_words(group, TECS_CHUNK_TILES);
    bound(group, chunk->layout.orientation == TECS_GRID_HEXAGONAL);
    group->image = chunk->tileset;
    group->family = chunk->family;
    return TECS_OK;
}

static void rank_chunk(tecs_world *world, tecs_entity entity, const void *value, uint32_t *ranks)
{
    (void)world, (void)entity;
    const tecs_tile_chunk *chunk = value;
    for (uint32_t index = 0; index < TECS_CHUNK_TILES; index++) {
        int32_t x = (int32_t)((uint32_t)chunk->cell_x + index % TECS_CHUNK_SIDE);
        int32_t y = (int32_t)((uint32_t)chunk->cell_y + index / TECS_CHUNK_SIDE);
        ranks[index] =
            chunk->tiles[index] != 0 ? tecs_grid_rank(&chunk->layout, x, y) : TECS_NO_RANK;
    }
}

static tecs_result describe_lone_tile(
    tecs_world *world, tecs_entity entity, const void *value, tecs_group *group)
{
    (void)world, (void)entity;
    const tecs_lone_tile *tile = value;
    memset(&words, 0, offsetof(tile_words, tiles));
    words.source_start = pair(tile->x, tile->y);
    words.source_size = pair(tile->width, tile->height);
    words.drawn_size = (tecs_point){tile->draw_width, tile->draw_height};
    words.anchor = (tecs_point){-tile->draw_width / 2, tile->draw_height / 2};
    words.columns = 1;
    words.tiles[0] = 1;
    describe_words(group, 1);
    bound(group, false);
    group->image = tile->image;
    group->family = tile->family;
    return TECS_OK;
}

static void rank_lone_tile(
    tecs_world *world, tecs_entity entity, const void *value, uint32_t *ranks)
{
    (void)world, (void)entity;
    ranks[0] = ((const tecs_lone_tile *)value)->rank;
}

const tecs_group_source tecs_tile_chunk_source = {
    .kind = TECS_GROUP_TILES,
    .component = tecs_id_of_tecs_tile_chunk,
    .describe = describe_chunk,
    .rank = rank_chunk,
};

const tecs_group_source tecs_lone_tile_source = {
    .kind = TECS_GROUP_TILES,
    .component = tecs_id_of_tecs_lone_tile,
    .describe = describe_lone_tile,
    .rank = rank_lone_tile,
};
