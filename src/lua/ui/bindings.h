/// The Lua modules of the UI, and the conversions that they share.
#ifndef TECS_LUA_UI_BINDINGS_H
#define TECS_LUA_UI_BINDINGS_H

#include "lua/engine.h"
#include "tecs/ui.h"

/// Lays the table of properties at `index` over the default style.
tecs_ui_style tecs_lua_check_ui_style(lua_State *L, int index);

int tecs_lua_open_ui(lua_State *L);
int tecs_lua_open_styles(lua_State *L);
int tecs_lua_open_widgets(lua_State *L);

#endif
