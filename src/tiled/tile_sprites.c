/// The sprites of animated tiles, of tiles from a collection and of tile objects.
#include "gfx2d/tiles/sources.h"
#include "tiled/instance.h"

#include <math.h>

enum {
    MILLISECONDS = 1000,
    RIGHT_ANGLE = 90
};

typedef struct animated_sprite {
    tecs_entity entity;
    tecs_map_edit cell; ///< Zeroed for an object.
    tecs_sampling sampling;
} animated_sprite;

/// The sprites that show one animated tile, which all change frame together.
typedef struct tecs_tile_animation {
    const tecs_tmx_tileset *tileset;
    const tecs_tmx_tile *tile;
    const tecs_tmx_tile *shown;
    TECS_ARRAY(animated_sprite) sprites;
} tecs_tile_animation;

bool tecs_tile_is_soft(const tecs_tmx *tmx, tecs_tile tile)
{
    const tecs_tmx_tile *own = tecs_tmx_tile_in(tmx, tile);
    bool is_soft = own->is_soft;
    for (uint32_t frame = 0; frame < own->frame_count && !is_soft; frame++) {
        tile.id = own->frames[frame].id;
        is_soft = tecs_tmx_tile_in(tmx, tile)->is_soft;
    }
    return is_soft;
}

bool tecs_placement_is_smoothed(
    const tecs_map_instance *instance, const tecs_placement *placement, const tecs_tmx_tile *shown)
{
    return instance->options.smooth &&
        (placement->width != shown->width || placement->height != shown->height ||
            fmod(placement->rotation, RIGHT_ANGLE) != 0);
}

/// As in Tiled, a frame of no duration is where an animation stops.
static const tecs_tmx_tile *frame_at(
    const tecs_tmx_tileset *tileset, const tecs_tmx_tile *tile, double clock)
{
    double cycle = 0;
    uint32_t timed = 0;
    while (timed < tile->frame_count && tile->frames[timed].milliseconds > 0) {
        cycle += tile->frames[timed++].milliseconds;
    }
    // The slack keeps sums of steps such as 1/60 from falling just short of a frame.
    double time = clock * MILLISECONDS + 1e-6;
    time = timed > 0 && timed == tile->frame_count ? fmod(time, cycle) : time;
    uint32_t frame = 0;
    while (frame < timed && frame + 1 < tile->frame_count &&
        time >= tile->frames[frame].milliseconds) {
        time -= tile->frames[frame++].milliseconds;
    }
    return tile->frame_count > 0 ? tecs_tmx_tile_of(tileset, tile->frames[frame].id) : tile;
}

static const tecs_tmx_tile *shown_now(const tecs_map_instance *instance, tecs_tile tile)
{
    const tecs_tmx_tileset *tileset = &instance->map->tmx->tilesets[tile.tileset - 1];
    return frame_at(tileset, tecs_tmx_tile_of(tileset, tile.id), instance->clock);
}

static tecs_sprite sprite_of(
    const tecs_loaded_map *map, const tecs_tmx_tile *shown, tecs_sampling sampling)
{
    float width = (float)shown->image->width;
    float height = (float)shown->image->height;
    return (tecs_sprite){tecs_map_art_image(map, shown->image, sampling), (float)shown->x / width,
        (float)shown->y / height, (float)(shown->x + shown->width) / width,
        (float)(shown->y + shown->height) / height};
}

static tecs_lone_tile lone_tile_of(const tecs_map_instance *instance, const tecs_map_edit *cell,
    const tecs_tmx_tile *shown, tecs_image image, tecs_size2d size)
{
    return (tecs_lone_tile){image, shown->x, shown->y, shown->width, shown->height, size.width,
        size.height, instance->layers[cell->layer].family,
        tecs_grid_rank(&instance->map->tmx->layout, cell->x, cell->y)};
}

static tecs_placement place(
    const tecs_loaded_map *map, const tecs_map_edit *cell, const tecs_tmx_tile *shown)
{
    return tecs_place_cell(
        map, &map->tmx->layers[cell->layer], cell->x, cell->y, tecs_cell_tile(cell->cell), shown);
}

static tecs_size2d size_of(const tecs_placement *placement)
{
    return (tecs_size2d){(float)placement->width, (float)placement->height};
}

