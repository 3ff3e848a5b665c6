/// Sound: a mixer, its clips and voices, the `Sound` component, and microphones.
///
///     tecs_audio *audio = tecs_audio_of(world);
///     tecs_audio_play(audio, tecs_audio_load(audio, "jump.ogg", TECS_LOAD_BY_LENGTH), NULL);
///
/// Call all of it from the main thread. Times are seconds and gains are linear.
#ifndef TECS_AUDIO_H
#define TECS_AUDIO_H

#include "tecs/audio/clip.h"
#include "tecs/audio/devices.h"
#include "tecs/audio/group.h"
#include "tecs/audio/mixer.h"
#include "tecs/audio/sound.h"
#include "tecs/audio/voice.h"

#endif
