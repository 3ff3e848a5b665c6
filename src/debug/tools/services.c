/// Tools for physics and audio.
#include "debug/tools/builtin.h"

#include "audio/audio.h"
#include "debug/tools/fields.h"
#include "tecs/physics/query.h"

static tecs_result describe_physics(tecs_mcp_call *call)
{
    tecs_physics_info info = tecs_physics_get_info(call->world);
    tecs_put_fields(call, call->result, &tecs_physics_info_layout, &info);
    return TECS_OK;
}

static tecs_point point_of(const tecs_mcp_call *call, const char *x, const char *y)
{
    return (tecs_point){(float)tecs_number_argument(call, x), (float)tecs_number_argument(call, y)};
}

static tecs_result cast_ray(tecs_mcp_call *call)
{
    tecs_physics_filter filter = {(uint32_t)tecs_number_argument(call, "categoryBits"),
        (uint32_t)tecs_number_argument(call, "maskBits"), tecs_flag_argument(call, "sensors")};
    tecs_ray_hit hit;
    TECS_TRY(tecs_physics_raycast(
        call->world, point_of(call, "x1", "y1"), point_of(call, "x2", "y2"), &filter, &hit));
    tecs_mcp_put_boolean(call, call->result, "hit", hit.entity != 0);
    if (hit.entity != 0) {
        tecs_put_fields(call, call->result, &tecs_ray_hit_layout, &hit);
    }
    return TECS_OK;
}

static void put_clips(tecs_mcp_call *call, const tecs_audio *audio)
{
    tecs_json *list = tecs_mcp_put_array(call, call->result, "clips");
    for (uint32_t id = 1; id < audio->clips.count; id++) {
        tecs_audio_clip_info clip = tecs_audio_describe(audio, (tecs_audio_clip){id});
        if (clip.status != TECS_CLIP_RELEASED) {
            tecs_json *entry = tecs_mcp_put_object(call, list, NULL);
            tecs_mcp_put_string(call, entry, "path", clip.path);
            tecs_mcp_put_number(call, entry, "duration", clip.duration);
            tecs_mcp_put_boolean(call, entry, "resident", clip.resident);
            tecs_mcp_put_string(call, entry, "error", clip.error);
        }
    }
}

static void put_groups(tecs_mcp_call *call, const tecs_audio *audio)
{
    tecs_json *list = tecs_mcp_put_array(call, call->result, "groups");
    for (uint32_t id = 1; tecs_audio_group_names.name_of(id) != NULL; id++) {
        tecs_audio_group group = tecs_audio_group_at(audio, id);
        tecs_json *entry = tecs_mcp_put_object(call, list, NULL);
        tecs_mcp_put_string(call, entry, "name", tecs_audio_group_names.name_of(id));
        tecs_mcp_put_number(call, entry, "gain", group.gain);
        tecs_mcp_put_boolean(call, entry, "muted", group.muted);
        tecs_mcp_put_boolean(call, entry, "paused", group.paused);
    }
}

/// It opens no device, so that looking changes nothing.
static tecs_result describe_audio(tecs_mcp_call *call)
{
    tecs_audio *audio = tecs_audio_of(call->world);
    tecs_mcp_put_boolean(call, call->result, "installed", audio != NULL);
    if (audio == NULL) {
        return TECS_OK;
    }
    tecs_audio_options options = tecs_audio_get_options(audio);
    tecs_put_struct(call, "options", &tecs_audio_options_layout, &options);
    tecs_mcp_put_number(call, call->result, "sounding", tecs_audio_sounding(audio));
    tecs_mcp_put_number(call, call->result, "masterGain", tecs_audio_master_gain(audio));
    tecs_mcp_put_boolean(call, call->result, "muted", tecs_audio_muted(audio));
    put_groups(call, audio);
    put_clips(call, audio);
    return TECS_OK;
}

// clang-format off
static const tecs_mcp_tool tools[] = {
    {"physics_info", "Whether physics is installed, its options, and what the last step simulated.",
        TECS_NO_ARGUMENTS, describe_physics, .read_only = true},
    {"physics_raycast", "The nearest shape on a line between two world points.",
        TECS_SCHEMA("required": ["x1", "y1", "x2", "y2"], "properties": {
            "x1": {"type": "number"}, "y1": {"type": "number"},
            "x2": {"type": "number"}, "y2": {"type": "number"},
            "categoryBits":
                {"type": "integer", "minimum": 0, "maximum": 4294967295, "default": 4294967295},
            "maskBits":
                {"type": "integer", "minimum": 0, "maximum": 4294967295, "default": 4294967295},
            "sensors": {"type": "boolean", "default": false}}),
        cast_ray, .read_only = true},
    {"audio", "The mixer: its options, levels, groups, clips and how many voices are sounding.",
        TECS_NO_ARGUMENTS, describe_audio, .read_only = true},
};
// clang-format on

const tecs_tool_set tecs_service_tools = {tools, TECS_COUNT_OF(tools)};
