/// What the physics bindings share. Each function takes the world first.
#ifndef TECS_LUA_PHYSICS_BINDINGS_H
#define TECS_LUA_PHYSICS_BINDINGS_H

#include "lua/engine.h"
#include "tecs/physics.h"

/// A number that is finite as a float too.
float tecs_lua_check_physics_number(lua_State *L, int index, const char *what);
/// Two of them.
tecs_point tecs_lua_check_physics_point(lua_State *L, int index, const char *what);

int tecs_lua_open_physics(lua_State *L);
int tecs_lua_open_physics_actions(lua_State *L);
int tecs_lua_open_physics_queries(lua_State *L);
int tecs_lua_open_physics_view(lua_State *L);

#endif
