/// Particles, simulated and drawn on the GPU.
///
///     tecs_effect_desc sparks = tecs_effect_defaults();
///     sparks.name = "sparks";
///     sparks.schedule.rate = 200;
///     sparks.spawn.outward = true;
///     sparks.initial.speed = (tecs_range){40, 90};
///     TECS_SPAWN(world, TECS_VALUE(tecs_transform2d, tecs_transform2d_at(64, 64)),
///         TECS_VALUE(tecs_particle_emitter,
///         tecs_particle_emitter_of(tecs_effect_create(&sparks))));
///
/// The CPU keeps each emitter's schedule, which snapshots save, and never sees a particle. Angles
/// are radians clockwise from the right, and times are seconds.
#ifndef TECS_GFX_PARTICLES_H
#define TECS_GFX_PARTICLES_H

#include "tecs/gfx/sheet.h"

TECS_BEGIN_DECLARATIONS

/// In one world.
#define TECS_MAX_PARTICLES 4000000U
#define TECS_MAX_EMITTERS 4096U
#define TECS_MAX_EFFECTS 65535U
#define TECS_MAX_BURSTS 4U
#define TECS_CURVE_SAMPLES 32U

// Curves and gradients: multipliers over a particle's age, from 0 at birth to 1 at death.

typedef struct tecs_curve_key {
    float age;
    float value;
} tecs_curve_key;

typedef struct tecs_gradient_key {
    float age;
    tecs_tint color;
} tecs_gradient_key;

typedef struct tecs_curve {
    float samples[TECS_CURVE_SAMPLES];
} tecs_curve;

typedef struct tecs_gradient {
    tecs_tint samples[TECS_CURVE_SAMPLES];
} tecs_gradient;

/// These two join one key or more, in any order, by straight lines, and hold the outer ones.
TECS_API tecs_result tecs_curve_bake(const tecs_curve_key *keys, uint32_t count, tecs_curve *curve);
TECS_API tecs_result tecs_gradient_bake(
    const tecs_gradient_key *keys, uint32_t count, tecs_gradient *gradient);

/// From 0xRRGGBBAA.
TECS_API tecs_tint tecs_tint_from_rgba(uint32_t rgba);
/// From "#rrggbb" or "#rrggbbaa".
TECS_API tecs_result tecs_tint_parse(const char *text, tecs_tint *tint);

// Effects

/// Id 0 is no effect.
typedef struct tecs_effect {
    uint32_t id;
} tecs_effect;

/// Each particle draws its own value, evenly from this range.
typedef struct tecs_range {
    float min, max;
} tecs_range;

typedef struct tecs_burst {
    double time; ///< After the delay, and in every loop.
    uint32_t count;
} tecs_burst;

typedef struct tecs_effect_schedule {
    double rate; ///< Particles a second.
    double delay;
    double duration; ///< 0 is endless.
    bool looping;
    tecs_burst bursts[TECS_MAX_BURSTS];
} tecs_effect_schedule;

typedef enum tecs_spawn_shape {
    TECS_SPAWN_POINT,
    TECS_SPAWN_LINE,
    TECS_SPAWN_RECTANGLE,
    TECS_SPAWN_RECTANGLE_EDGE,
    TECS_SPAWN_DISC,
    TECS_SPAWN_RING,
    TECS_SPAWN_CONE, ///< The part of a disc within the spread. Particles fly from its tip.
} tecs_spawn_shape;

typedef enum tecs_spawn_distribution {
    TECS_SPAWN_UNIFORM,
    TECS_SPAWN_NORMAL, ///< Bunched at the middle; the shape's edge is three deviations out.
} tecs_spawn_distribution;

typedef enum tecs_particle_space {
    TECS_PARTICLES_WORLD,
    TECS_PARTICLES_LOCAL, ///< Particles move and turn with the emitter.
} tecs_particle_space;

typedef struct tecs_effect_spawn {
    tecs_spawn_shape shape;
    float width; ///< The radius, if the shape is round.
    float height;
    float arc;      ///< Of a disc or ring, clockwise from `rotation`.
    float rotation; ///< Of the shape.
    tecs_spawn_distribution distribution;
    float direction;
    float spread; ///< The full angle around the direction.
    bool outward; ///< Away from the shape's centre, in place of `direction`.
    tecs_particle_space space;
    float inherit_velocity; ///< The fraction of the emitter's that is added, in world space.
} tecs_effect_spawn;

typedef struct tecs_effect_initial {
    tecs_range lifetime;
    tecs_range size; ///< The width in world units. The height keeps a sprite's shape.
    tecs_range speed;
    tecs_range rotation, angular_velocity;
    tecs_range acceleration_x, acceleration_y;
    tecs_tint color;
} tecs_effect_initial;

typedef struct tecs_effect_update {
    float drag;                    ///< Each step divides velocity by 1 + drag * dt.
    float radial_acceleration;     ///< Away from the emitter.
    float tangential_acceleration; ///< Clockwise around it.
    const tecs_curve *size;        ///< These two may be null.
    const tecs_gradient *color;
} tecs_effect_update;

typedef enum tecs_particle_blend {
    TECS_PARTICLES_ALPHA,
    TECS_PARTICLES_ADDITIVE,
    TECS_PARTICLES_OPAQUE,
} tecs_particle_blend;

typedef enum tecs_particle_alignment {
    TECS_PARTICLES_FIXED,
    TECS_PARTICLES_VELOCITY, ///< A particle's right points where it is going.
} tecs_particle_alignment;

