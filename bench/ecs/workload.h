/// The work that both sides of the ECS cases do, and the sides themselves.
#ifndef TECS_BENCH_ECS_WORKLOAD_H
#define TECS_BENCH_ECS_WORKLOAD_H

#include "support/bench.h"

TECS_BEGIN_DECLARATIONS

typedef struct Position {
    float x, y;
} Position;

typedef struct Velocity {
    float x, y;
} Velocity;

/// The component that comes and goes.
typedef struct Health {
    float points, limit;
} Health;

/// Which entities a case touches, and in what order.
typedef enum selection {
    ALL,
    EVERY_OTHER,
    SHUFFLED,
    RANDOM_PERCENT,
} selection;

typedef struct workload {
    uint32_t entity_count;
    uint32_t archetype_count; ///< For iteration.
    const uint32_t *picks;    ///< Positions in spawn order.
    uint32_t pick_count;
} workload;

/// The same picks on every run.
workload workload_create(uint32_t entity_count, selection which);
void workload_destroy(workload work);

/// Entity `index` starts at x = `start_of(index)`, so that sums are exact in a float.
static inline float start_of(uint32_t index)
{
    return (float)(index % 1024);
}

/// The sum of `start_of` over the picks.
double workload_sum(const workload *work);

/// Zeroed and cache-aligned, from the allocator that columns come from.
void *allocate_array(size_t count, size_t size);

#define STEP 0.5F

typedef bench_side (*side_factory)(const workload *work);

bench_side arrays_iterate(const workload *work);
bench_side arrays_copy(const workload *work);

bench_side entt_spawn(const workload *work);
bench_side entt_despawn(const workload *work);
bench_side entt_add_remove(const workload *work);
bench_side entt_get(const workload *work);
bench_side entt_bulk_spawn(const workload *work);
bench_side entt_bulk_despawn(const workload *work);
bench_side entt_spawn_fresh(const workload *work);
bench_side entt_storage_spawn(const workload *work);
bench_side entt_storage_add_remove(const workload *work);
bench_side entt_storage_get(const workload *work);

bench_side ours_iterate(const workload *work);
bench_side ours_spawn(const workload *work);
bench_side ours_despawn(const workload *work);
bench_side ours_add_remove(const workload *work);
bench_side ours_get(const workload *work);
bench_side ours_get_many(const workload *work);
bench_side ours_bulk_spawn(const workload *work);
bench_side ours_bulk_spawn_ids(const workload *work);
bench_side ours_bulk_despawn(const workload *work);
bench_side ours_spawn_fresh(const workload *work);
bench_side ours_save(const workload *work);
bench_side ours_load(const workload *work);
bench_side ours_load_fresh(const workload *work);
bench_side ours_two_threads(const workload *work);
bench_side ours_one_thread(const workload *work);
bench_side ours_moving_hierarchy(const workload *work);
bench_side ours_still_hierarchy(const workload *work);
bench_side ours_iterate_lua(const workload *work);
bench_side ours_spawn_lua(const workload *work);

/// Figures that are not times.
void report_bookkeeping(uint32_t entity_count);
void report_steady_allocations(uint32_t entity_count);

TECS_END_DECLARATIONS

#endif
