/// Names, keys, transforms and lifetimes.
#include "ecs/support.h"

#define KEY(text) TECS_VALUE(tecs_entity_key, {text})

TEST(builtins_have_their_documented_names)
{
    for (uint32_t id = TECS_ID(tecs_name).id; id <= TECS_ID(tecs_ttl).id; id++) {
        note("%s", tecs_component_describe(tecs_component_from_id(id))->name);
    }
    assert_journal("Name Key Disabled Paused Stateless Transient ChildOf Transform2D "
                   "RelativeTransform2D TTL");
    tecs_relationship_options edges = tecs_component_describe(TECS_ID(tecs_child_of))->edges;
    assert_true(edges.exclusive && edges.sparse && edges.reverse_index && edges.cascade_delete);
}

TEST(names_are_copied_and_may_repeat)
{
    char text[] = "goblin";
    tecs_entity first = SPAWN(TECS_VALUE(tecs_name, {text}));
    tecs_entity second = SPAWN(TECS_VALUE(tecs_name, {text}));
    text[0] = 'X';
    commit();
    assert_string_equal(TECS_GET(world, first, tecs_name)->value, "goblin");
    assert_ok(TECS_SET(world, second, tecs_name, *TECS_GET(world, second, tecs_name)));
    assert_string_equal(TECS_GET(world, second, tecs_name)->value, "goblin");
}

TEST(a_key_is_claimed_during_the_call)
{
    tecs_entity player = SPAWN(KEY("player"));
    tecs_entity other = spawn_bare();
    assert_int_equal(tecs_by_key(world, "player"), player);
    assert_refused(TECS_SPAWN(world, KEY("player")), "player");
    assert_refused(TECS_SPAWN(world, KEY("")), "empty");
    commit();
    assert_int_equal(entity_count(), 2);
    assert_fails(TECS_SET(world, other, tecs_entity_key, {"player"}), TECS_ERR_EXISTS, "player");
    set(player, KEY("player"));
    set(other, KEY("boss"));
    assert_int_equal(tecs_require_key(world, "boss"), other);
    assert_int_equal(tecs_by_key(world, "nobody"), 0);
    assert_refused(tecs_require_key(world, "nobody"), "nobody");
}

TEST(a_replaced_key_is_free_at_once)
{
    tecs_entity entity = SPAWN(KEY("first"));
    set(entity, KEY("second"));
    assert_int_equal(tecs_by_key(world, "first"), 0);
    commit();
    set(entity, KEY("third"));
    assert_int_equal(tecs_by_key(world, "second"), 0);
    assert_int_equal(tecs_by_key(world, "third"), entity);
}

TEST(a_leaving_key_is_freed_at_the_barrier_but_may_be_claimed_before)
{
    tecs_entity holders[] = {SPAWN(KEY("a")), SPAWN(KEY("b")), SPAWN(KEY("c")), SPAWN(KEY("d"))};
    commit();
    assert_ok(TECS_REMOVE(world, holders[0], tecs_entity_key));
    assert_ok(TECS_REMOVE(world, holders[1], tecs_entity_key));
    assert_ok(tecs_despawn(world, holders[2]));
    assert_ok(tecs_despawn(world, holders[3]));
    assert_int_equal(tecs_by_key(world, "a"), holders[0]);
    assert_int_equal(tecs_by_key(world, "c"), holders[2]);
    tecs_entity heirs[] = {SPAWN(KEY("b")), SPAWN(KEY("d"))};
    commit();
    assert_int_equal(tecs_by_key(world, "a"), 0);
    assert_int_equal(tecs_by_key(world, "b"), heirs[0]);
    assert_int_equal(tecs_by_key(world, "c"), 0);
    assert_int_equal(tecs_by_key(world, "d"), heirs[1]);
}

TEST(transforms_have_defaults_and_bounds)
{
    tecs_entity entity = SPAWN(TECS_DEFAULT(tecs_relative_transform2d));
    tecs_transform2d transform = {0, 0, 0, 1, 0, 1, 1};
    tecs_relative_transform2d relative = {0, 0, 0, 0, 1, 1, 0, 0};
    assert_memory_equal(TECS_GET(world, entity, tecs_transform2d), &transform, 28);
    assert_memory_equal(TECS_GET(world, entity, tecs_relative_transform2d), &relative, 32);
    transform.layer = 0;
    assert_refused(TECS_SPAWN(world, TECS_VALUE(tecs_transform2d, transform)), "layer");
    commit();
    assert_fails(TECS_SET(world, entity, tecs_transform2d, tecs_transform2d_at(NAN, 0)),
        TECS_ERR_ARGUMENT, "x");
    assert_near(TECS_GET(world, entity, tecs_transform2d)->x, 0);
}

TEST(a_lifetime_is_checked_and_reports_its_progress)
{
    assert_refused(TECS_SPAWN(world, TECS_VALUE(tecs_ttl, tecs_ttl_of(0))), "TTL");
    assert_refused(TECS_SPAWN(world, TECS_VALUE(tecs_ttl, {2, 1})), "TTL");
    assert_near(tecs_ttl_percent_complete(&(tecs_ttl){1, 4}), 0.75);
    assert_near(tecs_ttl_percent_complete(&(tecs_ttl){-1, 4}), 1);
    assert_near(tecs_ttl_percent_complete(&(tecs_ttl){5, 4}), 0);
}

TEST(lifetimes_run_on_the_fixed_clock_unless_paused_or_disabled)
{
    replace_world((tecs_world_desc){.timestep = 0.25});
    tecs_ttl half = tecs_ttl_of(0.5);
    tecs_entity running = SPAWN(TECS_VALUE(tecs_ttl, half));
    tecs_entity paused = SPAWN(TECS_VALUE(tecs_ttl, half), TECS_DEFAULT(tecs_paused));
    tecs_entity disabled = SPAWN(TECS_VALUE(tecs_ttl, half), TECS_DEFAULT(tecs_disabled));
    update(0.375);
    assert_near(TECS_GET(world, running, tecs_ttl)->remaining, 0.25);
    update(0.125);
    assert_false(tecs_is_alive(world, running));
    assert_near(TECS_GET(world, paused, tecs_ttl)->remaining, 0.5);
    assert_near(TECS_GET(world, disabled, tecs_ttl)->remaining, 0.5);
}

// clang-format off
SUITE(builtin,
    CASE(builtins_have_their_documented_names),
    CASE(names_are_copied_and_may_repeat),
    CASE(a_key_is_claimed_during_the_call),
    CASE(a_replaced_key_is_free_at_once),
    CASE(a_leaving_key_is_freed_at_the_barrier_but_may_be_claimed_before),
    CASE(transforms_have_defaults_and_bounds),
    CASE(a_lifetime_is_checked_and_reports_its_progress),
    CASE(lifetimes_run_on_the_fixed_clock_unless_paused_or_disabled));
// clang-format on
