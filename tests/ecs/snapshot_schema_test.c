/// Loading into components that have changed since the save, and components that save themselves.
#include "ecs/snapshot_support.h"

#include <stdlib.h>

/// The one entity of these tests.
static const tecs_entity thing = 1;

/// Starts a world with a registry of its own, as a later release of a game would have.
static tecs_component release_with(tecs_component_desc desc)
{
    desc.name = "Thing";
    desc.registry = tecs_registry_create();
    tecs_component component = tecs_component_register(&desc);
    assert_string_equal(error_if(component.id == 0), "");
    replace_world((tecs_world_desc){.registry = desc.registry});
    tecs_registry_destroy(desc.registry);
    return component;
}

#define RELEASE(...) release_with((tecs_component_desc){__VA_ARGS__})

/// A release whose component is the one field.
static tecs_component release_with_field(tecs_field field)
{
    enum {
        ROOM = 32
    };
    field.name = "value";
    return RELEASE(.layout = {"Thing", ROOM, sizeof(double), &field, 1, NULL});
}

typedef union single {
    int64_t whole;
    double real;
    uint32_t id;
    const char *text;
    double room[4];
} single;

static void save_field(tecs_field field, single value)
{
    SPAWN(tecs_value_of(release_with_field(field), &value));
    save();
}

static single load_field(tecs_field field)
{
    tecs_component component = release_with_field(field);
    load();
    return *(const single *)tecs_get(world, thing, component);
}

#define OF_TYPE(field_type, ...) ((tecs_field){.type = TECS_TYPE_##field_type, __VA_ARGS__})
#define PLAIN(field_type) ((tecs_field){.type = TECS_TYPE_##field_type})

TEST(fields_match_by_name)
{
    typedef struct Old {
        float speed;
        const char *dropped;
        int32_t level;
        int32_t renamed;
    } Old;
    typedef struct New {
        int32_t added;
        int32_t level;
        const char *title;
        int32_t new_name;
        float speed;
    } New;
#define tecs_described Old
    const tecs_field old_fields[] = {
        TECS_FIELD(speed), TECS_FIELD(dropped), TECS_FIELD(level), TECS_FIELD(renamed)};
#undef tecs_described
    typedef New tecs_described;
    const tecs_field new_fields[] = {TECS_FIELD(added), TECS_FIELD(level), TECS_FIELD(title),
        TECS_FIELD(new_name), TECS_FIELD(speed)};
    SPAWN(tecs_value_of(RELEASE(.layout = LAYOUT(Old, old_fields)), &(Old){1.5F, "x", 3, 4}));
    save();

    tecs_struct layout = LAYOUT(New, new_fields);
    layout.defaults = &(New){.added = 9, .title = "none", .new_name = -1};
    tecs_component component = RELEASE(.layout = layout);
    load();
    const New *value = tecs_get(world, thing, component);
    assert_true(value->speed == 1.5F && value->level == 3);
    assert_true(value->added == 9 && value->new_name == -1);
    assert_string_equal(value->title, "none");
}

TEST(numbers_convert_truncating_and_saturating)
{
    save_field(PLAIN(DOUBLE), (single){.real = -2.9});
    assert_int_equal(load_field(PLAIN(INT64)).whole, -2);
    assert_int_equal(load_field(PLAIN(UINT32)).id, 0);
    assert_int_equal(load_field(PLAIN(BOOL)).id, 1);
    save_field(PLAIN(DOUBLE), (single){.real = NAN});
    assert_int_equal(load_field(PLAIN(INT64)).whole, 0);
    save_field(PLAIN(INT64), (single){.whole = INT64_MAX - 1});
    assert_int_equal(load_field(PLAIN(UINT64)).whole, INT64_MAX - 1);
    assert_int_equal(load_field(PLAIN(UINT8)).id, UINT8_MAX);
    save_field(PLAIN(UINT32), (single){.id = 7});
    assert_true(load_field(PLAIN(DOUBLE)).real == 7);
    assert_int_equal(load_field(PLAIN(ENTITY)).whole, 7);
}

