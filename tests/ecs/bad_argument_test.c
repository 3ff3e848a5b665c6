/// Null and meaningless arguments, and a failing allocator, across the whole interface.
#include "ecs/support.h"

#define assert_bad(call) assert_int_equal(call, TECS_ERR_ARGUMENT)

static tecs_result accept_rows(tecs_rows *rows UNUSED)
{
    return TECS_OK;
}

TEST(a_null_world_is_refused)
{
    tecs_component health = TECS_ID(Health);
    tecs_query *query = QUERY(.read = {health});
    tecs_entity_list list = {0};
    uint32_t count = 0;
    assert_refused(tecs_spawn(NULL, NULL, 0), "world");
    assert_refused(tecs_query_create(NULL, &(tecs_query_desc){0}), "world");
    assert_refused(tecs_phase_register(NULL, "Phase", NULL, 0), "world");
    assert_refused(tecs_bundle_create(NULL, &(tecs_bundle_desc){.name = "a"}), "world");
    assert_refused(tecs_state_create(NULL, &(tecs_state_desc){.name = "a"}).id, "world");
    assert_refused(tecs_world_random_stream(NULL, "a"), "world");
    assert_bad(tecs_spawn_at(NULL, 1, NULL, 0));
    assert_bad(tecs_set(NULL, 1, health, NULL));
    assert_bad(tecs_remove(NULL, 1, health));
    assert_bad(tecs_despawn(NULL, 1));
    assert_bad(tecs_commit(NULL));
    assert_bad(tecs_enqueue_commit(NULL));
    assert_bad(tecs_world_clear_entities(NULL));
    assert_bad(tecs_world_compact(NULL, NULL));
    assert_bad(tecs_batch_spawn(NULL, &(tecs_batch_spawn_desc){.count = 1}, NULL));
    assert_bad(tecs_batch_set(NULL, query, HEALTH(1)));
    assert_bad(tecs_batch_remove(NULL, query, health));
    assert_bad(tecs_batch_despawn(NULL, query));
    assert_bad(tecs_sources(NULL, TECS_ID(tecs_child_of), 1, &list));
    assert_bad(tecs_world_startup(NULL));
    assert_bad(tecs_world_update(NULL, 0));
    assert_bad(tecs_world_shutdown(NULL));
    assert_bad(tecs_phase_set_enabled(NULL, TECS_PHASE_UPDATE, true));
    assert_bad(tecs_world_set_time_scale(NULL, 1));
    assert_bad(tecs_world_set_profiling(NULL, true));
    assert_bad(tecs_system_add(NULL, &(tecs_system_desc){0}));
    assert_bad(tecs_system_set_enabled(NULL, "ttl", true));
    assert_bad(tecs_system_list(NULL, NULL, 0, &count));
    assert_bad(tecs_emit(NULL, 0, TECS_ON_SPAWN, NULL));
    assert_bad(tecs_observe(NULL, &(tecs_observer_desc){0}));
    assert_bad(tecs_resource_set(NULL, tecs_resource_key_intern("test.a"), "a", NULL));
    assert_bad(tecs_plugin_install(NULL, NULL, NULL));
    assert_bad(tecs_state_push(NULL, "a"));
    assert_bad(tecs_state_pop(NULL));
    assert_bad(tecs_world_seed_random(NULL, 1));
}

