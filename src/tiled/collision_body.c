/// Gives each segment of the outlines an entity, on one static body.
///
/// The entities are saved, and a later build takes over those that still fit. Physics remembers
/// what touches by entity, so contacts then last through a load or a reload.
#include "base/checksum.h"
#include "base/sort.h"
#include "tiled/collision.h"

#include <math.h>
#include <string.h>

static tecs_point point_of(const tecs_outlines *outlines, tecs_corner corner)
{
    return (tecs_point){(float)((double)corner.x / TECS_OUTLINE_STEPS * outlines->scale.x),
        (float)((double)corner.y / TECS_OUTLINE_STEPS * outlines->scale.y)};
}

/// False if it is too short for physics.
static bool shape_of(
    const tecs_outlines *outlines, const tecs_outline_segment *segment, tecs_shape *shape)
{
    tecs_point from = point_of(outlines, segment->ends[0]);
    tecs_point to = point_of(outlines, segment->ends[1]);
    *shape =
        tecs_shape_chain_segment(point_of(outlines, tecs_outlines_beyond(outlines, segment, 0)),
            from, to, point_of(outlines, tecs_outlines_beyond(outlines, segment, 1)));
    shape->collider.one_way = segment->surface.one_way;
    shape->collider.is_sensor = segment->surface.is_sensor;
    shape->collider.category_bits = segment->surface.category_bits;
    return hypotf(to.x - from.x, to.y - from.y) > 2 * TECS_PHYSICS_MIN_SIZE;
}

static uint64_t identity_of(
    const tecs_collider *collider, const tecs_collider_points *points, uint32_t object)
{
    uint64_t ends = tecs_checksum(points->xy, 2 * sizeof(tecs_point));
    uint64_t flags = (uint64_t)collider->one_way << 1 | collider->is_sensor;
    return tecs_hash_mix(tecs_hash_mix(ends, flags << 32 | collider->category_bits), object);
}

/// The segments that the body has already, and which of them have been taken over.
typedef struct orphans {
    tecs_entity_list entities;
    tecs_map by_identity; ///< Points into that list.
} orphans;

static tecs_result find_orphans(const tecs_map_instance *instance, orphans *found)
{
    tecs_world *world = instance->world;
    TECS_TRY(
        tecs_sources(world, TECS_ID(tecs_collider_of), instance->outlines->body, &found->entities));
    for (uint32_t index = 0; index < found->entities.count; index++) {
        tecs_entity *entity = &found->entities.items[index];
        const tecs_collider *collider = TECS_GET(world, *entity, tecs_collider);
        const tecs_collider_points *points = TECS_GET(world, *entity, tecs_collider_points);
        const tecs_tiled_object *object = TECS_GET(world, *entity, tecs_tiled_object);
        if (collider != NULL && points != NULL && !tecs_is_despawning(world, *entity) &&
            !tecs_map_set(&found->by_identity,
                identity_of(collider, points, object != NULL ? object->id : 0), entity)) {
            return TECS_ERR_MEMORY;
        }
    }
    return TECS_OK;
}

/// Gives each segment the orphan that fits it, and counts the other orphans as ended.
static tecs_result adopt_orphans(const tecs_map_instance *instance, orphans *spare)
{
    tecs_outlines *outlines = instance->outlines;
    TECS_TRY(find_orphans(instance, spare));
    for (uint32_t index = 0; index < outlines->touched.count; index++) {
        tecs_outline_segment *segment = outlines->touched.items[index];
        tecs_shape shape;
        tecs_entity *orphan = shape_of(outlines, segment, &shape)
            ? tecs_map_remove(&spare->by_identity,
                  identity_of(&shape.collider, &shape.points, segment->surface.object.id))
            : NULL;
        if (orphan != NULL) {
            segment->entity = *orphan;
            *orphan = 0;
        }
    }
    for (uint32_t index = 0; index < spare->entities.count; index++) {
        if (spare->entities.items[index] != 0 &&
            !tecs_array_push(&outlines->ended, spare->entities.items[index])) {
            return TECS_ERR_MEMORY;
        }
    }
    return TECS_OK;
}

static tecs_result write_segment(const tecs_map_instance *instance, tecs_outline_segment *segment)
{
    tecs_world *world = instance->world;
    tecs_shape shape;
    if (!shape_of(instance->outlines, segment, &shape)) {
        tecs_entity entity = segment->entity;
        segment->entity = 0;
        return entity != 0 ? tecs_despawn(world, entity) : TECS_OK;
    }
    const tecs_tiled_object *object = &segment->surface.object;
    const tecs_collider_points *stored = TECS_GET(world, segment->entity, tecs_collider_points);
    if (stored != NULL) {
        bool is_same = memcmp(stored, &shape.points, sizeof *stored) == 0;
        return is_same ? TECS_OK
                       : TECS_SET(world, segment->entity, tecs_collider_points, shape.points);
    }
    const tecs_value values[] = {
        TECS_VALUE(tecs_collider, shape.collider),
        TECS_VALUE(tecs_collider_points, shape.points),
        TECS_VALUE(tecs_collider_of, {instance->outlines->body}),
        TECS_DEFAULT(tecs_stateless),
        TECS_VALUE(tecs_tiled_object, *object),
    };
    segment->entity = tecs_spawn(world, values, TECS_COUNT_OF(values) - (object->layer == 0));
    return segment->entity != 0 ? TECS_OK : tecs_last_result();
}

