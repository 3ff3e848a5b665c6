/// Defining components, and the lives of values that own something.
#include "ecs/support.h"

#include <stdlib.h>

#define TRY_DEFINE(...) \
    tecs_component_register(&(tecs_component_desc){.registry = test_registry(), __VA_ARGS__}).id

TEST(a_component_needs_a_free_name)
{
    tecs_component mana = define((tecs_component_desc){.name = "Mana"});
    assert_int_equal(tecs_component_find(test_registry(), "Mana").id, mana.id);
    assert_int_equal(tecs_component_find(NULL, "Mana").id, 0);
    assert_int_equal(tecs_component_find(test_registry(), "TTL").id, TECS_ID(tecs_ttl).id);
    assert_refused(TRY_DEFINE(.name = "Mana"), "Mana");
    assert_refused(TRY_DEFINE(.name = "Transform2D"), "Transform2D");
    assert_refused(TRY_DEFINE(.name = ""), "name");
    assert_refused(TRY_DEFINE(.name = NULL), "name");
}

TEST(a_name_that_the_engine_takes_later_gets_a_warning)
{
    define((tecs_component_desc){.name = "Latecomer"});
    capture_log();
    assert_int_not_equal(tecs_component_register(&(tecs_component_desc){.name = "Alone"}).id, 0);
    assert_journal("");
    tecs_component_register(&(tecs_component_desc){.name = "Latecomer"});
    assert_contains(take_journal(), "'Latecomer' has the name of one in the engine");
}

TEST(a_reloaded_game_defines_the_same_names_beside_the_old)
{
    tecs_registry *old = tecs_registry_create();
    tecs_component before = tecs_component_register(&(tecs_component_desc){
        .name = "Mana", .layout = layout_of(TECS_ID(Health)), .registry = old});
    tecs_component after = define((tecs_component_desc){.name = "Mana"});
    assert_int_not_equal(before.id, after.id);
    tecs_entity entity = SPAWN(tecs_value_of(before, &(Health){5}));
    tecs_registry_destroy(old);
    commit();
    assert_int_equal(((const Health *)tecs_get(world, entity, before))->points, 5);
    replace_world((tecs_world_desc){0});
    assert_null(tecs_component_describe(before));
}

TEST(a_bad_layout_is_refused)
{
    tecs_field fields[] = {{.name = "a", .type = TECS_TYPE_INT32},
        {.name = "a", .type = TECS_TYPE_INT32, .offset = 4}};
    tecs_struct layout = {"Bad", 8, 4, fields, 2, NULL};
    assert_refused(TRY_DEFINE(.name = "Bad", .layout = layout), "'a'");
    fields[1].name = "not a name";
    assert_refused(TRY_DEFINE(.name = "Bad", .layout = layout), "'not a name'");
    fields[1] = (tecs_field){.name = "b", .type = TECS_TYPE_DOUBLE, .offset = 8};
    assert_refused(TRY_DEFINE(.name = "Bad", .layout = layout), "'b'");
    assert_refused(TRY_DEFINE(.name = "Bad", .layout = {.size = 128, .alignment = 128}), "Bad");
    assert_refused(
        TRY_DEFINE(.name = "Bad", .layout = {.size = TECS_MAX_COMPONENT_SIZE + 4, .alignment = 4}),
        "Bad");
}

typedef struct Assorted {
    int8_t small;
    uint64_t large;
    double real;
    bool flag;
    float corners[4];
    tecs_entity friend;
    void *address;
    const char *text;
} Assorted;
TECS_COMPONENT(Assorted, TECS_FIELD(small), TECS_FIELD(large), TECS_FIELD(real), TECS_FIELD(flag),
    TECS_ARRAY_FIELD(corners), TECS_ENTITY_FIELD(friend), TECS_TRANSIENT_FIELD(address, "address"),
    TECS_FIELD(text));