static tecs_result animate(tecs_map_instance *instance, tecs_tile tile, animated_sprite sprite)
{
    const tecs_tmx_tile *own = tecs_tmx_tile_in(instance->map->tmx, tile);
    if (own->frame_count == 0) {
        return TECS_OK;
    }
    tecs_tile_animation *animation = tecs_map_get(&instance->animation_of_tile, (uintptr_t)own);
    if (animation == NULL) {
        animation = TECS_NEW(tecs_tile_animation);
        if (animation == NULL || !tecs_array_make_room(&instance->animations) ||
            !tecs_map_set(&instance->animation_of_tile, (uintptr_t)own, animation)) {
            tecs_free(animation);
            return TECS_ERR_MEMORY;
        }
        animation->tileset = &instance->map->tmx->tilesets[tile.tileset - 1];
        animation->tile = own;
        animation->shown = shown_now(instance, tile);
        tecs_array_append(&instance->animations, animation);
    }
    return tecs_array_push(&animation->sprites, sprite) ? TECS_OK : TECS_ERR_MEMORY;
}

/// Spawns `sprite->entity`, with one `extra` value unless its component is null.
static tecs_result spawn(tecs_map_instance *instance, tecs_tile tile, const tecs_part_desc *part,
    tecs_value extra, animated_sprite *sprite)
{
    const tecs_loaded_map *map = instance->map;
    tecs_tile_source source = {tile.id, map->tmx->tilesets[tile.tileset - 1].name,
        tecs_tmx_tile_in(map->tmx, tile)->class_name, tile.tileset, map->handle};
    const tecs_value values[] = {
        TECS_VALUE(tecs_sprite, sprite_of(map, shown_now(instance, tile), sprite->sampling)),
        TECS_VALUE(tecs_size2d, size_of(&part->placement)),
        TECS_VALUE(tecs_tile_source, source),
        extra,
    };
    sprite->entity =
        tecs_part_spawn(instance, part, values, TECS_COUNT_OF(values) - (extra.component.id == 0));
    return sprite->entity != 0 ? animate(instance, tile, *sprite) : tecs_last_result();
}

static tecs_sampling sampling_of(
    const tecs_map_instance *instance, const tecs_placement *placement, const tecs_tmx_tile *shown)
{
    return tecs_placement_is_smoothed(instance, placement, shown) ? TECS_SAMPLE_SMOOTH
                                                                  : TECS_SAMPLE_PLAIN;
}

tecs_entity tecs_tile_sprite_for_cell(tecs_map_instance *instance, const tecs_map_edit *cell)
{
    const tecs_loaded_map *map = instance->map;
    const tecs_shown_layer *layer = &instance->layers[cell->layer];
    tecs_tile tile = tecs_cell_tile(cell->cell);
    const tecs_tmx_tile *shown = shown_now(instance, tile);
    tecs_part_desc part = {.layer = cell->layer,
        .placement = place(map, cell, shown),
        .tint = TECS_WHITE,
        .cell = cell};
    animated_sprite sprite = {
        .cell = *cell, .sampling = sampling_of(instance, &part.placement, shown)};
    part.is_blended = layer->is_blended || sprite.sampling == TECS_SAMPLE_SMOOTH ||
        tecs_tile_is_soft(map->tmx, tile);
    tecs_lone_tile lone = lone_tile_of(instance, cell, shown,
        tecs_map_art_image(map, shown->image, sprite.sampling), size_of(&part.placement));
    tecs_value extra =
        layer->family != 0 ? tecs_value_of(TECS_ID(tecs_lone_tile), &lone) : (tecs_value){0};
    tecs_result result = spawn(instance, tile, &part, extra, &sprite);
    if (result == TECS_OK && layer->family != 0) {
        result = TECS_REMOVE(instance->world, sprite.entity, tecs_renderable2d);
    }
    return result == TECS_OK ? sprite.entity : 0;
}

