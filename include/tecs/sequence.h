/// Scripted sequences and tweens, which a snapshot can hold in mid-flight. Link `tecs::engine`.
#ifndef TECS_SEQUENCE_H
#define TECS_SEQUENCE_H

#include "tecs/sequence/datum.h"
#include "tecs/sequence/easing.h"
#include "tecs/sequence/hooks.h"
#include "tecs/sequence/playback.h"
#include "tecs/sequence/program.h"
#include "tecs/sequence/timeline.h"

#endif
