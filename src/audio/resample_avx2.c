/// The inner loops for processors with AVX2 and FMA.
#include "audio/resample.h"

#if defined(__x86_64__) && defined(__GNUC__)

#include "base/compiler.h"

#include <immintrin.h>

#define WIDE __attribute__((target("avx2,fma")))

enum {
    COMMON_TAPS = 16,
    HALF = TECS_LANES / 2,
};

/// The sum of each of four vectors.
WIDE static inline __m128 sum_each(const __m256 *parts)
{
    __m256 pairs =
        _mm256_hadd_ps(_mm256_hadd_ps(parts[0], parts[1]), _mm256_hadd_ps(parts[2], parts[3]));
    return _mm_add_ps(_mm256_castps256_ps128(pairs), _mm256_extractf128_ps(pairs, 1));
}

WIDE static TECS_ALWAYS_INLINE void weigh_frame(const float *const *from, tecs_filter filter,
    uint64_t position, bool stereo, __m256 *left, __m256 *right)
{
    float between = 0;
    const float *row = tecs_filter_row(filter, position, &between);
    size_t first = tecs_first_tap(filter, position);
    *left = _mm256_setzero_ps();
    *right = _mm256_setzero_ps();
    for (size_t tap = 0; tap < filter.taps; tap += TECS_LANES) {
        __m256 weights = _mm256_fmadd_ps(_mm256_load_ps(row + filter.taps + tap),
            _mm256_set1_ps(between), _mm256_load_ps(row + tap));
        *left = _mm256_fmadd_ps(weights, _mm256_loadu_ps(from[0] + first + tap), *left);
        if (stereo) {
            *right = _mm256_fmadd_ps(weights, _mm256_loadu_ps(from[1] + first + tap), *right);
        }
    }
}

WIDE static TECS_ALWAYS_INLINE void resample_with(tecs_resampling work, uint32_t taps, bool stereo)
{
    tecs_filter filter = {taps, work.filter.table};
    for (uint32_t frame = 0; frame < work.frames; frame += HALF) {
        __m256 left[HALF];
        __m256 right[HALF];
#pragma GCC unroll 4
        for (int lane = 0; lane < HALF; lane++) {
            weigh_frame(work.from, filter, work.position, stereo, &left[lane], &right[lane]);
            work.position += work.step;
        }
        _mm_storeu_ps(work.to[0] + frame, sum_each(left));
        if (stereo) {
            _mm_storeu_ps(work.to[1] + frame, sum_each(right));
        }
    }
}

WIDE static void resample(const tecs_resampling *work)
{
    bool common = work->filter.taps == COMMON_TAPS;
    if (common && work->channels == 2) {
        resample_with(*work, COMMON_TAPS, true);
    } else if (common) {
        resample_with(*work, COMMON_TAPS, false);
    } else if (work->channels == 2) {
        resample_with(*work, work->filter.taps, true);
    } else {
        resample_with(*work, work->filter.taps, false);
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
