/// Bundles.
#include "ecs/support.h"

static tecs_result count_up(tecs_world *owner UNUSED, void *value, void *user)
{
    ((Health *)value)->points += ++*(int32_t *)user;
    return TECS_OK;
}

static tecs_bundle *create_goblin(int32_t *made)
{
    return tecs_bundle_create(world,
        &(tecs_bundle_desc){
            .name = "Goblin",
            .required = (tecs_component[]){TECS_ID(Position), TECS_ID(Velocity)},
            .required_count = 2,
            .with = (tecs_bundle_part[]){{TECS_ID(Health), count_up, made},
                {.component = TECS_ID(Enemy)}, {.component = TECS_ID(tecs_transform2d)}},
            .with_count = 3,
            .user = "released",
            .release = note_release,
        });
}

TEST(a_bundle_spawns_with_its_defaults_and_factories)
{
    int32_t made = 0;
    tecs_bundle *goblin = create_goblin(&made);
    OBSERVE(.event = TECS_ON_SPAWN, .run = note_entity, .user = "spawn");
    tecs_entity first =
        tecs_bundle_spawn(goblin, TECS_VALUES(POSITION(3, 4), TECS_DEFAULT(Velocity)));
    tecs_entity second =
        tecs_bundle_spawn(goblin, TECS_VALUES(POSITION(5, 6), TECS_DEFAULT(Velocity)));
    assert_journal("spawn1 spawn2");
    assert_false(tecs_is_alive(world, first));
    commit();
    assert_int_equal(health_of(first), 101);
    assert_int_equal(health_of(second), 102);
    assert_near(TECS_GET(world, second, Position)->y, 6);
    assert_near(TECS_GET(world, second, tecs_transform2d)->scale_x, 1);
    assert_true(TECS_HAS(world, first, Enemy));
    replace_world((tecs_world_desc){0});
    assert_journal("released");
}

TEST(a_bundle_takes_exactly_its_required_components_in_order)
{
    int32_t made = 0;
    tecs_bundle *goblin = create_goblin(&made);
    assert_refused(tecs_bundle_spawn(goblin, TECS_VALUES(POSITION(0, 0))), "takes 2");
    assert_refused(tecs_bundle_spawn(goblin, TECS_VALUES(TECS_DEFAULT(Velocity), POSITION(0, 0))),
        "argument 1 must be Position, not Velocity");
    assert_refused(tecs_bundle_spawn(tecs_bundle_find(world, "Orc"), NULL, 0), "bundle");
    assert_int_equal(made, 0);
}

TEST(bundles_are_found_by_name_and_checked_when_made)
{
    tecs_bundle *goblin = create_goblin(NULL);
    assert_ptr_equal(tecs_bundle_find(world, "Goblin"), goblin);
    assert_ptr_equal(tecs_bundle_at(world, 0), goblin);
    assert_int_equal(tecs_bundle_describe(goblin)->with[1].component.id, TECS_ID(Enemy).id);
    assert_refused(create_goblin(NULL), "already");

    tecs_bundle_part part = {.component = TECS_ID(Health)};
    tecs_bundle_desc desc = {.name = "Orc", .with = &part, .with_count = 1};
    desc.required = (tecs_component[]){TECS_ID(Health)};
    desc.required_count = 1;
    assert_refused(tecs_bundle_create(world, &desc), "Health twice");
    part.component = TECS_ID(tecs_child_of);
    assert_refused(tecs_bundle_create(world, &desc), "target");
    part.component.id = 0;
    assert_refused(tecs_bundle_create(world, &desc), "entry 2");
    assert_null(tecs_bundle_at(world, 1));
}

/// Gives each entity a parent from the same bundle, until the count runs out.
static tecs_result spawn_parent(tecs_world *owner, void *value, void *user)
{
    int *left = user;
    if (*left < 0) {
        return tecs_fail(TECS_ERR_CALLBACK, "no parents left");
    }
    tecs_bundle *bundle = tecs_bundle_find(owner, "Link");
    ((tecs_child_of *)value)->target =
        (*left)-- > 0 ? tecs_bundle_spawn(bundle, TECS_VALUES(HEALTH(*left))) : spawn_bare();
    return TECS_OK;
}

TEST(a_factory_may_spawn_its_own_bundle_or_fail)
{
    int left = 2;
    tecs_bundle *link = tecs_bundle_create(world,
        &(tecs_bundle_desc){"Link", (tecs_component[]){TECS_ID(Health)}, 1,
            &(tecs_bundle_part){TECS_ID(tecs_child_of), spawn_parent, &left}, 1, NULL, NULL});
    tecs_entity entity = tecs_bundle_spawn(link, TECS_VALUES(HEALTH(2)));
    assert_refused(tecs_bundle_spawn(link, TECS_VALUES(HEALTH(9))), "no parents left");
    commit();
    assert_int_equal(entity_count(), 4);
    for (int32_t points = 2; points >= 0; points--) {
        assert_int_equal(health_of(entity), points);
        entity = TECS_GET(world, entity, tecs_child_of)->target;
    }
}

// clang-format off
SUITE(bundle,
    CASE(a_bundle_spawns_with_its_defaults_and_factories),
    CASE(a_bundle_takes_exactly_its_required_components_in_order),
    CASE(bundles_are_found_by_name_and_checked_when_made),
    CASE(a_factory_may_spawn_its_own_bundle_or_fail));
// clang-format on