TEST(macros_describe_each_kind_of_field)
{
    tecs_struct layout = layout_of(TECS_ID(Assorted));
    const tecs_type types[] = {TECS_TYPE_INT8, TECS_TYPE_UINT64, TECS_TYPE_DOUBLE, TECS_TYPE_BOOL,
        TECS_TYPE_FLOAT, TECS_TYPE_ENTITY, TECS_TYPE_POINTER, TECS_TYPE_STRING};
    assert_int_equal(layout.field_count, TECS_COUNT_OF(types));
    for (size_t index = 0; index < TECS_COUNT_OF(types); index++) {
        assert_int_equal(layout.fields[index].type, types[index]);
    }
    assert_int_equal(tecs_struct_field(&layout, "corners")->count, 4);
    assert_int_equal(tecs_struct_field(&layout, "text")->offset, offsetof(Assorted, text));
}

TEST(storing_copies_bytes_and_text)
{
    char text[] = "hello";
    Assorted value = {.large = UINT64_MAX, .corners = {1, 2, 3, 4}, .address = text, .text = text};
    tecs_entity entity = SPAWN(TECS_VALUE(Assorted, value));
    tecs_entity blank = SPAWN(TECS_DEFAULT(Assorted), TECS_DEFAULT(Health), TECS_DEFAULT(Enemy));
    value.large = 0;
    text[0] = 'j';
    commit();
    const Assorted *stored = TECS_GET(world, entity, Assorted);
    assert_true(stored->large == UINT64_MAX && stored->corners[3] == 4);
    assert_ptr_equal(stored->address, text);
    assert_string_equal(stored->text, "hello");
    assert_true(TECS_GET(world, blank, Assorted)->real == 0);
    assert_int_equal(health_of(blank), 100);
    assert_true(TECS_HAS(world, blank, Enemy));
    assert_null(tecs_get(world, blank, TECS_ID(Enemy)));
}

TEST(two_components_may_share_a_struct)
{
    tecs_component shield = define((tecs_component_desc){.layout = layout_of(TECS_ID(Health))});
    tecs_entity entity = SPAWN(HEALTH(1), tecs_value_of(shield, &(Health){2}));
    commit();
    assert_int_equal(health_of(entity), 1);
    assert_int_equal(((const Health *)tecs_get(world, entity, shield))->points, 2);
}

/// Each value has a block of its own, so a sanitizer sees a second destruction too.
typedef struct Owner {
    tecs_entity target; ///< Only as a relationship.
    int *number;
} Owner;

static int owned;

static tecs_result own(void *value, int number)
{
    if (number < 0) {
        return tecs_fail(TECS_ERR_CALLBACK, "cannot copy");
    }
    Owner *owner = value;
    owner->number = malloc(sizeof(int));
    *owner->number = number;
    owned++;
    return TECS_OK;
}

static tecs_result init_owner(void *value, void *user UNUSED)
{
    return own(value, 42);
}

static tecs_result copy_owner(void *to, const void *from, void *user UNUSED)
{
    *(Owner *)to = *(const Owner *)from;
    return own(to, *((const Owner *)from)->number);
}

static void destroy_owner(void *value, void *user UNUSED)
{
    free(((Owner *)value)->number);
    owned--;
}

static tecs_component_desc owner_desc(void)
{
    owned = 0;
    return (tecs_component_desc){
        .layout = {.size = sizeof(Owner), .alignment = _Alignof(Owner)},
        .transient = true,
        .hooks = {.init = init_owner, .copy = copy_owner, .destroy = destroy_owner},
    };
}

#define OWNER(component, target, number) tecs_value_of(component, &(Owner){target, &(int){number}})

static int number_of(tecs_entity entity, tecs_component component)
{
    return *((const Owner *)tecs_get(world, entity, component))->number;
}

static void assert_owned_after_commit(int count)
{
    commit();
    assert_int_equal(owned, count);
}

