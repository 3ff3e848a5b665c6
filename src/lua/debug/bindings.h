/// What the files of the debug server's binding share. JSON passes to and from Lua as text.
#ifndef TECS_LUA_DEBUG_BINDINGS_H
#define TECS_LUA_DEBUG_BINDINGS_H

#include "debug/tools/components.h"
#include "lua/engine.h"

extern const tecs_table_access tecs_lua_table_access;

void tecs_lua_push_json_text(lua_State *L, const tecs_json *value);

/// Parses the string on top of the stack. Nothing may raise until the result has an owner.
tecs_json *tecs_lua_parse_json_text(lua_State *L);

int tecs_lua_open_mcp(lua_State *L);

#endif