typedef struct tecs_effect_render {
    int32_t layer;
    tecs_particle_blend blend;
    const char *material; ///< Null is "textured".
    float material_param;
    tecs_sprite sprite;
    tecs_sheet sheet; ///< In place of the sprite's region: one cycle of `tag` in each life.
    const char *tag;  ///< Null is the whole sheet.
    float pivot_x, pivot_y;
    tecs_particle_alignment alignment;
    float stretch; ///< Multiplies the width.
    uint32_t clip;
} tecs_effect_render;

/// What an emitter does when it is full: when `capacity` particles were born within the longest
/// lifetime.
typedef enum tecs_particle_overflow {
    TECS_PARTICLES_REPLACE, ///< The oldest makes way.
    TECS_PARTICLES_DROP,    ///< The new one is skipped.
} tecs_particle_overflow;

/// Zeroes are not the default: start from `tecs_effect_defaults`.
typedef struct tecs_effect_desc {
    const char *name; ///< Unique. Snapshots store it.
    uint32_t capacity;
    tecs_particle_overflow overflow;
    tecs_effect_schedule schedule;
    tecs_effect_spawn spawn;
    tecs_effect_initial initial;
    tecs_effect_update update;
    tecs_effect_render render;
} tecs_effect_desc;

/// Up to 256 white squares of size 1 that live for a second, on layer 1. It emits none by itself.
TECS_API tecs_effect_desc tecs_effect_defaults(void);

/// Copies the description into an effect that never changes and lasts as long as the process.
/// A null handle on failure. Any thread may call it.
TECS_API tecs_effect tecs_effect_create(const tecs_effect_desc *desc);
/// A null handle if no effect has the name.
TECS_API tecs_effect tecs_effect_find(const char *name);
/// Null for an unknown effect.
TECS_API const tecs_effect_desc *tecs_effect_describe(tecs_effect effect);

// Emitters

typedef enum tecs_emitter_state {
    TECS_EMITTER_PLAYING,
    TECS_EMITTER_PAUSED,
    TECS_EMITTER_STOPPED,
} tecs_emitter_state;

/// The engine's part of an emitter. All times are scaled by its `time_scale`.
typedef struct tecs_emitter_progress {
    double time;        ///< Into the schedule.
    double carry;       ///< The fraction of a particle that the rate still owes.
    double alive_for;   ///< Until the last particle is sure to have expired.
    double emitted_for; ///< How much of the schedule ran since the last clearing.
    double since_stop;
    double since_burst; ///< Of the latest burst that was asked for, and its size.
    uint32_t last_burst;
    uint32_t next_burst;
    uint32_t emitted; ///< Numbers the particles, which with the seed gives their random values.
    uint32_t clears;
} tecs_emitter_progress;

/// "ParticleEmitter": plays an effect at the entity's `Transform2D`, which it brings along.
/// `Paused` freezes it, and `Disabled` also hides it. Start from `tecs_particle_emitter_of`.
typedef struct tecs_particle_emitter {
    tecs_effect effect;
    tecs_emitter_state state;
    uint32_t seed;
    float rate_scale, size_scale, time_scale;
    tecs_tint tint;
    tecs_emitter_progress progress;
} tecs_particle_emitter;

TECS_API tecs_particle_emitter tecs_particle_emitter_of(tecs_effect effect);

/// Resumes.
TECS_API void tecs_emitter_play(tecs_particle_emitter *emitter);
/// Freezes the schedule and the particles.
TECS_API void tecs_emitter_pause(tecs_particle_emitter *emitter);
/// Ends emission and lets the particles expire, as despawning does.
TECS_API void tecs_emitter_stop(tecs_particle_emitter *emitter);
/// Kills the particles.
TECS_API void tecs_emitter_clear(tecs_particle_emitter *emitter);
/// Clears, and plays the same particles again from the start.
TECS_API void tecs_emitter_restart(tecs_particle_emitter *emitter);
/// Emits in the next fixed step, if it is playing.
TECS_API void tecs_emitter_burst(tecs_particle_emitter *emitter, uint32_t count);
/// Whether no particle is left, and none will come unless it is asked for.
TECS_API bool tecs_emitter_finished(const tecs_particle_emitter *emitter);
/// The live particles, worked out from the schedule.
TECS_API uint32_t tecs_emitter_estimated_count(const tecs_particle_emitter *emitter);

/// Zero means the default.
typedef struct tecs_particles_options {
    /// The slots to reserve on first use; 16,384. They grow as needed, to `TECS_MAX_PARTICLES`.
    uint32_t capacity;
    /// Emitters, and the bursts and despawned emitters whose particles are still alive; 256.
    uint32_t max_emitters;
} tecs_particles_options;

/// Adds the system "tecs.Particles" to `FixedLast`. `options` may be null. An application's world
/// has the system already, and takes the options of the first call.
TECS_API tecs_result tecs_particles_install(
    tecs_world *world, const tecs_particles_options *options);

/// Emits `count` particles, or the effect's capacity if that is less, in the next fixed step. It
/// needs no entity, ignores the schedule, and is not saved.
TECS_API tecs_result tecs_particles_emit_at(
    tecs_world *world, tecs_effect effect, float x, float y, uint32_t count);

TECS_ENGINE_COMPONENT_(tecs_particle_emitter);

/// For a `TECS_NAMED_FIELD` of your own. An unknown name fails.
TECS_API extern const tecs_name_table tecs_effect_names;
TECS_API extern const tecs_struct tecs_particles_options_layout;

TECS_END_DECLARATIONS

#endif
