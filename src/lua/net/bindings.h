/// The bindings of sockets, child processes and HTTP.
#ifndef TECS_LUA_NET_BINDINGS_H
#define TECS_LUA_NET_BINDINGS_H

#include "lua/io.h"

/// The `native` of the object at index 1. Once that is closed it is null, with the error set, since
/// another task may close an object at any time. Raises for any other value.
void *tecs_lua_check_open(lua_State *L, const tecs_lua_class *type);

/// Closes the object at index 1, if it is open, and returns true to Lua.
int tecs_lua_return_closed(lua_State *L, const tecs_lua_class *type);

/// Milliseconds, or `fallback` for nil. `math.huge` means no timeout.
int32_t tecs_lua_check_timeout(lua_State *L, int index, const char *what, int32_t fallback);

/// The strings of a list, and then null. It pushes their room, and borrows them from the list.
const char *const *tecs_lua_check_strings(lua_State *L, int index, const char *what);

int tecs_lua_open_sockets(lua_State *L);
int tecs_lua_open_process(lua_State *L);
int tecs_lua_open_http(lua_State *L);

#endif
