/// Binds the handlers and events through which a game adds to a snapshot.
#include "ecs/snapshot/handlers.h"
#include "ecs/world.h"
#include "lua/snapshot/snapshots.h"

// A callback's reference holds a table of functions, which take the world first.

static void push_callback(lua_State *L, const char *name)
{
    lua_getfield(L, 1, name);
    lua_pushvalue(L, 2);
}

static void call_save(lua_State *L, void *out)
{
    push_callback(L, "save");
    lua_call(L, 1, 1);
    size_t size = 0;
    const char *bytes = lua_tolstring(L, -1, &size);
    if (bytes != NULL) {
        tecs_lua_check(L, tecs_buffer_append(out, bytes, size));
    }
}

static void call_with_data(lua_State *L, const char *name, const tecs_snapshot_data *data)
{
    push_callback(L, name);
    lua_pushlstring(L, data->bytes, data->size);
    lua_pushboolean(L, data->lua_value);
    lua_call(L, 3, 0);
}

static void call_validate(lua_State *L, void *data)
{
    call_with_data(L, "validate", data);
}

static void call_load(lua_State *L, void *data)
{
    call_with_data(L, "load", data);
}

static void call_finish(lua_State *L, void *prelude)
{
    push_callback(L, "finish");
    tecs_lua_push_prelude(L, prelude);
    lua_call(L, 2, 0);
}

static tecs_result save(tecs_world *world, tecs_buffer *out, void *callbacks)
{
    (void)world;
    return tecs_lua_invoke(callbacks, call_save, out);
}

static tecs_result validate(tecs_world *world, const tecs_snapshot_data *data, void *callbacks)
{
    (void)world;
    return tecs_lua_invoke(callbacks, call_validate, (void *)data);
}

static tecs_result load(tecs_world *world, const tecs_snapshot_data *data, void *callbacks)
{
    (void)world;
    return tecs_lua_invoke(callbacks, call_load, (void *)data);
}

static tecs_result finish(tecs_world *world, const tecs_snapshot_prelude *prelude, void *callbacks)
{
    (void)world;
    return tecs_lua_invoke(callbacks, call_finish, (void *)prelude);
}

/// addSnapshotHandler(world, name, callbacks)
static int add_handler(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_snapshot_handler handler = {
        .name = lua_tostring(L, 2),
        .save = tecs_lua_has_field(L, 3, "save") ? save : NULL,
        .validate = validate,
        .load = tecs_lua_has_field(L, 3, "load") ? load : NULL,
        .finish = tecs_lua_has_field(L, 3, "finish") ? finish : NULL,
        .lua_value = true,
        .user = tecs_lua_keep(L, 1, 3),
        .release = tecs_lua_release,
    };
    tecs_lua_check_taken(L, tecs_snapshot_add_handler(world, &handler), handler.user);
    return 0;
}

// An event object may be kept, so it reaches its save or load only while that one is under way.

static void push_event_object(lua_State *L, void *operation, uint64_t number)
{
    lua_newtable(L);
    lua_pushvalue(L, 2);
    lua_setfield(L, -2, "_world");
    lua_pushlightuserdata(L, operation);
    lua_setfield(L, -2, "_operation");
    tecs_lua_set_number(L, "_number", (double)number);
}

static const tecs_snapshot_state *state_of(lua_State *L, int world)
{
    return tecs_lua_check_world(L, world)->snapshots;
}

static void push_save_event(lua_State *L, const void *payload)
{
    push_event_object(L, ((const tecs_save_event *)payload)->saving, state_of(L, 2)->saves_begun);
}

static void push_start_event(lua_State *L, const void *payload)
{
    void *loading = ((const tecs_load_start_event *)payload)->loading;
    push_event_object(L, loading, state_of(L, 2)->loads_begun);
}

static void push_finish_event(lua_State *L, const void *payload)
{
    lua_newtable(L);
    tecs_lua_push_prelude(L, ((const tecs_load_finish_event *)payload)->prelude);
    lua_setfield(L, -2, "prelude");
}

/// The first three arguments are the event's world, operation and number. Null once it has ended,
/// which the engine refuses.
static void *find_operation(lua_State *L, bool under_way, uint64_t latest)
{
    return under_way && (double)latest == lua_tonumber(L, 3) ? lua_touserdata(L, 2) : NULL;
}

static tecs_saving *find_saving(lua_State *L)
{
    const tecs_snapshot_state *state = state_of(L, 1);
    return find_operation(L, state->saving, state->saves_begun);
}

/// addSavedData(world, operation, number, data)
static int add_data(lua_State *L)
{
    tecs_snapshot_data data = tecs_lua_read_data(L);
    tecs_lua_check(L, tecs_saving_add_data(find_saving(L), &data));
    return 0;
}

/// excludeFromSave(world, operation, number, component)
static int exclude(lua_State *L)
{
    tecs_component component = tecs_lua_check_component(L, 4, "exclude: the argument");
    tecs_lua_check(L, tecs_saving_exclude(find_saving(L), component));
    return 0;
}

/// onLoadedData(world, operation, number, key, callbacks)
static int on_data(lua_State *L)
{
    const tecs_snapshot_state *state = state_of(L, 1);
    tecs_loading *loading = find_operation(L, state->loading, state->loads_begun);
    tecs_lua_ref *ref = tecs_lua_keep(L, 1, 5);
    tecs_lua_check_taken(
        L, tecs_loading_on_data(loading, lua_tostring(L, 4), load, ref, tecs_lua_release), ref);
    return 0;
}

/// Returns OnSnapshotSave, StartSnapshotLoad and FinishSnapshotLoad.
static int snapshot_events(lua_State *L)
{
    tecs_lua_push_event(L, TECS_ON_SNAPSHOT_SAVE, push_save_event);
    tecs_lua_push_event(L, TECS_ON_SNAPSHOT_LOAD_START, push_start_event);
    tecs_lua_push_event(L, TECS_ON_SNAPSHOT_LOAD_FINISH, push_finish_event);
    return 3;
}

const luaL_Reg tecs_lua_snapshot_data_functions[] = {
    {"addSnapshotHandler", add_handler},
    {"addSavedData", add_data},
    {"excludeFromSave", exclude},
    {"onLoadedData", on_data},
    {"snapshotEvents", snapshot_events},
    {NULL, NULL},
};
