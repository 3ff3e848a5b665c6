/// Changing many entities with one call.
#include "ecs/support.h"

#define BATCH(number, ...) \
    ((tecs_batch_spawn_desc){number, TECS_VALUES(__VA_ARGS__), {NULL, NULL, NULL}, NULL})

static tecs_result double_health(tecs_rows *rows)
{
    Health *health = TECS_WRITE(rows, Health);
    for (uint32_t row = 0; row < rows->count; row++) {
        health[row].points *= 2;
    }
    return TECS_OK;
}

static tecs_result note_health(tecs_rows *rows)
{
    for (uint32_t row = 0; row < rows->count; row++) {
        note("%u=%d", tecs_entity_slot(rows->entities[row]), TECS_READ(rows, Health)[row].points);
    }
    return TECS_OK;
}

TEST(a_batch_reserves_every_id_or_none)
{
    replace_world((tecs_world_desc){.max_entities = 5});
    tecs_entity ids[6];
    assert_fails(tecs_batch_spawn(world, &BATCH(6, HEALTH(1)), ids), TECS_ERR_LIMIT, "5");
    assert_ok(tecs_batch_spawn(world, &BATCH(0, HEALTH(1)), ids));
    assert_ok(tecs_batch_spawn(world, &BATCH(3, HEALTH(1)), ids));
    assert_memory_equal(ids, ((tecs_entity[]){1, 2, 3}), 3 * sizeof ids[0]);
    commit();
    assert_ok(tecs_despawn(world, 2));
    commit();
    assert_ok(tecs_batch_spawn(world, &BATCH(3, TECS_DEFAULT(Health)), ids));
    commit();
    assert_int_equal(entity_count(), 5);
    assert_int_equal(health_of(ids[0]) + health_of(ids[1]) + health_of(ids[2]), 300);
}

TEST(chosen_ids_are_all_checked_first)
{
    tecs_entity taken = spawn_bare();
    tecs_batch_spawn_desc desc = BATCH(3, HEALTH(1));
    desc.at = (tecs_entity[]){10, 20, taken};
    assert_int_not_equal(tecs_batch_spawn(world, &desc, NULL), TECS_OK);
    desc.at = (tecs_entity[]){10, 20, 10};
    assert_int_not_equal(tecs_batch_spawn(world, &desc, NULL), TECS_OK);
    assert_int_equal(spawn_bare(), 2);
    desc.at = (tecs_entity[]){10, 20, 5};
    assert_ok(tecs_batch_spawn(world, &desc, NULL));
    commit();
    assert_int_equal(entity_count(), 5);
    assert_int_equal(health_of(20), 1);
}

TEST(rows_get_values_then_fill_then_callbacks)
{
    QUERY(.read = {TECS_ID(Health)}, .on_added = note_health);
    tecs_batch_spawn_desc desc = BATCH(2, HEALTH(3));
    desc.fill = (tecs_batch_callback){double_health, "released", note_release};
    assert_ok(tecs_batch_spawn(world, &desc, NULL));
    assert_journal("");
    commit();
    const char *journal = take_journal();
    assert_contains(journal, "1=6 2=6");
    assert_contains(journal, "released");
}

TEST(reserved_ids_read_as_absent_and_take_changes_after_the_fill)
{
    tecs_entity ids[4];
    tecs_batch_spawn_desc desc = BATCH(4, HEALTH(3), TECS_DEFAULT(Frozen));
    desc.fill.run = double_health;
    assert_ok(tecs_batch_spawn(world, &desc, ids));
    set(ids[0], HEALTH(50));
    assert_ok(TECS_REMOVE(world, ids[1], Frozen));
    assert_ok(tecs_despawn(world, ids[2]));
    assert_null(TECS_GET(world, ids[0], Health));
    assert_false(TECS_HAS(world, ids[3], Frozen) || tecs_is_alive(world, ids[3]));
    commit();
    assert_int_equal(health_of(ids[0]), 50);
    assert_int_equal(health_of(ids[1]), 6);
    assert_false(TECS_HAS(world, ids[1], Frozen));
    assert_int_equal(entity_count(), 3);
}

