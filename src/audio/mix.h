/// What the audio thread does, and all that it shares with the main thread.
///
/// There is no queue to overflow: the main thread stores each voice's wishes in atomics, and every
/// block of the mix reads them. Nothing here allocates, locks or calls back.
#ifndef TECS_AUDIO_MIX_H
#define TECS_AUDIO_MIX_H

#include "audio/playhead.h"
#include "audio/resample.h"

enum {
    TECS_MAX_STEP = 64,
    /// The source frames that a voice reads at a time.
    TECS_GATHER_FRAMES = 2048,
};

typedef enum tecs_track_state {
    TECS_TRACK_IDLE,    ///< The main thread's.
    TECS_TRACK_PENDING, ///< Whichever thread changes this first has it.
    TECS_TRACK_MIXING,  ///< The audio thread's, until it makes it idle.
} tecs_track_state;

/// Small enough to be stored as one.
typedef struct tecs_sides {
    _Alignas(uint64_t) float left;
    float right;
} tecs_sides;

typedef struct tecs_levels {
    float left, right;
    float cross; ///< How much of each side comes from the other: 0, or for mono a half.
} tecs_levels;

/// A voice, as the audio thread sees it.
typedef struct tecs_track {
    _Atomic tecs_track_state state;

    // Wishes.
    _Atomic tecs_sides gains;
    _Atomic float pitch;
    _Atomic float fade_out; ///< Negative until it is told to stop.
    _Atomic tecs_cue cue;
    atomic_bool mono, loop, paused;

    /// The frame that is playing, under the count of the cue that led there.
    _Atomic tecs_cue told;

    // Set up by the main thread, and then the audio thread's own.
    tecs_playhead head;
    float fading_over; ///< The `fade_out` that it has acted on.
    double fade;
    double fade_rate; ///< A second.
    tecs_levels levels, target;
    uint32_t ramp_left;
    bool primed;
    bool untouched; ///< It has yet to play from the very start, where it needs no ramp.
    uint32_t fraction;
    float window[2][TECS_WINDOW_FRAMES];
} tecs_track;

typedef struct tecs_mix {
    const tecs_mix_kernels *kernels;
    tecs_track *tracks;
    atomic_uint track_count; ///< Those that have ever been used.
    bool mono;

    _Alignas(64) float bus[2][TECS_BLOCK_FRAMES];
    float resampled[2][TECS_BLOCK_FRAMES + TECS_LANES];
    float gathered[2][TECS_WINDOW_FRAMES + TECS_GATHER_FRAMES + TECS_LANES * TECS_MAX_STEP];
} tecs_mix;

/// Overwrites `samples`, which are interleaved.
void tecs_mix_render(
    tecs_mix *mix, float *samples, size_t frames, uint32_t frequency, uint32_t channels);

/// Adds one block of a track to the bus. Returns false once it has ended.
bool tecs_track_render(tecs_mix *mix, tecs_track *track, uint32_t frames, uint32_t frequency);

#endif
