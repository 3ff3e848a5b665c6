/// The component hooks that hand a value to its type's saver, in lua/tecs/ecs/snapshot/savers.lua.
#include "lua/snapshot/snapshots.h"

typedef struct hook_call {
    const tecs_lua_type *type;
    tecs_world *world;
    const void *value;
    tecs_buffer *out;
    const void *bytes;
    size_t size;
} hook_call;

/// Pushes a function of the saver, and its first two arguments.
static void begin_call(lua_State *L, const hook_call *call, const char *function)
{
    lua_rawgeti(L, LUA_REGISTRYINDEX, call->type->saver);
    lua_getfield(L, -1, function);
    tecs_lua_push_world(L, call->world);
    lua_pushnumber(L, (double)(intptr_t)call->value);
}

static void call_save(lua_State *L, void *data)
{
    const hook_call *call = data;
    begin_call(L, call, "save");
    lua_call(L, 2, 1);
    size_t size = 0;
    const char *bytes = lua_tolstring(L, -1, &size);
    if (bytes != NULL) {
        tecs_lua_check(L, tecs_buffer_append(call->out, bytes, size));
    }
}

static void call_load(lua_State *L, void *data)
{
    const hook_call *call = data;
    begin_call(L, call, "load");
    lua_pushlstring(L, call->bytes, call->size);
    lua_call(L, 3, 0);
}

static tecs_result run(tecs_lua_body body, hook_call call)
{
    if (call.type->host->L == NULL) {
        return tecs_fail(TECS_ERR_STATE, "the Lua state that defined it has been closed");
    }
    return tecs_lua_run(call.type->host, body, &call);
}

static tecs_result serialize(tecs_world *world, const void *value, tecs_buffer *out, void *type)
{
    return run(call_save, (hook_call){.type = type, .world = world, .value = value, .out = out});
}

static tecs_result deserialize(
    tecs_world *world, const void *bytes, size_t size, void *value, void *type)
{
    return run(call_load,
        (hook_call){.type = type, .world = world, .value = value, .bytes = bytes, .size = size});
}

void tecs_lua_add_saver(lua_State *L, int options, tecs_component_desc *desc)
{
    tecs_lua *host = tecs_lua_host(L);
    tecs_lua_type *type = TECS_ARENA_NEW(&host->arena, tecs_lua_type, 1);
    if (type == NULL) {
        tecs_lua_raise(L);
    }
    lua_getfield(L, options, "saver");
    *type = (tecs_lua_type){.host = host, .saver = luaL_ref(L, LUA_REGISTRYINDEX)};
    desc->hooks.user = type;
    if (type->saver != LUA_REFNIL) {
        desc->hooks.serialize = serialize;
        desc->hooks.deserialize = deserialize;
    }
}
