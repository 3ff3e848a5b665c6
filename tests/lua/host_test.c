/// Lua states, as the C that hosts them sees them.
#include "base/scratch.h"
#include "lua/host.h"
#include "tecs/ecs.h"

#include <string.h>

typedef struct script {
    const char *source;
    tecs_world *world; ///< Its argument, if given.
} script;

static void run_source(lua_State *L, void *data)
{
    const script *given = data;
    if (luaL_loadbuffer(L, given->source, strlen(given->source), "=script") != 0) {
        lua_error(L);
    }
    if (given->world != NULL) {
        tecs_lua_push_world(L, given->world);
    }
    lua_call(L, lua_gettop(L) - 1, 0);
}

static tecs_result try_script(tecs_lua *host, tecs_world *world, const char *source)
{
    return tecs_lua_run(host, run_source, &(script){source, world});
}

static void run(tecs_lua *host, tecs_world *world, const char *source)
{
    assert_string_equal(try_script(host, world, source) == TECS_OK ? "" : tecs_last_error(), "");
}

static void run_file(lua_State *L, void *path)
{
    tecs_lua_load_file(L, path);
    lua_call(L, 0, 0);
}

static void a_file_may_have_a_byte_order_mark_and_its_errors_name_the_line(void **state)
{
    (void)state;
    tecs_lua *host = tecs_lua_create(NULL);
    scratch_write(
        "m\xC3\xA4in game.lua", "\xEF\xBB\xBFlocal ecs = tecs.ecs\r\necs.newWorld(1)\r\n");
    assert_int_equal(tecs_lua_run(host, run_file, "m\xC3\xA4in game.lua"), TECS_ERR_CALLBACK);
    assert_contains(
        tecs_last_error(), "in game.lua:2: newWorld must be a table, got 1\nstack trace");

    scratch_write("broken.lua", "\nlocal = 1");
    assert_int_equal(tecs_lua_run(host, run_file, "broken.lua"), TECS_ERR_CALLBACK);
    assert_contains(tecs_last_error(), "broken.lua:2:");
    assert_int_equal(tecs_lua_run(host, run_file, "missing.lua"), TECS_ERR_CALLBACK);
    assert_contains(tecs_last_error(), "missing.lua");
    tecs_lua_destroy(host);
}

static void any_error_becomes_a_failure_of_the_update(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"fault = function() error('boom') end", "script:1: boom\nstack traceback:"},
        {"fault = function() error({}) end", "a table value was raised"},
        {"fault = function() error(7) end", "7\nstack traceback:"},
        {"fault = function() return 1 + fault() end", "stack overflow"},
    };
    tecs_lua *host = tecs_lua_create(NULL);
    tecs_world *world = tecs_world_create(NULL);
    run(host, world, "(...):addSystem{phase = tecs.ecs.phases.Last, run = function() fault() end}");
    for (size_t index = 0; index < TECS_COUNT_OF(cases); index++) {
        run(host, NULL, cases[index][0]);
        assert_int_equal(tecs_world_update(world, 0), TECS_ERR_CALLBACK);
        assert_contains(tecs_last_error(), cases[index][1]);
    }
    assert_int_equal(tecs_world_destroy(world), TECS_OK);
    tecs_lua_destroy(host);
}

/// Leaves something of every sort in the world.
static const char game[] =
    "local world, ecs = ... or tecs.ecs.newWorld(), tecs.ecs\n"
    "local Bag = ecs.newComponent{name = 'Bag', fields = {'size'}}\n"
    "local Sign = ecs.newFFIComponent{name = 'Sign', fields = {{'text', 'string'}},\n"
    "    requires = {Bag(1)}, defaults = {'stop'}}\n"
    "local function grow() world:spawn(Sign('go'), Bag(2)) end\n"
    "world:addSystem{phase = ecs.phases.Update, run = grow, runIf = ecs.runif.every(0.01)}\n"
    "world:observe(0, ecs.OnDespawn, grow)\n"
    "world:newQuery{include = {Bag}, onEntitiesRemoved = grow}\n"
    "world:batchSpawn(2, {Bag(3)}, function(archetype) assert(archetype:get(Bag)[1]) end)\n"
    "world:set(world:spawn(Sign), Bag(4))\n"
    "world:update(0.01)\n"
    "world:batchSpawn(2, {Bag}, grow)\n";

static void a_world_may_outlive_the_states_that_used_it(void **state)
{
    (void)state;
    tecs_world *world = tecs_world_create(NULL);
    tecs_lua *old = tecs_lua_create(NULL);
    tecs_lua *reloaded = tecs_lua_create(NULL);
    run(old, world, game);
    run(reloaded, world, game);
    tecs_lua_destroy(old);
    tecs_lua_destroy(reloaded);

    assert_int_equal(tecs_commit(world), TECS_OK);
    uint32_t count = tecs_world_get_stats(world).entities;
    assert_int_equal(tecs_despawn(world, 1), TECS_OK);
    assert_int_equal(tecs_world_update(world, 0.01), TECS_OK);
    assert_int_equal(tecs_world_get_stats(world).entities, count - 1);
    assert_int_equal(tecs_world_destroy(world), TECS_OK);
}

