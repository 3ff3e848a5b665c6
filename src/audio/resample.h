/// The mixer's inner loops: windowed-sinc resampling, and adding to the mix.
#ifndef TECS_AUDIO_RESAMPLE_H
#define TECS_AUDIO_RESAMPLE_H

#include "tecs/api.h"

enum {
    TECS_BLOCK_FRAMES = 256, ///< The most that are made in one call.
    TECS_FRACTION_BITS = 32,
    TECS_PHASE_BITS = 6,
    TECS_BETWEEN_BITS = TECS_FRACTION_BITS - TECS_PHASE_BITS,
    /// The frames that the widest filter covers. The one that is playing is number `TECS_CENTRE`.
    TECS_WINDOW_FRAMES = 64,
    TECS_CENTRE = TECS_WINDOW_FRAMES / 2 - 1,
    /// The loops work on this many frames at a time, so their buffers need room to round up.
    TECS_LANES = 8,
};

#define TECS_UNIT_STEP ((uint64_t)1 << TECS_FRACTION_BITS)

/// For each phase, `taps` weights and then how they change by the next phase.
typedef struct tecs_filter {
    uint32_t taps;
    const float *table;
} tecs_filter;

typedef struct tecs_resampling {
    tecs_filter filter;
    uint64_t position, step; ///< In source frames, with `TECS_FRACTION_BITS`.
    uint32_t frames, channels;
    const float *from[2]; ///< A window, and the frames after it.
    float *to[2];
} tecs_resampling;

/// Adds `from` to `to`, at a gain that changes by `slope` with each frame.
typedef void (*tecs_accumulate_fn)(
    float *to, const float *from, float gain, float slope, uint32_t frames);

typedef struct tecs_mix_kernels {
    void (*resample)(const tecs_resampling *work);
    tecs_accumulate_fn accumulate;
} tecs_mix_kernels;

extern const tecs_mix_kernels tecs_portable_kernels;
/// Null if this processor lacks AVX2 or FMA.
const tecs_mix_kernels *tecs_avx2_kernels(void);

/// Fills in the filters, the first time. Any thread may call it.
void tecs_filters_prepare(void);
/// The faster a source is played, the more of its treble would alias, and is cut.
tecs_filter tecs_filter_for(uint64_t step);

/// The weights of the phase at or before a position.
static inline const float *tecs_filter_row(tecs_filter filter, uint64_t position)
{
    return filter.table + (size_t)((uint32_t)position >> TECS_BETWEEN_BITS) * 2 * filter.taps;
}

/// How far a position is from that phase to the next.
static inline float tecs_between_rows(uint32_t fraction)
{
    const uint32_t whole = 1U << TECS_BETWEEN_BITS;
    return (float)(int32_t)(fraction % whole) / (float)whole;
}

static inline size_t tecs_first_tap(tecs_filter filter, uint64_t position)
{
    return (size_t)(position >> TECS_FRACTION_BITS) + (TECS_WINDOW_FRAMES - filter.taps) / 2;
}

#endif
