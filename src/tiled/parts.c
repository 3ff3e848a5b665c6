/// Spawns the children of an instance, and keeps them where the map is.
#include "tecs/gfx.h"
#include "tiled/instance.h"

#include <math.h>
#include <string.h>

enum {
    MOST_VALUES = 16
};

const tecs_entity_list *tecs_instance_children(const tecs_map_instance *instance)
{
    tecs_entity_list *children = &instance->plugin->children;
    tecs_result result =
        tecs_sources(instance->world, TECS_ID(tecs_child_of), instance->entity, children);
    return result == TECS_OK ? children : NULL;
}

/// Null if the layer scrolls with the camera.
static const tecs_tmx_layer *parallax_layer(const tecs_map_instance *instance, uint32_t index)
{
    const tecs_tmx *tmx = instance->map->tmx;
    const tecs_tmx_layer *layer = index < tmx->layer_count ? &tmx->layers[index] : NULL;
    bool scrolls = layer != NULL && (layer->parallax_x != 1 || layer->parallax_y != 1);
    return scrolls && instance->options.parallax ? layer : NULL;
}

/// `Parallax` leaves an entity in place when the camera is at the world's origin, and Tiled when
/// the camera is at the map's parallax origin. This makes up the difference.
static tecs_point with_parallax(const tecs_map_instance *instance, const tecs_tilemap_part *part)
{
    const tecs_tmx_layer *layer = parallax_layer(instance, part->layer);
    tecs_tmx_point point = {part->x, part->y};
    if (layer != NULL) {
        tecs_tmx_point origin =
            tecs_pose_apply(&instance->pose, instance->map->tmx->parallax_origin);
        point = tecs_pose_apply(&instance->pose, point);
        point.x -= origin.x * (1 - layer->parallax_x);
        point.y -= origin.y * (1 - layer->parallax_y);
        point = tecs_pose_undo(&instance->pose, point);
    }
    bool is_sound = fabs(point.x) <= FLT_MAX && fabs(point.y) <= FLT_MAX;
    return is_sound ? (tecs_point){(float)point.x, (float)point.y} : (tecs_point){part->x, part->y};
}

/// What the hierarchy will work out, so that a part is in place from its first frame.
static tecs_transform2d compose(
    const tecs_transform2d *parent, const tecs_relative_transform2d *relative)
{
    tecs_tmx_point at = tecs_pose_apply(parent, (tecs_tmx_point){relative->x, relative->y});
    return (tecs_transform2d){(float)at.x, (float)at.y, parent->z + relative->z, parent->layer,
        parent->rotation + relative->rotation, parent->scale_x * relative->scale_x,
        parent->scale_y * relative->scale_y};
}

static tecs_tint tint_of(const tecs_tmx_layer *layer, tecs_tint own)
{
    return (tecs_tint){own.r * layer->tint.r, own.g * layer->tint.g, own.b * layer->tint.b,
        own.a * layer->tint.a * layer->opacity};
}

static tecs_relative_transform2d relative_of(const tecs_map_instance *instance,
    const tecs_tilemap_part *part, const tecs_placement *placement)
{
    tecs_point at = with_parallax(instance, part);
    tecs_relative_transform2d relative = tecs_relative_transform2d_at(at.x, at.y);
    relative.z = (float)(part->layer + 1);
    relative.rotation = (float)(placement->rotation * TECS_RADIANS_PER_DEGREE);
    relative.scale_x = placement->mirror_x ? -1 : 1;
    relative.scale_y = placement->mirror_y ? -1 : 1;
    return relative;
}

tecs_entity tecs_part_spawn(const tecs_map_instance *instance, const tecs_part_desc *desc,
    const tecs_value *values, uint32_t count)
{
    static const tecs_blend blends[] = {
        [TECS_TMX_NORMAL] = {TECS_BLEND_ALPHA},
        [TECS_TMX_ADD] = {TECS_BLEND_ADD},
        [TECS_TMX_MULTIPLY] = {TECS_BLEND_MULTIPLY},
    };
    const tecs_tmx_layer *layer = &instance->map->tmx->layers[desc->layer];
    tecs_tilemap_part part = {.role = desc->role,
        .layer = desc->layer,
        .x = (float)desc->placement.centre.x,
        .y = (float)desc->placement.centre.y};
    if (desc->cell != NULL) {
        part.cell_x = desc->cell->x;
        part.cell_y = desc->cell->y;
        part.tileset = tecs_cell_tile(desc->cell->cell).tileset;
    }
    tecs_relative_transform2d relative = relative_of(instance, &part, &desc->placement);
    tecs_parallax parallax = {(float)layer->parallax_x, (float)layer->parallax_y};
    // A part lasts as long as its map, whichever state is on top when an edit spawns it.
    tecs_value all[MOST_VALUES] = {
        TECS_VALUE(tecs_tilemap_part, part),
        TECS_VALUE(tecs_child_of, {instance->entity}),
        TECS_VALUE(tecs_relative_transform2d, relative),
        TECS_VALUE(tecs_transform2d, compose(&instance->pose, &relative)),
        TECS_VALUE(tecs_tint, tint_of(layer, desc->tint)),
        TECS_DEFAULT(tecs_stateless),
    };
    uint32_t total = 6;
    memcpy(&all[total], values, count * sizeof *values);
    total += count;
    if (desc->is_blended || layer->blend != TECS_TMX_NORMAL) {
        all[total++] = tecs_value_of(TECS_ID(tecs_blend), &blends[layer->blend]);
    }
    if (parallax_layer(instance, desc->layer) != NULL) {
        all[total++] = tecs_value_of(TECS_ID(tecs_parallax), &parallax);
    }
    if (instance->is_disabled) {
        all[total++] = TECS_DEFAULT(tecs_disabled);
    }
    return tecs_spawn(instance->world, all, total);
}