static tecs_result despawn_each(tecs_world *world, const tecs_entity *entities, uint32_t count)
{
    for (uint32_t index = 0; index < count; index++) {
        TECS_TRY(entities[index] != 0 ? tecs_despawn(world, entities[index]) : TECS_OK);
    }
    return TECS_OK;
}

static bool is_lower_entity(const void *first, const void *second)
{
    return *(const tecs_entity *)first < *(const tecs_entity *)second;
}

static bool segment_precedes(const void *first, const void *second)
{
    const tecs_outline_segment *one = *(tecs_outline_segment *const *)first;
    const tecs_outline_segment *other = *(tecs_outline_segment *const *)second;
    int order = memcmp(one->ends, other->ends, sizeof one->ends);
    return (order != 0 ? order : memcmp(&one->surface, &other->surface, sizeof one->surface)) < 0;
}

static tecs_result write_segments(const tecs_map_instance *instance, orphans *spare)
{
    tecs_outlines *outlines = instance->outlines;
    TECS_TRY(tecs_outlines_merge(outlines));
    if (outlines->adopts) {
        TECS_TRY(adopt_orphans(instance, spare));
        outlines->adopts = false;
    }
    // In a fixed order, so that outlines traced afresh by a load take the ids that edited ones did.
    tecs_sort(outlines->ended.items, outlines->ended.count, sizeof(tecs_entity), is_lower_entity);
    tecs_sort((void *)outlines->touched.items, outlines->touched.count,
        sizeof(tecs_outline_segment *), segment_precedes);
    TECS_TRY(despawn_each(instance->world, outlines->ended.items, outlines->ended.count));
    outlines->ended.count = 0;
    for (uint32_t index = 0; index < outlines->touched.count; index++) {
        outlines->touched.items[index]->is_touched = false;
        TECS_TRY(write_segment(instance, outlines->touched.items[index]));
    }
    outlines->touched.count = 0;
    return TECS_OK;
}

static tecs_result find_body(const tecs_map_instance *instance, const tecs_transform2d *pose)
{
    tecs_world *world = instance->world;
    const tecs_entity_list *children = tecs_instance_children(instance);
    for (uint32_t index = 0; children != NULL && index < children->count; index++) {
        tecs_entity child = children->items[index];
        const tecs_tilemap_part *part = TECS_GET(world, child, tecs_tilemap_part);
        if (part != NULL && part->role == TECS_ROLE_BODY && !tecs_is_despawning(world, child)) {
            instance->outlines->body = child;
            return TECS_OK;
        }
    }
    const tecs_value values[] = {
        TECS_VALUE(tecs_body, tecs_body_of(TECS_BODY_STATIC)),
        TECS_VALUE(tecs_transform2d, *pose),
        TECS_VALUE(tecs_tilemap_part, {.role = TECS_ROLE_BODY, .layer = UINT32_MAX}),
        TECS_VALUE(tecs_child_of, {instance->entity}),
        TECS_DEFAULT(tecs_stateless),
        TECS_DEFAULT(tecs_disabled),
    };
    instance->outlines->body = children == NULL
        ? 0
        : tecs_spawn(world, values, TECS_COUNT_OF(values) - !instance->is_disabled);
    return instance->outlines->body != 0 ? TECS_OK : tecs_last_result();
}

/// A body has no scale, so that goes into the points.
static tecs_result update(const tecs_map_instance *instance, orphans *spare)
{
    tecs_outlines *outlines = instance->outlines;
    tecs_transform2d pose = instance->pose;
    if (pose.scale_x != outlines->scale.x || pose.scale_y != outlines->scale.y) {
        outlines->scale = (tecs_point){pose.scale_x, pose.scale_y};
        TECS_TRY(tecs_outlines_touch_all(outlines));
    }
    pose.scale_x = 1;
    pose.scale_y = 1;
    if (outlines->body == 0) {
        TECS_TRY(find_body(instance, &pose));
    }
    const tecs_transform2d *at = TECS_GET(instance->world, outlines->body, tecs_transform2d);
    // The game has despawned the body, and the segments with it.
    if (at == NULL || tecs_is_despawning(instance->world, outlines->body)) {
        return TECS_OK;
    }
    if (memcmp(at, &pose, sizeof pose) != 0) {
        *TECS_GET_MUT(instance->world, outlines->body, tecs_transform2d) = pose;
    }
    return write_segments(instance, spare);
}

tecs_result tecs_collision_update(tecs_map_instance *instance)
{
    if (instance->outlines == NULL) {
        return TECS_OK;
    }
    orphans spare = {0};
    tecs_result result = update(instance, &spare);
    tecs_entity_list_free(&spare.entities);
    tecs_map_free(&spare.by_identity);
    if (result != TECS_OK) {
        tecs_outlines_free(instance->outlines);
        instance->outlines = NULL;
    }
    return result;
}
