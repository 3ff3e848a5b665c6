/// Shows the tile objects and text of an object layer, where no factory takes them.
#include "base/sort.h"
#include "tecs/gfx/draw.h"
#include "tecs/gfx/text.h"
#include "tiled/instance.h"

#include <string.h>

typedef struct drawn_object {
    const tecs_tmx_object *object;
    double depth;
} drawn_object;

static bool precedes(const void *first, const void *second)
{
    const drawn_object *one = first;
    const drawn_object *other = second;
    return one->depth != other->depth ? one->depth < other->depth : one->object < other->object;
}

static bool is_drawn(const tecs_map_instance *instance, const tecs_tmx_object *object)
{
    bool has_picture = object->shape == TECS_TMX_TILE ||
        (object->shape == TECS_TMX_TEXT && instance->options.text);
    return has_picture && object->visible && !tecs_object_has_factory(instance->world, object);
}

static bool is_soft(
    const tecs_map_instance *instance, const tecs_tmx_layer *layer, const tecs_tmx_object *object)
{
    const tecs_tmx *tmx = instance->map->tmx;
    if (object->shape != TECS_TMX_TILE || object->opacity < 1) {
        return true;
    }
    tecs_placement placement = tecs_place_object(instance->map, layer, object);
    return tecs_tile_is_soft(tmx, object->tile) ||
        tecs_placement_is_smoothed(instance, &placement, tecs_tmx_tile_in(tmx, object->tile));
}

static float fraction_of(const char *alignment, const char *far)
{
    return strcmp(alignment, "center") == 0 ? 0.5F : strcmp(alignment, far) == 0;
}

static tecs_entity spawn_text(
    const tecs_map_instance *instance, uint32_t layer, const tecs_tmx_object *object)
{
    const tecs_tmx_text *authored = object->text;
    tecs_pivot pivot = {
        .x = fraction_of(authored->halign, "right"), .y = fraction_of(authored->valign, "bottom")};
    tecs_text text = tecs_text_of(authored->text, (float)authored->pixel_size);
    text.align = pivot.x == 0 ? TECS_TEXT_LEFT : pivot.x == 1 ? TECS_TEXT_RIGHT : TECS_TEXT_CENTER;
    text.wrap_width = authored->wrap && object->width > 0 ? (float)object->width : 0;
    tecs_tmx_color color = authored->color;
    tecs_part_desc part = {
        .layer = layer,
        .placement = tecs_place_object(instance->map, &instance->map->tmx->layers[layer], object),
        .tint = {color.r, color.g, color.b, color.a * object->opacity},
        .is_blended = true,
    };
    part.placement.centre = tecs_placement_point(&part.placement, pivot.x, pivot.y);
    if (tecs_text_install(instance->world) != TECS_OK) {
        return 0;
    }
    return tecs_part_spawn(instance, &part,
        TECS_VALUES(TECS_VALUE(tecs_text, text), TECS_VALUE(tecs_pivot, pivot),
            TECS_VALUE(tecs_tiled_object, {object->id, layer + 1})));
}

tecs_result tecs_object_layer_show(tecs_map_instance *instance, uint32_t layer, bool has_sprites)
{
    const tecs_tmx_layer *authored = &instance->map->tmx->layers[layer];
    TECS_ARRAY(drawn_object) drawn = {0};
    if (!tecs_array_reserve(&drawn, authored->object_count)) {
        return TECS_ERR_MEMORY;
    }
    for (uint32_t index = 0; index < authored->object_count; index++) {
        const tecs_tmx_object *object = &authored->objects[index];
        if (is_drawn(instance, object)) {
            double y = tecs_object_point(&instance->map->grid, object, (tecs_tmx_point){0}).y;
            tecs_array_append(&drawn, (drawn_object){object, authored->is_top_down ? y : 0});
            instance->layers[layer].is_blended |= is_soft(instance, authored, object);
        }
    }
    // All are at one depth, where the one spawned later is on top.
    tecs_sort(drawn.items, drawn.count, sizeof *drawn.items, precedes);
    bool is_well = true;
    for (uint32_t index = 0; index < drawn.count && is_well; index++) {
        const tecs_tmx_object *object = drawn.items[index].object;
        if (object->shape == TECS_TMX_TEXT) {
            is_well = spawn_text(instance, layer, object) != 0;
        } else if (has_sprites) {
            is_well = tecs_tile_sprite_for_object(instance, layer, object) != 0;
        }
    }
    tecs_array_free(&drawn);
    return is_well ? TECS_OK : tecs_last_result();
}
