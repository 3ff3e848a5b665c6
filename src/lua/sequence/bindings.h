/// The Lua modules of the sequencer, and the conversions that they share.
#ifndef TECS_LUA_SEQUENCE_BINDINGS_H
#define TECS_LUA_SEQUENCE_BINDINGS_H

#include "lua/ecs/bindings.h"
#include "lua/engine.h"
#include "tecs/sequence.h"

/// Converts the value at `index`, and pushes a table that keeps the result's memory alive.
/// `{bind = name}` becomes a binding. Members go by sorted name, so equal tables save alike.
tecs_datum tecs_lua_check_datum(lua_State *L, int index, const char *what);
void tecs_lua_push_datum(lua_State *L, const tecs_datum *datum);

tecs_playback tecs_lua_check_playback(lua_State *L, int index);
/// Pushes its name, or nil.
void tecs_lua_push_outcome(lua_State *L, tecs_tween_outcome outcome);

int tecs_lua_open_sequence_hooks(lua_State *L);
int tecs_lua_open_sequence_playback(lua_State *L);
int tecs_lua_open_sequence_programs(lua_State *L);

#endif
