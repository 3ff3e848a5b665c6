// The barrier: publishes waves of staged work until none is left.
#include "ecs/commit/discard.h"
#include "ecs/commit/wave.h"
#include "ecs/hooks.h"
#include "ecs/staging/wholesale.h"
#include "tecs/ecs/world.h"

enum {
    MOST_WAVES = 64
};

/// Sets `*progressed` if it staged calls that were waiting when the barrier began.
static tecs_result publish_stage(tecs_store *store, tecs_stage *stage, bool *progressed)
{
    TECS_TRY(tecs_wave_plan(store, stage));
    TECS_TRY(tecs_wave_despawn(store, stage));

    TECS_TRY(tecs_wave_spawn(store, stage));
    TECS_TRY(tecs_deferred_replay(store, progressed));
    TECS_TRY(tecs_wave_notify_spawned(stage));

    TECS_TRY(tecs_wave_move(store, stage));
    TECS_TRY(tecs_wave_write(store, stage));
    TECS_TRY(tecs_deferred_replay(store, progressed));
    return tecs_wave_notify_moved(store, stage);
}

static tecs_result run_wave(tecs_store *store, bool *progressed)
{
    TECS_TRY(tecs_cascade_judge_suspects(store));
    tecs_stage *stage = store->open;
    tecs_stage_close(stage);
    store->open = &store->stages[1 - stage->number];
    tecs_arena_reset(&store->scratch);
    TECS_TRY(publish_stage(store, stage, progressed));
    tecs_stage_reset(stage);
    return TECS_OK;
}

static tecs_result run_waves(tecs_store *store)
{
    // A wave that only gets the caller's own batches out of the way does not count.
    uint32_t waves = 0;
    while (tecs_store_has_staged_work(store)) {
        if (waves == MOST_WAVES) {
            return tecs_fail(TECS_ERR_LIMIT,
                "the barrier needed over %d waves: callbacks keep staging more work", MOST_WAVES);
        }
        bool progressed = false;
        TECS_TRY(run_wave(store, &progressed));
        waves += !progressed;
    }
    return TECS_OK;
}

static tecs_result publish(tecs_store *store)
{
    store->publishing = true;
    tecs_wholesale_publish(store);
    tecs_result result = run_waves(store);
    if (result != TECS_OK) {
        tecs_discard_after_failure(store);
    }
    // Both stages are empty. Always starting with the first keeps the second one small.
    store->open = &store->stages[0];
    if (result != TECS_OK) {
        (void)tecs_keys_evict_duplicates(store);
    }
    tecs_keys_sweep(&store->keys);
    tecs_reverse_index_sweep(store, false);
    store->barrier_count++;
    store->epoch++;
    store->publishing = false;
    store->commit_wanted = false;
    return result;
}

tecs_result tecs_commit(tecs_world *world)
{
    tecs_store *store = tecs_world_store(world);
    TECS_TRY(tecs_store_check_open(store, "commit"));
    TECS_TRY(tecs_world_check_not_parked(world, "commit"));
    if (store->holds > 0) {
        store->commit_wanted = true;
        return TECS_OK;
    }
    store->epoch++;
    if (TECS_UNLIKELY(store->keys.may_have_duplicates)) {
        TECS_TRY(tecs_keys_evict_duplicates(store));
    }
    if (!tecs_store_has_staged_work(store)) {
        return TECS_OK;
    }
    tecs_store_hold(store);
    return tecs_store_end_hold(store, publish(store));
}
