/// Matching, looping, grouping and membership callbacks.
#include "ecs/support.h"

static const char *slots_in(tecs_rows rows)
{
    while (tecs_rows_next(&rows)) {
        assert_true(rows.count > 0);
        for (uint32_t row = 0; row < rows.count; row++) {
            note("%u", tecs_entity_slot(rows.entities[row]));
        }
    }
    return take_journal();
}

#define MATCHES(...) slots_in(tecs_query_rows(QUERY(__VA_ARGS__)))

static void spawn_one_of_each(void)
{
    SPAWN(HEALTH(1));
    SPAWN(HEALTH(2), TECS_DEFAULT(Enemy));
    SPAWN(HEALTH(3), TECS_DEFAULT(Frozen));
    SPAWN(POSITION(0, 0), TECS_DEFAULT(Enemy));
    SPAWN(HEALTH(5), TECS_DEFAULT(tecs_disabled));
    SPAWN(HEALTH(6), TECS_DEFAULT(tecs_paused));
    commit();
}

TEST(terms_mean_all_any_and_none)
{
    spawn_one_of_each();
    assert_string_equal(MATCHES(.read = {TECS_ID(Health)}, .include = {TECS_ID(Enemy)}), "2");
    assert_string_equal(MATCHES(.write = {TECS_ID(Position)}), "4");
    assert_string_equal(MATCHES(.include_any = {TECS_ID(Enemy), TECS_ID(Frozen)}), "2 3 4");
    assert_string_equal(MATCHES(.exclude = {TECS_ID(Enemy), TECS_ID(Frozen)}), "1 6");
    assert_string_equal(MATCHES(.read = {TECS_ID(Health)}, .exclude = {TECS_ID(Frozen)},
                            .include_any = {TECS_ID(Enemy), TECS_ID(Frozen)}),
        "2");
}

TEST(disabled_and_paused_entities_are_left_out_unless_asked_for)
{
    spawn_one_of_each();
    tecs_component health = TECS_ID(Health);
    assert_string_equal(MATCHES(.read = {health}), "1 2 3 6");
    assert_string_equal(MATCHES(.read = {health}, .type = TECS_QUERY_LOGIC), "1 2 3");
    assert_string_equal(MATCHES(.read = {health}, .type = TECS_QUERY_UNFILTERED), "1 2 3 5 6");
    assert_string_equal(MATCHES(.include = {TECS_ID(tecs_disabled)}), "5");
    assert_string_equal(MATCHES(.include = {TECS_ID(tecs_paused)}, .type = TECS_QUERY_LOGIC), "6");
    assert_refused(tecs_query_create(world, &(tecs_query_desc){.type = 9}), "type");
}

TEST(loops_nest_end_early_and_allocate_nothing)
{
    spawn_one_of_each();
    tecs_query *query = QUERY(.read = {TECS_ID(Health)});
    assert_ok(tecs_despawn(world, 3));
    commit();
    uint64_t before = allocation_count();
    tecs_rows outer = tecs_query_rows(query);
    assert_true(tecs_rows_next(&outer));
    assert_string_equal(slots_in(tecs_query_rows(query)), "1 2 6");
    assert_true(tecs_rows_next(&outer));
    assert_int_equal(outer.entities[0], 2);
    assert_ptr_equal(tecs_query_archetype(query, 1), outer.archetype);
    assert_null(tecs_query_archetype(query, 3));
    assert_int_equal(tecs_query_count(query), 3);
    assert_int_equal(allocation_count(), before);
    assert_ok(tecs_despawn(world, 1));
    commit();
    assert_string_equal(slots_in(tecs_query_rows(query)), "2 6");
}

TEST(only_a_temporary_query_misses_new_archetypes)
{
    SPAWN(HEALTH(1));
    commit();
    tecs_query *lasting = QUERY(.read = {TECS_ID(Health)});
    tecs_query *frozen = QUERY(.read = {TECS_ID(Health)}, .temporary = true);
    SPAWN(HEALTH(1));
    SPAWN(HEALTH(1), TECS_DEFAULT(Enemy));
    commit();
    assert_int_equal(tecs_query_count(lasting), 3);
    assert_string_equal(slots_in(tecs_query_rows(frozen)), "1 2");
    assert_refused(
        tecs_query_create(world, &(tecs_query_desc){.temporary = true, .on_added = note_added}),
        "callback");
}

static tecs_result group_enemies_first(tecs_archetype *archetype, int64_t *group, void *user)
{
    ++*(int *)user;
    *group = tecs_archetype_has(archetype, TECS_ID(Enemy)) ? -5
        : tecs_archetype_has(archetype, TECS_ID(Frozen))   ? 7
                                                           : 2;
    return TECS_OK;
}

