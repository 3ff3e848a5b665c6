/// One seeded run, which makes the same random calls on the world and on the plain model.
#ifndef TECS_TESTS_ECS_MODEL_RUN_H
#define TECS_TESTS_ECS_MODEL_RUN_H

#include "ecs/model_components.h"

enum {
    RUN_QUERIES = 4
};

/// Sets of kinds, as bits.
typedef struct run_query {
    uint32_t all, any, none;
    bool unfiltered;
    bool listens;
    tecs_query *real;
    tecs_entity members[MODEL_SLOTS + 1]; ///< By slot, kept by the membership callbacks alone.
} run_query;

/// Each run switches on only some features, so that fast paths get their turn.
typedef struct model_run {
    uint32_t seed;
    uint64_t operations;
    tecs_random random;
    uint32_t kinds;
    bool observes;
    bool mutates;
    bool batches;
    tecs_entity recent; ///< The subject of the latest call.
    uint32_t depth;     ///< Of callbacks that are making calls.
    uint32_t reactions; ///< How many more calls they may make.
    uint32_t callbacks_until_failure;
    run_query queries[RUN_QUERIES];
} model_run;

extern model_run run;

/// Fails the test with what it takes to repeat the run.
#define expect(condition) ((condition) ? (void)0 : run_fail(#condition, __FILE__, __LINE__))
void run_fail(const char *condition, const char *file, int line);

static inline uint32_t random_below(uint32_t limit)
{
    return tecs_random_word(&run.random) % limit;
}

static inline bool one_in(uint32_t chances)
{
    return random_below(chances) == 0;
}

model_kind random_kind(void);

/// One call that is no barrier, on both sides.
void make_random_call(void);

/// What every callback ends with: it may make further calls, or fail.
tecs_result react(void);
tecs_result fail_if_due(void);

/// Observes spawns and despawns, if the run does.
void observe_lifecycle(void);

/// Frees an entity that the barrier despawned.
void retire(model_entity *entity);

/// Outside a barrier, compares what can be read of one id.
void compare_reads(tecs_entity id);
void compare_sources(model_kind kind, tecs_entity target);
/// After a barrier.
void compare_everything(void);
/// Forgets where rows were, when the world is replaced.
void forget_rows(void);

#endif
