/// Creates Lua states and loads code into them.
#include "ecs/hooks.h"
#include "lua/state.h"
#include "tecs/ecs/component.h"

#include <lualib.h>

void tecs_lua_drop(void *host)
{
    tecs_lua *self = host;
    if (--self->holders > 0) {
        return;
    }
    tecs_array_free(&self->refs);
    tecs_array_free(&self->idle_threads);
    tecs_arena_free(&self->arena);
    tecs_entity_list_free(&self->entities);
    tecs_free(self);
}

static void make_values_weak(lua_State *L, int registry_index)
{
    lua_rawgeti(L, LUA_REGISTRYINDEX, registry_index);
    lua_newtable(L);
    lua_pushliteral(L, "v");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
    lua_pop(L, 1);
}

/// This runs first, so that `luaL_ref` hands out only the indices after these.
static int fill_registry(lua_State *L)
{
    tecs_lua *host = lua_touserdata(L, 1);
    lua_rawseti(L, LUA_REGISTRYINDEX, TECS_LUA_HOST);
    for (int index = TECS_LUA_HOST + 1; index < TECS_LUA_REGISTRY_END; index++) {
        lua_newtable(L);
        lua_rawseti(L, LUA_REGISTRYINDEX, index);
    }
    tecs_lua_prepare_calls(L);
    make_values_weak(L, TECS_LUA_KEEPERS);
    make_values_weak(L, TECS_LUA_WORLDS);

    lua_rawgeti(L, LUA_REGISTRYINDEX, TECS_LUA_HANDLE_METATABLE);
    lua_pushcfunction(L, tecs_lua_collect_handle);
    lua_setfield(L, -2, "__gc");

    lua_rawgeti(L, LUA_REGISTRYINDEX, TECS_LUA_SHARED);
    host->keeper = tecs_lua_open_keeper(L);
    luaL_openlibs(L);
    return 0;
}

static int run_embedded_source(lua_State *L)
{
    const tecs_lua_source *source = &tecs_lua_sources[lua_tointeger(L, lua_upvalueindex(1))];
    if (luaL_loadbuffer(L, (const char *)source->text, source->size, source->chunk) != 0) {
        return lua_error(L);
    }
    lua_pushstring(L, source->module);
    lua_call(L, 1, 1);
    return 1;
}

static void open_modules(lua_State *L, void *data)
{
    const luaL_Reg *modules = *(const luaL_Reg **)data;
    lua_getglobal(L, "package");
    lua_getfield(L, -1, "preload");
    for (int index = 0; tecs_lua_sources[index].module != NULL; index++) {
        lua_pushinteger(L, index);
        lua_pushcclosure(L, run_embedded_source, 1);
        lua_setfield(L, -2, tecs_lua_sources[index].module);
    }
    lua_pushcfunction(L, tecs_lua_open_native);
    lua_setfield(L, -2, "tecs.internal.native");
    if (modules != NULL) {
        luaL_setfuncs(L, modules, 0);
    }
    tecs_lua_require(L, "tecs");
    lua_setglobal(L, "tecs");
}

static tecs_result start(tecs_lua *host, const luaL_Reg *modules)
{
    host->registry = tecs_registry_create();
    if (host->registry == NULL || !tecs_array_push(&host->refs, NULL)) {
        return TECS_ERR_MEMORY;
    }
    // Component hooks and layouts point into the host.
    TECS_TRY(tecs_registry_on_free(host->registry, tecs_lua_drop, host));
    host->holders++;

    host->L = luaL_newstate();
    if (host->L == NULL || lua_cpcall(host->L, fill_registry, host) != 0) {
        return tecs_fail(TECS_ERR_MEMORY, "out of memory while starting Lua");
    }
    return tecs_lua_run(host, open_modules, (void *)&modules);
}

tecs_lua *tecs_lua_create(const luaL_Reg *modules)
{
    tecs_lua *host = TECS_NEW(tecs_lua);
    if (host == NULL) {
        return NULL;
    }
    host->holders = 1;
    if (start(host, modules) != TECS_OK) {
        tecs_lua_destroy(host);
        return NULL;
    }
    return host;
}

void tecs_lua_destroy(tecs_lua *host)
{
    if (host == NULL) {
        return;
    }
    if (host->L != NULL) {
        tecs_lua_cancel_calls(host);
        lua_close(host->L);
        host->L = NULL;
    }
    if (host->keeper != NULL) {
        tecs_lua_close_keeper(host->keeper);
    }
    if (host->registry != NULL) {
        tecs_registry_destroy(host->registry);
    }
    tecs_lua_drop(host);
}

tecs_lua *tecs_lua_host(lua_State *L)
{
    lua_rawgeti(L, LUA_REGISTRYINDEX, TECS_LUA_HOST);
    tecs_lua *host = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return host;
}

tecs_registry *tecs_lua_registry(const tecs_lua *host)
{
    return host->registry;
}

void tecs_lua_set_checked(tecs_lua *host, bool checked)
{
    host->checked = checked;
}

void tecs_lua_load_file(lua_State *L, const char *path)
{
    // LuaJIT's own reader skips a byte-order mark. It does not verify bytecode, hence the mode.
    if (luaL_loadfilex(L, path, "t") != 0) {
        lua_error(L);
    }
}

void tecs_lua_require(lua_State *L, const char *module)
{
    lua_getglobal(L, "require");
    lua_pushstring(L, module);
    lua_call(L, 1, 1);
}

void tecs_lua_require_field(lua_State *L, const char *module, const char *field)
{
    tecs_lua_require(L, module);
    lua_getfield(L, -1, field);
    lua_remove(L, -2);
}
