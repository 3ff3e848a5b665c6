/// World options, ids, clearing, compaction and statistics.
#include "ecs/support.h"

#define GENERATION ((tecs_entity)1 << 22)

TEST(options_have_defaults_and_bad_ones_are_refused)
{
    const tecs_world_desc *options = tecs_world_options(world);
    assert_true(options->timestep == 1.0 / 60 && options->nominal_frame_time == 1.0 / 60);
    assert_int_equal(options->fixed_max_steps, 10);
    assert_int_equal(options->fixed_overload, TECS_OVERLOAD_DROP);
    assert_int_equal(options->max_entities, 1 << 20);
    assert_false(options->checked);

    const tecs_world_desc bad[] = {{.timestep = -1}, {.timestep = NAN}, {.timestep = INFINITY},
        {.nominal_frame_time = -1}, {.fixed_overload = 2}, {.max_entities = 1 << 22}};
    for (size_t index = 0; index < TECS_COUNT_OF(bad); index++) {
        assert_null(tecs_world_create(&bad[index]));
        assert_int_equal(tecs_last_result(), TECS_ERR_ARGUMENT);
    }
    replace_world((tecs_world_desc){.max_entities = (1 << 22) - 1});
    assert_ok(tecs_spawn_at(world, (1 << 22) - 1, NULL, 0));
}

TEST(worlds_share_definitions_and_nothing_else)
{
    tecs_world *other = tecs_world_create(NULL);
    tecs_entity here = SPAWN(HEALTH(1), TECS_VALUE(tecs_entity_key, {"hero"}));
    tecs_entity there = TECS_SPAWN(other, HEALTH(2), TECS_VALUE(tecs_entity_key, {"hero"}));
    commit();
    assert_int_equal(here, there);
    assert_false(tecs_is_alive(other, there));
    assert_int_equal(TECS_GET(other, there, Health)->points, 2);
    assert_ok(tecs_world_destroy(other));
    assert_int_equal(health_of(here), 1);
}

TEST(freed_slots_are_reused_newest_first_with_the_next_generation)
{
    tecs_entity ids[3];
    spawn_numbered(3, ids);
    assert_memory_equal(ids, ((tecs_entity[]){1, 2, 3}), sizeof ids);
    assert_ok(tecs_despawn(world, 3));
    assert_ok(tecs_despawn(world, 1));
    assert_int_equal(spawn_bare(), 4);
    commit();
    assert_ok(tecs_despawn(world, 2));
    commit();
    assert_int_equal(spawn_bare(), 2 + GENERATION);
    assert_int_equal(spawn_bare(), 1 + GENERATION);
    assert_int_equal(spawn_bare(), 3 + GENERATION);
    assert_int_equal(spawn_bare(), 5);
}

TEST(generations_wrap_after_31_bits)
{
    tecs_entity oldest = 1 + GENERATION * 0x7FFFFFFF;
    assert_ok(tecs_spawn_at(world, oldest, NULL, 0));
    commit();
    assert_true(tecs_is_alive(world, oldest));
    assert_ok(tecs_despawn(world, oldest));
    commit();
    assert_int_equal(spawn_bare(), 1);
}

TEST(staged_spawns_hold_slots_up_to_the_limit)
{
    replace_world((tecs_world_desc){.max_entities = 2});
    tecs_entity first = spawn_bare();
    spawn_bare();
    assert_refused(tecs_spawn(world, NULL, 0), "2");
    assert_int_equal(tecs_last_result(), TECS_ERR_LIMIT);
    assert_ok(tecs_despawn(world, first));
    assert_int_equal(tecs_spawn(world, NULL, 0), 0);
    commit();
    spawn_bare();
}

