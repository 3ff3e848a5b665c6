/// Sequences of calls that matter, but that random calls reach too seldom to rely on.
#include "ecs/support.h"

static tecs_result write_nothing(tecs_rows *rows UNUSED)
{
    return TECS_OK;
}

static tecs_result fail_always(tecs_rows *rows UNUSED)
{
    return tecs_fail(TECS_ERR_CALLBACK, "no");
}

TEST(a_child_whose_calls_wait_behind_a_batch_dies_with_its_parent_at_once)
{
    tecs_entity parent = spawn_bare();
    tecs_entity other = spawn_bare();
    tecs_entity children[2];
    tecs_batch_spawn_desc batch = {
        .count = 2, .values = (tecs_value[]){CHILD_OF(parent)}, .value_count = 1};
    assert_ok(tecs_batch_spawn(world, &batch, children));
    set(children[0], HEALTH(1));
    set(children[1], CHILD_OF(other));
    assert_ok(tecs_despawn(world, parent));
    assert_true(tecs_is_despawning(world, children[0]));
    set(children[0], CHILD_OF(other));
    commit();
    assert_false(tecs_is_alive(world, children[0]));
    assert_true(tecs_is_alive(world, children[1]));
}

TEST(a_set_waits_only_for_a_writer_of_that_entity_and_component)
{
    tecs_entity ids[2];
    spawn_numbered(2, ids);
    tecs_batch_callback writer = {.run = write_nothing};
    tecs_query *query = QUERY(.include = {TECS_ID(Health)});
    tecs_buffer snapshot = {0};
    SPAWN(POSITION(0, 0));
    assert_ok(tecs_snapshot_save(world, NULL, &snapshot));
    // Neither a writer that a load dropped counts, nor one for a row that is yet to join these.
    assert_ok(tecs_batch_write(world, query, TECS_ID(Health), writer));
    assert_ok(tecs_snapshot_load(world, snapshot.bytes, snapshot.size, NULL));
    tecs_buffer_free(&snapshot);
    assert_ok(
        tecs_batch_write(world, QUERY(.exclude = {TECS_ID(Health)}), TECS_ID(Health), writer));
    assert_ok(tecs_batch_write(world, query, TECS_ID(Position), writer));
    set(ids[0], HEALTH(5));
    assert_int_equal(health_of(ids[0]), 5);
    assert_ok(tecs_batch_write(world, query, TECS_ID(Health), writer));
    set(ids[0], HEALTH(6));
    assert_int_equal(health_of(ids[0]), 5);
    commit();
    assert_int_equal(health_of(ids[0]), 6);
}

static tecs_result zero_health(tecs_rows *rows)
{
    memset(TECS_WRITE(rows, Health), 0, rows->count * sizeof(Health));
    return TECS_OK;
}

static tecs_result heal(tecs_rows *rows)
{
    return TECS_SET(world, *(const tecs_entity *)rows->user, Health, {50});
}

TEST(a_set_from_a_callback_waits_for_the_writer_of_a_row_that_has_just_moved)
{
    tecs_entity patient = SPAWN(HEALTH(1));
    tecs_entity healer = SPAWN(TECS_DEFAULT(Frozen));
    commit();
    QUERY(.include = {TECS_ID(Frozen)}, .on_removed = heal, .user = &patient);
    set(patient, TECS_DEFAULT(Enemy));
    assert_ok(TECS_REMOVE(world, healer, Frozen));
    tecs_query *query = QUERY(.include = {TECS_ID(Health)});
    assert_ok(
        tecs_batch_write(world, query, TECS_ID(Health), (tecs_batch_callback){.run = zero_health}));
    commit();
    assert_int_equal(health_of(patient), 50);
}

TEST(a_key_that_changed_hands_before_a_failed_barrier_keeps_one_holder)
{
    tecs_entity old = SPAWN(TECS_VALUE(tecs_entity_key, {"boss"}));
    commit();
    assert_ok(TECS_REMOVE(world, old, tecs_entity_key));
    tecs_entity heir = SPAWN(TECS_VALUE(tecs_entity_key, {"boss"}), TECS_DEFAULT(Enemy));
    tecs_query *failing = QUERY(.include = {TECS_ID(Enemy)}, .on_added = fail_always);
    assert_int_equal(tecs_commit(world), TECS_ERR_CALLBACK);
    tecs_query_destroy(failing);
    assert_int_equal(tecs_by_key(world, "boss"), heir);

    tecs_buffer snapshot = {0};
    assert_ok(tecs_snapshot_save(world, NULL, &snapshot));
    assert_ok(tecs_snapshot_load(world, snapshot.bytes, snapshot.size, NULL));
    tecs_buffer_free(&snapshot);
    assert_int_equal(tecs_by_key(world, "boss"), heir);
    assert_false(TECS_HAS(world, old, tecs_entity_key));
}

SUITE(model_case, CASE(a_child_whose_calls_wait_behind_a_batch_dies_with_its_parent_at_once),
    CASE(a_set_waits_only_for_a_writer_of_that_entity_and_component),
    CASE(a_set_from_a_callback_waits_for_the_writer_of_a_row_that_has_just_moved),
    CASE(a_key_that_changed_hands_before_a_failed_barrier_keeps_one_holder));
