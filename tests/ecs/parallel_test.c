/// Queries run on several threads.
#include "base/map.h"
#include "base/thread_pool.h"
#include "ecs/support.h"

#include <sched.h>
#include <stdatomic.h>

enum {
    CROWD = 30000
};

static void count_job(uint32_t index, void *user)
{
    ((uint32_t *)user)[index]++;
}

TEST(a_pool_runs_each_job_once)
{
    for (uint32_t threads = 0; threads <= 4; threads++) {
        tecs_thread_pool *pool = tecs_thread_pool_create(threads);
        uint32_t runs[100] = {0};
        uint64_t before = allocation_count();
        for (uint32_t job_count = 0; job_count <= 100; job_count++) {
            tecs_thread_pool_run(pool, job_count, count_job, runs);
        }
        assert_int_equal(allocation_count(), before);
        for (uint32_t index = 0; index < 100; index++) {
            assert_int_equal(runs[index], 100 - index);
        }
        tecs_thread_pool_destroy(pool);
    }
}

/// Returns only once three threads have been here at the same time.
static void meet(atomic_uint *arrivals)
{
    ++*arrivals;
    while (*arrivals < 3) {
        sched_yield();
    }
}

static tecs_result meet_on_rows(tecs_rows *rows)
{
    meet(rows->user);
    return TECS_OK;
}

TEST(ranges_run_at_the_same_time)
{
    assert_int_equal(tecs_world_options(world)->threads, tecs_core_count());
    replace_world((tecs_world_desc){.threads = 3});
    spawn_numbered(CROWD, NULL);
    atomic_uint arrivals = 0;
    assert_ok(tecs_query_run_parallel(QUERY(.read = {TECS_ID(Health)}), meet_on_rows, &arrivals));
    assert_true(arrivals >= 3);
}

/// Writes its rows, and stages changes to them and to an entity that every range competes for.
static void jostle(tecs_rows *rows, float dt)
{
    Position *position = TECS_WRITE(rows, Position);
    const Health *health = TECS_READ(rows, Health);
    tecs_entity shared = *(const tecs_entity *)rows->user;
    for (uint32_t row = 0; row < rows->count && rows->result == TECS_OK; row++) {
        tecs_entity entity = rows->entities[row];
        int32_t number = health[row].points;
        position[row].y += dt;
        if (number % 7 == 0) {
            rows->result = tecs_despawn(rows->world, entity);
        } else if (number % 5 == 0) {
            rows->result = TECS_SET(rows->world, entity, tecs_name, {"fifth"});
        } else if (number % 3 == 0) {
            rows->result = TECS_REMOVE(rows->world, entity, Position);
        } else {
            rows->result = TECS_SET(rows->world, shared, Health, {number});
        }
    }
}

static uint64_t digest_in_row_order(void)
{
    uint64_t digest = 0;
    tecs_rows rows = tecs_query_rows(QUERY(.read = {TECS_ID(Health)}));
    while (tecs_rows_next(&rows)) {
        digest = tecs_hash_mix(digest, tecs_archetype_id(rows.archetype));
        for (uint32_t row = 0; row < rows.count; row++) {
            digest = tecs_hash_mix(digest, rows.entities[row]);
            digest = tecs_hash_mix(digest, (uint64_t)TECS_READ(&rows, Health)[row].points);
        }
    }
    return tecs_hash_mix(digest, spawn_bare());
}

/// With 0 threads, the system is an ordinary one.
static uint64_t jostle_with(uint32_t threads)
{
    static tecs_entity ids[CROWD];
    replace_world((tecs_world_desc){.threads = threads});
    tecs_entity shared = SPAWN(HEALTH(0));
    spawn_numbered(CROWD, ids);
    ADD_SYSTEM(.phase = TECS_PHASE_UPDATE, .run = jostle, .parallel = threads > 0, .user = &shared,
        .query = {.write = {TECS_ID(Position)}, .read = {TECS_ID(Health)}});
    update(0.125);
    assert_int_equal(health_of(shared), CROWD - 1);
    assert_false(tecs_is_alive(world, ids[700]));
    assert_string_equal(TECS_GET(world, ids[25000], tecs_name)->value, "fifth");
    update(0.125);
    assert_near(TECS_GET(world, ids[CROWD - 1], Position)->y, 0.25);
    return digest_in_row_order();
}

TEST(the_result_is_the_same_for_any_thread_count)
{
    uint64_t serial = jostle_with(0);
    assert_int_equal(jostle_with(1), serial);
    assert_int_equal(jostle_with(2), serial);
    assert_int_equal(jostle_with(5), serial);
}

static tecs_result raise_and_freeze(tecs_rows *rows)
{
    Position *position = TECS_WRITE(rows, Position);
    for (uint32_t row = 0; row < rows->count; row++) {
        position[row].y += 1;
    }
    return TECS_SET(rows->world, rows->entities[0], Health, {-7});
}

