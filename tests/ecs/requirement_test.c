/// Components that bring others with them.
#include "ecs/support.h"

#define REQUIRING(...) requiring(TECS_VALUES(__VA_ARGS__))
#define BARE(component) tecs_value_of(component, NULL)

static tecs_component requiring(const tecs_value *values, uint32_t count)
{
    return define((tecs_component_desc){.requirements = values, .requirement_count = count});
}

static tecs_result do_nothing(tecs_rows *rows UNUSED)
{
    return TECS_OK;
}

TEST(requirements_join_in_the_same_move_by_every_path)
{
    tecs_component boss = REQUIRING(BARE(REQUIRING(HEALTH(7))));
    tecs_entity ids[6] = {
        spawn_bare(), SPAWN(TECS_DEFAULT(Enemy)), SPAWN(TECS_DEFAULT(Frozen)), 0, 40};
    commit();
    QUERY(.include = {boss}, .exclude = {TECS_ID(Health)}, .on_added = note_added);
    set(ids[0], BARE(boss));
    assert_ok(tecs_batch_set(world, QUERY(.include = {TECS_ID(Enemy)}), BARE(boss)));
    assert_ok(tecs_batch_write(world, QUERY(.include = {TECS_ID(Frozen)}), boss,
        (tecs_batch_callback){.run = do_nothing}));
    ids[3] = SPAWN(BARE(boss));
    assert_ok(tecs_spawn_at(world, ids[4], TECS_VALUES(BARE(boss))));
    tecs_value values[] = {BARE(boss)};
    assert_ok(tecs_batch_spawn(
        world, &(tecs_batch_spawn_desc){.count = 1, .values = values, .value_count = 1}, &ids[5]));
    commit();
    for (size_t index = 0; index < TECS_COUNT_OF(ids); index++) {
        assert_int_equal(health_of(ids[index]), 7);
    }
    assert_journal("");
}

TEST(explicit_present_and_staged_values_come_first)
{
    tecs_component boss = REQUIRING(HEALTH(7));
    tecs_entity present = SPAWN(HEALTH(1));
    tecs_entity staged = spawn_bare();
    commit();
    tecs_entity explicit = SPAWN(BARE(boss), HEALTH(3));
    set(present, BARE(boss));
    set(staged, HEALTH(2));
    set(staged, BARE(boss));
    commit();
    assert_int_equal(health_of(present), 1);
    assert_int_equal(health_of(staged), 2);
    assert_int_equal(health_of(explicit), 3);
}

TEST(a_value_set_after_its_requirer_replaces_the_required_one)
{
    tecs_entity entity = spawn_bare();
    commit();
    set(entity, BARE(REQUIRING(HEALTH(7))));
    set(entity, HEALTH(3));
    commit();
    assert_int_equal(health_of(entity), 3);
}

TEST(the_nearest_then_the_first_mention_wins)
{
    tecs_component one = REQUIRING(HEALTH(1));
    tecs_component two = REQUIRING(HEALTH(2));
    tecs_component far = REQUIRING(BARE(one), BARE(two));
    assert_int_equal(health_of(SPAWN(BARE(far))), 1);
    assert_int_equal(health_of(SPAWN(BARE(two), BARE(one))), 2);
    assert_int_equal(health_of(SPAWN(BARE(one), BARE(two))), 1);
    assert_int_equal(health_of(SPAWN(BARE(far), BARE(two))), 2);
    assert_int_equal(health_of(SPAWN(BARE(REQUIRING(BARE(one), HEALTH(3))))), 3);
}

TEST(a_cycle_of_requirements_ends_quietly)
{
    tecs_component hen = define((tecs_component_desc){0});
    tecs_component egg = REQUIRING(BARE(hen));
    assert_ok(tecs_component_require(hen, BARE(egg)));
    tecs_entity entity = SPAWN(BARE(hen));
    commit();
    assert_int_equal(tecs_archetype_component_count(archetype_of(entity)), 2);
    assert_int_equal(tecs_component_require(hen, HEALTH(1)), TECS_ERR_STATE);
}

TEST(each_entity_gets_its_own_default_or_copy)
{
    char text[] = "boss";
    tecs_component boss = REQUIRING(TECS_DEFAULT(Health), TECS_VALUE(tecs_name, {text}));
    text[0] = 'm';
    tecs_entity first = SPAWN(BARE(boss));
    TECS_GET_MUT(world, first, Health)->points = 5;
    tecs_entity second = SPAWN(BARE(boss));
    assert_ok(tecs_despawn(world, first));
    commit();
    assert_int_equal(health_of(second), 100);
    assert_string_equal(TECS_GET(world, second, tecs_name)->value, "boss");
}

TEST(a_required_relationship_needs_a_target)
{
    tecs_value bare = TECS_DEFAULT(tecs_child_of);
    tecs_component_desc desc = {.name = "Lost", .requirements = &bare, .requirement_count = 1};
    assert_refused(tecs_component_register(&desc).id, "target");
    tecs_entity parent = spawn_bare();
    tecs_entity child = SPAWN(BARE(REQUIRING(CHILD_OF(parent))));
    commit();
    assert_int_equal(TECS_GET(world, child, tecs_child_of)->target, parent);
    assert_ok(tecs_despawn(world, parent));
    commit();
    assert_false(tecs_is_alive(world, child));
}

TEST(only_adding_anew_brings_a_removed_requirement_back)
{
    tecs_component boss = REQUIRING(HEALTH(7), TECS_DEFAULT(Enemy));
    tecs_entity entity = SPAWN(BARE(boss));
    commit();
    assert_ok(TECS_REMOVE(world, entity, Health));
    set(entity, BARE(boss));
    set(entity, TECS_DEFAULT(Frozen));
    commit();
    assert_false(TECS_HAS(world, entity, Health));
    assert_ok(tecs_remove(world, entity, boss));
    commit();
    assert_true(TECS_HAS(world, entity, Enemy));
    set(entity, BARE(boss));
    commit();
    assert_int_equal(health_of(entity), 7);
}

TEST(a_further_target_brings_no_requirement)
{
    for (int sparse = 0; sparse < 2; sparse++) {
        tecs_value needed = HEALTH(7);
        tecs_component likes = define((tecs_component_desc){.relationship = true,
            .edges.sparse = sparse,
            .requirements = &needed,
            .requirement_count = 1});
        tecs_entity entity = SPAWN(BARE(tecs_targeting(likes, spawn_bare())));
        commit();
        assert_int_equal(health_of(entity), 7);
        assert_ok(TECS_REMOVE(world, entity, Health));
        set(entity, BARE(tecs_targeting(likes, spawn_bare())));
        commit();
        assert_non_null(tecs_edge(world, entity, likes, 1));
        assert_false(TECS_HAS(world, entity, Health));
    }
}

// clang-format off
SUITE(requirement,
    CASE(requirements_join_in_the_same_move_by_every_path),
    CASE(explicit_present_and_staged_values_come_first),
    CASE(a_value_set_after_its_requirer_replaces_the_required_one),
    CASE(the_nearest_then_the_first_mention_wins),
    CASE(a_cycle_of_requirements_ends_quietly),
    CASE(each_entity_gets_its_own_default_or_copy),
    CASE(a_required_relationship_needs_a_target),
    CASE(only_adding_anew_brings_a_removed_requirement_back),
    CASE(a_further_target_brings_no_requirement));
// clang-format on