TEST(single_changes_destroy_each_value_once)
{
    tecs_component owner = define(owner_desc());
    tecs_entity entity = SPAWN(OWNER(owner, 0, 1), OWNER(owner, 0, 2));
    set(entity, OWNER(owner, 0, 3));
    tecs_entity defaulted = SPAWN(tecs_value_of(owner, NULL));
    assert_ok(tecs_despawn(world, SPAWN(OWNER(owner, 0, 4))));
    assert_ok(tecs_remove(world, SPAWN(OWNER(owner, 0, 5)), owner));
    assert_owned_after_commit(2);
    assert_int_equal(number_of(defaulted, owner), 42);

    set(entity, tecs_value_of(owner, tecs_get(world, entity, owner)));
    assert_ok(tecs_archetype_set(archetype_of(entity), 1, OWNER(owner, 0, 6)));
    set(entity, TECS_DEFAULT(Enemy));
    assert_owned_after_commit(2);

    assert_ok(tecs_remove(world, entity, owner));
    set(entity, OWNER(owner, 0, 7));
    set(entity, OWNER(owner, 0, 8));
    assert_owned_after_commit(2);
    assert_int_equal(number_of(entity, owner), 8);

    assert_ok(tecs_remove(world, entity, owner));
    assert_owned_after_commit(1);
    set(entity, OWNER(owner, 0, 9));
    assert_ok(tecs_remove(world, entity, owner));
    assert_owned_after_commit(1);
    set(entity, OWNER(owner, 0, 10));
    assert_ok(tecs_despawn(world, entity));
    assert_ok(tecs_despawn(world, defaulted));
    assert_owned_after_commit(0);
}

TEST(batches_destroy_each_value_once)
{
    tecs_component owner = define(owner_desc());
    tecs_query *all = QUERY(.type = TECS_QUERY_UNFILTERED);
    tecs_entity ids[4];
    tecs_batch_spawn_desc batch = {.count = 4, .value_count = 1};
    batch.values = (tecs_value[]){OWNER(owner, 0, 1)};
    assert_ok(tecs_batch_spawn(world, &batch, ids));
    assert_ok(tecs_despawn(world, ids[0]));
    set(ids[1], OWNER(owner, 0, 2));
    spawn_bare();
    assert_owned_after_commit(3);
    assert_ok(tecs_batch_set(world, all, OWNER(owner, 0, 3)));
    assert_ok(tecs_batch_set(world, all, tecs_value_of(owner, NULL)));
    assert_owned_after_commit(4);
    assert_ok(tecs_batch_remove(world, all, owner));
    assert_owned_after_commit(0);
    assert_ok(tecs_batch_set(world, all, OWNER(owner, 0, 4)));
    assert_owned_after_commit(4);
    assert_ok(tecs_batch_despawn(world, all));
    assert_owned_after_commit(0);
}

static void stage_everywhere(tecs_component owner)
{
    SPAWN(OWNER(owner, 0, 1));
    tecs_entity bare = spawn_bare();
    commit();
    set(bare, OWNER(owner, 0, 2));
    SPAWN(OWNER(owner, 0, 3));
    assert_ok(tecs_batch_set(world, QUERY(.include = {owner}), OWNER(owner, 0, 4)));
    tecs_value values[] = {OWNER(owner, 0, 5)};
    assert_ok(tecs_batch_spawn(
        world, &(tecs_batch_spawn_desc){.count = 2, .values = values, .value_count = 1}, NULL));
}

static tecs_result refuse_rows(tecs_rows *rows UNUSED)
{
    return tecs_fail(TECS_ERR_CALLBACK, "refused");
}

TEST(clearing_failing_and_teardown_destroy_each_value_once)
{
    tecs_component owner = define(owner_desc());
    stage_everywhere(owner);
    assert_ok(tecs_world_clear_entities(world));
    assert_int_equal(owned, 0);

    stage_everywhere(owner);
    replace_world((tecs_world_desc){0});
    assert_int_equal(owned, 0);

    tecs_entity victim = SPAWN(TECS_DEFAULT(Enemy));
    QUERY(.include = {TECS_ID(Enemy)}, .on_removed = refuse_rows);
    stage_everywhere(owner);
    assert_ok(tecs_despawn(world, victim));
    assert_fails(tecs_commit(world), TECS_ERR_CALLBACK, "refused");
    assert_int_equal(owned, tecs_query_count(QUERY(.include = {owner})));
}

