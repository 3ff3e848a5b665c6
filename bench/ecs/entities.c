// Tecs's side of the cases that spawn, change, read and save entities.
#include "scene.h"

enum {
    READS_AT_ONCE = 256
};

bench_side ours_spawn(const workload *work)
{
    return (bench_side){
        scene_despawn_all, scene_spawn, scene_check_full, scene_destroy, scene_create(work)};
}

bench_side ours_spawn_fresh(const workload *work)
{
    return (bench_side){
        scene_replace_world, scene_spawn, scene_check_full, scene_destroy, scene_create(work)};
}

static void despawn(void *state)
{
    const scene *own = state;
    tecs_world *world = own->world;
    const tecs_entity *picked = own->picked;
    for (uint32_t index = 0, count = own->work.pick_count; index < count; index++) {
        tecs_despawn(world, picked[index]);
    }
    bench_ok(tecs_commit(world));
}

bench_side ours_despawn(const workload *work)
{
    return (bench_side){
        scene_populate, despawn, scene_check_empty, scene_destroy, scene_create(work)};
}

static void add_remove(void *state)
{
    const scene *own = state;
    tecs_world *world = own->world;
    const tecs_entity *picked = own->picked;
    uint32_t count = own->work.pick_count;
    for (uint32_t index = 0; index < count; index++) {
        TECS_SET(world, picked[index], Health, {3, 4});
    }
    bench_ok(tecs_commit(world));
    bench_require(tecs_archetype_count(tecs_locate(world, picked[0], NULL)) == count &&
            TECS_HAS(world, picked[0], Health),
        "Tecs added the component");
    for (uint32_t index = 0; index < count; index++) {
        TECS_REMOVE(world, picked[index], Health);
    }
    bench_ok(tecs_commit(world));
}

bench_side ours_add_remove(const workload *work)
{
    return (bench_side){
        NULL, add_remove, scene_check_full, scene_destroy, scene_create_populated(work)};
}

static void get(void *state)
{
    scene *own = state;
    const tecs_world *world = own->world;
    const tecs_entity *picked = own->picked;
    tecs_component position = TECS_ID(Position);
    double sum = 0;
    for (uint32_t index = 0, count = own->work.pick_count; index < count; index++) {
        sum += ((const Position *)tecs_get(world, picked[index], position))->x;
    }
    own->sum = sum;
}

static void get_many(void *state)
{
    scene *own = state;
    const void *values[READS_AT_ONCE];
    double sum = 0;
    for (uint32_t first = 0; first < own->work.pick_count; first += READS_AT_ONCE) {
        uint32_t left = own->work.pick_count - first;
        uint32_t count = left < READS_AT_ONCE ? left : READS_AT_ONCE;
        tecs_get_many(own->world, own->picked + first, count, TECS_ID(Position), values);
        for (uint32_t index = 0; index < count; index++) {
            sum += ((const Position *)values[index])->x;
        }
    }
    own->sum = sum;
}

static void check_sum(void *state)
{
    const scene *own = state;
    bench_require(own->sum == workload_sum(&own->work), "Tecs read every value");
}

bench_side ours_get(const workload *work)
{
    return (bench_side){NULL, get, check_sum, scene_destroy, scene_create_populated(work)};
}

bench_side ours_get_many(const workload *work)
{
    return (bench_side){NULL, get_many, check_sum, scene_destroy, scene_create_populated(work)};
}

static void spawn_batch(const scene *own, tecs_entity *ids)
{
    const tecs_value values[] = {TECS_VALUE(Position, {3, 4}), TECS_VALUE(Velocity, {1, 2})};
    tecs_batch_spawn_desc batch = {
        .count = own->work.entity_count, .values = values, .value_count = TECS_COUNT_OF(values)};
    bench_ok(tecs_batch_spawn(own->world, &batch, ids));
    bench_ok(tecs_commit(own->world));
}

static void bulk_spawn(void *state)
{
    spawn_batch(state, NULL);
}

static void bulk_spawn_ids(void *state)
{
    spawn_batch(state, ((scene *)state)->ids);
}

static void check_last_row(void *state)
{
    scene *own = state;
    uint32_t last = own->work.entity_count - 1;
    own->ids[last] = tecs_archetype_entities(tecs_query_archetype(own->movers, 0))[last];
    scene_check_full(own);
}

bench_side ours_bulk_spawn(const workload *work)
{
    return (bench_side){
        scene_despawn_all, bulk_spawn, check_last_row, scene_destroy, scene_create(work)};
}

bench_side ours_bulk_spawn_ids(const workload *work)
{
    return (bench_side){
        scene_despawn_all, bulk_spawn_ids, scene_check_full, scene_destroy, scene_create(work)};
}

bench_side ours_bulk_despawn(const workload *work)
{
    return (bench_side){
        scene_populate, scene_despawn_all, scene_check_empty, scene_destroy, scene_create(work)};
}

static void save(void *state)
{
    scene *own = state;
    bench_ok(tecs_snapshot_save(own->world, NULL, &own->snapshot));
}

static void load(void *state)
{
    const scene *own = state;
    bench_ok(tecs_snapshot_load(own->world, own->snapshot.bytes, own->snapshot.size, NULL));
}

/// Loading after every round would change what is in the cache for the next.
static void check_last_save(void *state)
{
    scene_replace_world(state);
    load(state);
    scene_check_full(state);
    scene_destroy(state);
}

bench_side ours_save(const workload *work)
{
    return (bench_side){NULL, save, NULL, check_last_save, scene_create_populated(work)};
}

static void clear(void *state)
{
    bench_ok(tecs_world_clear_entities(((scene *)state)->world));
}

static scene *create_saved_scene(const workload *work)
{
    scene *own = scene_create_populated(work);
    save(own);
    clear(own);
    return own;
}

bench_side ours_load(const workload *work)
{
    return (bench_side){NULL, load, scene_check_full, scene_destroy, create_saved_scene(work)};
}

bench_side ours_load_fresh(const workload *work)
{
    return (bench_side){
        scene_replace_world, load, scene_check_full, scene_destroy, create_saved_scene(work)};
}
