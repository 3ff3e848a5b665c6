/// The `Sound` component: a voice that lasts as long as its entity.
///
///     TECS_SPAWN(world, TECS_VALUE(tecs_sound, tecs_sound_of(tecs_audio_clip_id("hum.ogg"))));
#ifndef TECS_AUDIO_SOUND_H
#define TECS_AUDIO_SOUND_H

#include "tecs/audio/clip.h"
#include "tecs/ecs/component.h"

TECS_BEGIN_DECLARATIONS

#define TECS_SOUND_FINISHED (-1)

/// "tecs.PlaySounds" loads the clip if need be, starts it in `PostUpdate`, and then follows every
/// field but `clip` and `group`. Removal, a despawn, `Disabled` or clearing `playing` stops it.
/// `Paused` holds it where it is.
typedef struct tecs_sound {
    tecs_audio_clip clip;
    bool playing;
    float gain;
    bool loop;
    float pitch;
    bool spatial;
    float x, y, z;
    uint32_t group; ///< From `tecs_audio_group_id`.
    /// The id of its `tecs_voice`, 0 before it starts, or `TECS_SOUND_FINISHED`. Writing 0 plays it
    /// again. Neither saved nor hashed.
    int32_t voice;
} tecs_sound;

TECS_API tecs_component tecs_id_of_tecs_sound(void);

/// Playing, at a gain and a pitch of 1.
TECS_API tecs_sound tecs_sound_of(tecs_audio_clip clip);

TECS_END_DECLARATIONS

#endif
