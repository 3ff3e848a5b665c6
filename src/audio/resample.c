/// The inner loops in plain C, shaped for a compiler to vectorise four wide.
#include "audio/resample.h"

enum {
    WIDTH = 4
};

static float weighted_sum(const float *row, float between, const float *samples, size_t taps)
{
    float sums[WIDTH] = {0};
    for (size_t tap = 0; tap < taps; tap += WIDTH) {
        for (size_t lane = 0; lane < WIDTH; lane++) {
            sums[lane] +=
                (row[tap + lane] + between * row[taps + tap + lane]) * samples[tap + lane];
        }
    }
    return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

static void resample(const tecs_resampling *work)
{
    for (uint32_t frame = 0; frame < work->frames; frame++) {
        uint64_t position = work->position + frame * work->step;
        float between = tecs_between_rows((uint32_t)position);
        const float *row = tecs_filter_row(work->filter, position);
        size_t first = tecs_first_tap(work->filter, position);
        for (uint32_t channel = 0; channel < work->channels; channel++) {
            work->to[channel][frame] =
                weighted_sum(row, between, work->from[channel] + first, work->filter.taps);
        }
    }
}

static void accumulate(float *to, const float *from, float gain, float slope, uint32_t frames)
{
    for (int32_t frame = 0; frame < (int32_t)frames; frame++) {
        to[frame] += from[frame] * (gain + slope * (float)frame);
    }
}

const tecs_mix_kernels tecs_portable_kernels = {resample, accumulate};