tecs_entity tecs_tile_sprite_for_object(
    tecs_map_instance *instance, uint32_t layer, const tecs_tmx_object *object)
{
    const tecs_tmx *tmx = instance->map->tmx;
    tecs_part_desc part = {
        .role = TECS_ROLE_TILE_OBJECT,
        .layer = layer,
        .placement = tecs_place_object(instance->map, &tmx->layers[layer], object),
        .tint = {1, 1, 1, object->opacity},
        .is_blended = instance->layers[layer].is_blended,
    };
    animated_sprite sprite = {
        .sampling = sampling_of(instance, &part.placement, tecs_tmx_tile_in(tmx, object->tile))};
    tecs_result result = spawn(instance, object->tile, &part,
        TECS_VALUE(tecs_tiled_object, {object->id, layer + 1}), &sprite);
    return result == TECS_OK ? sprite.entity : 0;
}

tecs_result tecs_tile_sprite_adopt(
    tecs_map_instance *instance, tecs_entity entity, tecs_map_edit cell)
{
    tecs_tile_source *source = TECS_GET_MUT(instance->world, entity, tecs_tile_source);
    const tecs_sprite *sprite = TECS_GET(instance->world, entity, tecs_sprite);
    if (source == NULL || sprite == NULL) {
        return TECS_OK;
    }
    source->map = instance->map->handle;
    if (tecs_tiled_source_tile(source) == NULL) {
        return TECS_OK;
    }
    tecs_tile tile = {source->tileset, source->local_id, 0};
    const tecs_tmx_image *image = shown_now(instance, tile)->image;
    animated_sprite adopted = {.entity = entity, .cell = cell};
    // Asking for the smooth image gives it its pixels, which a snapshot does not hold.
    if (instance->options.smooth &&
        sprite->image.id == tecs_map_art_image(instance->map, image, TECS_SAMPLE_SMOOTH).id) {
        adopted.sampling = TECS_SAMPLE_SMOOTH;
    }
    return animate(instance, tile, adopted);
}

/// A tile of a layer takes the size of its frame, while an object keeps its own.
static void refit(const tecs_map_instance *instance, const animated_sprite *sprite,
    const tecs_tmx_tile *shown, tecs_image image)
{
    tecs_world *world = instance->world;
    tecs_placement placement = place(instance->map, &sprite->cell, shown);
    tecs_size2d size = size_of(&placement);
    const tecs_size2d *old = TECS_GET(world, sprite->entity, tecs_size2d);
    if (old != NULL && (old->width != size.width || old->height != size.height)) {
        *TECS_GET_MUT(world, sprite->entity, tecs_size2d) = size;
        tecs_part_move(instance, sprite->entity, placement.centre);
    }
    tecs_lone_tile *lone = TECS_GET_MUT(world, sprite->entity, tecs_lone_tile);
    if (lone != NULL) {
        *lone = lone_tile_of(instance, &sprite->cell, shown, image, size);
    }
}

static void show_frame(const tecs_map_instance *instance, tecs_tile_animation *animation)
{
    uint32_t kept = 0;
    for (uint32_t index = 0; index < animation->sprites.count; index++) {
        const animated_sprite *sprite = &animation->sprites.items[index];
        tecs_sprite *stored = TECS_GET_MUT(instance->world, sprite->entity, tecs_sprite);
        if (stored == NULL) {
            continue;
        }
        *stored = sprite_of(instance->map, animation->shown, sprite->sampling);
        if (sprite->cell.cell != 0) {
            refit(instance, sprite, animation->shown, stored->image);
        }
        animation->sprites.items[kept++] = *sprite;
    }
    animation->sprites.count = kept;
}

void tecs_tile_sprites_animate(tecs_map_instance *instance, double dt)
{
    instance->clock += dt;
    for (uint32_t index = 0; index < instance->animations.count; index++) {
        tecs_tile_animation *animation = instance->animations.items[index];
        const tecs_tmx_tile *shown = frame_at(animation->tileset, animation->tile, instance->clock);
        if (shown != animation->shown) {
            animation->shown = shown;
            show_frame(instance, animation);
        }
    }
}

void tecs_tile_sprites_free(tecs_map_instance *instance)
{
    for (uint32_t index = 0; index < instance->animations.count; index++) {
        tecs_array_free(&instance->animations.items[index]->sprites);
        tecs_free(instance->animations.items[index]);
    }
    tecs_array_free(&instance->animations);
    tecs_map_free(&instance->animation_of_tile);
}
