/// Event types, buses, and the events that a world emits itself.
#include "ecs/support.h"

#define NOTER(at, word) .address = at, .event = ping, .run = note_event, .user = word

static tecs_event ping;

static tecs_event new_event(void)
{
    ping = tecs_event_register(&(tecs_event_desc){.registry = test_registry()});
    assert_int_not_equal(ping.id, 0);
    return ping;
}

static void emit(uint64_t address)
{
    assert_ok(tecs_emit(world, address, ping, NULL));
}

TEST(event_types_belong_to_their_registry)
{
    tecs_registry *registry = tecs_registry_create();
    tecs_event_desc desc = {"Hit", layout_of(TECS_ID(Health)), registry};
    tecs_event hit = tecs_event_register(&desc);
    assert_int_equal(tecs_event_find(registry, "Hit").id, hit.id);
    assert_int_equal(tecs_event_find(NULL, "Hit").id, 0);
    assert_int_equal(tecs_event_find(registry, "OnDespawn").id, TECS_ON_DESPAWN.id);
    assert_non_null(tecs_struct_field(&tecs_event_describe(hit)->layout, "points"));
    assert_refused(tecs_event_register(&desc).id, "already");
    desc.registry = test_registry();
    assert_int_not_equal(tecs_event_register(&desc).id, 0);
    tecs_registry_destroy(registry);
    assert_null(tecs_event_describe(hit));
    assert_fails(tecs_emit(world, 0, hit, NULL), TECS_ERR_ARGUMENT, "not a registered event");

    tecs_field reserved = {.name = "eventId", .type = TECS_TYPE_INT32};
    desc = (tecs_event_desc){.layout = {"Bad", 4, 4, &reserved, 1, NULL}};
    assert_refused(tecs_event_register(&desc).id, "reserved");
}

static tecs_result note_points(tecs_world *owner, const void *payload, void *user UNUSED)
{
    assert_ptr_equal(owner, world);
    note("%d", ((const Health *)payload)->points);
    return TECS_OK;
}

TEST(observers_get_the_payload_and_the_world)
{
    tecs_event hit =
        tecs_event_register(&(tecs_event_desc){"Hit", layout_of(TECS_ID(Health)), test_registry()});
    OBSERVE(.event = hit, .run = note_points);
    assert_ok(tecs_emit(world, 0, hit, &(Health){7}));
    assert_journal("7");
    assert_fails(tecs_emit(world, 0, hit, NULL), TECS_ERR_ARGUMENT, "needs a payload");
}

TEST(an_emit_reaches_one_address_in_subscription_order)
{
    tecs_event other = new_event();
    new_event();
    tecs_entity parent = spawn_bare();
    tecs_entity child = SPAWN(CHILD_OF(parent));
    OBSERVE(NOTER(0, "world"));
    OBSERVE(NOTER(parent, "parent"));
    OBSERVE(NOTER(child, "one"));
    OBSERVE(.address = child, .event = other, .run = note_event, .user = "other");
    OBSERVE(NOTER(child, "two"));
    emit(child);
    assert_journal("one two");
    emit(0);
    emit(child + 1);
    assert_journal("world");
}

TEST(observers_are_removed_by_name_or_by_function)
{
    new_event();
    tecs_bus *bus = tecs_world_bus(world);
    static char twice[] = "twice";
    OBSERVE(NOTER(0, twice));
    OBSERVE(NOTER(0, "named"), .name = "id", .release = note_release);
    OBSERVE(NOTER(0, twice));
    OBSERVE(NOTER(5, "elsewhere"), .name = "id");
    assert_fails(tecs_observe(world, &(tecs_observer_desc){NOTER(0, ""), .name = "id"}),
        TECS_ERR_EXISTS, "'id'");
    tecs_bus_stop_observing(bus, &(tecs_observer_desc){NOTER(0, twice)});
    emit(0);
    assert_journal("named");
    tecs_bus_stop_observing(bus, &(tecs_observer_desc){.event = ping, .name = "id"});
    assert_journal("named");
    assert_false(tecs_bus_has_observers(bus, 0, ping));
    assert_true(tecs_bus_has_observers(bus, 5, ping));
    tecs_bus_clear_address(bus, 5);
    assert_false(tecs_bus_has_observers(bus, 5, ping));
}