TEST(reading_from_nothing_finds_nothing)
{
    tecs_component health = TECS_ID(Health);
    assert_ok(tecs_world_destroy(NULL));
    assert_null(tecs_get(NULL, 1, health));
    assert_null(tecs_get_mut(NULL, 1, health));
    assert_null(tecs_locate(NULL, 1, NULL));
    assert_null(tecs_edge(NULL, 1, TECS_ID(tecs_child_of), 0));
    assert_false(
        tecs_has(NULL, 1, health) || tecs_is_alive(NULL, 1) || tecs_is_despawning(NULL, 1));
    assert_int_equal(tecs_by_key(NULL, "a") + tecs_by_key(world, NULL), 0);
    assert_int_equal(tecs_world_get_stats(NULL).entities + tecs_world_archetype_count(NULL), 0);
    assert_int_equal(tecs_world_fixed_timing(NULL).steps + tecs_world_write_counter(NULL), 0);
    assert_int_equal(tecs_archetype_count(NULL) + tecs_archetype_id(NULL), 0);
    assert_null(tecs_archetype_read(NULL, health));
    assert_null(tecs_archetype_write(NULL, health));
    assert_null(tecs_rows_read(NULL, health));
    assert_int_equal(tecs_query_count(NULL), 0);
    tecs_rows rows = tecs_query_rows(NULL);
    assert_false(tecs_rows_next(&rows) || tecs_rows_next(NULL));
    assert_null(tecs_rows_write(&rows, health));
    assert_false(tecs_system_remove(NULL, "ttl") || tecs_system_remove(world, NULL));
    assert_false(tecs_phase_is_enabled(NULL, TECS_PHASE_UPDATE));
    assert_null(tecs_state_peek(NULL));
    assert_null(tecs_bundle_find(world, NULL));
    assert_null(tecs_resource_get(NULL, tecs_resource_key_find(NULL)));
    assert_int_equal(tecs_component_find(NULL, NULL).id + tecs_event_find(NULL, NULL).id, 0);
    assert_int_equal(tecs_field_element_size(tecs_struct_field(NULL, "x")), 0);
    tecs_mark_dirty(NULL, 1, health);
    tecs_query_destroy(NULL);
    tecs_registry_destroy(NULL);
    tecs_entity_list_free(NULL);
    tecs_bus_reset(NULL);
}

TEST(missing_descriptions_lists_and_callbacks_are_refused)
{
    tecs_entity entity = SPAWN(HEALTH(1));
    commit();
    tecs_query *query = QUERY(.read = {TECS_ID(Health)});
    tecs_component child_of = TECS_ID(tecs_child_of);
    assert_refused(tecs_spawn(world, NULL, 2), "");
    assert_refused(tecs_component_register(NULL).id, "");
    assert_refused(tecs_event_register(NULL).id, "");
    assert_refused(tecs_bundle_create(world, NULL), "");
    assert_refused(tecs_state_create(world, NULL).id, "");
    assert_bad(tecs_system_add(world, NULL));
    assert_bad(tecs_system_list(world, NULL, 3, NULL));
    assert_bad(tecs_observe(world, NULL));
    assert_bad(tecs_observe(world, &(tecs_observer_desc){.run = note_event}));
    assert_bad(tecs_plugin_install(world, &(tecs_plugin){.name = "a"}, NULL));
    assert_bad(tecs_batch_spawn(world, NULL, NULL));
    assert_bad(
        tecs_batch_spawn(world, &(tecs_batch_spawn_desc){.count = 1, .value_count = 1}, NULL));
    assert_bad(tecs_batch_despawn(world, NULL));
    assert_bad(tecs_batch_write(world, query, TECS_ID(Health), (tecs_batch_callback){0}));
    assert_bad(tecs_query_run_parallel(query, NULL, NULL));
    assert_bad(tecs_query_run_parallel(NULL, accept_rows, NULL));
    assert_bad(tecs_archetype_observe(archetype_of(entity), NULL));
    assert_bad(tecs_archetype_set(NULL, 0, HEALTH(1)));
    assert_bad(tecs_sources(world, child_of, entity, NULL));
    assert_bad(tecs_traverse(world, entity, child_of, NULL, NULL));
    assert_bad(tecs_walk_up(world, entity, child_of, 0, NULL, NULL));
}

TEST(a_handle_that_names_nothing_is_refused)
{
    tecs_entity entity = SPAWN(HEALTH(1));
    commit();
    tecs_query *query = QUERY(.read = {TECS_ID(Health)});
    const tecs_component bad[] = {{0, 0}, {TECS_MAX_COMPONENTS - 1, 0}, {UINT32_MAX, 0},
        tecs_targeting(TECS_ID(Position), entity)};
    for (size_t index = 0; index < TECS_COUNT_OF(bad); index++) {
        tecs_value value = tecs_value_of(bad[index], NULL);
        assert_refused(TECS_SPAWN(world, HEALTH(1), value), "");
        assert_bad(tecs_set(world, entity, bad[index], NULL));
        assert_bad(tecs_batch_set(world, query, value));
        assert_null(tecs_get(world, entity, bad[index]));
        assert_null(tecs_edge(world, entity, bad[index], 0));
        assert_false(tecs_has(world, entity, bad[index]));
        assert_null(tecs_archetype_read(archetype_of(entity), bad[index]));
    }
    assert_null(tecs_edge(world, entity, TECS_ID(Health), 0));
    assert_int_equal(spawn_bare(), 2);
    commit();
    assert_int_equal(tecs_archetype_component_count(archetype_of(entity)), 1);
}