TEST(a_changed_array_shape_or_kind_is_refused)
{
    save_field(OF_TYPE(DOUBLE, .count = 2), (single){.room = {1.5, 2.5}});
    assert_int_equal(load_field(OF_TYPE(INT32, .count = 2)).whole, 1 + (INT64_C(2) << 32));
    release_with_field(OF_TYPE(DOUBLE, .count = 3));
    assert_load_refused(TECS_ERR_FORMAT, "array shape of field 'value'");
    release_with_field(PLAIN(DOUBLE));
    assert_load_refused(TECS_ERR_FORMAT, "array shape of field 'value'");
    release_with_field(OF_TYPE(STRING, .count = 2));
    assert_load_refused(TECS_ERR_FORMAT, "between a number and text");
    RELEASE(.relationship = true);
    assert_load_refused(TECS_ERR_FORMAT, "another kind");
}

TEST(a_struct_and_a_tag_can_become_each_other)
{
    save_field(PLAIN(STRING), (single){.text = "gone"});
    tecs_component tag = RELEASE(.transient = false);
    load();
    assert_true(tecs_has(world, thing, tag));
    save();
    tecs_component health = RELEASE(.layout = layout_of(TECS_ID(Health)));
    load();
    assert_int_equal(((const Health *)tecs_get(world, thing, health))->points, 100);
}

TEST(resources_and_choices_are_saved_and_hashed_by_name)
{
    static const char *const before[] = {"bell", "horn", "gong", NULL};
    static const char *const after[] = {"horn", NULL};
    save_field(OF_TYPE(NAMED, .names = &sound_names), (single){.id = 1});
    uint64_t hash = world_hash();
    assert_int_equal(load_field(OF_TYPE(NAMED, .names = &reversed_sound_names)).id, 3);
    assert_int_equal(world_hash(), hash);

    save_field(OF_TYPE(ENUM, .choices = before), (single){.id = 1});
    assert_int_equal(load_field(OF_TYPE(ENUM, .choices = after)).id, 0);
    assert_string_equal(load_field(PLAIN(STRING)).text, "horn");

    save_field(OF_TYPE(ENUM, .choices = before), (single){.id = 2});
    release_with_field(OF_TYPE(ENUM, .choices = after));
    assert_load_refused(TECS_ERR_FORMAT, "no choice 'gong'");
    release_with_field(OF_TYPE(NAMED, .names = &sound_names));
    assert_load_refused(TECS_ERR_NOT_FOUND, "unknown sound 'gong'");
}

TEST(a_nested_struct_matches_by_name_and_can_be_transient)
{
    const tecs_struct pair = layout_of(TECS_ID(Position));
    const tecs_struct only_y = {
        "OnlyY", sizeof(double), sizeof(double), &OF_TYPE(DOUBLE, .name = "y"), 1, NULL};
    single value = {0};
    memcpy(&value, &(Position){1, 2}, sizeof(Position));
    save_field(OF_TYPE(STRUCT, .nested = &pair), value);
    assert_true(load_field(OF_TYPE(STRUCT, .nested = &only_y)).real == 2);
    save_field(OF_TYPE(STRUCT, .nested = &pair, .transient = true), value);
    assert_true(load_field(OF_TYPE(STRUCT, .nested = &only_y)).real == 0);
    new_world();
}

/// A number on the heap, which the hooks below own. Zero is not saved.
typedef struct Boxed {
    int32_t *number;
} Boxed;

static int live_boxes;

static tecs_result box(Boxed *value, int32_t number)
{
    value->number = malloc(sizeof number);
    *value->number = number;
    live_boxes++;
    return TECS_OK;
}

static tecs_result copy_box(void *to, const void *from, void *user UNUSED)
{
    return box(to, *((const Boxed *)from)->number);
}

static void destroy_box(void *value, void *user UNUSED)
{
    free(((Boxed *)value)->number);
    live_boxes--;
}

static tecs_result save_box(
    tecs_world *owner UNUSED, const void *value, tecs_buffer *out, void *user UNUSED)
{
    const int32_t *number = ((const Boxed *)value)->number;
    if (*number < 0) {
        return tecs_fail(TECS_ERR_ARGUMENT, "it is negative");
    }
    return tecs_buffer_append(out, number, *number != 0 ? sizeof *number : 0);
}

static tecs_result load_box(
    tecs_world *owner UNUSED, const void *bytes, size_t size, void *value, void *refused)
{
    int32_t number = 0;
    memcpy(&number, bytes, size);
    return number == *(const int32_t *)refused ? tecs_fail(TECS_ERR_FORMAT, "it is unlucky")
                                               : box(value, number);
}

