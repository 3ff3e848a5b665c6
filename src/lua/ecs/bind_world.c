/// Binds worlds: their lifetime, barriers, statistics and resource keys.
#include "lua/ecs/bindings.h"

typedef tecs_world_desc tecs_described;

static const char *const overload_choices[] = {"drop", "accumulate", NULL};

static const tecs_field option_fields[] = {
    TECS_RANGE_FIELD(timestep, "timestep", FLT_MIN, FLT_MAX),
    TECS_RANGE_FIELD(fixed_max_steps, "fixedMaxSteps", 1, INT32_MAX),
    TECS_ENUM_FIELD(fixed_overload, "fixedOverload", overload_choices),
    TECS_RANGE_FIELD(max_entities, "maxEntities", 1, TECS_MAX_ENTITIES),
    TECS_RANGE_FIELD(nominal_frame_time, "nominalFrameTime", FLT_MIN, FLT_MAX),
    TECS_RANGE_FIELD(threads, "threads", 1, INT32_MAX),
    TECS_FIELD(checked),
};

const tecs_struct tecs_lua_world_options = {
    .name = "newWorld",
    .size = sizeof(tecs_world_desc),
    .alignment = _Alignof(tecs_world_desc),
    .fields = option_fields,
    .field_count = TECS_COUNT_OF(option_fields),
};

/// A world in one of its own callbacks is on a Lua stack, so it is never collected then.
static void destroy_world(void *world)
{
    (void)tecs_world_destroy(world);
}

const tecs_lua_class tecs_lua_world_class = {"world", destroy_world};

tecs_world *tecs_lua_check_world(lua_State *L, int index)
{
    return tecs_lua_check_object(L, index, &tecs_lua_world_class);
}

/// Gives the object on top of the stack its methods, and makes it the one that stands for `world`.
static void finish_world(lua_State *L, tecs_world *world)
{
    tecs_lua_require(L, "tecs.ecs");
    tecs_lua_require_field(L, "tecs.ecs.world", "adopt");
    lua_pushvalue(L, -3);
    lua_pushboolean(L, tecs_world_options(world)->checked);
    lua_call(L, 2, 0);

    lua_rawgeti(L, LUA_REGISTRYINDEX, TECS_LUA_WORLDS);
    lua_pushlightuserdata(L, world);
    lua_pushvalue(L, -4);
    lua_rawset(L, -3);
    lua_pop(L, 2);
}

static int new_world(lua_State *L)
{
    tecs_lua *host = tecs_lua_host(L);
    tecs_world_desc desc = {.checked = host->checked, .registry = host->registry};
    tecs_lua_update_struct(L, 1, &tecs_lua_world_options, &desc, NULL);
    tecs_lua_handle *handle = tecs_lua_new_object(L, &tecs_lua_world_class, 0);
    handle->native = tecs_world_create(&desc);
    if (handle->native == NULL) {
        tecs_lua_raise(L);
    }
    finish_world(L, handle->native);
    return 1;
}

/// `anchors` lists one reference to the world's object for each Lua state that has seen it.
static void close_borrowed_objects(void *anchors)
{
    tecs_lua_ref *anchor = anchors;
    while (anchor != NULL) {
        tecs_lua_ref *next = anchor->next;
        if (anchor->host->L != NULL) {
            tecs_lua_close_object(anchor->native);
        }
        tecs_lua_release(anchor);
        anchor = next;
    }
}

static void borrow_world(lua_State *L, tecs_world *world)
{
    tecs_resource_key key = tecs_resource_key_intern("tecs.lua");
    if (key.id == 0) {
        tecs_lua_raise(L);
    }
    tecs_lua_handle *handle = tecs_lua_new_object(L, &tecs_lua_world_class, 0);
    tecs_lua_ref *anchor = tecs_lua_keep(L, 0, -1);
    anchor->native = handle;
    tecs_lua_ref *first = tecs_resource_get(world, key);
    if (first == NULL) {
        tecs_lua_check_taken(
            L, tecs_resource_set(world, key, anchor, close_borrowed_objects), anchor);
    } else {
        anchor->next = first->next;
        first->next = anchor;
    }
    handle->native = world;
    handle->borrowed = true;
    finish_world(L, world);
}

void tecs_lua_push_world(lua_State *L, tecs_world *world)
{
    lua_rawgeti(L, LUA_REGISTRYINDEX, TECS_LUA_WORLDS);
    lua_pushlightuserdata(L, world);
    lua_rawget(L, -2);
    lua_remove(L, -2);
    // A destroyed world may have had the same address.
    const tecs_lua_handle *handle = tecs_lua_to_handle(L, -1, &tecs_lua_world_class);
    if (handle == NULL || handle->native != world) {
        lua_pop(L, 1);
        borrow_world(L, world);
    }
}

static int check_world(lua_State *L)
{
    tecs_lua_check_world(L, 1);
    return 0;
}

/// Checking the world once more lets go of the values that the call dropped.
static int finish_barrier(lua_State *L, tecs_result result)
{
    tecs_lua_check(L, result);
    return check_world(L);
}

static int commit(lua_State *L)
{
    return finish_barrier(L, tecs_commit(tecs_lua_check_world(L, 1)));
}

