/// Converts Lua arguments for the file watcher.
#include "lua/engine.h"

#include "lua/io.h"

typedef tecs_file_change tecs_described;

static const tecs_field change_fields[] = {TECS_FIELD(path), TECS_FIELD(kind), TECS_FIELD(file)};

static const tecs_struct change_layout = {"change", sizeof(tecs_file_change),
    TECS_ALIGNOF(tecs_file_change), change_fields, TECS_COUNT_OF(change_fields), NULL};

static int install(lua_State *L)
{
    tecs_watch_options options;
    lua_settop(L, 1);
    tecs_lua_check_struct(L, 1, &tecs_watch_options_layout, &options, NULL);
    return tecs_lua_return_done(L, tecs_watcher_install(&options));
}

static int uninstall(lua_State *L)
{
    (void)L;
    tecs_watcher_uninstall();
    return 0;
}

static int is_installed(lua_State *L)
{
    lua_pushboolean(L, tecs_watcher_is_installed());
    return 1;
}

static int scan(lua_State *L)
{
    uint32_t fired = 0;
    tecs_lua_check(L, tecs_watcher_scan(&fired));
    lua_pushnumber(L, fired);
    return 1;
}

static void call_handler(lua_State *L, void *change)
{
    lua_settop(L, 1);
    tecs_lua_push_struct(L, &change_layout, change);
    lua_call(L, 1, 0);
}

static tecs_result run_handler(const tecs_file_change *change, void *ref)
{
    return tecs_lua_invoke(ref, call_handler, (void *)change);
}

static int on(lua_State *L)
{
    const char *kind = tecs_lua_check_string(L, 1, "on: the kind");
    if (lua_isnoneornil(L, 2)) {
        tecs_lua_check(L, tecs_watcher_on(kind, NULL, NULL, NULL));
        return 0;
    }
    tecs_lua_check_function(L, 2, "on: the handler");
    tecs_lua_ref *ref = tecs_lua_keep(L, 0, 2);
    if (tecs_watcher_on(kind, run_handler, ref, tecs_lua_release) != TECS_OK) {
        tecs_lua_release(ref);
        tecs_lua_raise(L);
    }
    return 0;
}

static int reload(lua_State *L)
{
    tecs_file_change change;
    lua_settop(L, 1);
    tecs_lua_check_struct(L, 1, &change_layout, &change, NULL);
    // Copied to the stack, since other Lua may change the table during the wait.
    lua_pushstring(L, change.kind);
    lua_pushstring(L, change.file);
    lua_pushstring(L, change.path);
    return tecs_lua_return_done(L, tecs_watcher_reload(&change));
}

int tecs_lua_open_watcher(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"install", install},
        {"uninstall", uninstall},
        {"isInstalled", is_installed},
        {"scan", scan},
        {"on", on},
        {"reload", reload},
        {NULL, NULL},
    };
    return tecs_lua_return_module(L, functions);
}
