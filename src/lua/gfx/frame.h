/// The Lua modules of lighting and passes, and the part of a config that is about lighting.
#ifndef TECS_LUA_GFX_FRAME_H
#define TECS_LUA_GFX_FRAME_H

#include "lua/engine.h"

/// Reads `ambientLight` and `bloom` from the table at the absolute index `config`.
void tecs_lua_decode_lighting(lua_State *L, int config, tecs_renderer_options *options);

int tecs_lua_open_lighting(lua_State *L);
int tecs_lua_open_passes(lua_State *L);

#endif
