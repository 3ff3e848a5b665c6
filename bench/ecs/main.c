// The ECS suite. Times are for each entity touched, through the public API, commit included.
#include "workload.h"

#include <stdio.h>

enum {
    MILLION = 1000000,
    SMALL_WORLD = 10000,
    HIERARCHY_NODES = 100000,
    /// Short runs need more of them for a steady median.
    SHORT_RUN_ROUNDS = 201,
};

typedef struct ecs_case {
    const char *name;
    side_factory ours;
    const char *against;
    side_factory theirs;
    double target;
    selection which;
    uint32_t archetypes;
    uint32_t rounds;
} ecs_case;

// clang-format off
static const ecs_case cases[] = {
    {"iterate", ours_iterate, "arrays", arrays_iterate, 1.1, ALL, 1, SHORT_RUN_ROUNDS},
    {"iterate_fragmented", ours_iterate, "arrays", arrays_iterate, 1.5, ALL, 1000, SHORT_RUN_ROUNDS},
    {"iterate_fragmented_tenfold", ours_iterate, "arrays", arrays_iterate, 0, ALL, 10000, SHORT_RUN_ROUNDS},
    {"iterate_lua", ours_iterate_lua, "arrays", arrays_iterate, 4, ALL, 1, SHORT_RUN_ROUNDS},
    {"spawn", ours_spawn, "entt", entt_spawn, 0.6, ALL, 1, 0},
    {"spawn_fresh", ours_spawn_fresh, "entt", entt_spawn_fresh, 0, ALL, 1, 0},
    {"despawn", ours_despawn, "entt", entt_despawn, 0.3, ALL, 1, 0},
    {"despawn_shuffled", ours_despawn, "entt", entt_despawn, 0.2, SHUFFLED, 1, 0},
    {"add_remove", ours_add_remove, "entt", entt_add_remove, 1.3, ALL, 1, 0},
    {"add_remove_half", ours_add_remove, "entt", entt_add_remove, 2.2, EVERY_OTHER, 1, 0},
    {"add_remove_shuffled", ours_add_remove, "entt", entt_add_remove, 3, SHUFFLED, 1, 0},
    {"add_remove_percent", ours_add_remove, "entt", entt_add_remove, 0, RANDOM_PERCENT, 1, SHORT_RUN_ROUNDS},
    {"random_get", ours_get, "entt", entt_get, 0.9, SHUFFLED, 1, 21},
    {"random_get_many", ours_get_many, "entt", entt_get, 0.4, SHUFFLED, 1, 21},
    {"bulk_spawn", ours_bulk_spawn, "entt", entt_bulk_spawn, 0.2, ALL, 1, 0},
    {"bulk_spawn_ids", ours_bulk_spawn_ids, "entt", entt_bulk_spawn, 0, ALL, 1, 0},
    {"bulk_despawn", ours_bulk_despawn, "entt", entt_bulk_despawn, 0.3, ALL, 1, 0},
    {"spawn_lua", ours_spawn_lua, "tecs_c", ours_spawn, 2, ALL, 1, 0},
    {"snapshot_save", ours_save, "memcpy", arrays_copy, 2, ALL, 1, 51},
    {"snapshot_load", ours_load, "memcpy", arrays_copy, 4, ALL, 1, 51},
    {"snapshot_load_fresh", ours_load_fresh, "memcpy", arrays_copy, 0, ALL, 1, 0},
    {"parallel", ours_two_threads, "one_thread", ours_one_thread, 0.6, ALL, 1, 0},
    {"spawn_storage", ours_spawn, "entt_storage", entt_storage_spawn, 0, ALL, 1, 0},
    {"add_remove_storage", ours_add_remove, "entt_storage", entt_storage_add_remove, 0, ALL, 1, 0},
    {"random_get_storage", ours_get, "entt_storage", entt_storage_get, 0, SHUFFLED, 1, 21},
    {"random_get_many_storage", ours_get_many, "entt_storage", entt_storage_get, 0, SHUFFLED, 1, 21},
};
// clang-format on

static void run_case(const ecs_case *entry, bench_case figure, uint32_t entity_count)
{
    if (!bench_wants(figure.name)) {
        return;
    }
    workload work = workload_create(entity_count, entry->which);
    work.archetype_count = entry->archetypes;
    figure.against = entry->against;
    figure.items = figure.items > 0 ? figure.items : work.pick_count;
    bench_side ours = entry->ours(&work);
    bench_compare(figure, ours, entry->theirs != NULL ? entry->theirs(&work) : (bench_side){0});
    workload_destroy(work);
}

static void run_hierarchy(const char *name, side_factory ours)
{
    bench_case figure = {.name = name, .unit = "us", .items = 1, .rounds = SHORT_RUN_ROUNDS};
    run_case(&(ecs_case){.ours = ours}, figure, HIERARCHY_NODES);
}

int main(int argument_count, char **arguments)
{
    bench_start(argument_count, arguments);
    for (size_t index = 0; index < TECS_COUNT_OF(cases); index++) {
        const ecs_case *entry = &cases[index];
        run_case(entry,
            (bench_case){.name = entry->name,
                .unit = "ns",
                .target = entry->target,
                .rounds = entry->rounds},
            MILLION);
    }
    for (size_t index = 0; index < TECS_COUNT_OF(cases); index++) {
        char name[64];
        (void)snprintf(name, sizeof name, "%s_10k", cases[index].name);
        run_case(&cases[index],
            (bench_case){.name = name, .unit = "ns", .rounds = SHORT_RUN_ROUNDS}, SMALL_WORLD);
    }
    run_hierarchy("hierarchy_moving", ours_moving_hierarchy);
    run_hierarchy("hierarchy_still", ours_still_hierarchy);
    if (bench_wants("bookkeeping")) {
        report_bookkeeping(MILLION);
    }
    if (bench_wants("steady_allocations")) {
        report_steady_allocations(MILLION);
    }
    return bench_finish();
}
