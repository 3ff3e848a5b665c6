/// Converts Lua arguments for mixers, their groups and their limits.
#include "lua/audio/bindings.h"

#include "audio/audio.h"
#include "lua/io.h"

static void destroy_mixer(void *audio)
{
    tecs_audio_destroy(audio);
}

static const tecs_lua_class mixer_class = {"mixer", destroy_mixer};

tecs_audio *tecs_lua_check_audio(lua_State *L)
{
    return tecs_lua_check_object(L, 1, &mixer_class);
}

float tecs_lua_optional_fade(lua_State *L, int index)
{
    return lua_isnoneornil(L, index) ? 0 : tecs_lua_check_float(L, index, "audio", "the fade");
}

tecs_audio_options tecs_lua_check_audio_options(lua_State *L, int index)
{
    tecs_audio_options options;
    tecs_lua_check_struct(
        L, tecs_lua_absolute(L, index), &tecs_audio_options_layout, &options, NULL);
    // In C, 0 would mean the default.
    options.stream_seconds = options.stream_seconds > 0 ? options.stream_seconds : DBL_MIN;
    return options;
}

static int create(lua_State *L)
{
    lua_settop(L, 1);
    tecs_audio_options options = tecs_lua_check_audio_options(L, 1);
    tecs_lua_handle *handle = tecs_lua_new_object(L, &mixer_class, 0);
    handle->native = tecs_audio_create(&options);
    if (handle->native == NULL) {
        tecs_lua_raise(L);
    }
    return 1;
}

static int destroy(lua_State *L)
{
    tecs_lua_handle *handle = tecs_lua_to_handle(L, 1, &mixer_class);
    if (handle == NULL || handle->borrowed) {
        (void)tecs_lua_check_audio(L);
        tecs_lua_error(L, "destroy: this mixer is a world's, and goes with it");
    }
    tecs_lua_close_object(handle);
    return 0;
}

static int install(lua_State *L)
{
    lua_settop(L, 2);
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_audio_options options = tecs_lua_check_audio_options(L, 2);
    tecs_lua_check(L, tecs_audio_install(world, lua_isnil(L, 2) ? NULL : &options));
    return 0;
}

/// A new object for the world's mixer, if it has one.
static int borrow(lua_State *L)
{
    tecs_audio *audio = tecs_audio_of(tecs_lua_check_world(L, 1));
    if (audio == NULL) {
        return 0;
    }
    tecs_lua_handle *handle = tecs_lua_new_object(L, &mixer_class, 1);
    handle->borrowed = true;
    handle->native = audio;
    return 1;
}

static int available(lua_State *L)
{
    lua_pushboolean(L, tecs_audio_available(tecs_lua_check_audio(L)));
    return 1;
}

static int mix(lua_State *L)
{
    tecs_audio *audio = tecs_lua_check_audio(L);
    size_t frame_size = tecs_audio_get_options(audio).channels * sizeof(float);
    size_t frames = (size_t)tecs_lua_check_integer(
        L, 2, "mix: the frames", 0, (int64_t)(TECS_LUA_MAX_BYTES / frame_size));
    float *samples = lua_newuserdata(L, frames * frame_size);
    tecs_lua_check(L, tecs_audio_mix(audio, samples, frames));
    lua_pushlstring(L, (const char *)samples, frames * frame_size);
    return 1;
}

static int set_master_gain(lua_State *L)
{
    tecs_audio *audio = tecs_lua_check_audio(L);
    tecs_lua_check(L,
        tecs_audio_set_master_gain(audio, tecs_lua_check_float(L, 2, "setMasterGain", "the gain")));
    return 0;
}

static int master_gain(lua_State *L)
{
    lua_pushnumber(L, tecs_audio_master_gain(tecs_lua_check_audio(L)));
    return 1;
}

static int set_muted(lua_State *L)
{
    tecs_audio *audio = tecs_lua_check_audio(L);
    tecs_audio_set_muted(audio, tecs_lua_check_boolean(L, 2, "setMuted: the argument"));
    return 0;
}

static int muted(lua_State *L)
{
    lua_pushboolean(L, tecs_audio_muted(tecs_lua_check_audio(L)));
    return 1;
}

static const char *check_group(lua_State *L)
{
    return tecs_lua_check_string(L, 2, "the group");
}

static int set_group_gain(lua_State *L)
{
    tecs_audio *audio = tecs_lua_check_audio(L);
    float gain = tecs_lua_check_float(L, 3, "setGroupGain", "the gain");
    tecs_lua_check(L, tecs_audio_set_group_gain(audio, check_group(L), gain));
    return 0;
}

static int set_group_muted(lua_State *L)
{
    tecs_audio *audio = tecs_lua_check_audio(L);
    bool wanted = tecs_lua_check_boolean(L, 3, "setGroupMuted: muted");
    tecs_lua_check(L, tecs_audio_set_group_muted(audio, check_group(L), wanted));
    return 0;
}

static int set_group_paused(lua_State *L)
{
    tecs_audio *audio = tecs_lua_check_audio(L);
    tecs_lua_check(L, tecs_audio_set_group_paused(audio, check_group(L), lua_toboolean(L, 3)));
    return 0;
}

static int stop_group(lua_State *L)
{
    tecs_audio *audio = tecs_lua_check_audio(L);
    tecs_lua_check(L, tecs_audio_stop_group(audio, check_group(L), tecs_lua_optional_fade(L, 3)));
    return 0;
}

static int get_group(lua_State *L)
{
    const tecs_audio *audio = tecs_lua_check_audio(L);
    tecs_audio_group group = tecs_audio_get_group(audio, check_group(L));
    lua_pushnumber(L, group.gain);
    lua_pushboolean(L, group.muted);
    lua_pushboolean(L, group.paused);
    return 3;
}

static int set_limit(lua_State *L)
{
    lua_settop(L, 3);
    tecs_audio *audio = tecs_lua_check_audio(L);
    const char *key = tecs_lua_check_string(L, 2, "setLimit: the key");
    tecs_audio_limit limit;
    tecs_lua_check_struct(L, 3, &tecs_audio_limit_layout, &limit, NULL);
    tecs_lua_check(L, tecs_audio_set_limit(audio, key, limit));
    return 0;
}

static int group_id(lua_State *L)
{
    uint32_t id = 0;
    const char *name = tecs_lua_check_string(L, 1, "groupId: the name");
    tecs_lua_check(L, tecs_audio_group_names.id_of(name, &id));
    lua_pushnumber(L, id);
    return 1;
}

int tecs_lua_open_mixer(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"create", create},
        {"destroy", destroy},
        {"install", install},
        {"borrow", borrow},
        {"available", available},
        {"mix", mix},
        {"setMasterGain", set_master_gain},
        {"masterGain", master_gain},
        {"setMuted", set_muted},
        {"muted", muted},
        {"setGroupGain", set_group_gain},
        {"setGroupMuted", set_group_muted},
        {"setGroupPaused", set_group_paused},
        {"stopGroup", stop_group},
        {"getGroup", get_group},
        {"setLimit", set_limit},
        {"groupId", group_id},
        {NULL, NULL},
    };
    return tecs_lua_return_module(L, functions);
}