TEST(clearing_drops_entities_and_keeps_the_rest)
{
    tecs_entity parent = SPAWN(HEALTH(1), TECS_VALUE(tecs_entity_key, {"hero"}));
    SPAWN(CHILD_OF(parent));
    commit();
    const void *column = tecs_archetype_read(archetype_of(parent), TECS_ID(Health));
    tecs_archetype *archetype = archetype_of(parent);
    tecs_entity staged = SPAWN(HEALTH(2));
    tecs_query *query = QUERY(.read = {TECS_ID(Health)}, .on_removed = note_removed);
    OBSERVE(.event = TECS_ON_DESPAWN, .run = note_event, .user = "despawn");
    OBSERVE(.address = parent, .event = TECS_ON_DESPAWN, .run = note_event, .user = "own");
    add_noting_system("system", TECS_PHASE_UPDATE);

    assert_ok(tecs_world_clear_entities(world));
    assert_journal("-1");
    assert_int_equal(entity_count() + tecs_query_count(query), 0);
    assert_int_equal(tecs_by_key(world, "hero"), 0);
    assert_false(tecs_bus_has_observers(tecs_world_bus(world), parent, TECS_ON_DESPAWN));
    assert_true(tecs_bus_has_observers(tecs_world_bus(world), 0, TECS_ON_DESPAWN));
    assert_ptr_equal(tecs_archetype_read(archetype, TECS_ID(Health)), column);
    tecs_entity_list children = {0};
    assert_ok(tecs_sources(world, TECS_ID(tecs_child_of), parent, &children));
    assert_int_equal(children.count, 0);
    tecs_entity_list_free(&children);

    spawn_numbered(5, NULL);
    update(0);
    assert_journal("system");
    assert_int_equal(entity_count(), 5);
    assert_false(tecs_is_alive(world, parent) || tecs_is_alive(world, staged));
}

static tecs_result note_destroyed(tecs_archetype *archetype UNUSED, void *user)
{
    note_release(user);
    return TECS_OK;
}

TEST(compaction_deletes_archetypes_of_dead_targets_and_shrinks_stores)
{
    static tecs_entity crowd[5000];
    tecs_component likes = define_relationship((tecs_relationship_options){0});
    spawn_numbered(TECS_COUNT_OF(crowd), crowd);
    tecs_entity of_dead = SPAWN(EDGE(likes, crowd[1], 0));
    tecs_entity of_living = SPAWN(EDGE(likes, crowd[0], 0));
    commit();
    tecs_query *query = QUERY(.include = {likes});
    uint32_t doomed = tecs_archetype_id(archetype_of(of_dead));
    uint32_t emptied = tecs_archetype_id(archetype_of(of_living));
    uint32_t populous = tecs_archetype_id(archetype_of(crowd[0]));
    assert_ok(tecs_archetype_observe(archetype_of(of_dead),
        &(tecs_archetype_observer){.on_destroyed = note_destroyed, .user = "destroyed"}));
    for (size_t index = 1; index < TECS_COUNT_OF(crowd); index++) {
        assert_ok(tecs_despawn(world, crowd[index]));
    }
    assert_ok(tecs_despawn(world, of_dead));
    assert_ok(tecs_despawn(world, of_living));
    assert_fails(tecs_world_compact(world, NULL), TECS_ERR_STATE, "staged");
    commit();

    tecs_compaction counts;
    assert_ok(tecs_world_compact(world, &counts));
    assert_int_equal(counts.archetypes_deleted, 1);
    assert_true(counts.stores_shrunk >= 1);
    assert_journal("destroyed");
    assert_null(tecs_world_find_archetype(world, doomed));
    assert_non_null(tecs_world_find_archetype(world, emptied));
    assert_int_equal(tecs_archetype_id(archetype_of(crowd[0])), populous);
    assert_int_equal(health_of(crowd[0]), 0);
    assert_ok(tecs_world_compact(world, &counts));
    assert_int_equal(counts.archetypes_deleted + counts.stores_shrunk, 0);
    SPAWN(EDGE(likes, crowd[0], 0));
    commit();
    assert_int_equal(tecs_query_count(query), 1);
}