TEST(a_batch_acts_on_the_matches_at_the_call)
{
    tecs_entity ids[3];
    spawn_numbered(3, ids);
    tecs_query *query = QUERY(.read = {TECS_ID(Position)});
    tecs_entity outsider = SPAWN(HEALTH(7));
    commit();
    tecs_entity newcomer = SPAWN(POSITION(0, 0), HEALTH(8));
    set(outsider, POSITION(0, 0));
    assert_ok(TECS_REMOVE(world, ids[0], Position));
    assert_ok(tecs_despawn(world, ids[1]));
    assert_ok(tecs_batch_set(world, query, HEALTH(50)));
    assert_int_equal(health_of(ids[2]), 2);
    commit();
    assert_int_equal(health_of(ids[0]), 50);
    assert_int_equal(health_of(ids[2]), 50);
    assert_int_equal(health_of(outsider), 7);
    assert_int_equal(health_of(newcomer), 8);

    assert_ok(tecs_batch_remove(world, query, TECS_ID(Health)));
    set(outsider, HEALTH(9));
    commit();
    assert_false(TECS_HAS(world, newcomer, Health));
    assert_int_equal(health_of(outsider), 9);

    tecs_entity spared = SPAWN(POSITION(0, 0));
    assert_ok(tecs_batch_despawn(world, query));
    assert_true(tecs_is_despawning(world, outsider) && tecs_is_alive(world, outsider));
    set(outsider, TECS_DEFAULT(Enemy));
    commit();
    assert_int_equal(entity_count(), 2);
    assert_true(tecs_is_alive(world, spared) && tecs_is_alive(world, ids[0]));
}

TEST(a_batch_despawn_emits_once_for_each_and_cascades)
{
    tecs_entity parent = SPAWN(HEALTH(1));
    SPAWN(HEALTH(1), CHILD_OF(parent));
    commit();
    SPAWN(CHILD_OF(parent));
    OBSERVE(.event = TECS_ON_DESPAWN, .run = note_event, .user = "x");
    assert_ok(tecs_batch_despawn(world, QUERY(.read = {TECS_ID(Health)})));
    assert_journal("x x x");
    commit();
    assert_journal("");
    assert_int_equal(entity_count(), 0);
}

TEST(a_writer_runs_between_earlier_and_later_writes)
{
    tecs_entity ids[] = {SPAWN(POSITION(0, 0)), SPAWN(POSITION(0, 0)), SPAWN(POSITION(0, 0)),
        SPAWN(POSITION(0, 0), HEALTH(4))};
    commit();
    tecs_query *query = QUERY(.read = {TECS_ID(Position)});
    tecs_batch_callback writer = {.run = double_health};
    set(ids[0], HEALTH(1));
    assert_ok(tecs_batch_write(world, query, TECS_ID(Health), writer));
    set(ids[1], HEALTH(3));
    assert_ok(tecs_batch_write(world, query, TECS_ID(Health), writer));
    set(ids[3], HEALTH(5));
    commit();
    assert_int_equal(health_of(ids[0]), 4);
    assert_int_equal(health_of(ids[1]), 6);
    assert_int_equal(health_of(ids[2]), 400);
    assert_int_equal(health_of(ids[3]), 5);
}

TEST(a_writer_runs_before_membership_callbacks_and_only_on_its_rows)
{
    tecs_entity bystander = SPAWN(TECS_DEFAULT(Enemy), HEALTH(1));
    SPAWN(TECS_DEFAULT(Enemy));
    commit();
    QUERY(.read = {TECS_ID(Health)}, .on_added = note_health);
    tecs_query *query = QUERY(.include = {TECS_ID(Enemy)}, .exclude = {TECS_ID(Health)});
    assert_ok(tecs_batch_write(
        world, query, TECS_ID(Health), (tecs_batch_callback){.run = double_health}));
    commit();
    assert_journal("1=1 2=200");
    assert_int_equal(health_of(bystander), 1);
}

TEST(batches_set_and_remove_edges)
{
    for (int sparse = 0; sparse < 2; sparse++) {
        replace_world((tecs_world_desc){0});
        tecs_component likes = define_relationship((tecs_relationship_options){.sparse = sparse});
        tecs_entity idols[] = {spawn_bare(), spawn_bare()};
        tecs_entity fans[2];
        assert_ok(tecs_batch_spawn(world, &BATCH(2, HEALTH(1), EDGE(likes, idols[0], 1)), fans));
        commit();
        tecs_query *query = QUERY(.read = {TECS_ID(Health)});
        assert_ok(tecs_batch_set(world, query, EDGE(likes, idols[1], 2)));
        assert_ok(tecs_batch_remove(world, query, tecs_targeting(likes, idols[0])));
        commit();
        assert_int_equal(((const Edge *)tecs_get(world, fans[1], likes))->weight, 2);
        assert_null(tecs_edge(world, fans[1], likes, 1));
    }
}

