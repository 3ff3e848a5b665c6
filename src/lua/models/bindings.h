/// What the bindings of models share with those of assets.
#ifndef TECS_LUA_MODELS_BINDINGS_H
#define TECS_LUA_MODELS_BINDINGS_H

#include "lua/engine.h"
#include "tecs/gfx3d/model.h"

/// Each pushes the value of an asset.
void tecs_lua_push_model_data(lua_State *L, const void *value);
void tecs_lua_push_texture(lua_State *L, const void *value);

/// Also takes in the edits that were made to its materials.
const tecs_model_data *tecs_lua_check_model_data(lua_State *L, int index);

int tecs_lua_open_models(lua_State *L);

#endif
