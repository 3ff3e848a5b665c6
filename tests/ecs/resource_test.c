/// Resources and plugins.
#include "ecs/support.h"

TEST(a_name_always_gives_the_same_key)
{
    assert_int_equal(tecs_resource_key_find("test.score").id, 0);
    tecs_resource_key key = tecs_resource_key_intern("test.score");
    assert_int_equal(tecs_resource_key_intern("test.score").id, key.id);
    assert_int_equal(tecs_resource_key_find("test.score").id, key.id);
    assert_string_equal(tecs_resource_key_name(key), "test.score");
    assert_null(tecs_resource_key_name((tecs_resource_key){key.id + 1}));
    assert_refused(tecs_resource_key_intern("").id, "name");
    assert_fails(
        tecs_resource_set(world, (tecs_resource_key){0}, "x", NULL), TECS_ERR_ARGUMENT, "key");
}

TEST(resources_are_released_when_replaced_and_newest_first_at_the_end)
{
    tecs_resource_key first = tecs_resource_key_intern("test.first");
    tecs_resource_key second = tecs_resource_key_intern("test.second");
    static char same[] = "same";
    assert_ok(tecs_resource_set(world, second, "removed", note_release));
    assert_ok(tecs_resource_set(world, second, NULL, NULL));
    assert_null(tecs_resource_get(world, second));
    assert_ok(tecs_resource_set(world, first, "replaced", note_release));
    assert_ok(tecs_resource_set(world, second, "older", note_release));
    assert_ok(tecs_resource_set(world, first, same, note_release));
    assert_ok(tecs_resource_set(world, first, same, note_release));
    assert_journal("removed replaced");
    assert_ptr_equal(tecs_resource_get(world, first), same);
    replace_world((tecs_world_desc){0});
    assert_journal("same older");
    assert_null(tecs_resource_get(world, first));
}

static void destroy_query(void *query)
{
    note("%u", tecs_query_count(query));
    tecs_query_destroy(query);
    assert_false(tecs_system_remove(world, "ttl"));
}

TEST(a_resource_may_use_its_query_as_the_world_ends)
{
    spawn_numbered(2, NULL);
    assert_ok(tecs_resource_set(world, tecs_resource_key_intern("test.query"),
        QUERY(.read = {TECS_ID(Health)}), destroy_query));
    replace_world((tecs_world_desc){0});
    assert_journal("2");
}

static tecs_result install_gravity(tecs_world *owner UNUSED, const void *options)
{
    int strength = options != NULL ? *(const int *)options : 0;
    note("install:%d", strength);
    return strength < 0 ? tecs_fail(TECS_ERR_ARGUMENT, "gravity is negative") : TECS_OK;
}

static const tecs_plugin gravity = {"gravity", install_gravity, NULL, sizeof(int)};

TEST(a_plugin_installs_once_and_refuses_other_options)
{
    assert_fails(tecs_plugin_install(world, &gravity, &(int){-1}), TECS_ERR_ARGUMENT, "negative");
    assert_ok(tecs_plugin_install(world, &gravity, &(int){9}));
    assert_ok(tecs_plugin_install(world, &gravity, &(int){9}));
    assert_ok(tecs_plugin_install(world, &gravity, NULL));
    assert_fails(tecs_plugin_install(world, &gravity, &(int){1}), TECS_ERR_EXISTS, "'gravity'");
    assert_journal("install:-1 install:9");

    replace_world((tecs_world_desc){0});
    assert_ok(tecs_plugin_install(world, &gravity, NULL));
    assert_ok(tecs_plugin_install(world, &gravity, &(int){0}));
    assert_fails(tecs_plugin_install(world, &gravity, &(int){1}), TECS_ERR_EXISTS, "different");
    assert_journal("install:0");
}

static bool same_parity(const void *first, const void *second)
{
    return *(const int *)first % 2 == *(const int *)second % 2;
}

TEST(a_plugin_may_compare_its_own_options)
{
    tecs_plugin plugin = gravity;
    plugin.same_options = same_parity;
    assert_ok(tecs_plugin_install(world, &plugin, &(int){1}));
    assert_ok(tecs_plugin_install(world, &plugin, &(int){3}));
    assert_fails(tecs_plugin_install(world, &plugin, &(int){2}), TECS_ERR_EXISTS, "different");
}

// clang-format off
SUITE(resource,
    CASE(a_name_always_gives_the_same_key),
    CASE(resources_are_released_when_replaced_and_newest_first_at_the_end),
    CASE(a_resource_may_use_its_query_as_the_world_ends),
    CASE(a_plugin_installs_once_and_refuses_other_options),
    CASE(a_plugin_may_compare_its_own_options));
// clang-format on
