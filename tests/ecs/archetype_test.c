/// Columns, their observers, and the marks that writes leave.
#include "ecs/support.h"

TEST(an_archetype_hands_out_aligned_columns)
{
    tecs_entity ids[3];
    spawn_numbered(3, ids);
    uint32_t row = 0;
    tecs_archetype *archetype = tecs_locate(world, ids[2], &row);
    assert_int_equal(tecs_archetype_count(archetype), 3);
    assert_int_equal(tecs_archetype_entities(archetype)[row], ids[2]);
    assert_ptr_equal(tecs_world_find_archetype(world, tecs_archetype_id(archetype)), archetype);
    assert_int_equal(tecs_archetype_component_count(archetype), 2);
    assert_int_equal(
        tecs_archetype_component(archetype, 0).id + tecs_archetype_component(archetype, 1).id,
        TECS_ID(Health).id + TECS_ID(Position).id);
    assert_int_equal(tecs_archetype_component(archetype, 2).id, 0);

    Health *health = tecs_archetype_write(archetype, TECS_ID(Health));
    assert_int_equal((uintptr_t)health % 64, 0);
    assert_ptr_equal(&health[row], TECS_GET(world, ids[2], Health));
    assert_null(tecs_archetype_read(archetype, TECS_ID(Velocity)));
    assert_null(tecs_archetype_write(archetype, TECS_ID(Velocity)));
}

TEST(a_row_is_overwritten_only_where_it_has_a_plain_value)
{
    tecs_entity parent = spawn_bare();
    tecs_entity entity = SPAWN(HEALTH(1), CHILD_OF(parent));
    commit();
    tecs_archetype *archetype = archetype_of(entity);
    assert_ok(tecs_archetype_set(archetype, 0, HEALTH(2)));
    assert_int_not_equal(tecs_archetype_set(archetype, 1, HEALTH(3)), TECS_OK);
    assert_int_not_equal(tecs_archetype_set(archetype, 0, POSITION(1, 1)), TECS_OK);
    assert_int_not_equal(tecs_archetype_set(archetype, 0, CHILD_OF(entity)), TECS_OK);
    assert_int_equal(health_of(entity), 2);
}

TEST(a_world_lists_empty_and_disabled_archetypes_too)
{
    tecs_entity gone = SPAWN(HEALTH(1));
    SPAWN(HEALTH(1), TECS_DEFAULT(tecs_disabled));
    commit();
    assert_ok(tecs_despawn(world, gone));
    commit();
    for (uint32_t index = 0; index < tecs_world_archetype_count(world); index++) {
        const tecs_archetype *archetype = tecs_world_archetype_at(world, index);
        if (tecs_archetype_has(archetype, TECS_ID(Health))) {
            note("%u", tecs_archetype_count(archetype));
        }
    }
    assert_journal("0 1");
    assert_null(tecs_world_archetype_at(world, tecs_world_archetype_count(world)));
}

static tecs_result note_arrival(tecs_rows *rows)
{
    note("in:%d%s", TECS_READ(rows, Health)->points, rows->other != NULL ? "<other" : "");
    return TECS_OK;
}

static tecs_result note_departure(tecs_rows *rows)
{
    note("out:%d%s", TECS_READ(rows, Health)->points, rows->other != NULL ? ">other" : "");
    return TECS_OK;
}

static tecs_result note_move(tecs_archetype *archetype UNUSED, tecs_entity entity,
    uint32_t from_row, uint32_t to_row, void *user UNUSED)
{
    note("move:%d:%u>%u", (int)entity, from_row, to_row);
    return TECS_OK;
}

static tecs_result note_active(tecs_archetype *archetype UNUSED, void *user UNUSED)
{
    note("active");
    return TECS_OK;
}

static tecs_result note_idle(tecs_archetype *archetype UNUSED, void *user UNUSED)
{
    note("idle");
    return TECS_OK;
}

TEST(an_observer_follows_rows_coming_going_and_moving)
{
    tecs_entity ids[2];
    spawn_numbered(2, ids);
    assert_ok(tecs_archetype_observe(archetype_of(ids[0]),
        &(tecs_archetype_observer){.on_added = note_arrival,
            .on_removed = note_departure,
            .on_move = note_move,
            .user = "released",
            .release = note_release}));
    set(ids[0], TECS_DEFAULT(Enemy));
    commit();
    assert_journal("out:0>other move:2:1>0");
    assert_ok(TECS_REMOVE(world, ids[0], Enemy));
    assert_ok(tecs_despawn(world, ids[1]));
    SPAWN(POSITION(0, 0), HEALTH(5));
    commit();
    assert_journal("out:1 in:5 in:0<other");
    replace_world((tecs_world_desc){0});
    assert_journal("released");
}

TEST(an_observer_hears_of_the_first_row_and_the_last)
{
    tecs_entity ids[2];
    spawn_numbered(2, ids);
    assert_ok(tecs_archetype_observe(archetype_of(ids[0]),
        &(tecs_archetype_observer){.on_activated = note_active, .on_deactivated = note_idle}));
    assert_ok(tecs_despawn(world, ids[0]));
    commit();
    assert_journal("");
    assert_ok(tecs_despawn(world, ids[1]));
    commit();
    spawn_numbered(2, NULL);
    spawn_numbered(2, NULL);
    assert_journal("idle active");
}

