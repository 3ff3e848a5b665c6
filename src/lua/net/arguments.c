/// The conversions that sockets, child processes and HTTP share.
#include "lua/net/bindings.h"

#include "tecs/io/net.h"

#include <math.h>

static tecs_lua_handle *check_handle(lua_State *L, const tecs_lua_class *type)
{
    tecs_lua_handle *handle = tecs_lua_to_handle(L, 1, type);
    if (handle == NULL) {
        (void)tecs_lua_check_object(L, 1, type); // For its message.
    }
    return handle;
}

void *tecs_lua_check_open(lua_State *L, const tecs_lua_class *type)
{
    void *native = tecs_lua_native(check_handle(L, type));
    if (native == NULL) {
        tecs_fail(TECS_ERR_STATE, "the %s is closed", type->name);
    }
    return native;
}

int tecs_lua_return_closed(lua_State *L, const tecs_lua_class *type)
{
    tecs_lua_close_object(check_handle(L, type));
    lua_pushboolean(L, true);
    return 1;
}

int32_t tecs_lua_check_timeout(lua_State *L, int index, const char *what, int32_t fallback)
{
    if (lua_isnoneornil(L, index)) {
        return fallback;
    }
    if (lua_type(L, index) == LUA_TNUMBER && lua_tonumber(L, index) == INFINITY) {
        return TECS_NO_TIMEOUT;
    }
    return (int32_t)tecs_lua_check_integer(L, index, what, 0, INT32_MAX);
}

const char *const *tecs_lua_check_strings(lua_State *L, int index, const char *what)
{
    size_t count = lua_objlen(L, index);
    const char **strings = (const char **)lua_newuserdata(L, (count + 1) * sizeof *strings);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, index, (int)i + 1);
        strings[i] = tecs_lua_check_string(L, -1, what);
        lua_pop(L, 1);
    }
    strings[count] = NULL;
    return strings;
}
