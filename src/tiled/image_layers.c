/// Shows image layers, repeating them as far as the camera can see.
#include "base/compiler.h"
#include "tecs/gfx.h"
#include "tiled/instance.h"

#include <math.h>

/// In pixels from the camera: past the corner of the largest target, with room to move.
#define REACH (1.5 * TECS_MAX_TARGET_SIDE)
/// The repeats are centred on the camera again each time that it has moved this part of the reach.
#define STRIDE (1.0 / 32)

/// A run of whole repeats along one axis.
typedef struct repeats {
    double centre;
    double count;
} repeats;

static repeats cover(bool is_repeated, double start, double size, double middle, double reach)
{
    if (!is_repeated) {
        return (repeats){start + size / 2, 1};
    }
    double stride = ceil(reach * STRIDE / size) * size;
    return (repeats){start + round((middle - start) / stride) * stride, 2 * ceil(reach / size) + 2};
}

/// The point of a layer, in the map's pixels, that is in the middle of the view.
static tecs_tmx_point middle_of(
    const tecs_map_instance *instance, const tecs_tmx_layer *layer, const tecs_camera2d *camera)
{
    tecs_tmx_point origin = tecs_pose_apply(&instance->pose, instance->map->tmx->parallax_origin);
    tecs_layer_desc drawn = tecs_layer_sorted(TECS_SORT_Z);
    (void)tecs_layer_describe(TECS_MIN(instance->pose.layer, TECS_MAX_LAYERS), &drawn);
    tecs_tmx_point point = {camera->x * drawn.parallax, camera->y * drawn.parallax};
    if (instance->options.parallax) {
        point.x = origin.x + (point.x - origin.x) * layer->parallax_x;
        point.y = origin.y + (point.y - origin.y) * layer->parallax_y;
    }
    return tecs_pose_undo(&instance->pose, point);
}

static void follow(const tecs_map_instance *instance, uint32_t index, const tecs_camera2d *camera)
{
    const tecs_tmx_layer *layer = &instance->map->tmx->layers[index];
    tecs_entity entity = instance->layers[index].backdrop;
    double scale =
        camera->zoom * fminf(fabsf(instance->pose.scale_x), fabsf(instance->pose.scale_y));
    double reach = REACH / exp2(floor(log2(scale)));
    tecs_tmx_point middle = middle_of(instance, layer, camera);
    const tecs_sprite *sprite = TECS_GET(instance->world, entity, tecs_sprite);
    if (sprite == NULL ||
        !(reach > 0 && reach + fabs(middle.x) + fabs(middle.y) < TECS_TMX_MAX_LENGTH)) {
        return;
    }
    repeats across = cover(layer->repeat_x, layer->offset_x, layer->image->width, middle.x, reach);
    repeats down = cover(layer->repeat_y, layer->offset_y, layer->image->height, middle.y, reach);
    tecs_sprite repeated = {sprite->image, 0, 0, (float)across.count, (float)down.count};
    if (sprite->u1 != repeated.u1 || sprite->v1 != repeated.v1) {
        *TECS_GET_MUT(instance->world, entity, tecs_sprite) = repeated;
    }
    tecs_part_move(instance, entity, (tecs_tmx_point){across.centre, down.centre});
}

void tecs_image_layers_follow(const tecs_map_instance *instance)
{
    if (!instance->has_backdrops) {
        return;
    }
    tecs_camera2d camera = tecs_camera2d_active(instance->world, 1, 1);
    for (uint32_t index = 0; index < instance->layer_count; index++) {
        if (instance->layers[index].backdrop != 0) {
            follow(instance, index, &camera);
        }
    }
}

tecs_result tecs_image_layer_show(tecs_map_instance *instance, uint32_t index)
{
    const tecs_loaded_map *map = instance->map;
    const tecs_tmx_layer *layer = &map->tmx->layers[index];
    const tecs_tmx_image *image = layer->image;
    if (image == NULL) {
        return TECS_OK;
    }
    bool is_repeated = layer->repeat_x || layer->repeat_y;
    tecs_part_desc part = {
        .layer = index,
        .placement.centre = {layer->offset_x + image->width / 2.0,
            layer->offset_y + image->height / 2.0},
        .tint = TECS_WHITE,
        .is_blended = map->document->pictures.items[image->index].is_soft,
    };
    tecs_sprite sprite = tecs_sprite_of(
        tecs_map_art_image(map, image, is_repeated ? TECS_SAMPLE_REPEATED : TECS_SAMPLE_PLAIN));
    tecs_entity entity =
        tecs_part_spawn(instance, &part, TECS_VALUES(TECS_VALUE(tecs_sprite, sprite)));
    instance->layers[index].backdrop = is_repeated ? entity : 0;
    instance->has_backdrops |= is_repeated;
    return entity != 0 ? TECS_OK : tecs_last_result();
}

void tecs_image_layer_adopt(tecs_map_instance *instance, uint32_t index, tecs_entity entity)
{
    const tecs_tmx_layer *layer = &instance->map->tmx->layers[index];
    if (layer->image != NULL && (layer->repeat_x || layer->repeat_y)) {
        // Asking for the repeating image gives it its pixels, which a snapshot does not hold.
        (void)tecs_map_art_image(instance->map, layer->image, TECS_SAMPLE_REPEATED);
        instance->layers[index].backdrop = entity;
        instance->has_backdrops = true;
    }
}
