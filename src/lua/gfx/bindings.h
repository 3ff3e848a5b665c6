/// The Lua modules of 2D graphics, and the conversions that they share.
#ifndef TECS_LUA_GFX_BINDINGS_H
#define TECS_LUA_GFX_BINDINGS_H

#include "lua/engine.h"
#include "tecs/gfx.h"

/// Each of these reads consecutive arguments, from `index`.
tecs_point tecs_lua_check_point(lua_State *L, int index, const char *function);
/// A width and a height, both above 0.
tecs_point tecs_lua_check_size(lua_State *L, int index, const char *function);
/// x, y, zoom and rotation.
tecs_camera2d tecs_lua_check_camera(lua_State *L, int index, const char *function);

/// Returns left, top, right and bottom to Lua.
int tecs_lua_return_bounds(lua_State *L, tecs_bounds bounds);

/// Takes a path, loads it unless it is resident, and returns its id.
int tecs_lua_resolve_image(lua_State *L);

int tecs_lua_open_gfx(lua_State *L);
int tecs_lua_open_camera(lua_State *L);
int tecs_lua_open_clips(lua_State *L);
int tecs_lua_open_images(lua_State *L);
int tecs_lua_open_layers(lua_State *L);
int tecs_lua_open_materials(lua_State *L);

#endif
