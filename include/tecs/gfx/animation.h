/// Playing a sheet's frames on a sprite.
///
///     tecs_animation_play(world, hero, sheet, "run", NULL);
///
/// Time passes in fixed steps, and stands still for `Paused` and `Disabled` entities. The GPU picks
/// each frame from one clock, so an animation that is left alone costs no CPU time and no upload.
#ifndef TECS_GFX_ANIMATION_H
#define TECS_GFX_ANIMATION_H

#include "tecs/ecs/event.h"
#include "tecs/gfx/sheet.h"

TECS_BEGIN_DECLARATIONS

/// "Animation": draws a tag's frames in place of the region of the `Sprite`, which it brings along,
/// and if the sheet is bound, in place of its image. Make one with `tecs_animation_of`.
typedef struct tecs_animation {
    tecs_sheet sheet;
    uint32_t tag;
    /// Write these three freely; they count from the next fixed step.
    float speed; ///< At or below 0, time stands still.
    bool loop;
    bool playing; ///< A one-shot clears it as it ends.
    /// The rest is the engine's: the time that it had at one step, and how it has played since.
    bool base_loop;
    float base_speed;
    uint32_t base_step;
    double base_time;
} tecs_animation;

/// Zeroes are not the default: start from `tecs_animation_defaults`.
typedef struct tecs_animation_options {
    float speed;
    bool loop;
    bool playing;
    double time; ///< Seconds into the tag at which to start.
} tecs_animation_options;

/// Playing and looping at speed 1, from the start.
TECS_API tecs_animation_options tecs_animation_defaults(void);

/// Adds the system "tecs.Animation" to `FixedPostUpdate`. An application does this for its world.
TECS_API tecs_result tecs_animation_install(tecs_world *world);

/// A null `tag` plays the whole sheet, and an unknown one fails. `options` may be null.
TECS_API tecs_result tecs_animation_of(tecs_sheet sheet, const char *tag,
    const tecs_animation_options *options, tecs_animation *animation);

/// Sets such an animation on the entity, in place of any it has.
TECS_API tecs_result tecs_animation_play(tecs_world *world, tecs_entity entity, tecs_sheet sheet,
    const char *tag, const tecs_animation_options *options);

/// Rewinds and plays. False if the entity has no animation.
TECS_API bool tecs_animation_restart(tecs_world *world, tecs_entity entity);

/// The sheet's frame that is drawn. 0 if the entity has no animation, or that has no sheet.
TECS_API uint32_t tecs_animation_frame_of(const tecs_world *world, tecs_entity entity);

/// Seconds into the current cycle; 0 in the same cases.
TECS_API double tecs_animation_time_of(const tecs_world *world, tecs_entity entity);

/// The payload of both events. They go to address 0, for entities tagged "AnimationEvents".
typedef struct tecs_animation_event {
    tecs_entity entity;
    tecs_sheet sheet;
    uint32_t tag;
} tecs_animation_event;

/// "AnimationLooped": a cycle ended. At most once a step.
TECS_API tecs_event tecs_animation_looped(void);
/// "AnimationCompleted": a one-shot ended.
TECS_API tecs_event tecs_animation_completed(void);

TECS_ENGINE_COMPONENT_(tecs_animation);
TECS_ENGINE_COMPONENT_(tecs_animation_events); ///< Tag "AnimationEvents".

TECS_API extern const tecs_struct tecs_animation_options_layout;

TECS_END_DECLARATIONS

#endif
