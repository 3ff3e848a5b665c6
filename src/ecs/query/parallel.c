#include "ecs/query/parallel.h"

#include "base/thread_pool.h"
#include "ecs/schedule/task.h"
#include "ecs/staging/wholesale.h"
#include "ecs/storage/dirty.h"
#include "ecs/world.h"
#include "tecs/ecs/entity.h"

/// Ranges do not depend on the number of threads, so neither can anything a callback does.
enum {
    RANGES_WANTED = 64
};

typedef struct logged_mark {
    tecs_archetype *archetype;
    tecs_column *column;
    tecs_row_range rows;
} logged_mark;

typedef struct range_job {
    tecs_rows rows;
    tecs_command_log commands;
    TECS_ARRAY(logged_mark) marks;
    bool lost_mark;
    tecs_result result;
    const char *message; ///< Of the failure, which is otherwise known only to its thread.
} range_job;

struct tecs_parallel {
    tecs_thread_pool *pool;
    TECS_ARRAY(range_job) jobs; ///< Kept, with their memory, from run to run.
    uint32_t job_count;
    tecs_rows_fn run;
};

static _Thread_local range_job *current_job;

tecs_result tecs_parallel_log(const tecs_command *command)
{
    if (current_job == NULL) {
        return tecs_fail(TECS_ERR_STATE, "the world is running a parallel query on other threads");
    }
    return tecs_command_log_append(&current_job->commands, command) != NULL ? TECS_OK
                                                                            : tecs_last_result();
}

void tecs_parallel_log_mark(
    tecs_archetype *archetype, tecs_column *column, uint32_t first, uint32_t count)
{
    if (current_job != NULL &&
        !tecs_array_push(&current_job->marks, (logged_mark){archetype, column, {first, count}})) {
        current_job->lost_mark = true;
    }
}

static void run_job(uint32_t index, void *user)
{
    const tecs_parallel *parallel = user;
    range_job *job = &parallel->jobs.items[index];
    range_job *outer_job = current_job;
    current_job = job;
    job->result = parallel->run(&job->rows);
    current_job = outer_job;
    if (job->result != TECS_OK) {
        job->message = tecs_arena_copy_string(&job->commands.arena, tecs_last_error());
    }
}

static tecs_result add_job(tecs_parallel *parallel, tecs_rows rows)
{
    if (parallel->job_count == parallel->jobs.count &&
        !tecs_array_push(&parallel->jobs, (range_job){0})) {
        return TECS_ERR_MEMORY;
    }
    parallel->jobs.items[parallel->job_count++].rows = rows;
    return TECS_OK;
}

static tecs_result plan_jobs(tecs_parallel *parallel, tecs_query *query, void *user)
{
    // Whole blocks of rows, so that no two threads write the same cache line.
    uint32_t range_rows = (uint32_t)tecs_align_up(
        tecs_query_count(query) / RANGES_WANTED + 1, TECS_CHANGE_BLOCK_ROWS);
    parallel->job_count = 0;
    tecs_rows all = tecs_query_rows(query);
    while (tecs_rows_next(&all)) {
        for (uint32_t first = 0; first < all.count; first += range_rows) {
            tecs_rows range = {
                .world = all.world,
                .archetype = all.archetype,
                .entities = all.entities + first,
                .first = first,
                .count = TECS_MIN(range_rows, all.count - first),
                .user = user,
            };
            TECS_TRY(add_job(parallel, range));
        }
    }
    return TECS_OK;
}

static void apply_marks(tecs_store *store, range_job *job)
{
    for (uint32_t index = 0; index < job->marks.count; index++) {
        logged_mark mark = job->marks.items[index];
        tecs_mark_range(mark.archetype, mark.column, mark.rows.first, mark.rows.count);
    }
    // Marking too much is safe; marking too little would leave a stale picture.
    for (uint32_t index = 0; job->lost_mark && index < store->announced.count; index++) {
        tecs_archetype_mark_all_dirty(store->announced.items[index]);
    }
    job->marks.count = 0;
    job->lost_mark = false;
}

