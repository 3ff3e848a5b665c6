/// Converts Lua arguments for audio clips, and gives Lua the `Sound` component.
#include "lua/audio/bindings.h"

#include "audio/audio.h"
#include "base/compiler.h"
#include "lua/io.h"
#include "scene/describe.h"

#include <string.h>

enum {
    DEFAULT_FREQUENCY = 48000
};

tecs_audio_clip tecs_lua_check_audio_clip(lua_State *L, int index)
{
    if (lua_istable(L, index)) {
        lua_getfield(L, index, "id");
        index = lua_gettop(L);
    }
    if (lua_type(L, index) == LUA_TNUMBER) {
        return (tecs_audio_clip){
            (uint32_t)tecs_lua_check_integer(L, index, "the clip", 0, TECS_MAX_AUDIO_NAMES)};
    }
    if (lua_type(L, index) != LUA_TSTRING) {
        tecs_lua_refuse(L, index, "the clip", "one from audio:load, its id or its path");
    }
    return (tecs_audio_clip){tecs_lua_check_named(L, index, "the clip", &tecs_audio_clip_names, 0)};
}

static int clip_id(lua_State *L)
{
    lua_pushnumber(L, tecs_lua_check_audio_clip(L, 1).id);
    return 1;
}

/// Takes the path, and `stream` itself.
static int load(lua_State *L)
{
    tecs_audio *audio = tecs_lua_check_audio(L);
    const char *path = tecs_lua_check_string(L, 2, "load: the path");
    tecs_load_mode mode = lua_toboolean(L, 3) ? TECS_LOAD_STREAMED : TECS_LOAD_RESIDENT;
    bool loaded =
        tecs_audio_load(audio, path, lua_isnil(L, 3) ? TECS_LOAD_BY_LENGTH : mode).id != 0;
    return tecs_lua_return_done(L, loaded ? TECS_OK : tecs_last_result());
}

static int reload(lua_State *L)
{
    tecs_audio *audio = tecs_lua_check_audio(L);
    const char *path = tecs_lua_check_string(L, 2, "reload: the path");
    return tecs_lua_return_done(L, tecs_audio_reload(audio, path));
}

/// The field "samples" of the table at `index`, as floats that last while they are on the stack.
static const float *check_samples(lua_State *L, int index, size_t *count)
{
    lua_getfield(L, index, "samples");
    int given = lua_gettop(L);
    bool is_list = lua_istable(L, given) && tecs_lua_to_handle(L, given, NULL) == NULL;
    if (!is_list) {
        size_t size = 0;
        const char *bytes = tecs_lua_check_bytes(L, given, "upload: samples", &size);
        if (size % sizeof(float) != 0) {
            tecs_lua_error(L, "upload: samples has %zu bytes; each takes 4", size);
        }
        *count = size / sizeof(float);
        return memcpy(lua_newuserdata(L, size), bytes, size);
    }
    *count = lua_objlen(L, given);
    float *samples = lua_newuserdata(L, *count * sizeof(float));
    for (size_t i = 0; i < *count; i++) {
        lua_rawgeti(L, given, (int)i + 1);
        samples[i] = tecs_lua_check_float(L, -1, "upload", "a sample");
        lua_pop(L, 1);
    }
    return samples;
}

static int upload(lua_State *L)
{
    typedef tecs_asset_sound tecs_described;
    static const tecs_field fields[] = {
        TECS_FIELD(frequency), TECS_RANGE_FIELD(channels, "channels", 1, TECS_MAX_SOUND_CHANNELS)};
    static const tecs_asset_sound defaults = {.frequency = DEFAULT_FREQUENCY, .channels = 1};
    static const tecs_struct layout = TECS_LAYOUT(tecs_asset_sound, "upload", fields, &defaults);
    static const char *const others[] = {"samples", NULL};

    (void)tecs_lua_check_audio(L);
    const char *name = tecs_lua_check_string(L, 2, "upload: the name");
    if (!lua_istable(L, 3)) {
        tecs_lua_refuse(L, 3, "upload: the sound", "a table");
    }
    tecs_asset_sound sound;
    tecs_lua_check_struct(L, 3, &layout, &sound, others);
    size_t count = 0;
    sound.samples = check_samples(L, 3, &count);
    if (count % sound.channels != 0) {
        tecs_lua_error(L, "upload: %zu samples are not a whole number of stereo frames", count);
    }
    sound.frames = (uint32_t)TECS_MIN(count / sound.channels, UINT32_MAX);
    if (tecs_audio_upload(tecs_lua_check_audio(L), name, &sound).id == 0) {
        tecs_lua_raise(L);
    }
    return 0;
}

static int release(lua_State *L)
{
    tecs_audio *audio = tecs_lua_check_audio(L);
    tecs_audio_release(audio, tecs_lua_check_audio_clip(L, 2));
    return 0;
}

/// The clips of a mixer that has been destroyed read as released.
static int describe(lua_State *L)
{
    static const char *const statuses[] = {"released", "ready", "failed"};

    const tecs_lua_handle *handle = tecs_lua_to_handle(L, 1, NULL);
    bool gone = handle != NULL && tecs_lua_native(handle) == NULL;
    tecs_audio_clip_info info =
        tecs_audio_describe(gone ? NULL : tecs_lua_check_audio(L), tecs_lua_check_audio_clip(L, 2));
    lua_pushstring(L, statuses[info.status]);
    lua_pushstring(L, info.error);
    lua_pushnumber(L, info.duration);
    lua_pushboolean(L, info.resident);
    lua_pushstring(L, info.path);
    return 5;
}

static int decoders(lua_State *L)
{
    lua_newtable(L);
    for (uint32_t i = 0; tecs_audio_decoder(i) != NULL; i++) {
        lua_pushstring(L, tecs_audio_decoder(i));
        lua_rawseti(L, -2, (int)i + 1);
    }
    return 1;
}

int tecs_lua_open_audio_clips(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"clipId", clip_id},
        {"load", load},
        {"reload", reload},
        {"upload", upload},
        {"release", release},
        {"describe", describe},
        {"decoders", decoders},
        {NULL, NULL},
    };
    tecs_lua_add_names(L, &tecs_audio_clip_names, clip_id);
    tecs_lua_add_names(L, &tecs_audio_group_names, NULL);
    int results = tecs_lua_return_module(L, functions);
    tecs_lua_push_component(L, TECS_ID(tecs_sound));
    lua_setfield(L, -2, "Sound");
    return results;
}