static void settle(
    const tecs_map_instance *instance, tecs_entity entity, const tecs_tilemap_part *part)
{
    tecs_relative_transform2d *relative =
        TECS_GET_MUT(instance->world, entity, tecs_relative_transform2d);
    if (relative != NULL) {
        tecs_point at = with_parallax(instance, part);
        relative->x = at.x;
        relative->y = at.y;
    }
}

void tecs_part_move(const tecs_map_instance *instance, tecs_entity entity, tecs_tmx_point point)
{
    const tecs_tilemap_part *part = TECS_GET(instance->world, entity, tecs_tilemap_part);
    if (part != NULL && (part->x != (float)point.x || part->y != (float)point.y)) {
        tecs_tilemap_part *moved = TECS_GET_MUT(instance->world, entity, tecs_tilemap_part);
        moved->x = (float)point.x;
        moved->y = (float)point.y;
        settle(instance, entity, moved);
    }
}

tecs_result tecs_parts_despawn(const tecs_map_instance *instance, uint32_t roles)
{
    // A list of its own, since observers of the despawns may come back here.
    tecs_entity_list children = {0};
    tecs_result result =
        tecs_sources(instance->world, TECS_ID(tecs_child_of), instance->entity, &children);
    for (uint32_t index = 0; result == TECS_OK && index < children.count; index++) {
        tecs_entity child = children.items[index];
        const tecs_tilemap_part *part = TECS_GET(instance->world, child, tecs_tilemap_part);
        if (part != NULL && part->role <= TECS_ROLE_BODY && (roles >> part->role & 1) != 0) {
            result = tecs_despawn(instance->world, child);
        }
    }
    tecs_entity_list_free(&children);
    return result;
}

tecs_result tecs_parts_count(
    const tecs_map_instance *instance, tecs_part_role role, uint32_t *count)
{
    const tecs_entity_list *children = tecs_instance_children(instance);
    *count = 0;
    for (uint32_t index = 0; children != NULL && index < children->count; index++) {
        const tecs_tilemap_part *part =
            TECS_GET(instance->world, children->items[index], tecs_tilemap_part);
        *count += part != NULL && part->role == role;
    }
    return children != NULL ? TECS_OK : tecs_last_result();
}

/// What a factory made keeps a `Transform2D` of its own, for the game and physics to move.
static void carry(
    const tecs_map_instance *instance, tecs_entity entity, const tecs_transform2d *old)
{
    const tecs_transform2d *now = &instance->pose;
    tecs_transform2d *pose = TECS_GET_MUT(instance->world, entity, tecs_transform2d);
    if (pose == NULL) {
        return;
    }
    tecs_tmx_point at =
        tecs_pose_apply(now, tecs_pose_undo(old, (tecs_tmx_point){pose->x, pose->y}));
    if (fabs(at.x) <= FLT_MAX && fabs(at.y) <= FLT_MAX) {
        pose->x = (float)at.x;
        pose->y = (float)at.y;
        pose->z += now->z - old->z;
        pose->rotation += now->rotation - old->rotation;
        pose->layer = pose->layer == old->layer ? now->layer : pose->layer;
    }
}

static void follow_pose(
    const tecs_map_instance *instance, tecs_entity child, const tecs_transform2d *old)
{
    const tecs_world *world = instance->world;
    const tecs_tilemap_part *part = TECS_GET(world, child, tecs_tilemap_part);
    if (part != NULL && parallax_layer(instance, part->layer) != NULL) {
        settle(instance, child, part);
    } else if (part == NULL && TECS_HAS(world, child, tecs_tiled_object) &&
        !TECS_HAS(world, child, tecs_relative_transform2d)) {
        carry(instance, child, old);
    }
}

static bool is_sound(const tecs_transform2d *pose)
{
    const tecs_component_desc *desc = tecs_component_describe(TECS_ID(tecs_transform2d));
    return tecs_struct_check(&desc->layout, pose) == TECS_OK;
}

tecs_result tecs_parts_follow(tecs_map_instance *instance)
{
    tecs_world *world = instance->world;
    const tecs_transform2d *pose = TECS_GET(world, instance->entity, tecs_transform2d);
    const tecs_transform2d old = instance->pose;
    bool has_moved = pose != NULL && memcmp(pose, &old, sizeof old) != 0 && is_sound(pose);
    bool has_switched = TECS_HAS(world, instance->entity, tecs_disabled) != instance->is_disabled;
    if (!has_moved && !has_switched) {
        return TECS_OK;
    }
    const tecs_entity_list *children = tecs_instance_children(instance);
    if (children == NULL) {
        return tecs_last_result();
    }
    instance->pose = has_moved ? *pose : old;
    instance->is_disabled ^= has_switched;
    for (uint32_t index = 0; index < children->count; index++) {
        tecs_entity child = children->items[index];
        if (has_moved) {
            follow_pose(instance, child, &old);
        }
        if (has_switched && TECS_HAS(world, child, tecs_tilemap_part) &&
            !tecs_is_despawning(world, child)) {
            TECS_TRY(instance->is_disabled ? TECS_ADD(world, child, tecs_disabled)
                                           : TECS_REMOVE(world, child, tecs_disabled));
        }
    }
    return TECS_OK;
}
