/// What a map holds, as Lua tables. Each call pushes a new one.
#ifndef TECS_LUA_TILED_TABLES_H
#define TECS_LUA_TILED_TABLES_H

#include "lua/engine.h"
#include "tecs/tiled.h"

void tecs_lua_push_tmx(lua_State *L, const tecs_tmx *tmx);
void tecs_lua_push_tmx_object(lua_State *L, const tecs_tmx_object *object);
void tecs_lua_push_tmx_properties(lua_State *L, tecs_tmx_properties properties);
/// Nil for no tile.
void tecs_lua_push_tile(lua_State *L, tecs_tile tile);

int tecs_lua_open_tiled(lua_State *L);

#endif
