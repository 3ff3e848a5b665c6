/// Lua tables that stand for something in C.
///
/// The table holds a handle, whose finaliser frees the C side. The handle's environment is the
/// table, which keeps the table and its parent in memory until that finaliser has run.
#include "ecs/schedule/task.h"
#include "lua/state.h"

#include <string.h>

tecs_lua_handle *tecs_lua_new_object(lua_State *L, const tecs_lua_class *type, int parent)
{
    parent = tecs_lua_absolute(L, parent);
    lua_newtable(L);
    int object = lua_gettop(L);

    tecs_lua_handle *handle = lua_newuserdata(L, sizeof *handle);
    *handle = (tecs_lua_handle){.type = type};
    lua_rawgeti(L, LUA_REGISTRYINDEX, TECS_LUA_HANDLE_METATABLE);
    lua_setmetatable(L, -2);
    lua_pushvalue(L, object);
    lua_setfenv(L, -2);
    lua_setfield(L, object, "_handle");

    lua_newtable(L);
    handle->keeper = tecs_lua_open_keeper(L);
    lua_pushvalue(L, object);
    lua_rawseti(L, -2, 0);
    lua_setfield(L, object, "_values");

    if (parent != 0) {
        handle->parent = tecs_lua_to_handle(L, parent, NULL);
        lua_pushvalue(L, parent);
        lua_setfield(L, object, "_parent");
    }
    return handle;
}

tecs_lua_handle *tecs_lua_to_handle(lua_State *L, int index, const tecs_lua_class *type)
{
    if (!lua_istable(L, index)) {
        return NULL;
    }
    index = tecs_lua_absolute(L, index);
    int top = lua_gettop(L);
    tecs_lua_handle *handle = NULL;
    lua_pushliteral(L, "_handle");
    lua_rawget(L, index);
    if (lua_getmetatable(L, -1)) {
        lua_rawgeti(L, LUA_REGISTRYINDEX, TECS_LUA_HANDLE_METATABLE);
        handle = lua_rawequal(L, -1, -2) ? lua_touserdata(L, -3) : NULL;
    }
    lua_settop(L, top);
    return handle != NULL && (type == NULL || handle->type == type) ? handle : NULL;
}

void *tecs_lua_to_native(lua_State *L, int index, const tecs_lua_class *type)
{
    const tecs_lua_handle *handle = tecs_lua_to_handle(L, index, type);
    return handle != NULL ? tecs_lua_native(handle) : NULL;
}

/// The caller may be a method or a function of a module, so the hint has to suit both.
_Noreturn static void refuse_object(lua_State *L, int index, const tecs_lua_class *type)
{
    const char *article = strchr("aeiou", type->name[0]) != NULL ? "an" : "a";
    const char *given = lua_isnone(L, index) ? "nothing" : luaL_typename(L, index);
    if (index != 1) {
        tecs_lua_error(L, "expected %s %s, got %s", article, type->name, given);
    }
    tecs_lua_error(L,
        "expected %s %s as the first argument, got %s; methods are called with ':', and a "
        "module's functions with '.'",
        article, type->name, given);
}

void *tecs_lua_check_object(lua_State *L, int index, const tecs_lua_class *type)
{
    const tecs_lua_handle *handle = tecs_lua_to_handle(L, index, type);
    if (handle == NULL) {
        refuse_object(L, index, type);
    }
    void *native = tecs_lua_native(handle);
    if (native == NULL) {
        const tecs_lua_handle *gone = handle->native != NULL ? handle->parent : handle;
        tecs_lua_error(L, "the %s has been destroyed", gone->type->name);
    }
    if (handle->keeper->released != NULL) {
        tecs_lua_sweep(L, handle->keeper);
    }
    return native;
}

void tecs_lua_close_object(tecs_lua_handle *handle)
{
    void *native = tecs_lua_native(handle);
    handle->native = NULL;
    if (native != NULL && !handle->borrowed && handle->type->free != NULL) {
        handle->type->free(native);
    }
    if (handle->keeper != NULL) {
        tecs_lua_close_keeper(handle->keeper);
        handle->keeper = NULL;
    }
}

int tecs_lua_collect_handle(lua_State *L)
{
    // The collector is stopped until this returns, so a close that has to wait must block.
    tecs_task_pin();
    tecs_lua_close_object(lua_touserdata(L, 1));
    tecs_task_unpin();
    return 0;
}
