/// What is staged, what is immediate, and what a barrier publishes.
#include "ecs/support.h"

static tecs_entity publish(tecs_value value)
{
    tecs_entity entity = SPAWN(value);
    commit();
    return entity;
}

TEST(spawn_at_takes_only_a_free_slot_in_range)
{
    replace_world((tecs_world_desc){.max_entities = 4});
    tecs_entity live = publish(HEALTH(1));
    tecs_entity chosen = 3 + ((tecs_entity)5 << TECS_SLOT_BITS);
    assert_ok(tecs_spawn_at(world, chosen, TECS_VALUES(HEALTH(2))));
    const tecs_entity refused[] = {live, live + (1 << TECS_SLOT_BITS), chosen, 3, 0, 5,
        1 << TECS_SLOT_BITS, 2 + ((tecs_entity)1 << 53)};
    for (size_t index = 0; index < TECS_COUNT_OF(refused); index++) {
        assert_int_not_equal(tecs_spawn_at(world, refused[index], NULL, 0), TECS_OK);
    }
    assert_int_equal(spawn_bare() + spawn_bare(), 2 + 4);
    assert_int_equal(tecs_spawn(world, NULL, 0), 0);
    commit();
    assert_int_equal(health_of(chosen), 2);
}

TEST(a_staged_spawn_is_usable_by_id_but_matches_nothing)
{
    tecs_query *query = QUERY(.read = {TECS_ID(Health)});
    tecs_entity entity = SPAWN(HEALTH(1), TECS_DEFAULT(Frozen));
    assert_false(tecs_is_alive(world, entity));
    assert_null(tecs_locate(world, entity, NULL));
    assert_int_equal(tecs_query_count(query), 0);
    assert_int_equal(health_of(entity), 1);
    set(entity, POSITION(1, 2));
    assert_ok(TECS_REMOVE(world, entity, Frozen));
    assert_true(TECS_HAS(world, entity, Position));
    assert_false(TECS_HAS(world, entity, Frozen));
    TECS_GET_MUT(world, entity, Health)->points = 9;
    commit();
    assert_true(tecs_is_alive(world, entity));
    assert_int_equal(health_of(entity), 9);
    assert_near(TECS_GET(world, entity, Position)->y, 2);
    assert_int_equal(tecs_archetype_component_count(archetype_of(entity)), 2);
}

TEST(a_staged_spawn_may_lose_a_requirement)
{
    tecs_entity entity = SPAWN(TECS_DEFAULT(tecs_relative_transform2d));
    assert_ok(TECS_REMOVE(world, entity, tecs_transform2d));
    set(entity, HEALTH(1));
    commit();
    assert_false(TECS_HAS(world, entity, tecs_transform2d));
}

TEST(a_published_entity_reads_as_published_until_the_barrier)
{
    tecs_entity entity = publish(HEALTH(1));
    tecs_entity leaving = publish(HEALTH(2));
    set(entity, POSITION(1, 2));
    assert_ok(TECS_REMOVE(world, entity, Health));
    assert_ok(TECS_REMOVE(world, entity, Frozen));
    assert_ok(tecs_despawn(world, leaving));
    assert_false(TECS_HAS(world, entity, Position));
    assert_null(TECS_GET_MUT(world, entity, Position));
    assert_int_equal(health_of(entity), 1);
    assert_true(tecs_is_alive(world, leaving) && tecs_is_despawning(world, leaving));
    assert_false(tecs_is_despawning(world, entity));
    assert_int_equal(health_of(leaving), 2);
    commit();
    assert_true(TECS_HAS(world, entity, Position));
    assert_false(TECS_HAS(world, entity, Health));
    assert_false(tecs_is_alive(world, leaving) || tecs_is_despawning(world, leaving));
}