static void c_saves_the_tables_of_a_state_until_it_closes(void **state)
{
    (void)state;
    tecs_lua *host = tecs_lua_create(NULL);
    tecs_world *world = tecs_world_create(&(tecs_world_desc){.registry = tecs_lua_registry(host)});
    run(host, world, "Purse = tecs.ecs.newComponent{name = 'Purse', fields = {'gold'}}");
    run(host, world, "(...):spawn(Purse(7))");
    tecs_buffer saved = {0};
    assert_int_equal(tecs_snapshot_save(world, NULL, &saved), TECS_OK);
    run(host, world, "(...):get(1, Purse).gold = 0");
    assert_int_equal(tecs_snapshot_load(world, saved.bytes, saved.size, NULL), TECS_OK);
    run(host, world, "assert((...):get(1, Purse).gold == 7)");

    tecs_lua_destroy(host);
    assert_int_equal(tecs_snapshot_save(world, NULL, &saved), TECS_ERR_STATE);
    assert_contains(tecs_last_error(), "cannot save 'Purse': the Lua state");
    tecs_buffer_free(&saved);
    assert_int_equal(tecs_world_destroy(world), TECS_OK);
}

static void closing_a_state_ends_its_zones_and_profilers(void **state)
{
    (void)state;
    tecs_zone_push("host");
    tecs_lua *host = tecs_lua_create(NULL);
    run(host, NULL,
        "require('jit.zone')('left open') tecs.utils.profile.sample() tecs.utils.profile.trace()");
    assert_string_equal(tecs_zone_at(1), "left open");
    tecs_lua_destroy(host);
    assert_string_equal(tecs_zone_pop(), "host");
}

static void the_host_sets_whether_worlds_are_checked(void **state)
{
    (void)state;
    tecs_lua *host = tecs_lua_create(NULL);
    run(host, NULL,
        "function isChecked(options)\n"
        "    local world = tecs.ecs.newWorld(options)\n"
        "    return type(world:get(world:spawn(tecs.Transform2D), tecs.Transform2D)) == 'table'\n"
        "end assert(not isChecked())");
    tecs_lua_set_checked(host, true);
    run(host, NULL, "assert(isChecked() and not isChecked{checked = false})");
    tecs_lua_destroy(host);
}

static tecs_allocator usual;
static int64_t successes_left;
static int64_t live_blocks;

static void *allocate(size_t size, size_t alignment, void *user)
{
    void *memory = successes_left-- != 0 ? usual.allocate(size, alignment, user) : NULL;
    live_blocks += memory != NULL;
    return memory;
}

static void *reallocate(void *memory, size_t size, void *user)
{
    return successes_left-- != 0 ? usual.reallocate(memory, size, user) : NULL;
}

static void release(void *memory, void *user)
{
    live_blocks -= memory != NULL;
    usual.release(memory, user);
}

static const char saving_game[] =
    "local ecs = tecs.ecs\n"
    "local Owes = ecs.newRelationship{name = 'Owes', fields = {'gold'}, sparse = true}\n"
    "local world = ecs.newWorld()\n"
    "world:addSnapshotHandler{name = 'a', save = function() return 1 end}\n"
    "world:observe(0, ecs.OnSnapshotSave, function(event) event:addData('b', 2) end)\n"
    "world:observe(0, ecs.StartSnapshotLoad, function(event) event:onData('b', type) end)\n"
    "world:randomStream('loot'):next()\n"
    "world:spawn(ecs.Name('Mira'), Owes(world:spawn(), 3))\n"
    "world:loadSnapshot(world:saveSnapshot())\n"
    "world:loadSnapshot(world:saveSnapshot{format = 'table'})\n";

static tecs_result play_once(const char *source)
{
    tecs_lua *host = tecs_lua_create(NULL);
    tecs_result result = host != NULL ? try_script(host, NULL, source) : tecs_last_result();
    if (result != TECS_OK) {
        assert_contains(tecs_last_error(), "memory");
    }
    tecs_lua_destroy(host);
    return result;
}

static void fail_each_allocation(const char *source)
{
    // What the process keeps for good is made first.
    assert_int_equal(play_once(source), TECS_OK);
    usual = tecs_allocator_get();
    tecs_allocator_set(&(tecs_allocator){allocate, reallocate, release, usual.user});
    int64_t failures = 0;
    successes_left = 0;
    for (int64_t successes = 0; successes_left <= 0; successes++) {
        successes_left = successes;
        failures += play_once(source) != TECS_OK;
        assert_int_equal(live_blocks, 0);
    }
    tecs_allocator_set(&usual);
    assert_true(failures > 20);
}

static void each_failed_allocation_is_reported_and_leaks_nothing(void **state)
{
    (void)state;
    fail_each_allocation(game);
    fail_each_allocation(saving_game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_file_may_have_a_byte_order_mark_and_its_errors_name_the_line),
        cmocka_unit_test(any_error_becomes_a_failure_of_the_update),
        cmocka_unit_test(a_world_may_outlive_the_states_that_used_it),
        cmocka_unit_test(c_saves_the_tables_of_a_state_until_it_closes),
        cmocka_unit_test(closing_a_state_ends_its_zones_and_profilers),
        cmocka_unit_test(the_host_sets_whether_worlds_are_checked),
        cmocka_unit_test(each_failed_allocation_is_reported_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
