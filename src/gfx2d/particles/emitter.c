/// Defines the component `ParticleEmitter`, and its controls.
#include "base/compiler.h"
#include "gfx2d/particles/schedule.h"
#include "scene/describe.h"

static const char *const states[] = {"playing", "paused", "stopped", NULL};

#define tecs_described tecs_emitter_progress
static const tecs_field progress_fields[] = {
    TECS_FIELD(time),
    TECS_FIELD(carry),
    TECS_FIELD_AS(alive_for, "aliveFor"),
    TECS_FIELD_AS(emitted_for, "emittedFor"),
    TECS_FIELD_AS(since_stop, "sinceStop"),
    TECS_FIELD_AS(since_burst, "sinceBurst"),
    TECS_FIELD_AS(last_burst, "lastBurst"),
    TECS_FIELD_AS(next_burst, "nextBurst"),
    TECS_FIELD(emitted),
    TECS_FIELD(clears),
};
#undef tecs_described

static const tecs_struct progress_layout =
    TECS_LAYOUT(tecs_emitter_progress, "EmitterProgress", progress_fields, NULL);

static void require_transform(tecs_component_desc *desc)
{
    TECS_REQUIRE(desc, TECS_DEFAULT(tecs_transform2d));
}

static const tecs_particle_emitter playing = {.seed = 1,
    .rate_scale = 1.0F,
    .size_scale = 1.0F,
    .time_scale = 1.0F,
    .tint = {1.0F, 1.0F, 1.0F, 1.0F}};

TECS_DEFINE_COMPONENT(tecs_particle_emitter, "ParticleEmitter", &playing, require_transform,
    TECS_NAMED_FIELD(effect, "effect", &tecs_effect_names), TECS_ENUM_FIELD(state, "state", states),
    TECS_FIELD(seed), TECS_RANGE_FIELD(rate_scale, "rateScale", 0, FLT_MAX),
    TECS_RANGE_FIELD(size_scale, "sizeScale", 0, FLT_MAX),
    TECS_RANGE_FIELD(time_scale, "timeScale", 0, FLT_MAX),
    TECS_STRUCT_FIELD(tint, "tint", &tecs_color_layout),
    TECS_STRUCT_FIELD(progress, "progress", &progress_layout));

tecs_particle_emitter tecs_particle_emitter_of(tecs_effect effect)
{
    tecs_particle_emitter emitter = playing;
    emitter.effect = effect;
    return emitter;
}

static void set_state(tecs_particle_emitter *emitter, tecs_emitter_state state)
{
    if (emitter != NULL) {
        emitter->state = state;
    }
}

void tecs_emitter_play(tecs_particle_emitter *emitter)
{
    set_state(emitter, TECS_EMITTER_PLAYING);
}

void tecs_emitter_pause(tecs_particle_emitter *emitter)
{
    set_state(emitter, TECS_EMITTER_PAUSED);
}

void tecs_emitter_stop(tecs_particle_emitter *emitter)
{
    set_state(emitter, TECS_EMITTER_STOPPED);
}

void tecs_emitter_clear(tecs_particle_emitter *emitter)
{
    if (emitter != NULL) {
        emitter->progress.alive_for = 0.0;
        emitter->progress.emitted_for = 0.0;
        emitter->progress.last_burst = 0;
        emitter->progress.clears++;
    }
}

void tecs_emitter_restart(tecs_particle_emitter *emitter)
{
    if (emitter != NULL) {
        emitter->state = TECS_EMITTER_PLAYING;
        emitter->progress = (tecs_emitter_progress){.clears = emitter->progress.clears + 1};
    }
}

void tecs_emitter_burst(tecs_particle_emitter *emitter, uint32_t count)
{
    if (emitter != NULL && emitter->state == TECS_EMITTER_PLAYING) {
        uint64_t total = (uint64_t)emitter->progress.next_burst + count;
        emitter->progress.next_burst = (uint32_t)TECS_MIN(total, TECS_MOST_BIRTHS);
    }
}
