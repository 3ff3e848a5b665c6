/// What the bindings of audio share.
#ifndef TECS_LUA_AUDIO_BINDINGS_H
#define TECS_LUA_AUDIO_BINDINGS_H

#include "lua/engine.h"
#include "tecs/audio.h"

/// From a table or nil.
tecs_audio_options tecs_lua_check_audio_options(lua_State *L, int index);

/// Takes `self`.
tecs_audio *tecs_lua_check_audio(lua_State *L);
/// Takes a clip, its id or its path.
tecs_audio_clip tecs_lua_check_audio_clip(lua_State *L, int index);

/// Nil is no fade.
float tecs_lua_optional_fade(lua_State *L, int index);

int tecs_lua_open_mixer(lua_State *L);
int tecs_lua_open_audio_clips(lua_State *L);
int tecs_lua_open_voices(lua_State *L);
int tecs_lua_open_microphones(lua_State *L);

#endif