TEST(batches_refuse_keys_bare_relationships_and_foreign_queries)
{
    spawn_numbered(1, NULL);
    tecs_query *query = QUERY(.read = {TECS_ID(Health)});
    tecs_value key = TECS_VALUE(tecs_entity_key, {"one"});
    tecs_component keyed =
        define((tecs_component_desc){.requirements = &key, .requirement_count = 1});
    const tecs_value refused[] = {key, tecs_value_of(keyed, NULL), TECS_DEFAULT(tecs_child_of)};
    tecs_batch_callback writer = {double_health, "released", note_release};
    for (size_t index = 0; index < TECS_COUNT_OF(refused); index++) {
        tecs_value value = refused[index];
        assert_int_equal(tecs_batch_spawn(world, &BATCH(1, value), NULL), TECS_ERR_ARGUMENT);
        assert_int_equal(tecs_batch_set(world, query, value), TECS_ERR_ARGUMENT);
        assert_int_equal(
            tecs_batch_write(world, query, value.component, writer), TECS_ERR_ARGUMENT);
    }
    tecs_world *other = tecs_world_create(NULL);
    assert_fails(tecs_batch_set(other, query, HEALTH(1)), TECS_ERR_ARGUMENT, "world");
    assert_fails(tecs_batch_remove(other, query, TECS_ID(Health)), TECS_ERR_ARGUMENT, "world");
    assert_fails(tecs_batch_despawn(other, query), TECS_ERR_ARGUMENT, "world");
    assert_ok(tecs_world_destroy(other));
    commit();
    assert_int_equal(entity_count(), 1);
    assert_journal("");
}

TEST(a_batch_without_ids_holds_its_slots_and_its_place_in_spawn_order)
{
    replace_world((tecs_world_desc){.max_entities = 4});
    tecs_entity before = spawn_bare();
    assert_ok(tecs_batch_spawn(world, &BATCH(2, HEALTH(7)), NULL));
    tecs_entity after = spawn_bare();
    assert_refused(tecs_spawn(world, NULL, 0), "maxEntities");
    assert_fails(tecs_spawn_at(world, 4, NULL, 0), TECS_ERR_LIMIT, "maxEntities");
    commit();

    tecs_rows rows = tecs_query_rows(QUERY(.include = {TECS_ID(Health)}));
    assert_true(tecs_rows_next(&rows));
    assert_int_equal(rows.count, 2);
    assert_int_equal(health_of(rows.entities[1]), 7);
    assert_true(tecs_spawn_order(world, before) < tecs_spawn_order(world, rows.entities[0]));
    assert_true(tecs_spawn_order(world, rows.entities[1]) < tecs_spawn_order(world, after));
}

TEST(a_state_action_reaches_a_batch_without_ids)
{
    assert_int_not_equal(tecs_state_create(world, &(tecs_state_desc){.name = "Wave"}).id, 0);
    assert_ok(tecs_state_push(world, "Wave"));
    assert_ok(tecs_batch_spawn(world, &BATCH(3, HEALTH(1)), NULL));
    assert_ok(tecs_state_pop(world));
    commit();
    assert_int_equal(entity_count(), 0);
}

TEST(entities_of_a_batch_despawn_act_as_despawning_until_the_barrier)
{
    tecs_entity ids[3];
    spawn_numbered(3, ids);
    tecs_query *query = QUERY(.include = {TECS_ID(Health)});
    assert_ok(tecs_batch_despawn(world, query));
    assert_true(tecs_is_despawning(world, ids[2]) && tecs_is_alive(world, ids[2]));
    set(ids[1], HEALTH(50));
    assert_int_equal(health_of(ids[1]), 1);
    commit();
    assert_int_equal(entity_count(), 0);

    spawn_numbered(3, ids);
    assert_ok(tecs_batch_despawn(world, query));
    tecs_entity late_child = SPAWN(CHILD_OF(ids[0]));
    commit();
    assert_false(tecs_is_alive(world, late_child));
}

TEST(a_batch_despawn_frees_slots_as_single_despawns_would)
{
    tecs_entity ids[3];
    spawn_numbered(3, ids);
    assert_ok(tecs_batch_despawn(world, QUERY(.include = {TECS_ID(Health)})));
    tecs_entity survivor = SPAWN(POSITION(0, 0), HEALTH(9));
    commit();
    assert_int_equal(health_of(survivor), 9);
    assert_false(tecs_is_despawning(world, survivor) || tecs_is_alive(world, ids[0]));
    assert_int_equal(tecs_entity_slot(spawn_bare()), tecs_entity_slot(ids[2]));
}

// clang-format off
SUITE(batch,
    CASE(a_batch_without_ids_holds_its_slots_and_its_place_in_spawn_order),
    CASE(a_state_action_reaches_a_batch_without_ids),
    CASE(entities_of_a_batch_despawn_act_as_despawning_until_the_barrier),
    CASE(a_batch_despawn_frees_slots_as_single_despawns_would),
    CASE(a_batch_reserves_every_id_or_none),
    CASE(chosen_ids_are_all_checked_first),
    CASE(rows_get_values_then_fill_then_callbacks),
    CASE(reserved_ids_read_as_absent_and_take_changes_after_the_fill),
    CASE(a_batch_acts_on_the_matches_at_the_call),
    CASE(a_batch_despawn_emits_once_for_each_and_cascades),
    CASE(a_writer_runs_between_earlier_and_later_writes),
    CASE(a_writer_runs_before_membership_callbacks_and_only_on_its_rows),
    CASE(batches_set_and_remove_edges),
    CASE(batches_refuse_keys_bare_relationships_and_foreign_queries));
// clang-format on
