/// Converts Lua arguments for audio devices and microphones.
#include "lua/audio/bindings.h"

#include "base/compiler.h"
#include "lua/io.h"
#include "scene/describe.h"

enum {
    MOST_DEVICES = 256
};

static void destroy_microphone(void *microphone)
{
    tecs_microphone_destroy(microphone);
}

static const tecs_lua_class microphone_class = {"microphone", destroy_microphone};

static int list(lua_State *L, uint32_t (*get)(tecs_audio_device *, uint32_t))
{
    typedef tecs_audio_device tecs_described;
    static const tecs_field fields[] = {
        TECS_FIELD(id), TECS_FIELD(name), TECS_FIELD(frequency), TECS_FIELD(channels)};
    static const tecs_struct layout = TECS_LAYOUT(tecs_audio_device, "device", fields, NULL);

    tecs_audio_device devices[MOST_DEVICES];
    uint32_t count = get(devices, MOST_DEVICES);
    lua_newtable(L);
    for (uint32_t i = 0; i < count && i < MOST_DEVICES; i++) {
        tecs_lua_push_struct(L, &layout, &devices[i]);
        lua_rawseti(L, -2, (int)i + 1);
    }
    return 1;
}

static int playback_devices(lua_State *L)
{
    return list(L, tecs_playback_devices);
}

static int recording_devices(lua_State *L)
{
    return list(L, tecs_recording_devices);
}

static int open_microphone(lua_State *L)
{
    lua_settop(L, 1);
    tecs_microphone_options options;
    tecs_lua_check_struct(L, 1, &tecs_microphone_options_layout, &options, NULL);
    tecs_lua_handle *handle = tecs_lua_new_object(L, &microphone_class, 0);
    handle->native = tecs_microphone_open(&options);
    return handle->native != NULL ? 1 : tecs_lua_return_failure(L, tecs_last_result());
}

/// Null, with the error set, once it is destroyed.
static tecs_microphone *check_microphone(lua_State *L)
{
    const tecs_lua_handle *handle = tecs_lua_to_handle(L, 1, &microphone_class);
    if (handle != NULL && handle->native == NULL) {
        tecs_fail(TECS_ERR_STATE, "microphone is destroyed");
        return NULL;
    }
    return tecs_lua_check_object(L, 1, &microphone_class);
}

static size_t frame_size_of(const tecs_microphone *microphone)
{
    return tecs_microphone_channels(microphone) * sizeof(float);
}

static uint32_t frames_to_read(lua_State *L, int index, const tecs_microphone *microphone)
{
    size_t limit = tecs_lua_optional_size(L, index, "maxFrames", UINT32_MAX, UINT32_MAX);
    uint32_t available = tecs_microphone_available(microphone);
    return (uint32_t)TECS_MIN(limit, available);
}

static int read_bytes(lua_State *L)
{
    tecs_microphone *microphone = check_microphone(L);
    if (microphone == NULL) {
        return tecs_lua_return_failure(L, TECS_ERR_STATE);
    }
    uint32_t frames = frames_to_read(L, 2, microphone);
    float *samples = lua_newuserdata(L, frames * frame_size_of(microphone));
    frames = tecs_microphone_read(microphone, samples, frames);
    lua_pushlstring(L, (const char *)samples, frames * frame_size_of(microphone));
    return 1;
}

static int read_into(lua_State *L)
{
    tecs_microphone *microphone = check_microphone(L);
    if (microphone == NULL) {
        return tecs_lua_return_failure(L, TECS_ERR_STATE);
    }
    tecs_buffer *out = tecs_lua_check_object(L, 2, &tecs_lua_buffer_class);
    uint32_t frames = frames_to_read(L, 3, microphone);
    out->size = 0;
    tecs_lua_check(L, tecs_buffer_reserve(out, frames * frame_size_of(microphone)));
    frames = tecs_microphone_read(microphone, (float *)out->bytes, frames);
    out->size = frames * frame_size_of(microphone);
    lua_pushnumber(L, frames);
    return 1;
}

static int available_frames(lua_State *L)
{
    lua_pushnumber(L, tecs_microphone_available(check_microphone(L)));
    return 1;
}

static int overruns(lua_State *L)
{
    lua_pushnumber(L, (double)tecs_microphone_overruns(check_microphone(L)));
    return 1;
}

static int set_paused(lua_State *L, bool paused)
{
    tecs_microphone *microphone = check_microphone(L);
    return tecs_lua_return_done(
        L, microphone != NULL ? tecs_microphone_set_paused(microphone, paused) : TECS_ERR_STATE);
}

static int pause_capture(lua_State *L)
{
    return set_paused(L, true);
}

static int resume_capture(lua_State *L)
{
    return set_paused(L, false);
}

static int destroy(lua_State *L)
{
    (void)check_microphone(L);
    tecs_lua_close_object(tecs_lua_to_handle(L, 1, &microphone_class));
    return 0;
}

int tecs_lua_open_microphones(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"playbackDevices", playback_devices},
        {"recordingDevices", recording_devices},
        {"open", open_microphone},
        {"read", read_bytes},
        {"readInto", read_into},
        {"availableFrames", available_frames},
        {"overruns", overruns},
        {"pause", pause_capture},
        {"resume", resume_capture},
        {"destroy", destroy},
        {NULL, NULL},
    };
    return tecs_lua_return_module(L, functions);
}
