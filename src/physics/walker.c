/// Casts a character's hull against the shapes near it, and steps it out of overlaps.
#include "physics/walker.h"

#include "base/sort.h"

enum {
    MOST_ESCAPES = 4
};

static double keep_obstacle(const tecs_solver_shape *shape, void *user)
{
    tecs_walker *walker = user;
    const tecs_collider *collider = &shape->definition.collider;
    if (shape->body != walker->shape->body && shape->body != walker->ignored &&
        !collider->is_sensor && !(collider->one_way && walker->drop_through) &&
        tecs_filters_agree(&walker->shape->definition.collider, collider) &&
        tecs_is_alive(walker->physics->world, shape->id)) {
        walker->out_of_memory |= !tecs_array_push(
            &walker->physics->obstacles, (tecs_obstacle){shape, tecs_solver_hull(shape)});
    }
    return 0.0;
}

static bool obstacle_precedes(const void *first, const void *second)
{
    return ((const tecs_obstacle *)first)->shape->id < ((const tecs_obstacle *)second)->shape->id;
}

static bool boxes_meet(tecs_box one, tecs_box other)
{
    return one.low.x <= other.high.x && other.low.x <= one.high.x && one.low.y <= other.high.y &&
        other.low.y <= one.high.y;
}

tecs_result tecs_walker_start(tecs_walker *walker, tecs_vector origin, double angle, double reach)
{
    tecs_physics *physics = walker->physics;
    walker->origin = origin;
    walker->hull = tecs_hull_of(&walker->shape->definition);
    tecs_hull_move(&walker->hull, tecs_vector_of_angle(angle), origin);
    physics->obstacles.count = 0;
    if (walker->shape->definition.collider.is_sensor) {
        return TECS_OK;
    }
    tecs_box near = tecs_hull_bounds(&walker->hull, reach);
    tecs_solver_visit_box(physics->solver, near, keep_obstacle, walker);

    // The solver may offer more than was asked for, in any order. Neither may show in the result.
    uint32_t kept = 0;
    for (uint32_t index = 0; index < physics->obstacles.count; index++) {
        if (boxes_meet(near, tecs_hull_bounds(&physics->obstacles.items[index].hull, 0.0))) {
            physics->obstacles.items[kept++] = physics->obstacles.items[index];
        }
    }
    physics->obstacles.count = kept;
    if (kept > 1) {
        tecs_sort(physics->obstacles.items, kept, sizeof(tecs_obstacle), obstacle_precedes);
    }
    return walker->out_of_memory ? TECS_ERR_MEMORY : TECS_OK;
}

void tecs_walker_shift(tecs_walker *walker, tecs_vector shift)
{
    walker->origin = tecs_vector_add(walker->origin, shift);
    tecs_hull_shift(&walker->hull, shift);
}

/// Whether the walker is on top of a one-way shape, allowing for how far that has just risen.
static bool is_on_top(const tecs_walker *walker, const tecs_obstacle *obstacle, tecs_gap gap)
{
    double rise = fmax(0.0, -tecs_solver_state(obstacle->shape->body).velocity.y * walker->dt);
    return tecs_is_from_above(gap.normal) && gap.distance >= -(rise + 0.5);
}

static bool blocks(const tecs_walker *walker, const tecs_obstacle *obstacle, tecs_impact impact)
{
    if (tecs_hull_is_seam(&obstacle->hull, impact.normal)) {
        return false;
    }
    if (!obstacle->shape->definition.collider.one_way) {
        return true;
    }
    return impact.fraction > 0.0
        ? tecs_is_from_above(impact.normal)
        : is_on_top(walker, obstacle, tecs_hull_gap(&walker->hull, &obstacle->hull));
}

tecs_bump tecs_walker_cast(const tecs_walker *walker, tecs_vector motion)
{
    tecs_bump bump = {NULL, {1.0, {0.0, 0.0}}};
    for (uint32_t index = 0; index < walker->physics->obstacles.count; index++) {
        const tecs_obstacle *obstacle = &walker->physics->obstacles.items[index];
        tecs_impact impact;
        if (tecs_hull_cast(&walker->hull, motion, &obstacle->hull, TECS_SKIN / 2.0, &impact) &&
            (bump.shape == NULL || impact.fraction < bump.impact.fraction) &&
            blocks(walker, obstacle, impact)) {
            bump = (tecs_bump){obstacle->shape, impact};
        }
    }
    return bump;
}

void tecs_walker_advance(tecs_walker *walker, tecs_vector motion, tecs_bump bump)
{
    tecs_walker_shift(walker, tecs_vector_scale(motion, bump.impact.fraction));
    if (bump.shape == NULL) {
        return;
    }
    // Backing off upwards, not along the normal, keeps one who stands on a slope from creeping.
    tecs_vector normal = bump.impact.normal;
    tecs_vector back = tecs_is_from_above(normal) ? (tecs_vector){0.0, 1.0 / normal.y} : normal;
    tecs_walker_shift(walker, tecs_vector_scale(back, TECS_SKIN / 2.0));
}

void tecs_walker_escape(tecs_walker *walker)
{
    for (int attempt = 0; attempt < MOST_ESCAPES; attempt++) {
        tecs_gap deepest = {0.0, {0.0, 0.0}};
        for (uint32_t index = 0; index < walker->physics->obstacles.count; index++) {
            const tecs_obstacle *obstacle = &walker->physics->obstacles.items[index];
            tecs_gap gap = tecs_hull_gap(&walker->hull, &obstacle->hull);
            // The solver moves a dynamic body out by itself.
            if (gap.distance < deepest.distance &&
                obstacle->shape->body->definition.kind != TECS_BODY_DYNAMIC &&
                !tecs_hull_is_seam(&obstacle->hull, gap.normal) &&
                (!obstacle->shape->definition.collider.one_way ||
                    is_on_top(walker, obstacle, gap))) {
                deepest = gap;
            }
        }
        if (deepest.distance == 0.0) {
            return;
        }
        tecs_walker_shift(walker, tecs_vector_scale(deepest.normal, TECS_SKIN - deepest.distance));
    }
}