static tecs_entity spawn_box(tecs_component boxed, int32_t number)
{
    return SPAWN(tecs_value_of(boxed, &(Boxed){&number}), HEALTH(number));
}

TEST(hooks_save_omit_and_refuse_values_and_each_is_destroyed_once)
{
    typedef Boxed tecs_described;
    const tecs_field fields[] = {TECS_POINTER_FIELD(number)};
    tecs_component_desc desc = {.name = "Thing", .layout = LAYOUT(Boxed, fields)};
    assert_refused(tecs_component_register(&desc).id, "pointer field 'number'");
    int32_t refused = 0;
    desc.hooks = (tecs_component_hooks){.copy = copy_box,
        .destroy = destroy_box,
        .serialize = save_box,
        .deserialize = load_box,
        .user = &refused};
    tecs_component boxed = release_with(desc);
    spawn_box(boxed, 5);
    tecs_entity omitted = spawn_box(boxed, 0);
    tecs_entity last = spawn_box(boxed, 13);
    save();
    load();
    assert_int_equal(live_boxes, 2);
    assert_int_equal(*((const Boxed *)tecs_get(world, last, boxed))->number, 13);
    assert_true(health_of(omitted) == 0 && !tecs_has(world, omitted, boxed));

    refused = 13;
    assert_load_refused(TECS_ERR_FORMAT, "cannot load 'Thing': it is unlucky");
    assert_int_equal(live_boxes, 2);
    spawn_box(boxed, -1);
    assert_fails(tecs_world_hash(world, &(uint64_t){0}), TECS_ERR_ARGUMENT,
        "cannot save 'Thing': it is negative");
    RELEASE(.layout = layout_of(TECS_ID(Health)));
    assert_int_equal(live_boxes, 0);
    assert_load_refused(TECS_ERR_FORMAT, "no deserialize hook");

    save_field(PLAIN(INT32), (single){.id = 1});
    release_with(desc);
    assert_load_refused(TECS_ERR_FORMAT, "only its hooks can read");
}

TEST(a_removed_requirement_stays_removed_unless_the_save_was_filtered)
{
    tecs_component needy =
        RELEASE(.requirements = (tecs_value[]){HEALTH(40)}, .requirement_count = 1);
    SPAWN(tecs_value_of(needy, NULL));
    assert_ok(TECS_REMOVE(world, thing, Health));
    save();
    load();
    assert_false(TECS_HAS(world, thing, Health));
    SAVE_WITH(.filter_layers = true);
    load();
    assert_int_equal(health_of(thing), 40);
}

TEST(new_and_transient_requirements_are_added)
{
    SPAWN(tecs_value_of(RELEASE(.transient = false), NULL));
    tecs_entity healthy = SPAWN(
        tecs_value_of(tecs_component_find(tecs_world_options(world)->registry, "Thing"), NULL),
        HEALTH(1));
    save();
    tecs_component cache = tecs_component_register(&(tecs_component_desc){
        .name = "SchemaCache", .layout = layout_of(TECS_ID(Health)), .transient = true});
    tecs_value needs[] = {HEALTH(40), tecs_value_of(cache, NULL)};
    RELEASE(.requirements = needs, .requirement_count = 2);
    load();
    assert_true(health_of(thing) == 40 && health_of(healthy) == 1);
    ((Health *)tecs_get_mut(world, thing, cache))->points = 1;
    save();
    load();
    assert_int_equal(((const Health *)tecs_get(world, thing, cache))->points, 100);
}

SUITE(snapshot_schema, CASE(fields_match_by_name), CASE(numbers_convert_truncating_and_saturating),
    CASE(a_changed_array_shape_or_kind_is_refused), CASE(a_struct_and_a_tag_can_become_each_other),
    CASE(resources_and_choices_are_saved_and_hashed_by_name),
    CASE(a_nested_struct_matches_by_name_and_can_be_transient),
    CASE(hooks_save_omit_and_refuse_values_and_each_is_destroyed_once),
    CASE(a_removed_requirement_stays_removed_unless_the_save_was_filtered),
    CASE(new_and_transient_requirements_are_added));