TEST(statistics_count_what_is_published)
{
    tecs_world_stats empty = tecs_world_get_stats(world);
    spawn_numbered(3, NULL);
    SPAWN(HEALTH(1), TECS_DEFAULT(Enemy));
    commit();
    SPAWN(HEALTH(1), TECS_DEFAULT(Enemy));
    assert_ok(tecs_system_set_enabled(world, "ttl", false));
    tecs_world_stats stats = tecs_world_get_stats(world);
    assert_int_equal(stats.entities, 4);
    assert_int_equal(stats.archetypes, empty.archetypes + 2);
    assert_int_equal(stats.components, 3);
    assert_int_equal(stats.systems, 3);
}

static tecs_result ignore(tecs_world *owner UNUSED, const void *payload UNUSED, void *user UNUSED)
{
    return TECS_OK;
}

/// A frame's worth of everything: short-lived entities with observers and parents, and tag changes.
static tecs_result churn(tecs_world *owner, double dt UNUSED, void *user)
{
    tecs_entity ship = *(tecs_entity *)user;
    for (int shot = 0; shot < 20; shot++) {
        tecs_entity bullet = checked_entity(tecs_bundle_spawn(tecs_bundle_find(owner, "Bullet"),
            TECS_VALUES(TECS_VALUE(tecs_ttl, tecs_ttl_of(0.05)), CHILD_OF(ship))));
        OBSERVE(.address = bullet, .event = TECS_ON_DESPAWN, .run = ignore);
    }
    TECS_GET_MUT(owner, ship, tecs_transform2d)->x += 1;
    return TECS_HAS(owner, ship, Frozen) ? TECS_REMOVE(owner, ship, Frozen)
                                         : TECS_ADD(owner, ship, Frozen);
}

static void heal_rows(tecs_rows *rows, float dt UNUSED)
{
    Health *health = TECS_WRITE(rows, Health);
    for (uint32_t row = 0; row < rows->count; row++) {
        health[row].points++;
    }
}

TEST(a_steady_update_allocates_nothing)
{
    tecs_entity ship = SPAWN(TECS_DEFAULT(tecs_transform2d));
    spawn_numbered(1000, NULL);
    tecs_bundle_part part = {.component = TECS_ID(tecs_relative_transform2d)};
    assert_non_null(tecs_bundle_create(world,
        &(tecs_bundle_desc){"Bullet", (tecs_component[]){TECS_ID(tecs_ttl), TECS_ID(tecs_child_of)},
            2, &part, 1, NULL, NULL}));
    ADD_SYSTEM(.phase = TECS_PHASE_UPDATE, .tick = churn, .user = &ship, .commit_after = true);
    ADD_SYSTEM(.phase = TECS_PHASE_FIXED_UPDATE, .run = heal_rows,
        .query = {.write = {TECS_ID(Health)}}, .run_if = tecs_run_if_every(0.03));
    for (int frame = 0; frame < 200; frame++) {
        update(1.0 / 60);
    }
    uint64_t warm = allocation_count();
    for (int frame = 0; frame < 500; frame++) {
        update(1.0 / 60);
    }
    assert_int_equal(allocation_count(), warm);
    assert_in_range(entity_count(), 1021, 1101);
}

// clang-format off
SUITE(world,
    CASE(options_have_defaults_and_bad_ones_are_refused),
    CASE(worlds_share_definitions_and_nothing_else),
    CASE(freed_slots_are_reused_newest_first_with_the_next_generation),
    CASE(generations_wrap_after_31_bits),
    CASE(staged_spawns_hold_slots_up_to_the_limit),
    CASE(clearing_drops_entities_and_keeps_the_rest),
    CASE(compaction_deletes_archetypes_of_dead_targets_and_shrinks_stores),
    CASE(statistics_count_what_is_published),
    CASE(a_steady_update_allocates_nothing));
// clang-format on
