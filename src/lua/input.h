/// The conversions that the bindings of input share.
#ifndef TECS_LUA_INPUT_H
#define TECS_LUA_INPUT_H

#include "lua/engine.h"

/// Takes `app.input`.
tecs_input *tecs_lua_check_input(lua_State *L, int index);
/// Nil is the base. It may leave a value on the stack.
tecs_input_layer tecs_lua_check_input_layer(lua_State *L, int index);

/// Sets a field of the table on top to the id of a touch. Those use all 64 bits, so it is a string.
void tecs_lua_set_touch_id(lua_State *L, const char *name, uint64_t id);

int tecs_lua_open_actions(lua_State *L);
int tecs_lua_open_gamepads(lua_State *L);

#endif
