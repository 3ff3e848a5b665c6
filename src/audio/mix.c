/// Sums the tracks into the output. It runs on the audio thread.
#include "audio/mix.h"

#include "base/compiler.h"

#include <string.h>

static void render_block(tecs_mix *mix, uint32_t frames, uint32_t frequency)
{
    memset(mix->bus, 0, sizeof mix->bus);
    uint32_t count = atomic_load(&mix->track_count);
    for (tecs_track *track = mix->tracks; track < mix->tracks + count; track++) {
        tecs_track_state state = atomic_load(&track->state);
        bool mine = state == TECS_TRACK_MIXING ||
            (state == TECS_TRACK_PENDING &&
                atomic_compare_exchange_strong(&track->state, &state, TECS_TRACK_MIXING));
        if (mine && !tecs_track_render(mix, track, frames, frequency)) {
            atomic_store(&track->state, TECS_TRACK_IDLE);
        }
    }
}

static float clip(float sample)
{
    return TECS_MIN(TECS_MAX(sample, -1.0F), 1.0F);
}

static void write_block(const tecs_mix *mix, float *samples, size_t frames, size_t channels)
{
    memset(samples, 0, frames * channels * sizeof(float));
    bool mono = mix->mono || channels == 1;
    for (size_t side = 0; side < TECS_MIN(channels, 2); side++) {
        for (size_t frame = 0; frame < frames; frame++) {
            samples[frame * channels + side] =
                clip(mono ? (mix->bus[0][frame] + mix->bus[1][frame]) / 2 : mix->bus[side][frame]);
        }
    }
}

void tecs_mix_render(
    tecs_mix *mix, float *samples, size_t frames, uint32_t frequency, uint32_t channels)
{
    for (size_t done = 0; done < frames; done += TECS_BLOCK_FRAMES) {
        uint32_t count = (uint32_t)TECS_MIN(frames - done, TECS_BLOCK_FRAMES);
        render_block(mix, count, frequency);
        write_block(mix, samples + done * channels, count, channels);
    }
}
