/// Composing each child's transform from its parent's.
#include "ecs/support.h"

#define AT(x, y) TECS_VALUE(tecs_transform2d, tecs_transform2d_at(x, y))
#define OFFSET(x, y) TECS_VALUE(tecs_relative_transform2d, tecs_relative_transform2d_at(x, y))

static const tecs_transform2d *pose_of(tecs_entity entity)
{
    return TECS_GET(world, entity, tecs_transform2d);
}

static void move_to(tecs_entity entity, float x)
{
    TECS_GET_MUT(world, entity, tecs_transform2d)->x = x;
}

TEST(an_offset_is_scaled_then_rotated_by_the_parent)
{
    tecs_entity parent =
        SPAWN(TECS_VALUE(tecs_transform2d, {100, 200, 1, 5, (float)(M_PI / 2), 2, 3}));
    tecs_entity child = SPAWN(CHILD_OF(parent), TECS_DEFAULT(tecs_paused),
        TECS_VALUE(tecs_relative_transform2d, {10, 1, 2, 0.5F, 4, 5, 0.5F, 0.5F}));
    update(0);
    assert_near(pose_of(child)->x, 97);
    assert_near(pose_of(child)->y, 220);
    assert_near(pose_of(child)->z, 3);
    assert_int_equal(pose_of(child)->layer, 5);
    assert_near(pose_of(child)->rotation, M_PI / 2 + 0.5);
    assert_near(pose_of(child)->scale_x, 8);
    assert_near(pose_of(child)->scale_y, 15);
}

TEST(any_rotation_is_as_exact_as_a_float_allows)
{
    tecs_entity parent = SPAWN(AT(0, 0));
    tecs_entity child = SPAWN(CHILD_OF(parent), OFFSET(1, 0));
    tecs_random random = tecs_random_seeded(1);
    for (int sample = 0; sample < 4000; sample++) {
        float radians = (float)ldexp(tecs_random_range(&random, -1, 1), sample % 40 - 4);
        TECS_GET_MUT(world, parent, tecs_transform2d)->rotation = radians;
        update(0);
        assert_true(fabs(pose_of(child)->x - cos(radians)) < FLT_EPSILON / 3);
        assert_true(fabs(pose_of(child)->y - sin(radians)) < FLT_EPSILON / 3);
    }
}

TEST(a_long_chain_composes_in_one_pass_and_despawns)
{
    enum {
        LENGTH = 100000
    };
    // Each link is spawned before its parent, the least helpful order.
    tecs_entity leaf = SPAWN(OFFSET(1, 0));
    tecs_entity top = leaf;
    for (int link = 1; link <= LENGTH; link++) {
        tecs_entity parent = link < LENGTH ? SPAWN(OFFSET(1, 0)) : SPAWN(AT(5, 0));
        set(top, CHILD_OF(parent));
        top = parent;
    }
    update(0);
    assert_true(pose_of(leaf)->x == LENGTH + 5);
    move_to(top, 7);
    update(0);
    assert_true(pose_of(leaf)->x == LENGTH + 7);
    assert_ok(tecs_despawn(world, top));
    update(0);
    assert_int_equal(entity_count(), 0);
}

TEST(a_child_without_a_usable_parent_is_left_alone)
{
    tecs_entity bare = spawn_bare();
    tecs_entity orphan = SPAWN(CHILD_OF(bare), OFFSET(1, 0), AT(50, 0));
    tecs_entity grandchild = SPAWN(CHILD_OF(orphan), OFFSET(1, 0));
    tecs_entity disabled =
        SPAWN(CHILD_OF(orphan), OFFSET(1, 0), AT(70, 0), TECS_DEFAULT(tecs_disabled));
    update(0);
    assert_near(pose_of(orphan)->x, 50);
    assert_near(pose_of(grandchild)->x, 51);
    assert_near(pose_of(disabled)->x, 70);

    set(bare, AT(10, 0));
    assert_ok(TECS_REMOVE(world, disabled, tecs_disabled));
    update(0);
    assert_near(pose_of(grandchild)->x, 12);
    assert_near(pose_of(disabled)->x, 12);
}

TEST(a_cycle_fails_until_it_is_broken)
{
    tecs_entity first = SPAWN(OFFSET(1, 0));
    tecs_entity second = SPAWN(OFFSET(1, 0), CHILD_OF(first));
    set(first, CHILD_OF(second));
    assert_fails(tecs_world_update(world, 0), TECS_ERR_STATE, "cycle");
    assert_fails(tecs_world_update(world, 0), TECS_ERR_STATE, "cycle");
    set(first, CHILD_OF(SPAWN(AT(10, 0))));
    update(0);
    assert_near(pose_of(second)->x, 12);
}

TEST(a_result_that_overflows_is_not_stored)
{
    tecs_entity parent = SPAWN(AT(FLT_MAX, 0));
    tecs_entity child = SPAWN(CHILD_OF(parent), OFFSET(FLT_MAX, 0));
    update(0);
    assert_near(pose_of(child)->x, 0);
}

