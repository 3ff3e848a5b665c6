/// Results and bytes, as the bindings of calls that wait hand them over.
#include "lua/io.h"

#include <string.h>

int tecs_lua_return_failure(lua_State *L, tecs_result result)
{
    if (result == TECS_ERR_CANCELLED || result == TECS_ERR_ARGUMENT ||
        result == TECS_ERR_CALLBACK) {
        tecs_lua_raise(L);
    }
    lua_pushnil(L);
    lua_pushstring(L, tecs_last_error());
    return 2;
}

int tecs_lua_return_done(lua_State *L, tecs_result result)
{
    if (result == TECS_OK) {
        lua_pushboolean(L, true);
        return 1;
    }
    (void)tecs_lua_return_failure(L, result);
    lua_pushboolean(L, false);
    lua_replace(L, -3);
    return 2;
}

int tecs_lua_return_opened(lua_State *L, tecs_lua_handle *handle, void *native)
{
    handle->native = native;
    return native != NULL ? 1 : tecs_lua_return_failure(L, tecs_last_result());
}

size_t tecs_lua_optional_size(
    lua_State *L, int index, const char *what, size_t fallback, size_t highest)
{
    return lua_isnoneornil(L, index)
        ? fallback
        : (size_t)tecs_lua_check_integer(L, index, what, 0, (int64_t)highest);
}

/// LuaJIT's `string.buffer`, which is what `saveSnapshot` gives.
static bool is_string_buffer(lua_State *L, int index)
{
    if (lua_type(L, index) != LUA_TUSERDATA || !luaL_getmetafield(L, index, "__metatable")) {
        return false;
    }
    bool matches = lua_type(L, -1) == LUA_TSTRING && strcmp(lua_tostring(L, -1), "buffer") == 0;
    lua_pop(L, 1);
    return matches;
}

const char *tecs_lua_check_bytes(lua_State *L, int index, const char *what, size_t *size)
{
    index = tecs_lua_absolute(L, index);
    if (tecs_lua_to_handle(L, index, &tecs_lua_buffer_class) != NULL) {
        const tecs_buffer *buffer = tecs_lua_check_object(L, index, &tecs_lua_buffer_class);
        lua_pushlstring(L, buffer->size > 0 ? (const char *)buffer->bytes : "", buffer->size);
        lua_replace(L, index);
    } else if (is_string_buffer(L, index) && luaL_callmeta(L, index, "__tostring")) {
        lua_replace(L, index);
    } else if (lua_type(L, index) != LUA_TSTRING) {
        tecs_lua_refuse(L, index, what, "a string or a buffer");
    }
    return lua_tolstring(L, index, size);
}

tecs_lua_handle *tecs_lua_new_io_object(lua_State *L, const tecs_lua_class *type, const char *name)
{
    tecs_lua_handle *handle = tecs_lua_new_object(L, type, 0);
    tecs_lua_require_field(L, "tecs.io.streams", name);
    lua_setmetatable(L, -2);
    return handle;
}

int tecs_lua_return_bytes(lua_State *L, tecs_result result, tecs_buffer *bytes)
{
    if (result == TECS_OK) {
        lua_pushlstring(L, bytes->size > 0 ? (const char *)bytes->bytes : "", bytes->size);
    }
    tecs_buffer_free(bytes);
    return result == TECS_OK ? 1 : tecs_lua_return_failure(L, result);
}
