// Tecs's side of the cases that loop over entities.
#include "scene.h"

#include <math.h>
#include <stdio.h>

enum {
    /// Their combinations make up to 16,384 archetypes.
    TAG_COUNT = 14,
    HEAVY_STEPS = 16,
    HIERARCHY_BRANCHES = 4,
};

static tecs_component tag_for_bit(uint32_t bit)
{
    char name[16];
    (void)snprintf(name, sizeof name, "Tag%u", bit);
    tecs_component tag = tecs_component_find(NULL, name);
    return tag.id != 0 ? tag : tecs_component_register(&(tecs_component_desc){.name = name});
}

/// Deals the entities round the archetypes, as a game that spawns many kinds would.
static void populate_archetypes(scene *own)
{
    tecs_component tags[TAG_COUNT];
    for (uint32_t bit = 0; bit < TAG_COUNT; bit++) {
        tags[bit] = tag_for_bit(bit);
    }
    for (uint32_t index = 0; index < own->work.entity_count; index++) {
        tecs_value values[2 + TAG_COUNT] = {
            TECS_VALUE(Position, {start_of(index), 0}), TECS_VALUE(Velocity, {1, 2})};
        uint32_t count = 2;
        for (uint32_t bit = 0; bit < TAG_COUNT; bit++) {
            if (((index % own->work.archetype_count) >> bit & 1U) != 0) {
                values[count++] = tecs_value_of(tags[bit], NULL);
            }
        }
        own->ids[index] = tecs_spawn(own->world, values, count);
    }
    bench_ok(tecs_commit(own->world));
    bench_require(tecs_world_archetype_count(own->world) == own->work.archetype_count,
        "every archetype is there");
}

static void iterate(void *state)
{
    scene *own = state;
    tecs_rows rows = tecs_query_rows(own->movers);
    while (tecs_rows_next(&rows)) {
        Position *restrict positions = TECS_WRITE(&rows, Position);
        const Velocity *restrict velocities = TECS_READ(&rows, Velocity);
        for (uint32_t index = 0; index < rows.count; index++) {
            positions[index].x += velocities[index].x * STEP;
            positions[index].y += velocities[index].y * STEP;
        }
    }
    own->runs++;
}

static void check_iterated(void *state)
{
    const scene *own = state;
    const Position *last = TECS_GET(own->world, own->ids[own->work.entity_count - 1], Position);
    bench_require(last->y == (float)own->runs, "the entities moved");
}

bench_side ours_iterate(const workload *work)
{
    scene *own = scene_create(work);
    populate_archetypes(own);
    return (bench_side){NULL, iterate, check_iterated, scene_destroy, own};
}

static float orbit(float x)
{
    for (int step = 0; step < HEAVY_STEPS; step++) {
        x = sqrtf(x * x + 1.0F);
    }
    return x;
}

static void heavy_system(tecs_rows *rows, float dt)
{
    (void)dt;
    Position *positions = TECS_WRITE(rows, Position);
    for (uint32_t index = 0; index < rows->count; index++) {
        positions[index].y = orbit(positions[index].x);
    }
}

static void update(void *state)
{
    scene *own = state;
    bench_ok(tecs_world_update(own->world, 0));
}

static void check_orbited(void *state)
{
    const scene *own = state;
    Position *last = TECS_GET_MUT(own->world, own->ids[own->work.entity_count - 1], Position);
    bench_require(last->y == orbit(last->x), "the system reached the last entity");
    last->y = 0;
}

static bench_side heavy_side(const workload *work, uint32_t threads)
{
    scene *own = scene_create(work);
    own->threads = threads;
    scene_replace_world(own);
    scene_populate(own);
    bench_ok(tecs_system_add(own->world,
        &(tecs_system_desc){
            .phase = TECS_PHASE_UPDATE,
            .query = {.write = {TECS_ID(Position)}},
            .run = heavy_system,
            .parallel = true,
        }));
    return (bench_side){NULL, update, check_orbited, scene_destroy, own};
}

bench_side ours_two_threads(const workload *work)
{
    return heavy_side(work, 2);
}

bench_side ours_one_thread(const workload *work)
{
    return heavy_side(work, 1);
}

static uint32_t parent_of(uint32_t node)
{
    return (node - 1) / HIERARCHY_BRANCHES;
}

static scene *create_hierarchy(const workload *work)
{
    scene *own = scene_create(work);
    own->ids[0] = TECS_SPAWN(own->world, TECS_DEFAULT(tecs_transform2d));
    for (uint32_t node = 1; node < work->entity_count; node++) {
        own->ids[node] =
            TECS_SPAWN(own->world, TECS_VALUE(tecs_child_of, {own->ids[parent_of(node)]}),
                TECS_VALUE(tecs_relative_transform2d, tecs_relative_transform2d_at(1, 0)));
    }
    return own;
}

static void move_root(void *state)
{
    scene *own = state;
    own->runs++;
    TECS_GET_MUT(own->world, own->ids[0], tecs_transform2d)->x = (float)own->runs;
    update(own);
}

static void check_composed(void *state)
{
    const scene *own = state;
    uint32_t last = own->work.entity_count - 1;
    uint32_t expected = own->runs;
    for (uint32_t node = last; node > 0; node = parent_of(node)) {
        expected++;
    }
    bench_require(TECS_GET(own->world, own->ids[last], tecs_transform2d)->x == (float)expected,
        "the last leaf followed the root");
}

bench_side ours_moving_hierarchy(const workload *work)
{
    return (bench_side){NULL, move_root, check_composed, scene_destroy, create_hierarchy(work)};
}

bench_side ours_still_hierarchy(const workload *work)
{
    return (bench_side){NULL, update, check_composed, scene_destroy, create_hierarchy(work)};
}
