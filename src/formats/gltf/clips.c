/// Reads animations.
#include "formats/gltf/reader.h"

static const char *const path_names[] = {"translation", "rotation", "scale", "weights", NULL};
static const char *const interpolation_names[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};

static tecs_result read_times(
    tecs_gltf_reader *reader, const tecs_gltf_value *sampler, tecs_rig_channel *channel)
{
    tecs_gltf_accessor *input = NULL;
    TECS_TRY(tecs_gltf_require(sampler, "input"));
    TECS_TRY(tecs_gltf_find_accessor(reader, sampler, "input", 1, 1, &input));
    TECS_TRY(tecs_gltf_keep_floats(reader, input));
    TECS_TRY(tecs_gltf_spend(reader, input->count));
    for (uint32_t key = 1; key < input->count; key++) {
        if (input->kept[key] < input->kept[key - 1]) {
            return tecs_gltf_refuse(sampler, "input", "time %u is before the one it follows", key);
        }
    }
    channel->times = input->kept;
    channel->key_count = input->count;
    return TECS_OK;
}

static tecs_result read_values(
    tecs_gltf_reader *reader, const tecs_gltf_value *sampler, tecs_rig_channel *channel)
{
    uint32_t width = channel->path == TECS_CHANNEL_WEIGHTS ? 1 : channel->width;
    tecs_gltf_accessor *output = NULL;
    TECS_TRY(tecs_gltf_require(sampler, "output"));
    TECS_TRY(tecs_gltf_find_accessor(reader, sampler, "output", width, width, &output));
    bool is_cubic = channel->interpolation == TECS_INTERPOLATION_CUBIC;
    unsigned long long needed =
        (unsigned long long)channel->key_count * (channel->width / width) * (is_cubic ? 3 : 1);
    if (output->count != needed) {
        return tecs_gltf_refuse(sampler, "output", "it has %u elements, and %u keys need %llu",
            output->count, channel->key_count, needed);
    }
    TECS_TRY(tecs_gltf_keep_floats(reader, output));
    channel->values = output->kept;
    return TECS_OK;
}

/// Leaves the width at 0 for a target that nothing here can move.
static tecs_result read_target(
    tecs_gltf_reader *reader, const tecs_gltf_value *value, tecs_rig_channel *channel)
{
    tecs_gltf_value target;
    TECS_TRY(tecs_gltf_object(value, "target", &target));
    TECS_TRY(tecs_gltf_require(&target, "path"));
    if (!tecs_gltf_has(&target, "node")) {
        return tecs_gltf_warn(reader, &target, NULL, "a channel that moves no node is skipped");
    }
    uint32_t path = 0;
    TECS_TRY(tecs_gltf_index(&target, "node", &reader->lists.nodes, &channel->node));
    TECS_TRY(tecs_gltf_choice(&target, "path", path_names, &path));
    const uint32_t widths[] = {3, 4, 3, reader->data->rig->nodes[channel->node].weight_count};
    channel->path = (tecs_channel_path)path;
    channel->width = widths[path];
    return channel->width > 0
        ? TECS_OK
        : tecs_gltf_warn(reader, &target, NULL, "weights without morph targets are skipped");
}

static tecs_result read_channel(tecs_gltf_reader *reader, const tecs_gltf_value *value,
    const tecs_gltf_value *samplers, tecs_rig_clip *clip)
{
    tecs_rig_channel channel = {0};
    uint32_t index = 0;
    TECS_TRY(tecs_gltf_require(value, "sampler"));
    TECS_TRY(tecs_gltf_index(value, "sampler", samplers, &index));
    TECS_TRY(read_target(reader, value, &channel));
    if (channel.width == 0) {
        return TECS_OK;
    }
    tecs_gltf_value sampler = tecs_gltf_item(samplers, index);
    uint32_t interpolation = TECS_INTERPOLATION_LINEAR;
    TECS_TRY(tecs_gltf_choice(&sampler, "interpolation", interpolation_names, &interpolation));
    channel.interpolation = (tecs_interpolation)interpolation;
    TECS_TRY(read_times(reader, &sampler, &channel));
    TECS_TRY(read_values(reader, &sampler, &channel));
    clip->duration = fmaxf(clip->duration, channel.times[channel.key_count - 1]);
    clip->channels[clip->channel_count++] = channel;
    return TECS_OK;
}

static tecs_result read_clip(
    tecs_gltf_reader *reader, const tecs_gltf_value *value, tecs_rig_clip *clip)
{
    tecs_arena *memory = &reader->data->rig->memory;
    tecs_gltf_value channels;
    tecs_gltf_value samplers;
    TECS_TRY(tecs_gltf_name(value, memory, &clip->name));
    TECS_TRY(tecs_gltf_list(value, "channels", TECS_JSON_OBJECT, &channels));
    TECS_TRY(tecs_gltf_list(value, "samplers", TECS_JSON_OBJECT, &samplers));
    TECS_TRY(TECS_GLTF_TAKE(reader, memory, clip->channels, tecs_gltf_length(&channels)));
    for (uint32_t index = 0; index < tecs_gltf_length(&channels); index++) {
        tecs_gltf_value channel = tecs_gltf_item(&channels, index);
        TECS_TRY(read_channel(reader, &channel, &samplers, clip));
    }
    return TECS_OK;
}

tecs_result tecs_gltf_read_clips(tecs_gltf_reader *reader)
{
    tecs_rig *rig = reader->data->rig;
    rig->clip_count = tecs_gltf_length(&reader->lists.animations);
    TECS_TRY(TECS_GLTF_TAKE(reader, &rig->memory, rig->clips, rig->clip_count));
    for (uint32_t index = 0; index < rig->clip_count; index++) {
        tecs_gltf_value clip = tecs_gltf_item(&reader->lists.animations, index);
        TECS_TRY(read_clip(reader, &clip, &rig->clips[index]));
    }
    return TECS_OK;
}