static int enqueue_commit(lua_State *L)
{
    return finish_barrier(L, tecs_enqueue_commit(tecs_lua_check_world(L, 1)));
}

static int clear_entities(lua_State *L)
{
    return finish_barrier(L, tecs_world_clear_entities(tecs_lua_check_world(L, 1)));
}

static int startup(lua_State *L)
{
    return finish_barrier(L, tecs_world_startup(tecs_lua_check_world(L, 1)));
}

static int shut_down(lua_State *L)
{
    return finish_barrier(L, tecs_world_shutdown(tecs_lua_check_world(L, 1)));
}

static int update(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    double dt = tecs_lua_check_number(L, 2, "update: dt");
    bool finished = true;
    finish_barrier(L, tecs_world_try_update(world, dt, &finished));
    lua_pushboolean(L, finished);
    return 1;
}

static int is_parked(lua_State *L)
{
    lua_pushboolean(L, tecs_world_is_parked(tecs_lua_check_world(L, 1)));
    return 1;
}

/// runPhase(world, phase, dt)
static int run_phase(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    double dt = lua_isnoneornil(L, 3) ? 0 : tecs_lua_check_number(L, 3, "runPhase: dt");
    return finish_barrier(L, tecs_phase_run(world, (tecs_phase)lua_tointeger(L, 2), dt));
}

static int compact(lua_State *L)
{
    tecs_compaction counts = {0};
    finish_barrier(L, tecs_world_compact(tecs_lua_check_world(L, 1), &counts));
    lua_pushnumber(L, counts.archetypes_deleted);
    lua_pushnumber(L, counts.stores_shrunk);
    return 2;
}

static int get_fixed_timing(lua_State *L)
{
    tecs_fixed_timing timing = tecs_world_fixed_timing(tecs_lua_check_world(L, 1));
    lua_pushnumber(L, timing.timestep);
    lua_pushnumber(L, timing.accumulator);
    lua_pushnumber(L, timing.alpha);
    return 3;
}

static int fixed_step_count(lua_State *L)
{
    lua_pushnumber(L, (double)tecs_world_fixed_timing(tecs_lua_check_world(L, 1)).steps);
    return 1;
}

static int set_time_scale(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    double scale = tecs_lua_check_number(L, 2, "setTimeScale: the scale");
    tecs_lua_check(L, tecs_world_set_time_scale(world, scale));
    return 0;
}

static int get_time_scale(lua_State *L)
{
    lua_pushnumber(L, tecs_world_time_scale(tecs_lua_check_world(L, 1)));
    return 1;
}

static int unscaled_dt(lua_State *L)
{
    lua_pushnumber(L, tecs_world_unscaled_dt(tecs_lua_check_world(L, 1)));
    return 1;
}

static int get_stats(lua_State *L)
{
    tecs_world_stats stats = tecs_world_get_stats(tecs_lua_check_world(L, 1));
    lua_settop(L, 2);
    if (lua_isnil(L, 2)) {
        lua_newtable(L);
    } else if (!lua_istable(L, 2)) {
        tecs_lua_refuse(L, 2, "getStats: the argument", "a table to fill");
    }
    tecs_lua_set_number(L, "entities", stats.entities);
    tecs_lua_set_number(L, "archetypes", stats.archetypes);
    tecs_lua_set_number(L, "components", stats.components);
    tecs_lua_set_number(L, "systems", stats.systems);
    tecs_lua_set_number(L, "fixedTimeDropped", stats.fixed_time_dropped);
    tecs_lua_set_number(L, "fixedStepsDropped", (double)stats.fixed_steps_dropped);
    return 1;
}

/// internKey(name) returns the id.
static int intern_key(lua_State *L)
{
    tecs_resource_key key =
        tecs_resource_key_intern(tecs_lua_check_string(L, 1, "newKey: the name"));
    if (key.id == 0) {
        tecs_lua_raise(L);
    }
    lua_pushnumber(L, key.id);
    return 1;
}

/// findKey(name) returns the id, or 0.
static int find_key(lua_State *L)
{
    lua_pushnumber(L, tecs_resource_key_find(tecs_lua_check_string(L, 1, "findKey: the name")).id);
    return 1;
}

/// keyName(id)
static int key_name(lua_State *L)
{
    lua_pushstring(L, tecs_resource_key_name((tecs_resource_key){(uint32_t)lua_tointeger(L, 1)}));
    return 1;
}

const luaL_Reg tecs_lua_world_functions[] = {
    {"newWorld", new_world},
    {"checkWorld", check_world},
    {"commit", commit},
    {"enqueueCommit", enqueue_commit},
    {"clearEntities", clear_entities},
    {"startup", startup},
    {"shutdown", shut_down},
    {"update", update},
    {"isParked", is_parked},
    {"runPhase", run_phase},
    {"compact", compact},
    {"getFixedTiming", get_fixed_timing},
    {"fixedStepCount", fixed_step_count},
    {"setTimeScale", set_time_scale},
    {"getTimeScale", get_time_scale},
    {"unscaledDt", unscaled_dt},
    {"getStats", get_stats},
    {"internKey", intern_key},
    {"findKey", find_key},
    {"keyName", key_name},
    {NULL, NULL},
};
