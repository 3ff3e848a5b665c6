/// Evaluates clips, as glTF defines them, and mixes poses.
#include "gfx3d/models/model.h"

#include <string.h>

/// Above this cosine of half the turn, a straight line is as good as the arc.
#define NEARLY_PARALLEL 0.9999F

/// Between `key` and the next. `share` is 0 on a key, and outside them all.
typedef struct moment {
    uint32_t key;
    float share;
    float span;
} moment;

static moment find_moment(const tecs_rig_channel *channel, float time)
{
    const float *times = channel->times;
    uint32_t key = 0;
    for (uint32_t left = channel->key_count; left > 1;) {
        uint32_t half = left / 2;
        key += times[key + half] <= time ? half : 0;
        left -= half;
    }
    if (key + 1 == channel->key_count || time <= times[key]) {
        return (moment){key, 0, 0};
    }
    float span = times[key + 1] - times[key];
    return (moment){key, (time - times[key]) / span, span};
}

/// `result` may be `to`.
static void mix(const float *from, const float *to, float share, size_t count, float *result)
{
    for (size_t index = 0; index < count; index++) {
        result[index] = from[index] + (to[index] - from[index]) * share;
    }
}

/// The short way round. `result` may be `to`.
static void mix_rotations(const float *from, const float *to, float share, float *result)
{
    float cosine = from[0] * to[0] + from[1] * to[1] + from[2] * to[2] + from[3] * to[3];
    float from_share = 1 - share;
    float to_share = share;
    if (fabsf(cosine) < NEARLY_PARALLEL) {
        // Both lack a division by the angle's sine, which normalising makes up for.
        float angle = acosf(fabsf(cosine));
        from_share = sinf(from_share * angle);
        to_share = sinf(to_share * angle);
    }
    to_share = copysignf(to_share, cosine);
    for (size_t index = 0; index < 4; index++) {
        result[index] = from[index] * from_share + to[index] * to_share;
    }
    tecs_rotation_normalize(result);
}

static void sample_cubic(const tecs_rig_channel *channel, moment at, float *result)
{
    size_t width = channel->width;
    const float *value = channel->values + ((size_t)at.key * 3 + 1) * width;
    if (at.share == 0) {
        memcpy(result, value, width * sizeof *result);
        return;
    }
    float t = at.share;
    float next_share = t * t * (3 - 2 * t);
    float leaving = at.span * t * (t - 1) * (t - 1);
    float arriving = at.span * t * t * (t - 1);
    for (size_t index = 0; index < width; index++) {
        result[index] = (1 - next_share) * value[index] + leaving * value[width + index] +
            arriving * value[2 * width + index] + next_share * value[3 * width + index];
    }
}

static void sample_channel(const tecs_rig_channel *channel, moment at, float *result)
{
    size_t width = channel->width;
    const float *value = channel->values + at.key * width;
    bool is_rotation = channel->path == TECS_CHANNEL_ROTATION;
    if (channel->interpolation == TECS_INTERPOLATION_CUBIC) {
        sample_cubic(channel, at, result);
    } else if (channel->interpolation == TECS_INTERPOLATION_STEP || at.share == 0) {
        memcpy(result, value, width * sizeof *result);
    } else if (is_rotation) {
        mix_rotations(value, value + width, at.share, result);
        return;
    } else {
        mix(value, value + width, at.share, width, result);
    }
    if (is_rotation) {
        tecs_rotation_normalize(result);
    }
}

static float *target_of(const tecs_rig *rig, const tecs_rig_channel *channel, tecs_model_pose pose)
{
    switch (channel->path) {
    case TECS_CHANNEL_TRANSLATION:
        return pose.nodes[channel->node].translation;
    case TECS_CHANNEL_ROTATION:
        return pose.nodes[channel->node].rotation;
    case TECS_CHANNEL_SCALE:
        return pose.nodes[channel->node].scale;
    default:
        return pose.weights + rig->nodes[channel->node].first_weight;
    }
}

void tecs_model_copy_pose(const tecs_rig *rig, tecs_model_pose from, tecs_model_pose to)
{
    memcpy(to.nodes, from.nodes, rig->node_count * sizeof *to.nodes);
    memcpy(to.weights, from.weights, rig->weight_count * sizeof *to.weights);
}

void tecs_model_sample_clip(const tecs_rig *rig, uint32_t clip, float time, tecs_model_pose pose)
{
    tecs_model_copy_pose(rig, tecs_model_base_pose(rig), pose);
    const tecs_rig_clip *source = &rig->clips[clip - 1];
    moment at = {0};
    for (uint32_t index = 0; index < source->channel_count; index++) {
        const tecs_rig_channel *channel = &source->channels[index];
        if (index == 0 || channel->times != channel[-1].times) {
            at = find_moment(channel, time);
        }
        sample_channel(channel, at, target_of(rig, channel, pose));
    }
}

void tecs_model_mix_poses(
    const tecs_rig *rig, tecs_model_pose from, tecs_model_pose to, float share)
{
    for (uint32_t index = 0; index < rig->node_count; index++) {
        const tecs_node_pose *old = &from.nodes[index];
        tecs_node_pose *node = &to.nodes[index];
        mix(old->translation, node->translation, share, 3, node->translation);
        mix_rotations(old->rotation, node->rotation, share, node->rotation);
        mix(old->scale, node->scale, share, 3, node->scale);
    }
    mix(from.weights, to.weights, share, rig->weight_count, to.weights);
}