static tecs_result meddle(tecs_world *owner, const void *payload UNUSED, void *user UNUSED)
{
    tecs_bus_stop_observing(
        tecs_world_bus(owner), &(tecs_observer_desc){.event = ping, .name = "id"});
    OBSERVE(NOTER(0, "new"), .name = "id");
    note("(");
    emit(0);
    note(")");
    return TECS_OK;
}

TEST(changes_during_an_emit_wait_for_it)
{
    new_event();
    OBSERVE(.event = ping, .run = meddle, .once = true);
    OBSERVE(NOTER(0, "old"), .name = "id");
    emit(0);
    assert_journal("( old new ) old");
    emit(0);
    assert_journal("new");
}

static tecs_result refuse(tecs_world *owner, const void *payload UNUSED, void *user UNUSED)
{
    return tecs_world_destroy(owner);
}

static tecs_result echo(tecs_world *owner, const void *payload, void *user UNUSED)
{
    return tecs_emit(owner, 1, ping, payload);
}

TEST(a_failing_observer_ends_the_emit)
{
    new_event();
    OBSERVE(.event = ping, .run = refuse, .once = true);
    OBSERVE(NOTER(0, "next"));
    assert_fails(tecs_emit(world, 0, ping, NULL), TECS_ERR_STATE, "destroy");
    assert_journal("");
    emit(0);
    assert_journal("next");
    OBSERVE(.address = 1, .event = ping, .run = echo);
    assert_fails(tecs_emit(world, 1, ping, NULL), TECS_ERR_LIMIT, "loop");
}

static tecs_result destroy_own_bus(tecs_world *owner, const void *payload UNUSED, void *bus)
{
    assert_null(owner);
    return tecs_bus_destroy(bus);
}

TEST(a_bus_may_stand_alone)
{
    new_event();
    tecs_bus *bus = tecs_bus_create();
    assert_ok(tecs_bus_observe(bus, &(tecs_observer_desc){NOTER(0, "zero")}));
    assert_ok(tecs_bus_observe(bus, &(tecs_observer_desc){NOTER(0, "once"), .once = true}));
    assert_ok(tecs_bus_observe(bus, &(tecs_observer_desc){NOTER(9, "nine")}));
    emit(0);
    assert_ok(tecs_bus_emit(bus, 0, ping, NULL));
    tecs_bus_clear_entity_observers(bus);
    assert_ok(tecs_bus_emit(bus, 0, ping, NULL));
    assert_ok(tecs_bus_emit(bus, 9, ping, NULL));
    assert_journal("zero once zero");
    tecs_bus_reset(bus);
    assert_false(tecs_bus_has_observers(bus, 0, ping));

    tecs_observer_desc reckless = {.event = ping, .run = destroy_own_bus, .user = bus};
    assert_ok(tecs_bus_observe(bus, &reckless));
    assert_fails(tecs_bus_emit(bus, 0, ping, NULL), TECS_ERR_STATE, "its own");
    assert_ok(
        tecs_bus_observe(bus, &(tecs_observer_desc){NOTER(3, "freed"), .release = note_release}));
    assert_ok(tecs_bus_destroy(bus));
    assert_journal("freed");
    assert_fails(tecs_bus_destroy(tecs_world_bus(world)), TECS_ERR_ARGUMENT, "its world");
}

static tecs_result heal(tecs_world *owner, const void *payload, void *user UNUSED)
{
    tecs_entity entity = ((const tecs_entity_event *)payload)->entity;
    assert_false(tecs_is_alive(owner, entity));
    note("%d", health_of(entity));
    return TECS_SET(owner, entity, Health, {50});
}

TEST(on_spawn_sees_and_edits_the_staged_entity)
{
    OBSERVE(.event = TECS_ON_SPAWN, .run = heal);
    tecs_entity entity = SPAWN(HEALTH(1));
    assert_ok(tecs_spawn_at(world, 20, TECS_VALUES(HEALTH(2))));
    assert_journal("1 2");
    assert_ok(tecs_batch_spawn(world, &(tecs_batch_spawn_desc){.count = 3}, NULL));
    commit();
    assert_journal("");
    assert_int_equal(health_of(entity), 50);
    assert_int_equal(health_of(20), 50);

    tecs_bus_clear_address(tecs_world_bus(world), 0);
    assert_int_equal(health_of(SPAWN(HEALTH(1))), 1);
}

