/// Plays clips, and fades from one to the next.
#include "gfx3d/models/model.h"

#include <string.h>

typedef tecs_model_play_options tecs_described;

static const tecs_model_play_options default_options = {.speed = 1, .loop = true, .playing = true};

static const tecs_field option_fields[] = {
    TECS_RANGE_FIELD(speed, "speed", 0, FLT_MAX),
    TECS_FIELD(loop),
    TECS_FIELD(playing),
    TECS_RANGE_FIELD(fade, "fade", 0, FLT_MAX),
};

const tecs_struct tecs_model_play_options_layout = {"play", sizeof(tecs_described),
    _Alignof(tecs_described), option_fields, TECS_COUNT_OF(option_fields), &default_options};

tecs_model_play_options tecs_model_play_defaults(void)
{
    return default_options;
}

tecs_model_clip tecs_model_get_clip(const tecs_model *model, uint32_t clip)
{
    if (model == NULL || clip == 0 || clip > model->rig->clip_count) {
        return (tecs_model_clip){0};
    }
    return (tecs_model_clip){
        model->rig->clips[clip - 1].name, model->rig->clips[clip - 1].duration};
}

uint32_t tecs_model_find_clip(const tecs_model *model, const char *name)
{
    if (model == NULL || name == NULL) {
        tecs_fail(TECS_ERR_ARGUMENT, "finding a clip needs a model and a name");
        return 0;
    }
    uint32_t found = 0;
    for (uint32_t clip = 1; clip <= model->rig->clip_count; clip++) {
        const char *own = model->rig->clips[clip - 1].name;
        if (own == NULL || strcmp(own, name) != 0) {
            continue;
        }
        if (found != 0) {
            tecs_fail(TECS_ERR_ARGUMENT,
                "model '%s': the name '%s' is ambiguous, since clips %u and %u have it; use an "
                "index",
                model->name, name, found, clip);
            return 0;
        }
        found = clip;
    }
    if (found == 0) {
        tecs_fail(TECS_ERR_NOT_FOUND, "model '%s' has no clip '%s'", model->name, name);
    }
    return found;
}

static tecs_result check_clip(const tecs_model_instance *instance, uint32_t clip)
{
    TECS_TRY(tecs_model_check_instance(instance));
    const tecs_model *model = instance->model;
    if (clip == 0 || clip > model->rig->clip_count) {
        return tecs_fail(TECS_ERR_ARGUMENT, "model '%s' has no clip %u; it has %u, counted from 1",
            model->name, clip, model->rig->clip_count);
    }
    return TECS_OK;
}

static double fit_time(const tecs_model *model, uint32_t clip, double time, bool loop)
{
    double duration = tecs_model_get_clip(model, clip).duration;
    if (time >= 0 && time < duration) {
        return time;
    }
    if (!loop || duration <= 0 || isinf(time)) {
        return time < 0 ? 0 : duration;
    }
    double wrapped = fmod(time, duration);
    return wrapped < 0 ? wrapped + duration : wrapped;
}

static void advance(const tecs_model *model, tecs_model_playback *track, double dt)
{
    if (track->playing) {
        track->time = fit_time(model, track->clip, track->time + dt * track->speed, track->loop);
        track->playing =
            track->loop || track->time < tecs_model_get_clip(model, track->clip).duration;
    }
}

static bool is_fading(const tecs_model_instance *instance)
{
    return instance->fade_time < instance->fade_length;
}

/// With no clip, the pose stays as it is.
static tecs_result show(tecs_model_instance *instance)
{
    const tecs_rig *rig = instance->model->rig;
    const tecs_model_playback *current = &instance->current;
    const tecs_model_playback *previous = &instance->previous;
    if (current->clip != 0) {
        tecs_model_sample_clip(rig, current->clip, (float)current->time, instance->pose);
        instance->is_sampled = false;
    }
    if (is_fading(instance)) {
        if (previous->clip != 0) {
            tecs_model_sample_clip(rig, previous->clip, (float)previous->time, instance->faded);
        }
        tecs_model_mix_poses(rig, instance->faded, instance->pose,
            (float)(instance->fade_time / instance->fade_length));
    }
    return tecs_model_publish(instance);
}

tecs_result tecs_model_instance_play(
    tecs_model_instance *instance, uint32_t clip, const tecs_model_play_options *options)
{
    options = options != NULL ? options : &default_options;
    TECS_TRY(check_clip(instance, clip));
    TECS_TRY(tecs_struct_check(&tecs_model_play_options_layout, options));

    // A pose that no single running clip gives is faded from as it stands, so nothing jumps.
    bool runs_on = !is_fading(instance) && !instance->is_sampled && !instance->is_paused;
    instance->previous = runs_on ? instance->current : (tecs_model_playback){0};
    tecs_model_copy_pose(instance->model->rig, instance->pose, instance->faded);
    instance->fade_time = 0;
    instance->fade_length = options->fade;
    instance->current = (tecs_model_playback){clip, 0, options->speed, options->loop, true};
    instance->is_paused = !options->playing;
    return show(instance);
}

tecs_result tecs_model_instance_update(tecs_model_instance *instance, double dt)
{
    TECS_TRY(tecs_model_check_instance(instance));
    if (!(dt >= 0 && isfinite(dt))) {
        return tecs_fail(TECS_ERR_ARGUMENT, "model '%s': dt is %g; use a finite number, 0 or more",
            instance->model->name, dt);
    }
    if (!instance->is_paused) {
        advance(instance->model, &instance->current, dt);
    }
    if (!instance->is_paused && is_fading(instance)) {
        advance(instance->model, &instance->previous, dt);
        instance->fade_time += dt;
    }
    return show(instance);
}

tecs_result tecs_model_instance_sample(
    tecs_model_instance *instance, uint32_t clip, double time, bool loop)
{
    TECS_TRY(check_clip(instance, clip));
    const tecs_model *model = instance->model;
    if (!isfinite(time)) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "model '%s': the time is %g; it must be finite", model->name, time);
    }
    tecs_model_sample_clip(
        model->rig, clip, (float)fit_time(model, clip, time, loop), instance->pose);
    instance->is_sampled = true;
    return tecs_model_publish(instance);
}

tecs_model_playback tecs_model_instance_playback(const tecs_model_instance *instance)
{
    if (instance == NULL) {
        return (tecs_model_playback){0};
    }
    tecs_model_playback playback = instance->current;
    playback.playing &= !instance->is_paused;
    return playback;
}

void tecs_model_instance_set_paused(tecs_model_instance *instance, bool paused)
{
    if (instance != NULL) {
        instance->is_paused = paused;
    }
}

tecs_result tecs_model_instance_set_speed(tecs_model_instance *instance, float speed)
{
    TECS_TRY(tecs_model_check_instance(instance));
    TECS_TRY(tecs_struct_check(&tecs_model_play_options_layout, &(tecs_described){.speed = speed}));
    instance->current.speed = speed;
    return TECS_OK;
}