static tecs_result install_nothing(tecs_world *owner UNUSED, const void *options UNUSED)
{
    return TECS_OK;
}

static tecs_result succeeded(bool success)
{
    return success ? TECS_OK : tecs_last_result();
}

/// Touches everything that sits on top of storage, stopping at the first failure.
static tecs_result build_a_small_game(tecs_world *game)
{
    tecs_phase phase = tecs_phase_register(game, "Turn", NULL, 0);
    TECS_TRY(succeeded(phase != TECS_PHASE_NONE));
    TECS_TRY(tecs_system_add(game,
        &(tecs_system_desc){.phase = TECS_PHASE_UPDATE,
            .tick = note_tick,
            .user = "",
            .after = (const char *const[]){"ttl", NULL},
            .run_if = tecs_run_if_both(tecs_run_if_in_state("play"), tecs_run_if_every(0.01))}));
    TECS_TRY(tecs_plugin_install(game, &(tecs_plugin){"p", install_nothing, NULL, 1}, "x"));
    TECS_TRY(tecs_resource_set(game, tecs_resource_key_intern("test.game"), game, NULL));
    TECS_TRY(succeeded(tecs_world_random_stream(game, "loot") != NULL));
    TECS_TRY(succeeded(tecs_state_create(game, &(tecs_state_desc){.name = "play"}).id != 0));
    TECS_TRY(tecs_state_push(game, "play"));
    tecs_component required[] = {TECS_ID(tecs_ttl), TECS_ID(tecs_transform2d)};
    tecs_bundle *bundle = tecs_bundle_create(
        game, &(tecs_bundle_desc){.name = "Spark", .required = required, .required_count = 2});
    TECS_TRY(succeeded(bundle != NULL));
    tecs_entity spark = tecs_bundle_spawn(bundle,
        TECS_VALUES(TECS_VALUE(tecs_ttl, tecs_ttl_of(0.03)), TECS_DEFAULT(tecs_transform2d)));
    TECS_TRY(succeeded(spark != 0));
    TECS_TRY(succeeded(TECS_SPAWN(game, CHILD_OF(spark), TECS_DEFAULT(tecs_relative_transform2d))));
    TECS_TRY(tecs_observe(game,
        &(tecs_observer_desc){.address = spark,
            .event = TECS_ON_DESPAWN,
            .run = note_event,
            .name = "n",
            .user = ""}));
    TECS_TRY(tecs_world_update(game, 0.02));
    TECS_TRY(succeeded(tecs_spawn(game, NULL, 0) != 0));
    TECS_TRY(tecs_world_update(game, 0.02));
    return tecs_state_pop(game);
}

TEST(running_out_of_memory_anywhere_is_reported_and_leaks_nothing)
{
    uint64_t start = allocation_count();
    assert_ok(build_a_small_game(world));
    int64_t needed = (int64_t)(allocation_count() - start);
    int64_t baseline = live_allocations();
    int64_t failures = 0;
    for (int64_t successes = 0; successes < needed; successes++) {
        tecs_world *game = tecs_world_create(NULL);
        fail_allocation_after(successes);
        tecs_result result = build_a_small_game(game);
        fail_allocation_after(-1);
        assert_true(result == TECS_OK || result == TECS_ERR_MEMORY);
        failures += result != TECS_OK;
        assert_ok(tecs_world_update(game, 0.02));
        assert_ok(tecs_world_destroy(game));
        assert_int_equal(live_allocations(), baseline);
    }
    assert_true(failures > needed / 2);
}

// clang-format off
SUITE(bad_argument,
    CASE(a_null_world_is_refused),
    CASE(reading_from_nothing_finds_nothing),
    CASE(missing_descriptions_lists_and_callbacks_are_refused),
    CASE(a_handle_that_names_nothing_is_refused),
    CASE(running_out_of_memory_anywhere_is_reported_and_leaks_nothing));
// clang-format on