TEST(groups_ascend_and_are_decided_once)
{
    int calls = 0;
    spawn_one_of_each();
    tecs_query *query =
        QUERY(.read = {TECS_ID(Health)}, .group_by = group_enemies_first, .user = &calls);
    SPAWN(HEALTH(7), TECS_DEFAULT(Enemy), POSITION(0, 0));
    commit();
    assert_string_equal(slots_in(tecs_query_rows(query)), "2 7 1 6 3");
    assert_string_equal(slots_in(tecs_query_group_rows(query, 2)), "1 6");
    assert_string_equal(slots_in(tecs_query_group_rows(query, 3)), "");
    assert_int_equal(tecs_query_group_count(query, -5), 2);
    assert_int_equal(tecs_query_group_count(query, 99), 0);
    int64_t group = 0;
    assert_true(tecs_query_group_of(query, archetype_of(3), &group));
    assert_int_equal(group, 7);
    assert_false(tecs_query_group_of(query, archetype_of(4), &group));

    assert_ok(tecs_despawn(world, 1));
    assert_ok(tecs_despawn(world, 6));
    commit();
    for (group = INT64_MIN; tecs_query_next_group(query, group, &group); group++) {
        note("%d", (int)group);
    }
    assert_journal("-5 7");
    SPAWN(HEALTH(1));
    commit();
    assert_int_equal(tecs_query_group_count(query, 2), 1);
    assert_int_equal(calls, 5);
}

static tecs_result note_entrants(tecs_rows *rows)
{
    for (uint32_t row = 0; row < rows->count; row++) {
        assert_int_equal(health_of(rows->entities[row]), TECS_READ(rows, Health)[row].points);
        note("+%d", TECS_READ(rows, Health)[row].points);
    }
    return TECS_OK;
}

static tecs_result note_leavers(tecs_rows *rows)
{
    for (uint32_t row = 0; row < rows->count; row++) {
        note("-%d", TECS_READ(rows, Health)[row].points);
    }
    return TECS_OK;
}

TEST(callbacks_fire_only_as_entities_enter_and_leave)
{
    tecs_entity entity = SPAWN(HEALTH(10));
    commit();
    QUERY(.read = {TECS_ID(Health)}, .on_added = note_entrants, .on_removed = note_leavers);
    assert_journal("+10");
    set(entity, HEALTH(11));
    set(entity, TECS_DEFAULT(Enemy));
    commit();
    assert_journal("");
    set(entity, TECS_DEFAULT(tecs_disabled));
    commit();
    assert_ok(TECS_REMOVE(world, entity, tecs_disabled));
    commit();
    assert_ok(TECS_REMOVE(world, entity, Health));
    commit();
    set(entity, HEALTH(12));
    commit();
    assert_ok(tecs_despawn(world, entity));
    commit();
    assert_journal("-11 +11 -11 +12 -12");
}

static tecs_query *short_lived;

static tecs_result destroy_own_query(tecs_rows *rows UNUSED)
{
    note("called");
    tecs_query_destroy(short_lived);
    return TECS_OK;
}

TEST(a_query_may_be_destroyed_by_its_own_callback)
{
    short_lived = QUERY(.read = {TECS_ID(Health)}, .on_added = destroy_own_query,
        .user = "released", .release = note_release);
    spawn_one_of_each();
    spawn_one_of_each();
    assert_journal("called released");
}

static tecs_result watch_from_callback(tecs_rows *rows UNUSED)
{
    QUERY(.read = {TECS_ID(Health)}, .on_added = note_added);
    return TECS_OK;
}

TEST(a_query_made_during_a_barrier_hears_of_each_entity_once)
{
    QUERY(.include = {TECS_ID(Frozen)}, .on_added = watch_from_callback);
    spawn_one_of_each();
    assert_journal("+1 +2 +3 +6");
}

// clang-format off
SUITE(query,
    CASE(terms_mean_all_any_and_none),
    CASE(disabled_and_paused_entities_are_left_out_unless_asked_for),
    CASE(loops_nest_end_early_and_allocate_nothing),
    CASE(only_a_temporary_query_misses_new_archetypes),
    CASE(groups_ascend_and_are_decided_once),
    CASE(callbacks_fire_only_as_entities_enter_and_leave),
    CASE(a_query_may_be_destroyed_by_its_own_callback),
    CASE(a_query_made_during_a_barrier_hears_of_each_entity_once));
// clang-format on