TEST(replacing_a_value_is_immediate_unless_work_on_it_is_pending)
{
    tecs_entity entity = publish(HEALTH(1));
    set(entity, TECS_DEFAULT(Enemy));
    set(entity, HEALTH(2));
    assert_int_equal(health_of(entity), 2);
    assert_ok(TECS_REMOVE(world, entity, Health));
    set(entity, HEALTH(3));
    set(entity, HEALTH(4));
    assert_int_equal(health_of(entity), 2);
    commit();
    assert_int_equal(health_of(entity), 4);

    assert_ok(tecs_batch_set(world, QUERY(.read = {TECS_ID(Health)}), HEALTH(5)));
    set(entity, HEALTH(6));
    assert_int_equal(health_of(entity), 4);
    commit();
    assert_int_equal(health_of(entity), 6);
}

TEST(a_live_write_survives_a_staged_move)
{
    tecs_entity entity = publish(HEALTH(1));
    set(entity, TECS_DEFAULT(Enemy));
    TECS_GET_MUT(world, entity, Health)->points = 8;
    commit();
    assert_int_equal(health_of(entity), 8);
}

TEST(changes_that_cancel_out_fire_no_membership_callback)
{
    tecs_entity entity = publish(HEALTH(1));
    QUERY(.read = {TECS_ID(Health)}, .on_added = note_added, .on_removed = note_removed);
    QUERY(.read = {TECS_ID(Position)}, .on_added = note_added, .on_removed = note_removed);
    assert_journal("+1");
    assert_ok(TECS_REMOVE(world, entity, Health));
    set(entity, HEALTH(2));
    set(entity, POSITION(1, 1));
    assert_ok(TECS_REMOVE(world, entity, Position));
    commit();
    assert_journal("");
    assert_int_equal(health_of(entity), 2);
    assert_false(TECS_HAS(world, entity, Position));
}

TEST(a_despawn_cancels_other_work_and_ignores_later_calls)
{
    tecs_entity entity = publish(HEALTH(1));
    QUERY(.read = {TECS_ID(Position)}, .on_added = note_added, .on_removed = note_removed);
    OBSERVE(.event = TECS_ON_DESPAWN, .run = note_entity, .user = "x");
    set(entity, POSITION(1, 1));
    assert_ok(tecs_despawn(world, entity));
    set(entity, HEALTH(2));
    assert_ok(TECS_REMOVE(world, entity, Health));
    assert_int_equal(health_of(entity), 1);

    tecs_entity cancelled = SPAWN(POSITION(1, 1));
    assert_ok(tecs_despawn(world, cancelled));
    assert_ok(tecs_despawn(world, cancelled));
    set(cancelled, HEALTH(2));
    assert_int_equal(spawn_bare(), 3);
    commit();
    assert_journal("x1 x2");
    assert_int_equal(entity_count(), 1);
    assert_in_range(tecs_entity_slot(spawn_bare()), 1, 2);
    assert_in_range(tecs_entity_slot(spawn_bare()), 1, 2);
}

TEST(dead_stale_and_unissued_ids_are_harmless)
{
    tecs_entity ids[2];
    spawn_numbered(2, ids);
    assert_ok(tecs_despawn(world, ids[0]));
    assert_ok(tecs_despawn(world, ids[1]));
    commit();
    tecs_entity heir = publish(HEALTH(5));
    const tecs_entity bad[] = {ids[0], ids[1], 0, 77, TECS_MAX_ENTITIES, UINT64_MAX,
        ids[0] + (1 << TECS_SLOT_BITS), heir + ((tecs_entity)1 << 53),
        heir + ((tecs_entity)1 << 54)};
    for (size_t index = 0; index < TECS_COUNT_OF(bad); index++) {
        tecs_entity entity = bad[index];
        assert_null(TECS_GET(world, entity, Health));
        assert_null(TECS_GET_MUT(world, entity, Health));
        assert_false(TECS_HAS(world, entity, Health) || tecs_is_alive(world, entity));
        assert_ok(TECS_REMOVE(world, entity, Health));
        assert_ok(tecs_despawn(world, entity));
        tecs_mark_dirty(world, entity, TECS_ID(Health));
        assert_fails(TECS_ADD(world, entity, Health), TECS_ERR_NOT_FOUND, "Entity ID not found: ");
    }
    assert_fails(TECS_ADD(world, 77, Health), TECS_ERR_NOT_FOUND, "Entity ID not found: 77");
    commit();
    assert_int_equal(health_of(heir), 5);
}

