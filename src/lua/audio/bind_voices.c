/// Converts Lua arguments for voices.
#include "lua/audio/bindings.h"

/// A `Sound` that has finished holds -1, which is as stale as any other.
static tecs_voice check_voice(lua_State *L)
{
    return (tecs_voice){(int32_t)tecs_lua_check_integer(L, 2, "the voice", -1, INT32_MAX)};
}

static int play(lua_State *L)
{
    lua_settop(L, 3);
    (void)tecs_lua_check_audio(L);
    tecs_audio_clip clip = tecs_lua_check_audio_clip(L, 2);
    tecs_play_options options;
    tecs_lua_check_struct(L, 3, &tecs_play_options_layout, &options, NULL);
    tecs_voice voice = tecs_audio_play(tecs_lua_check_audio(L), clip, &options);
    if (voice.id == 0 && tecs_last_result() == TECS_ERR_ARGUMENT) {
        tecs_lua_raise(L);
    }
    lua_pushnumber(L, voice.id);
    return 1;
}

static int stop(lua_State *L)
{
    tecs_audio *audio = tecs_lua_check_audio(L);
    tecs_lua_check(L, tecs_voice_stop(audio, check_voice(L), tecs_lua_optional_fade(L, 3)));
    return 0;
}

static int stop_all(lua_State *L)
{
    tecs_audio *audio = tecs_lua_check_audio(L);
    tecs_lua_check(L, tecs_audio_stop_all(audio, tecs_lua_optional_fade(L, 2)));
    return 0;
}

static int sounding(lua_State *L)
{
    lua_pushnumber(L, tecs_audio_sounding(tecs_lua_check_audio(L)));
    return 1;
}

static int set_paused(lua_State *L, bool paused)
{
    tecs_audio *audio = tecs_lua_check_audio(L);
    tecs_voice_set_paused(audio, check_voice(L), paused);
    return 0;
}

static int pause_voice(lua_State *L)
{
    return set_paused(L, true);
}

static int resume_voice(lua_State *L)
{
    return set_paused(L, false);
}

static int ask(lua_State *L, bool (*question)(const tecs_audio *, tecs_voice))
{
    const tecs_audio *audio = tecs_lua_check_audio(L);
    lua_pushboolean(L, question(audio, check_voice(L)));
    return 1;
}

static int playing(lua_State *L)
{
    return ask(L, tecs_voice_playing);
}

static int paused(lua_State *L)
{
    return ask(L, tecs_voice_paused);
}

static int looping(lua_State *L)
{
    return ask(L, tecs_voice_looping);
}

static int set_number(
    lua_State *L, const char *what, tecs_result (*set)(tecs_audio *, tecs_voice, float))
{
    tecs_audio *audio = tecs_lua_check_audio(L);
    tecs_lua_check(L, set(audio, check_voice(L), tecs_lua_check_float(L, 3, "audio", what)));
    return 0;
}

static int set_gain(lua_State *L)
{
    return set_number(L, "the gain", tecs_voice_set_gain);
}

static int set_pitch(lua_State *L)
{
    return set_number(L, "the pitch", tecs_voice_set_pitch);
}

static int set_loop(lua_State *L)
{
    tecs_audio *audio = tecs_lua_check_audio(L);
    tecs_voice_set_loop(audio, check_voice(L), tecs_lua_check_boolean(L, 3, "setLoop: loop"));
    return 0;
}

static int seek(lua_State *L)
{
    tecs_audio *audio = tecs_lua_check_audio(L);
    double seconds = tecs_lua_check_number(L, 3, "seek: the time");
    tecs_lua_check(L, tecs_voice_seek(audio, check_voice(L), seconds));
    return 0;
}

static int tell(lua_State *L)
{
    const tecs_audio *audio = tecs_lua_check_audio(L);
    lua_pushnumber(L, tecs_voice_tell(audio, check_voice(L)));
    return 1;
}

static int set_position(lua_State *L)
{
    tecs_audio *audio = tecs_lua_check_audio(L);
    float x = tecs_lua_check_float(L, 3, "setPosition", "x");
    float y = tecs_lua_check_float(L, 4, "setPosition", "y");
    float z = lua_isnoneornil(L, 5) ? 0 : tecs_lua_check_float(L, 5, "setPosition", "z");
    tecs_lua_check(L, tecs_voice_set_position(audio, check_voice(L), x, y, z));
    return 0;
}

static int set_stereo(lua_State *L)
{
    tecs_audio *audio = tecs_lua_check_audio(L);
    float left = tecs_lua_check_float(L, 3, "setStereo", "left");
    float right = tecs_lua_check_float(L, 4, "setStereo", "right");
    tecs_lua_check(L, tecs_voice_set_stereo(audio, check_voice(L), left, right));
    return 0;
}

static int clear_spatial(lua_State *L)
{
    tecs_audio *audio = tecs_lua_check_audio(L);
    tecs_voice_clear_spatial(audio, check_voice(L));
    return 0;
}

int tecs_lua_open_voices(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"play", play},
        {"stop", stop},
        {"stopAll", stop_all},
        {"sounding", sounding},
        {"pause", pause_voice},
        {"resume", resume_voice},
        {"playing", playing},
        {"paused", paused},
        {"looping", looping},
        {"setGain", set_gain},
        {"setPitch", set_pitch},
        {"setLoop", set_loop},
        {"seek", seek},
        {"tell", tell},
        {"setPosition", set_position},
        {"setStereo", set_stereo},
        {"clearSpatial", clear_spatial},
        {NULL, NULL},
    };
    return tecs_lua_return_module(L, functions);
}
