/// Groups, which control voices together, and limits on how many start.
#ifndef TECS_AUDIO_GROUP_H
#define TECS_AUDIO_GROUP_H

#include "tecs/audio/mixer.h"

TECS_BEGIN_DECLARATIONS

/// The same in every mixer of the process. 0, which is no group, on failure.
TECS_API uint32_t tecs_audio_group_id(const char *name);

/// These three also bind the voices that start later.
TECS_API tecs_result tecs_audio_set_group_gain(tecs_audio *audio, const char *group, float gain);
TECS_API tecs_result tecs_audio_set_group_muted(tecs_audio *audio, const char *group, bool muted);
TECS_API tecs_result tecs_audio_set_group_paused(tecs_audio *audio, const char *group, bool paused);
TECS_API tecs_result tecs_audio_stop_group(tecs_audio *audio, const char *group, float fade_out);

typedef struct tecs_audio_group {
    float gain;
    bool muted;
    bool paused;
} tecs_audio_group;

TECS_API tecs_audio_group tecs_audio_get_group(const tecs_audio *audio, const char *group);

/// Zero means no limit.
typedef struct tecs_audio_limit {
    uint32_t voices; ///< At once.
    double cooldown; ///< From one start to the next.
} tecs_audio_limit;

/// Applies to the voices that are played with `key`.
TECS_API tecs_result tecs_audio_set_limit(
    tecs_audio *audio, const char *key, tecs_audio_limit limit);

TECS_API extern const tecs_struct tecs_audio_limit_layout;

TECS_END_DECLARATIONS

#endif
