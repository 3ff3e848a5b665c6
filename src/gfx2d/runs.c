/// Hands out slots to archetypes.
#include "gfx2d/runs.h"

#include "base/compiler.h"
#include "gpu/device.h"
#include "tecs/ecs.h"

enum {
    /// As many as the widest stream holds.
    MOST_SLOTS = TECS_GPU_MAX_STORAGE_SIZE / sizeof(tecs_transform2d),
    FEWEST_SLOTS = 4096,
    SPARE_ROWS = 16,
};

_Static_assert(MOST_SLOTS > TECS_MAX_ENTITIES, "every entity can have a slot");

static void free_run(tecs_run *run)
{
    tecs_array_free(&run->keys);
    tecs_array_free(&run->block_content);
    tecs_free(run);
}

static tecs_run *run_of(tecs_runs *runs, tecs_archetype *archetype)
{
    uint32_t id = tecs_archetype_id(archetype);
    tecs_run *run = tecs_map_get(&runs->by_archetype, id);
    if (run != NULL) {
        return run;
    }
    run = TECS_NEW(tecs_run);
    if (run == NULL || !tecs_array_make_room(&runs->list) ||
        !tecs_map_set(&runs->by_archetype, id, run)) {
        tecs_free(run);
        return NULL;
    }
    run->archetype_id = id;
    run->source_count = tecs_sources_of(archetype, run->sources);
    tecs_array_append(&runs->list, run);
    return run;
}

static tecs_result count_rows(tecs_runs *runs)
{
    for (uint32_t index = 0; index < runs->list.count; index++) {
        runs->list.items[index]->archetype = NULL;
        runs->list.items[index]->count = 0;
    }
    runs->count = 0;
    runs->dropped = 0;
    tecs_rows rows = tecs_query_rows(runs->query);
    while (tecs_rows_next(&rows)) {
        tecs_run *run = run_of(runs, rows.archetype);
        if (run == NULL) {
            return TECS_ERR_MEMORY;
        }
        run->archetype = rows.archetype;
        run->count = TECS_MIN(rows.count, runs->most_instances - runs->count);
        runs->count += run->count;
        runs->dropped += rows.count - run->count;
    }
    return TECS_OK;
}

static uint32_t wanted_spare(const tecs_run *run)
{
    return run->count / 2 + SPARE_ROWS;
}

/// Extends the run if it is the last, else moves it to the end. False if there is no room.
static bool grow_run(tecs_runs *runs, tecs_run *run)
{
    bool is_last = run->capacity > 0 && run->first_slot + run->capacity == runs->slots_used;
    uint32_t first = is_last ? run->first_slot : runs->slots_used;
    uint32_t room = runs->slot_capacity - first;
    if (run->count > room) {
        return false;
    }
    run->has_moved = !is_last;
    run->first_slot = first;
    run->capacity = TECS_MIN(run->count + wanted_spare(run), room);
    runs->slots_used = first + run->capacity;
    return true;
}

/// An empty run keeps its slots until now, in case its archetype fills again.
static void drop_empty_runs(tecs_runs *runs)
{
    uint32_t kept = 0;
    for (uint32_t index = 0; index < runs->list.count; index++) {
        tecs_run *run = runs->list.items[index];
        if (run->count == 0 && run->keys.count == 0) {
            (void)tecs_map_remove(&runs->by_archetype, run->archetype_id);
            free_run(run);
        } else {
            runs->list.items[kept++] = run;
        }
    }
    runs->list.count = kept;
}

/// Leaves half of the spare slots among the runs, and half at the end for new and growing ones.
static void lay_out(tecs_runs *runs)
{
    drop_empty_runs(runs);
    uint64_t wanted = 0;
    for (uint32_t index = 0; index < runs->list.count; index++) {
        wanted += wanted_spare(runs->list.items[index]);
    }
    uint64_t capacity = TECS_MAX(runs->count + 2 * wanted, FEWEST_SLOTS);
    runs->slot_capacity = (uint32_t)TECS_MIN(TECS_MAX(capacity, runs->slot_capacity), MOST_SLOTS);
    uint64_t spare = TECS_MIN(wanted, (runs->slot_capacity - runs->count) / 2);

    runs->slots_used = 0;
    for (uint32_t index = 0; index < runs->list.count; index++) {
        tecs_run *run = runs->list.items[index];
        run->has_moved = true;
        run->first_slot = runs->slots_used;
        run->capacity = run->count + (uint32_t)(wanted_spare(run) * spare / TECS_MAX(wanted, 1));
        runs->slots_used += run->capacity;
    }
}

tecs_result tecs_runs_update(tecs_runs *runs)
{
    TECS_TRY(count_rows(runs));
    for (uint32_t index = 0; index < runs->list.count; index++) {
        tecs_run *run = runs->list.items[index];
        if (run->count > run->capacity && !grow_run(runs, run)) {
            lay_out(runs);
            break;
        }
    }
    return TECS_OK;
}

void tecs_runs_clear(tecs_runs *runs)
{
    for (uint32_t index = 0; index < runs->list.count; index++) {
        free_run(runs->list.items[index]);
    }
    tecs_array_free(&runs->list);
    tecs_map_free(&runs->by_archetype);
    *runs = (tecs_runs){.query = runs->query, .most_instances = runs->most_instances};
}