TEST(many_values_are_read_with_one_call)
{
    tecs_entity ids[200];
    const void *values[200];
    spawn_numbered(197, ids);
    ids[197] = SPAWN(HEALTH(197));
    ids[198] = spawn_bare();
    ids[199] = 9999;
    tecs_get_many(world, ids, 200, TECS_ID(Health), values);
    for (int32_t index = 0; index < 198; index++) {
        assert_int_equal(((const Health *)values[index])->points, index);
    }
    assert_null(values[198]);
    assert_null(values[199]);
}

TEST(spawn_order_rises_whatever_the_slot)
{
    tecs_entity first = publish(HEALTH(1));
    tecs_entity second = publish(HEALTH(1));
    assert_ok(tecs_despawn(world, first));
    commit();
    tecs_entity third = publish(HEALTH(1));
    assert_true(tecs_spawn_order(world, third) > tecs_spawn_order(world, second));
    assert_int_equal(tecs_spawn_order(world, first), 0);
}

static tecs_result commit_in_system(tecs_world *owner, double dt UNUSED, void *user UNUSED)
{
    tecs_entity entity = spawn_bare();
    commit();
    note("%d", tecs_is_alive(owner, entity));
    return TECS_OK;
}

TEST(a_commit_in_a_system_is_immediate)
{
    ADD_SYSTEM(.phase = TECS_PHASE_UPDATE, .tick = commit_in_system);
    update(0);
    assert_journal("1");
}

TEST(a_wave_is_despawns_then_spawns_then_moves)
{
    tecs_entity mover = spawn_bare();
    tecs_entity leaver = publish(HEALTH(1));
    QUERY(.read = {TECS_ID(Health)}, .on_added = note_added, .on_removed = note_removed);
    take_journal();
    set(mover, HEALTH(1));
    SPAWN(HEALTH(1));
    assert_ok(tecs_despawn(world, leaver));
    commit();
    assert_journal("-2 +3 +1");
}

/// Each arrival spawns another with one point less, down to 1.
static tecs_result spawn_successor(tecs_rows *rows)
{
    int32_t points = TECS_READ(rows, Health)[0].points;
    if (points > 1) {
        tecs_entity successor = SPAWN(HEALTH(points - 1));
        commit();
        assert_ok(tecs_enqueue_commit(rows->world));
        assert_false(tecs_is_alive(rows->world, successor));
    }
    return TECS_OK;
}

TEST(work_staged_by_callbacks_forms_up_to_64_waves)
{
    QUERY(.read = {TECS_ID(Health)}, .on_added = spawn_successor);
    publish(HEALTH(64));
    assert_int_equal(entity_count(), 64);
    SPAWN(HEALTH(65));
    assert_fails(tecs_commit(world), TECS_ERR_LIMIT, "64");
    assert_int_equal(entity_count(), 128);
    publish(HEALTH(1));
    assert_int_equal(entity_count(), 129);
}

static tecs_result stage_then_fail(tecs_rows *rows)
{
    *(tecs_entity *)rows->user = SPAWN(TECS_VALUE(tecs_entity_key, {"late"}));
    assert_fails(tecs_world_clear_entities(rows->world), TECS_ERR_STATE, "clear");
    assert_fails(tecs_world_compact(rows->world, NULL), TECS_ERR_STATE, "compact");
    assert_fails(tecs_world_destroy(rows->world), TECS_ERR_STATE, "destroy");
    return tecs_fail(TECS_ERR_CALLBACK, "no enemies");
}