TEST(only_results_that_differ_are_marked)
{
    tecs_entity parent = SPAWN(AT(0.1F, 0.7F));
    tecs_entity child = SPAWN(CHILD_OF(parent), OFFSET(0.3F, 0.9F));
    update(0);
    uint64_t settled = tecs_world_write_counter(world);
    update(0);
    assert_int_equal(tecs_world_write_counter(world), settled);
    move_to(parent, 0.1F);
    update(0);
    assert_true(
        tecs_archetype_last_write(archetype_of(child), TECS_ID(tecs_transform2d)) <= settled);

    // An unmarked write shows that nothing is composed without a mark.
    ((tecs_transform2d *)pose_of(parent))->x = 5;
    SPAWN(HEALTH(1));
    update(0);
    assert_near(pose_of(child)->x, 0.4);
    move_to(child, 99);
    update(0);
    assert_near(pose_of(child)->x, 5.3);
}

static tecs_result move_late(tecs_world *owner, double dt UNUSED, void *user)
{
    move_to(*(tecs_entity *)user, 40);
    assert_true(tecs_system_remove(owner, "late"));
    return TECS_OK;
}

TEST(a_write_at_the_very_end_reaches_the_next_update)
{
    tecs_entity parent = SPAWN(AT(0, 0));
    tecs_entity child = SPAWN(CHILD_OF(parent), OFFSET(2, 0));
    ADD_SYSTEM(.name = "late", .phase = TECS_PHASE_LAST, .tick = move_late, .user = &parent);
    update(0);
    assert_near(pose_of(child)->x, 2);
    update(0);
    assert_near(pose_of(child)->x, 42);
}

enum {
    FOREST_SIZE = 1500
};

static uint32_t pick(tecs_random *random, uint32_t count)
{
    return tecs_random_word(random) % count;
}

/// Parents always have a lower index, so there is no cycle.
static void disturb(tecs_random *random, tecs_entity *nodes, uint32_t index)
{
    tecs_entity entity = nodes[index];
    tecs_entity parent = index > 0 ? nodes[pick(random, index)] : 0;
    bool adoptable = tecs_is_alive(world, parent) && !tecs_is_despawning(world, parent);
    float x = (float)pick(random, 100);
    if (!tecs_is_alive(world, entity)) {
        nodes[index] =
            adoptable && index % 3 != 0 ? SPAWN(CHILD_OF(parent), OFFSET(x, 0)) : SPAWN(AT(x, 0));
        return;
    }
    const tecs_value changes[] = {AT(x, 0), AT(x, 0), OFFSET(x, 0), TECS_DEFAULT(Enemy),
        TECS_DEFAULT(tecs_disabled), adoptable ? CHILD_OF(parent) : AT(x, 0)};
    tecs_value change = changes[pick(random, TECS_COUNT_OF(changes))];
    uint32_t kind = pick(random, 10);
    if (kind == 0 && index > FOREST_SIZE / 2) {
        assert_ok(tecs_despawn(world, entity));
    } else if (kind < 3) {
        assert_ok(tecs_remove(world, entity, change.component));
    } else {
        set(entity, change);
    }
}

static uint32_t check_forest(const tecs_entity *nodes)
{
    uint32_t checked = 0;
    for (uint32_t index = 0; index < FOREST_SIZE; index++) {
        tecs_entity entity = nodes[index];
        const tecs_child_of *edge = TECS_GET(world, entity, tecs_child_of);
        const tecs_relative_transform2d *offset =
            TECS_GET(world, entity, tecs_relative_transform2d);
        if (edge != NULL && offset != NULL && pose_of(entity) != NULL &&
            pose_of(edge->target) != NULL && !TECS_HAS(world, entity, tecs_disabled)) {
            assert_true(pose_of(entity)->x == pose_of(edge->target)->x + offset->x);
            checked++;
        }
    }
    return checked;
}

TEST(a_forest_stays_composed_through_random_changes)
{
    static tecs_entity nodes[FOREST_SIZE];
    tecs_random random = tecs_random_seeded(3);
    for (uint32_t index = 0; index < FOREST_SIZE; index++) {
        disturb(&random, nodes, index);
        commit();
    }
    for (int frame = 0; frame < 600; frame++) {
        for (uint32_t changes = pick(&random, 3); changes > 0; changes--) {
            disturb(&random, nodes, pick(&random, FOREST_SIZE));
        }
        update(0);
        assert_true(check_forest(nodes) > FOREST_SIZE / 3);
        if (frame % 50 == 0) {
            assert_ok(tecs_world_compact(world, NULL));
        }
    }
    assert_ok(tecs_world_clear_entities(world));
    update(0);
}

// clang-format off
SUITE(hierarchy,
    CASE(an_offset_is_scaled_then_rotated_by_the_parent),
    CASE(any_rotation_is_as_exact_as_a_float_allows),
    CASE(a_long_chain_composes_in_one_pass_and_despawns),
    CASE(a_child_without_a_usable_parent_is_left_alone),
    CASE(a_cycle_fails_until_it_is_broken),
    CASE(a_result_that_overflows_is_not_stored),
    CASE(only_results_that_differ_are_marked),
    CASE(a_write_at_the_very_end_reaches_the_next_update),
    CASE(a_forest_stays_composed_through_random_changes));
// clang-format on
