// What a world allocates: its bookkeeping, and the calls that a steady update makes.
#include "scene.h"

#include <malloc.h>

enum {
    WARM_UP_UPDATES = 10,
    STEADY_UPDATES = 100,
    CHURN = 1000
};

static tecs_allocator plain;
static int64_t bytes_held;
static uint64_t calls;

static void *count_block(void *block)
{
    calls++;
    bytes_held += (int64_t)malloc_usable_size(block);
    return block;
}

static void *counting_allocate(size_t size, size_t alignment, void *user)
{
    return count_block(plain.allocate(size, alignment, user));
}

static void *counting_reallocate(void *block, size_t size, void *user)
{
    bytes_held -= (int64_t)malloc_usable_size(block);
    return count_block(plain.reallocate(block, size, user));
}

static void counting_release(void *block, void *user)
{
    bytes_held -= (int64_t)malloc_usable_size(block);
    plain.release(block, user);
}

static void start_counting(void)
{
    plain = tecs_allocator_get();
    bytes_held = 0;
    calls = 0;
    bench_ok(tecs_allocator_set(
        &(tecs_allocator){counting_allocate, counting_reallocate, counting_release, plain.user}));
}

/// Everything the world holds but the values themselves, spare capacity included.
void report_bookkeeping(uint32_t entity_count)
{
    workload work = workload_create(entity_count, ALL);
    scene *own = scene_create(&work);
    bench_ok(tecs_world_destroy(own->world));
    own->world = NULL;

    start_counting();
    scene_replace_world(own);
    scene_spawn(own);
    bench_ok(tecs_world_compact(own->world, NULL));
    bench_ok(tecs_allocator_set(&plain));

    double overhead =
        (double)bytes_held / entity_count - (double)(sizeof(Position) + sizeof(Velocity));
    bench_print((bench_case){.name = "bookkeeping", .unit = "bytes"}, overhead, 0);
    scene_destroy(own);
    workload_destroy(work);
}

/// Replaces some entities, and toggles a component on as many others.
static tecs_result churn(tecs_world *world, double dt, void *user)
{
    (void)dt;
    scene *own = user;
    for (uint32_t index = 0; index < CHURN; index++) {
        TECS_TRY(tecs_despawn(world, own->ids[index]));
        own->ids[index] = TECS_SPAWN(world, TECS_DEFAULT(Position), TECS_DEFAULT(Velocity));
        tecs_entity toggled = own->ids[CHURN + index];
        TECS_TRY(own->runs % 2 == 0 ? TECS_ADD(world, toggled, Health)
                                    : TECS_REMOVE(world, toggled, Health));
    }
    own->runs++;
    return TECS_OK;
}

static void run_updates(tecs_world *world, int count)
{
    for (int update = 0; update < count; update++) {
        bench_ok(tecs_world_update(world, tecs_world_options(world)->timestep));
    }
}

void report_steady_allocations(uint32_t entity_count)
{
    workload work = workload_create(entity_count, ALL);
    scene *own = scene_create_populated(&work);
    bench_ok(tecs_system_add(
        own->world, &(tecs_system_desc){.phase = TECS_PHASE_UPDATE, .tick = churn, .user = own}));
    run_updates(own->world, WARM_UP_UPDATES);

    start_counting();
    run_updates(own->world, STEADY_UPDATES);
    bench_ok(tecs_allocator_set(&plain));

    bench_require(own->runs == WARM_UP_UPDATES + STEADY_UPDATES, "the system ran in every update");
    bench_print((bench_case){.name = "steady_allocations", .unit = "calls"}, (double)calls, 0);
    scene_destroy(own);
    workload_destroy(work);
}
