#include "scene.h"

#include "base/memory.h"

void scene_replace_world(void *state)
{
    scene *own = state;
    bench_ok(tecs_world_destroy(own->world));
    own->world = tecs_world_create(&(tecs_world_desc){.threads = own->threads});
    own->movers = tecs_query_create(
        own->world, &(tecs_query_desc){.write = {TECS_ID(Position)}, .read = {TECS_ID(Velocity)}});
    bench_require(own->movers != NULL, tecs_last_error());
}

scene *scene_create(const workload *work)
{
    scene *own = allocate_array(1, sizeof *own);
    own->work = *work;
    own->ids = allocate_array(work->entity_count, sizeof(tecs_entity));
    own->picked = allocate_array(work->pick_count, sizeof(tecs_entity));
    scene_replace_world(own);
    return own;
}

scene *scene_create_populated(const workload *work)
{
    scene *own = scene_create(work);
    scene_populate(own);
    return own;
}

void scene_spawn(void *state)
{
    scene *own = state;
    tecs_world *world = own->world;
    tecs_entity *ids = own->ids;
    for (uint32_t index = 0, count = own->work.entity_count; index < count; index++) {
        ids[index] = TECS_SPAWN(
            world, TECS_VALUE(Position, {start_of(index), 0}), TECS_VALUE(Velocity, {1, 2}));
    }
    bench_ok(tecs_commit(world));
}

void scene_populate(void *state)
{
    scene *own = state;
    scene_spawn(own);
    for (uint32_t index = 0; index < own->work.pick_count; index++) {
        own->picked[index] = own->ids[own->work.picks[index]];
    }
}

void scene_despawn_all(void *state)
{
    scene *own = state;
    bench_ok(tecs_batch_despawn(own->world, own->movers));
    bench_ok(tecs_commit(own->world));
}

void scene_check_full(void *state)
{
    scene *own = state;
    tecs_entity last = own->ids[own->work.entity_count - 1];
    const Velocity *velocity = TECS_GET(own->world, last, Velocity);
    bench_require(tecs_query_count(own->movers) == own->work.entity_count && velocity != NULL &&
            velocity->y == 2 && !TECS_HAS(own->world, own->picked[0], Health),
        "Tecs has every entity");
}

void scene_check_empty(void *state)
{
    scene *own = state;
    bench_require(tecs_query_count(own->movers) == 0 && !tecs_is_alive(own->world, own->ids[0]),
        "Tecs has no entity left");
}

void scene_destroy(void *state)
{
    scene *own = state;
    bench_ok(tecs_world_destroy(own->world));
    tecs_buffer_free(&own->snapshot);
    tecs_free(own->ids);
    tecs_free(own->picked);
    tecs_free(own);
}