static tecs_result note_last_words(tecs_world *owner, const void *payload, void *user)
{
    tecs_entity entity = ((const tecs_entity_event *)payload)->entity;
    note("%s:%d", (const char *)user, health_of(entity));
    return tecs_despawn(owner, entity);
}

TEST(on_despawn_goes_to_the_entity_then_the_world_once)
{
    new_event();
    tecs_entity entity = SPAWN(HEALTH(4));
    OBSERVE(.event = TECS_ON_DESPAWN, .run = note_last_words, .user = "world");
    OBSERVE(.address = entity, .event = TECS_ON_DESPAWN, .run = note_last_words, .user = "own");
    OBSERVE(NOTER(entity, "ping"));
    commit();
    assert_ok(tecs_despawn(world, entity));
    assert_journal("own:4 world:4");
    assert_false(tecs_bus_has_observers(tecs_world_bus(world), entity, ping));
    assert_ok(tecs_despawn(world, entity));
    commit();
    assert_journal("");
}

TEST(an_address_is_cleared_by_every_kind_of_despawn)
{
    new_event();
    tecs_entity parent = spawn_bare();
    tecs_entity ids[] = {SPAWN(CHILD_OF(parent)), SPAWN(TECS_DEFAULT(Enemy)), 0};
    commit();
    ids[2] = spawn_bare();
    for (size_t index = 0; index < TECS_COUNT_OF(ids); index++) {
        OBSERVE(.address = ids[index], .event = TECS_ON_DESPAWN, .run = note_entity, .user = "x");
        OBSERVE(NOTER(ids[index], "ping"));
    }
    assert_ok(tecs_despawn(world, parent));
    assert_ok(tecs_batch_despawn(world, QUERY(.include = {TECS_ID(Enemy)})));
    assert_ok(tecs_despawn(world, ids[2]));
    assert_journal("x2 x3 x4");
    commit();
    for (size_t index = 0; index < TECS_COUNT_OF(ids); index++) {
        assert_false(tecs_bus_has_observers(tecs_world_bus(world), ids[index], ping));
    }
}

TEST(an_observer_added_after_the_despawn_ends_at_the_barrier)
{
    new_event();
    tecs_entity entity = spawn_bare();
    commit();
    assert_ok(tecs_despawn(world, entity));
    OBSERVE(NOTER(entity, "released"), .release = note_release);
    commit();
    assert_journal("released");
}

static tecs_result watch_archetype(tecs_world *owner UNUSED, const void *payload, void *user UNUSED)
{
    tecs_archetype *archetype = ((const tecs_archetype_event *)payload)->archetype;
    if (!tecs_archetype_has(archetype, TECS_ID(Health))) {
        return TECS_OK;
    }
    note("created:%u", tecs_archetype_count(archetype));
    return tecs_archetype_observe(archetype, &(tecs_archetype_observer){.on_added = note_added});
}

TEST(archetype_created_comes_before_the_first_row)
{
    OBSERVE(.event = TECS_ON_ARCHETYPE_CREATED, .run = watch_archetype);
    tecs_entity entity = SPAWN(HEALTH(1));
    commit();
    SPAWN(HEALTH(1));
    commit();
    set(entity, TECS_DEFAULT(Enemy));
    commit();
    assert_journal("created:0 +1 +2 created:0 +1");
}

// clang-format off
SUITE(event,
    CASE(event_types_belong_to_their_registry),
    CASE(observers_get_the_payload_and_the_world),
    CASE(an_emit_reaches_one_address_in_subscription_order),
    CASE(observers_are_removed_by_name_or_by_function),
    CASE(changes_during_an_emit_wait_for_it),
    CASE(a_failing_observer_ends_the_emit),
    CASE(a_bus_may_stand_alone),
    CASE(on_spawn_sees_and_edits_the_staged_entity),
    CASE(on_despawn_goes_to_the_entity_then_the_world_once),
    CASE(an_address_is_cleared_by_every_kind_of_despawn),
    CASE(an_observer_added_after_the_despawn_ends_at_the_barrier),
    CASE(archetype_created_comes_before_the_first_row));
// clang-format on