static tecs_result apply_command(tecs_world *world, const tecs_command *command)
{
    switch (command->kind) {
    case TECS_COMMAND_SET:
        return tecs_set(world, command->entity, command->value.component, command->value.data);
    case TECS_COMMAND_REMOVE:
        return tecs_remove(world, command->entity, command->value.component);
    default:
        return tecs_despawn(world, command->entity);
    }
}

static tecs_result apply_commands(tecs_world *world, const range_job *job)
{
    for (const tecs_command *command = job->commands.first; command != NULL;
         command = command->next) {
        TECS_TRY(apply_command(world, command));
    }
    if (job->result != TECS_OK) {
        return tecs_fail(
            job->result, "%s", job->message != NULL ? job->message : "a parallel query failed");
    }
    return TECS_OK;
}

/// As a serial loop would, it stops making calls at the first range that failed.
static tecs_result apply_logs(tecs_store *store)
{
    tecs_parallel *parallel = store->parallel;
    tecs_result result = TECS_OK;
    for (uint32_t index = 0; index < parallel->job_count; index++) {
        range_job *job = &parallel->jobs.items[index];
        apply_marks(store, job);
        if (result == TECS_OK) {
            result = apply_commands(tecs_store_world(store), job);
        }
        tecs_command_log_clear(&job->commands);
    }
    return result;
}

static tecs_result start_threads(tecs_store *store)
{
    if (store->parallel == NULL) {
        store->parallel = TECS_NEW(tecs_parallel);
    }
    if (store->parallel != NULL && store->parallel->pool == NULL) {
        store->parallel->pool = tecs_thread_pool_create(tecs_store_world(store)->options.threads);
    }
    return store->parallel != NULL && store->parallel->pool != NULL ? TECS_OK : tecs_last_result();
}

static tecs_result run_jobs(tecs_query *query, void *user)
{
    tecs_store *store = query->store;
    TECS_TRY(plan_jobs(store->parallel, query, user));
    // A callback may loop over other queries, which must not then tidy themselves at the same time.
    for (uint32_t index = 0; index < store->queries.count; index++) {
        if (store->queries.items[index]->untidy) {
            tecs_query_tidy(store->queries.items[index]);
        }
    }
    store->recent_shape = NULL;
    tecs_wholesale_itemise(store);
    store->detour = true;
    store->in_parallel = true;
    tecs_task_pin();
    tecs_thread_pool_run(
        store->parallel->pool, store->parallel->job_count, run_job, store->parallel);
    tecs_task_unpin();
    store->in_parallel = false;
    store->detour = false;
    return apply_logs(store);
}

tecs_result tecs_query_run_parallel(tecs_query *query, tecs_rows_fn run, void *user)
{
    if (query == NULL || run == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "a parallel run needs a query and a function to call");
    }
    tecs_store *store = query->store;
    TECS_TRY(tecs_store_check_open(store, "run a parallel query"));
    TECS_TRY(start_threads(store));
    if (store->parallel->run != NULL) {
        return tecs_fail(
            TECS_ERR_STATE, "cannot run a parallel query while another's calls are applied");
    }
    store->parallel->run = run;
    tecs_store_hold(store);
    tecs_result result = run_jobs(query, user);
    store->parallel->run = NULL;
    return tecs_store_end_hold(store, result);
}

void tecs_parallel_destroy(tecs_store *store)
{
    tecs_parallel *parallel = store->parallel;
    if (parallel == NULL) {
        return;
    }
    tecs_thread_pool_destroy(parallel->pool);
    for (uint32_t index = 0; index < parallel->jobs.count; index++) {
        tecs_command_log_free(&parallel->jobs.items[index].commands);
        tecs_array_free(&parallel->jobs.items[index].marks);
    }
    tecs_array_free(&parallel->jobs);
    tecs_free(parallel);
    store->parallel = NULL;
}