/// "P" and "H" for the dirty columns of an entity's archetype. An update then clears them.
static const char *take_marks(tecs_entity entity)
{
    static const char *const marks[] = {"", "P", "H", "PH"};
    const tecs_archetype *archetype = archetype_of(entity);
    int dirty = tecs_archetype_is_dirty(archetype, TECS_ID(Position)) +
        2 * tecs_archetype_is_dirty(archetype, TECS_ID(Health));
    assert_int_equal(tecs_archetype_any_dirty(archetype), dirty != 0);
    assert_false(tecs_archetype_is_dirty(archetype, TECS_ID(Velocity)));
    update(0);
    return marks[dirty];
}

TEST(writes_mark_one_column_and_rows_mark_all)
{
    tecs_entity ids[3];
    spawn_numbered(3, ids);
    tecs_entity entity = ids[0];
    tecs_archetype *archetype = archetype_of(entity);
    assert_string_equal(take_marks(entity), "PH");

    tecs_rows rows = tecs_query_rows(QUERY(.write = {TECS_ID(Health)}));
    assert_true(tecs_rows_next(&rows));
    assert_int_equal(TECS_READ(&rows, Health)->points + health_of(entity), 0);
    assert_string_equal(take_marks(entity), "");

    assert_non_null(TECS_GET_MUT(world, entity, Health));
    assert_string_equal(take_marks(entity), "H");
    set(entity, POSITION(1, 1));
    assert_string_equal(take_marks(entity), "P");
    tecs_mark_dirty(world, entity, TECS_ID(Health));
    assert_string_equal(take_marks(entity), "H");
    tecs_archetype_write(archetype, TECS_ID(Position));
    assert_string_equal(take_marks(entity), "P");
    tecs_archetype_mark_dirty(archetype, TECS_ID(Health));
    assert_string_equal(take_marks(entity), "H");
    assert_ok(tecs_archetype_set(archetype, 0, POSITION(2, 2)));
    assert_string_equal(take_marks(entity), "P");
    assert_ok(tecs_batch_set(world, QUERY(.read = {TECS_ID(Health)}), HEALTH(1)));
    commit();
    assert_string_equal(take_marks(entity), "H");
    tecs_archetype_mark_all_dirty(archetype);
    assert_string_equal(take_marks(entity), "PH");
    assert_ok(tecs_despawn(world, ids[2]));
    commit();
    assert_string_equal(take_marks(entity), "PH");
}

TEST(dirty_archetypes_come_in_order_of_first_marking)
{
    tecs_entity older = SPAWN(HEALTH(1));
    tecs_entity newer = SPAWN(HEALTH(1), TECS_DEFAULT(Enemy));
    update(0);
    assert_null(tecs_world_dirty_archetype(world, 0));
    set(newer, HEALTH(2));
    set(older, HEALTH(2));
    set(newer, HEALTH(3));
    commit();
    assert_ok(tecs_world_startup(world));
    assert_ptr_equal(tecs_world_dirty_archetype(world, 0), archetype_of(newer));
    assert_ptr_equal(tecs_world_dirty_archetype(world, 1), archetype_of(older));
    assert_null(tecs_world_dirty_archetype(world, 2));
}

/// The changed runs of rows, as "first+count", after an update has cleared the marks.
static const char *changes(
    const tecs_archetype *archetype, tecs_component component, uint64_t since)
{
    update(0);
    tecs_row_range range = {0};
    while (tecs_archetype_next_change(archetype, component, since, &range)) {
        note("%u+%u", range.first, range.count);
    }
    return take_journal();
}

TEST(write_counters_tell_which_blocks_changed)
{
    static tecs_entity ids[2000];
    spawn_numbered(2000, ids);
    tecs_archetype *archetype = archetype_of(ids[0]);
    assert_string_equal(changes(archetype, TECS_ID(Health), 0), "0+2000");

    uint64_t since = tecs_world_write_counter(world);
    set(ids[300], HEALTH(1));
    tecs_archetype_mark_rows(archetype, TECS_ID(Health), 1000, 100);
    assert_string_equal(changes(archetype, TECS_ID(Health), since), "256+256 768+512");
    assert_string_equal(changes(archetype, TECS_ID(Position), since), "");
    assert_true(tecs_archetype_last_write(archetype, TECS_ID(Health)) > since);

    since = tecs_world_write_counter(world);
    SPAWN(POSITION(0, 0), HEALTH(0));
    assert_string_equal(changes(archetype, TECS_ID(Position), since), "1792+209");

    since = tecs_world_write_counter(world);
    assert_ok(tecs_despawn(world, ids[600]));
    assert_string_equal(changes(archetype, tecs_component_from_id(0), since), "512+256");

    since = tecs_world_write_counter(world);
    tecs_archetype_write(archetype, TECS_ID(Position));
    assert_string_equal(changes(archetype, TECS_ID(Position), since), "0+2000");
}

// clang-format off
SUITE(archetype,
    CASE(an_archetype_hands_out_aligned_columns),
    CASE(a_row_is_overwritten_only_where_it_has_a_plain_value),
    CASE(a_world_lists_empty_and_disabled_archetypes_too),
    CASE(an_observer_follows_rows_coming_going_and_moving),
    CASE(an_observer_hears_of_the_first_row_and_the_last),
    CASE(writes_mark_one_column_and_rows_mark_all),
    CASE(dirty_archetypes_come_in_order_of_first_marking),
    CASE(write_counters_tell_which_blocks_changed));
// clang-format on