TEST(a_parallel_run_marks_its_writes_and_soon_stops_allocating)
{
    replace_world((tecs_world_desc){.threads = 3});
    spawn_numbered(CROWD, NULL);
    tecs_query *query = QUERY(.write = {TECS_ID(Position)});
    uint64_t warm = 0;
    for (int frame = 0; frame < 30; frame++) {
        warm = frame == 3 ? allocation_count() : warm;
        update(0);
        assert_ok(tecs_query_run_parallel(query, raise_and_freeze, NULL));
        assert_true(tecs_archetype_is_dirty(archetype_of(1), TECS_ID(Position)));
    }
    assert_int_equal(allocation_count(), warm);
    assert_near(TECS_GET(world, CROWD, Position)->y, 30);
}

static tecs_result try_forbidden_calls(tecs_rows *rows)
{
    tecs_world *owner = rows->world;
    tecs_observer_desc observer = {.event = TECS_ON_SPAWN, .run = note_event};
    bool refused = tecs_spawn(owner, NULL, 0) == 0 && tecs_commit(owner) == TECS_ERR_STATE &&
        tecs_query_create(owner, &(tecs_query_desc){0}) == NULL &&
        tecs_query_run_parallel(rows->user, try_forbidden_calls, NULL) == TECS_ERR_STATE &&
        tecs_batch_despawn(owner, rows->user) == TECS_ERR_STATE &&
        tecs_world_update(owner, 0) == TECS_ERR_STATE &&
        tecs_world_clear_entities(owner) == TECS_ERR_STATE &&
        tecs_observe(owner, &observer) == TECS_ERR_STATE &&
        tecs_world_random_stream(owner, "x") == NULL && tecs_world_destroy(owner) == TECS_ERR_STATE;
    return refused ? TECS_OK : tecs_fail(TECS_ERR_CALLBACK, "a forbidden call went through");
}

TEST(other_changes_are_refused_inside_a_parallel_run)
{
    replace_world((tecs_world_desc){.threads = 3});
    spawn_numbered(CROWD, NULL);
    tecs_query *query = QUERY(.read = {TECS_ID(Health)});
    assert_ok(tecs_query_run_parallel(query, try_forbidden_calls, query));
}

static tecs_result fail_in_second_half(tecs_rows *rows)
{
    for (uint32_t row = rows->first; row < rows->first + rows->count; row++) {
        if (row >= CROWD / 2) {
            return tecs_fail(TECS_ERR_CALLBACK, "row %u failed", row);
        }
    }
    return TECS_OK;
}

TEST(the_first_failure_in_row_order_reaches_the_caller)
{
    replace_world((tecs_world_desc){.threads = 4});
    spawn_numbered(CROWD, NULL);
    tecs_query *query = QUERY(.read = {TECS_ID(Health)});
    for (int attempt = 0; attempt < 20; attempt++) {
        assert_fails(tecs_query_run_parallel(query, fail_in_second_half, NULL), TECS_ERR_CALLBACK,
            "row 15000 failed");
    }
}

static void use_a_world_of_its_own(uint32_t index, void *user)
{
    tecs_registry *registry = tecs_registry_create();
    tecs_component tag =
        tecs_component_register(&(tecs_component_desc){.name = "Own", .registry = registry});
    tecs_event event = tecs_event_register(&(tecs_event_desc){.name = "Own", .registry = registry});
    tecs_world *own = tecs_world_create(NULL);
    tecs_state_create(own, &(tecs_state_desc){.name = "play"});
    tecs_entity entity = TECS_SPAWN(own, TECS_DEFAULT(Velocity), tecs_value_of(tag, NULL));
    ((bool *)user)[index] = tecs_emit(own, 0, event, NULL) == TECS_OK &&
        tecs_resource_set(own, tecs_resource_key_intern("test.own"), own, NULL) == TECS_OK &&
        tecs_world_update(own, 0.02) == TECS_OK && tecs_is_alive(own, entity);
    tecs_world_destroy(own);
    tecs_registry_destroy(registry);
}

TEST(worlds_on_different_threads_do_not_meet)
{
    bool worked[64] = {false};
    tecs_thread_pool *pool = tecs_thread_pool_create(4);
    tecs_thread_pool_run(pool, TECS_COUNT_OF(worked), use_a_world_of_its_own, worked);
    tecs_thread_pool_destroy(pool);
    assert_null(memchr(worked, false, sizeof worked));
}

// clang-format off
SUITE(parallel,
    CASE(a_pool_runs_each_job_once),
    CASE(ranges_run_at_the_same_time),
    CASE(the_result_is_the_same_for_any_thread_count),
    CASE(a_parallel_run_marks_its_writes_and_soon_stops_allocating),
    CASE(other_changes_are_refused_inside_a_parallel_run),
    CASE(the_first_failure_in_row_order_reaches_the_caller),
    CASE(worlds_on_different_threads_do_not_meet));
// clang-format on

int main(void)
{
    return run_parallel_tests();
}