TEST(a_failed_copy_changes_nothing)
{
    tecs_component first = define(owner_desc());
    tecs_component second = define(owner_desc());
    assert_refused(TECS_SPAWN(world, OWNER(first, 0, 1), OWNER(second, 0, -1)), "cannot copy");
    tecs_entity entity = SPAWN(OWNER(first, 0, 2));
    commit();
    tecs_value bad = OWNER(first, 0, -1);
    assert_fails(tecs_set(world, entity, first, bad.data), TECS_ERR_CALLBACK, "cannot copy");
    assert_fails(tecs_set(world, entity, second, bad.data), TECS_ERR_CALLBACK, "cannot copy");
    assert_owned_after_commit(1);
    assert_int_equal(entity_count(), 1);
    assert_int_equal(number_of(entity, first), 2);
    assert_false(tecs_has(world, entity, second));

    assert_refused(
        TRY_DEFINE(.name = "Leaky", .layout = layout_of(first), .hooks.destroy = destroy_owner),
        "copy");
}

TEST(edges_destroy_each_payload_once_in_every_storage)
{
    for (int kind = 0; kind < 4; kind++) {
        tecs_component_desc desc = owner_desc();
        desc.relationship = true;
        desc.edges = (tecs_relationship_options){
            .exclusive = kind & 1, .sparse = kind & 2, .reverse_index = true};
        tecs_component holds = define(desc);
        int most = desc.edges.exclusive ? 1 : 2;
        tecs_entity first = spawn_bare();
        tecs_entity second = spawn_bare();
        tecs_entity source = SPAWN(OWNER(holds, first, 1), OWNER(holds, second, 2));
        assert_owned_after_commit(most);
        set(source, OWNER(holds, first, 3));
        set(source, OWNER(holds, second, 4));
        assert_owned_after_commit(most);
        assert_int_equal(number_of(source, tecs_targeting(holds, second)), 4);
        assert_ok(tecs_remove(world, source, tecs_targeting(holds, second)));
        assert_owned_after_commit(most - 1);
        set(source, OWNER(holds, second, 5));
        assert_owned_after_commit(most);
        set(source, OWNER(holds, first, 6));
        assert_ok(tecs_despawn(world, source));
        assert_owned_after_commit(0);
    }
}

static tecs_result refuse_odd(const void *value, void *user UNUSED)
{
    return ((const Health *)value)->points % 2 == 0 ? TECS_OK : tecs_fail(TECS_ERR_ARGUMENT, "odd");
}

TEST(a_validator_guards_every_way_in)
{
    tecs_component even = define(
        (tecs_component_desc){.layout = layout_of(TECS_ID(Health)), .hooks.validate = refuse_odd});
    tecs_value odd = tecs_value_of(even, &(Health){1});
    tecs_entity entity = SPAWN(tecs_value_of(even, &(Health){2}));
    commit();
    tecs_batch_spawn_desc batch = {.count = 1, .values = &odd, .value_count = 1};
    assert_refused(TECS_SPAWN(world, odd), "odd");
    assert_fails(tecs_set(world, entity, even, odd.data), TECS_ERR_ARGUMENT, "odd");
    assert_fails(tecs_archetype_set(archetype_of(entity), 0, odd), TECS_ERR_ARGUMENT, "odd");
    assert_fails(tecs_batch_set(world, QUERY(.include = {even}), odd), TECS_ERR_ARGUMENT, "odd");
    assert_fails(tecs_batch_spawn(world, &batch, NULL), TECS_ERR_ARGUMENT, "odd");
}

// clang-format off
SUITE(component,
    CASE(a_component_needs_a_free_name),
    CASE(a_name_that_the_engine_takes_later_gets_a_warning),
    CASE(a_reloaded_game_defines_the_same_names_beside_the_old),
    CASE(a_bad_layout_is_refused),
    CASE(macros_describe_each_kind_of_field),
    CASE(storing_copies_bytes_and_text),
    CASE(two_components_may_share_a_struct),
    CASE(single_changes_destroy_each_value_once),
    CASE(batches_destroy_each_value_once),
    CASE(clearing_failing_and_teardown_destroy_each_value_once),
    CASE(a_failed_copy_changes_nothing),
    CASE(edges_destroy_each_payload_once_in_every_storage),
    CASE(a_validator_guards_every_way_in));
// clang-format on
