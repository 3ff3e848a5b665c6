/// Rays and overlaps.
#include "base/sort.h"
#include "physics/plugin.h"
#include "scene/describe.h"

typedef tecs_physics_filter tecs_described;

static const tecs_physics_filter all_solids = {UINT32_MAX, UINT32_MAX, false};
static const tecs_field filter_fields[] = {
    TECS_FIELD_AS(category_bits, "categoryBits"),
    TECS_FIELD_AS(mask_bits, "maskBits"),
    TECS_FIELD(sensors),
};
const tecs_struct tecs_physics_filter_layout =
    TECS_LAYOUT(tecs_physics_filter, "filter", filter_fields, &all_solids);

/// Bodies stay well within this, and a cast loses its precision far beyond it.
static const double farthest = 10.0 * TECS_PHYSICS_MAX_POSITION;

typedef struct search {
    const tecs_world *world;
    const tecs_physics_filter *filter;
    tecs_hull probe;
    tecs_vector motion;
    tecs_entity nearest;
    tecs_impact impact;
    tecs_entity_list *found;
    bool out_of_memory;
} search;

static bool passes(const search *query, const tecs_solver_shape *shape)
{
    const tecs_physics_filter *filter = query->filter != NULL ? query->filter : &all_solids;
    const tecs_collider *collider = &shape->definition.collider;
    return (filter->mask_bits & collider->category_bits) != 0 &&
        (filter->category_bits & collider->mask_bits) != 0 &&
        (filter->sensors || !collider->is_sensor) && tecs_is_alive(query->world, shape->id);
}

static double try_ray(const tecs_solver_shape *shape, void *user)
{
    search *query = user;
    if (!passes(query, shape)) {
        return query->impact.fraction;
    }
    tecs_hull hull = tecs_solver_hull(shape);
    tecs_impact impact;
    if (tecs_hull_cast(&query->probe, query->motion, &hull, 0.0, &impact) &&
        (impact.fraction > 0.0 || tecs_hull_gap(&query->probe, &hull).distance >= 0.0) &&
        (impact.fraction < query->impact.fraction ||
            (impact.fraction == query->impact.fraction && shape->id < query->nearest))) {
        query->nearest = shape->id;
        query->impact = impact;
    }
    return query->impact.fraction;
}

/// Null on failure.
static tecs_physics *begin(
    tecs_world *world, const char *call, tecs_point first, tecs_point second, const void *result)
{
    const double numbers[] = {first.x, first.y, second.x, second.y};
    if (result == NULL) {
        tecs_fail(TECS_ERR_ARGUMENT, "%s needs a place for its result", call);
        return NULL;
    }
    return tecs_physics_check_numbers(call, numbers, TECS_COUNT_OF(numbers), farthest) == TECS_OK
        ? tecs_physics_require(world, call)
        : NULL;
}

tecs_result tecs_physics_raycast(tecs_world *world, tecs_point from, tecs_point to,
    const tecs_physics_filter *filter, tecs_ray_hit *hit)
{
    tecs_physics *physics = begin(world, "raycast", from, to, hit);
    if (physics == NULL) {
        return tecs_last_result();
    }
    tecs_vector start = {from.x, from.y};
    tecs_vector end = {to.x, to.y};
    search query = {.world = world,
        .filter = filter,
        .probe = tecs_hull_of_circle(start, 0.0),
        .motion = tecs_vector_subtract(end, start),
        .impact.fraction = 2.0};
    tecs_solver_visit_ray(physics->solver, start, end, try_ray, &query);
    *hit = (tecs_ray_hit){0};
    if (query.nearest != 0) {
        tecs_vector point = tecs_vector_along(start, query.motion, query.impact.fraction);
        *hit = (tecs_ray_hit){query.nearest, (float)point.x, (float)point.y,
            (float)query.impact.normal.x + 0.0F, (float)query.impact.normal.y + 0.0F,
            (float)query.impact.fraction};
    }
    return TECS_OK;
}

static double try_overlap(const tecs_solver_shape *shape, void *user)
{
    search *query = user;
    if (passes(query, shape)) {
        tecs_hull hull = tecs_solver_hull(shape);
        if (tecs_hull_gap(&query->probe, &hull).distance <= 0.0) {
            query->out_of_memory |= !tecs_array_push(query->found, shape->id);
        }
    }
    return 0.0;
}

static bool id_precedes(const void *first, const void *second)
{
    return *(const tecs_entity *)first < *(const tecs_entity *)second;
}

static tecs_result overlap(tecs_physics *physics, tecs_hull probe,
    const tecs_physics_filter *filter, tecs_entity_list *found)
{
    if (physics == NULL) {
        return tecs_last_result();
    }
    search query = {.world = physics->world, .filter = filter, .probe = probe, .found = found};
    found->count = 0;
    tecs_solver_visit_box(physics->solver, tecs_hull_bounds(&probe, 0.0), try_overlap, &query);
    if (found->count > 1) {
        tecs_sort(found->items, found->count, sizeof *found->items, id_precedes);
    }
    return query.out_of_memory ? TECS_ERR_MEMORY : TECS_OK;
}

tecs_result tecs_physics_overlap_point(
    tecs_world *world, tecs_point point, const tecs_physics_filter *filter, tecs_entity_list *found)
{
    tecs_hull probe = tecs_hull_of_circle((tecs_vector){point.x, point.y}, 0.0);
    return overlap(begin(world, "overlapPoint", point, point, found), probe, filter, found);
}

tecs_result tecs_physics_overlap_circle(tecs_world *world, tecs_point center, float radius,
    const tecs_physics_filter *filter, tecs_entity_list *found)
{
    if (radius < 0.0F) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "overlapCircle: the radius is %g; use 0 or more", radius);
    }
    tecs_hull probe = tecs_hull_of_circle((tecs_vector){center.x, center.y}, radius);
    tecs_point size = {radius, radius};
    return overlap(begin(world, "overlapCircle", center, size, found), probe, filter, found);
}

tecs_result tecs_physics_overlap_box(tecs_world *world, tecs_point corner, tecs_point opposite,
    const tecs_physics_filter *filter, tecs_entity_list *found)
{
    tecs_hull probe =
        tecs_hull_of_box((tecs_box){{fminf(corner.x, opposite.x), fminf(corner.y, opposite.y)},
            {fmaxf(corner.x, opposite.x), fmaxf(corner.y, opposite.y)}});
    return overlap(begin(world, "overlapBox", corner, opposite, found), probe, filter, found);
}
