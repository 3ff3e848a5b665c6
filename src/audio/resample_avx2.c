/// The inner loops for processors with AVX2 and FMA.
#include "audio/resample.h"

#if defined(__x86_64__) && defined(__GNUC__)

#include "base/compiler.h"

#include <immintrin.h>

#define WIDE __attribute__((target("avx2,fma")))

enum {
    /// Between them, these two filters serve up to 1.6 times the source's speed.
    SHORTEST_TAPS = 16,
    NEXT_TAPS = 24,
    HALF = TECS_LANES / 2,
};

WIDE static inline __m256 sum_pairs(__m256 first, __m256 second)
{
    return _mm256_add_ps(_mm256_unpacklo_ps(first, second), _mm256_unpackhi_ps(first, second));
}

/// The sum of each of four vectors. Shuffles are quicker than horizontal adds.
WIDE static inline __m128 sum_each(const __m256 *parts)
{
    __m256 low = sum_pairs(parts[0], parts[1]);
    __m256 high = sum_pairs(parts[2], parts[3]);
    __m256 sums = _mm256_add_ps(_mm256_shuffle_ps(low, high, _MM_SHUFFLE(1, 0, 1, 0)),
        _mm256_shuffle_ps(low, high, _MM_SHUFFLE(3, 2, 3, 2)));
    return _mm_add_ps(_mm256_castps256_ps128(sums), _mm256_extractf128_ps(sums, 1));
}

WIDE static TECS_ALWAYS_INLINE __m256 add_product(
    __m256 sum, bool first, __m256 weights, const float *samples)
{
    __m256 loaded = _mm256_loadu_ps(samples);
    return first ? _mm256_mul_ps(weights, loaded) : _mm256_fmadd_ps(weights, loaded, sum);
}

WIDE static TECS_ALWAYS_INLINE void weigh_frame(const tecs_resampling *work, tecs_filter filter,
    const float *between, bool stereo, __m256 *left, __m256 *right)
{
    const float *row = tecs_filter_row(filter, work->position);
    size_t first = tecs_first_tap(filter, work->position);
#pragma GCC unroll 3
    for (size_t tap = 0; tap < filter.taps; tap += TECS_LANES) {
        __m256 weights = _mm256_fmadd_ps(_mm256_load_ps(row + filter.taps + tap),
            _mm256_broadcast_ss(between), _mm256_load_ps(row + tap));
        *left = add_product(*left, tap == 0, weights, work->from[0] + first + tap);
        if (stereo) {
            *right = add_product(*right, tap == 0, weights, work->from[1] + first + tap);
        }
    }
}

WIDE static TECS_ALWAYS_INLINE void resample_with(tecs_resampling work, uint32_t taps, bool stereo)
{
    tecs_filter filter = {taps, work.filter.table};
    float betweens[TECS_BLOCK_FRAMES];
    for (uint32_t frame = 0; frame < TECS_COUNT_OF(betweens); frame++) {
        betweens[frame] = tecs_between_rows((uint32_t)work.position + frame * (uint32_t)work.step);
    }
    for (size_t frame = 0; frame < work.frames; frame += HALF) {
        __m256 left[HALF] = {0};
        __m256 right[HALF] = {0};
#pragma GCC unroll 4
        for (size_t lane = 0; lane < HALF; lane++) {
            weigh_frame(&work, filter, &betweens[frame + lane], stereo, &left[lane], &right[lane]);
            work.position += work.step;
        }
        _mm_storeu_ps(work.to[0] + frame, sum_each(left));
        if (stereo) {
            _mm_storeu_ps(work.to[1] + frame, sum_each(right));
        }
    }
}

WIDE static TECS_ALWAYS_INLINE void resample_sides(const tecs_resampling *work, bool stereo)
{
    if (work->filter.taps == SHORTEST_TAPS) {
        resample_with(*work, SHORTEST_TAPS, stereo);
    } else if (work->filter.taps == NEXT_TAPS) {
        resample_with(*work, NEXT_TAPS, stereo);
    } else {
        resample_with(*work, work->filter.taps, stereo);
    }
}

WIDE static void resample(const tecs_resampling *work)
{
    if (work->channels == 2) {
        resample_sides(work, true);
    } else {
        resample_sides(work, false);
    }
}

WIDE static void accumulate(float *to, const float *from, float gain, float slope, uint32_t frames)
{
    __m256 gains = _mm256_fmadd_ps(
        _mm256_setr_ps(0, 1, 2, 3, 4, 5, 6, 7), _mm256_set1_ps(slope), _mm256_set1_ps(gain));
    uint32_t frame = 0;
    for (; frame + TECS_LANES <= frames; frame += TECS_LANES) {
        _mm256_storeu_ps(to + frame,
            _mm256_fmadd_ps(_mm256_loadu_ps(from + frame), gains, _mm256_loadu_ps(to + frame)));
        gains = _mm256_add_ps(gains, _mm256_set1_ps(slope * TECS_LANES));
    }
    for (; frame < frames; frame++) {
        to[frame] += from[frame] * (gain + slope * (float)frame);
    }
}

const tecs_mix_kernels *tecs_avx2_kernels(void)
{
    static const tecs_mix_kernels kernels = {resample, accumulate};
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") ? &kernels : NULL;
}

#else

const tecs_mix_kernels *tecs_avx2_kernels(void)
{
    return NULL;
}

#endif