TEST(a_failed_barrier_keeps_published_rows_and_discards_the_rest)
{
    replace_world((tecs_world_desc){.max_entities = 4});
    tecs_entity late = 0;
    tecs_entity mover = publish(HEALTH(1));
    tecs_entity leaver = publish(HEALTH(2));
    QUERY(.include = {TECS_ID(Enemy)}, .on_added = stage_then_fail, .user = &late);
    set(mover, TECS_VALUE(tecs_entity_key, {"mover"}));
    TECS_GET_MUT(world, mover, Health)->points = 9;
    assert_ok(tecs_despawn(world, leaver));
    tecs_entity enemy = SPAWN(TECS_DEFAULT(Enemy));
    assert_fails(tecs_commit(world), TECS_ERR_CALLBACK, "no enemies");
    commit();
    assert_true(tecs_is_alive(world, enemy));
    assert_false(tecs_is_alive(world, leaver) || tecs_is_alive(world, late));
    assert_false(TECS_HAS(world, mover, tecs_entity_key));
    assert_int_equal(tecs_by_key(world, "late") + tecs_by_key(world, "mover"), 0);
    assert_int_equal(health_of(mover), 9);
    SPAWN(TECS_VALUE(tecs_entity_key, {"late"}));
    spawn_bare();
    commit();
    assert_int_equal(entity_count(), 4);
}

TEST(staging_moves_no_column_and_no_staged_value)
{
    tecs_entity published = publish(HEALTH(1));
    tecs_entity staged = SPAWN(HEALTH(2));
    Health *live = TECS_GET_MUT(world, published, Health);
    Health *pending = TECS_GET_MUT(world, staged, Health);
    const tecs_entity *entities = tecs_archetype_entities(archetype_of(published));
    for (int count = 0; count < 20000; count++) {
        SPAWN(HEALTH(3));
    }
    tecs_value values[] = {HEALTH(4)};
    assert_ok(tecs_batch_spawn(
        world, &(tecs_batch_spawn_desc){.count = 50000, .values = values, .value_count = 1}, NULL));
    set(staged, POSITION(1, 1));
    assert_int_equal(entities[0], published);
    live->points = 10;
    pending->points = 20;
    commit();
    assert_int_equal(health_of(published), 10);
    assert_int_equal(health_of(staged), 20);
}

static void write_health(tecs_rows *rows, float dt UNUSED)
{
    bool honest = rows->user != NULL;
    Health *health = honest ? TECS_WRITE(rows, Health) : (Health *)TECS_READ(rows, Health);
    health[0].points++;
}

TEST(a_checked_world_logs_unmarked_writes)
{
    for (int checked = 0; checked < 2; checked++) {
        replace_world((tecs_world_desc){.checked = checked});
        capture_log();
        publish(HEALTH(1));
        tecs_query_desc query = {.read = {TECS_ID(Health)}};
        ADD_SYSTEM(.name = "honest", .phase = TECS_PHASE_UPDATE, .query = query,
            .run = write_health, .user = "honest");
        update(0);
        assert_journal("");
        ADD_SYSTEM(.name = "sneaky", .phase = TECS_PHASE_UPDATE, .query = query,
            .run = write_health);
        update(0);
        const char *log = take_journal();
        assert_int_equal(strstr(log, "sneaky") != NULL, checked);
        assert_int_equal(strstr(log, "Health") != NULL, checked);
        assert_null(strstr(log, "honest"));
    }
}

// clang-format off
SUITE(mutation,
    CASE(spawn_at_takes_only_a_free_slot_in_range),
    CASE(a_staged_spawn_is_usable_by_id_but_matches_nothing),
    CASE(a_staged_spawn_may_lose_a_requirement),
    CASE(a_published_entity_reads_as_published_until_the_barrier),
    CASE(replacing_a_value_is_immediate_unless_work_on_it_is_pending),
    CASE(a_live_write_survives_a_staged_move),
    CASE(changes_that_cancel_out_fire_no_membership_callback),
    CASE(a_despawn_cancels_other_work_and_ignores_later_calls),
    CASE(dead_stale_and_unissued_ids_are_harmless),
    CASE(many_values_are_read_with_one_call),
    CASE(spawn_order_rises_whatever_the_slot),
    CASE(a_commit_in_a_system_is_immediate),
    CASE(a_wave_is_despawns_then_spawns_then_moves),
    CASE(work_staged_by_callbacks_forms_up_to_64_waves),
    CASE(a_failed_barrier_keeps_published_rows_and_discards_the_rest),
    CASE(staging_moves_no_column_and_no_staged_value),
    CASE(a_checked_world_logs_unmarked_writes));
// clang-format on
