/// The Lua modules of 3D graphics, and the conversions that they share.
#ifndef TECS_LUA_GFX3D_BINDINGS_H
#define TECS_LUA_GFX3D_BINDINGS_H

#include "lua/engine.h"
#include "tecs/gfx3d.h"

tecs_meshes *tecs_lua_check_meshes(lua_State *L, int index);

/// Takes a table or true; nil and false give null. The result lives on the stack.
const tecs_meshes_options *tecs_lua_check_meshes_options(lua_State *L, int index);

/// Takes a list of numbers, or a string of them as they lie in memory, in groups of `group`. Gives
/// floats, or with `is_whole` 32-bit indices, which live on the stack. Nil gives null.
const void *tecs_lua_check_stream(
    lua_State *L, int index, const char *what, bool is_whole, uint32_t group, uint32_t *groups);

/// Returns a new list of the numbers to Lua.
int tecs_lua_return_floats(lua_State *L, const float *values, int count);

int tecs_lua_open_meshes(lua_State *L);
int tecs_lua_open_mesh_resources(lua_State *L);
int tecs_lua_open_space(lua_State *L);

#endif
