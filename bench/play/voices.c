/// The share of one core that mixing 256 resampled voices takes.
///
/// Each is a stereo loop at 44.1 kHz, mixed at 48 kHz and at a pitch of its own from 0.5 to 1.5.
#include "cases.h"
#include "support/bench.h"
#include "tecs/audio.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

enum {
    VOICES = 256,
    CLIPS = 32,
    SOURCE_RATE = 44100,
    OUTPUT_RATE = 48000,
    ROUNDS = 9,
};

static tecs_audio_clip make_clip(tecs_audio *audio, int number)
{
    static float samples[SOURCE_RATE][2];
    for (int frame = 0; frame < SOURCE_RATE; frame++) {
        double angle = 2 * M_PI * (200 + 37 * number) * frame / SOURCE_RATE;
        samples[frame][0] = (float)sin(angle);
        samples[frame][1] = (float)cos(angle);
    }
    char name[32];
    (void)snprintf(name, sizeof name, "tone %d", number);
    return tecs_audio_upload(
        audio, name, &(tecs_asset_sound){SOURCE_RATE, 2, SOURCE_RATE, samples[0]});
}

static void start_voices(tecs_audio *audio)
{
    tecs_audio_clip clips[CLIPS];
    for (int i = 0; i < CLIPS; i++) {
        clips[i] = make_clip(audio, i);
    }
    for (int i = 0; i < VOICES; i++) {
        tecs_play_options options = tecs_play_defaults();
        options.loop = true;
        options.gain = 1.0F / VOICES;
        options.pitch = 0.5F + (float)i / VOICES;
        options.start = (double)i / VOICES;
        bench_require(tecs_audio_play(audio, clips[i % CLIPS], &options).id != 0, "a voice starts");
    }
}

/// Returns the processor time that a second of sound took.
static double mix_one_second(tecs_audio *audio)
{
    static float mixed[OUTPUT_RATE][2];
    clock_t start = clock();
    bench_ok(tecs_audio_mix(audio, mixed[0], OUTPUT_RATE));
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;

    double power = 0;
    for (int frame = 0; frame < OUTPUT_RATE; frame++) {
        power += mixed[frame][0] * mixed[frame][0] / OUTPUT_RATE;
    }
    bench_require(fabs(power * 2 * VOICES - 1) < 0.25, "the powers of the voices add up");
    bench_require(tecs_audio_sounding(audio) == VOICES, "every voice is playing");
    return seconds;
}

void bench_voices(void)
{
    if (!bench_wants("voices")) {
        return;
    }
    tecs_audio *audio =
        tecs_audio_create(&(tecs_audio_options){.max_voices = VOICES, .output = TECS_AUDIO_MANUAL});
    bench_require(audio != NULL, "the mixer is made");
    start_voices(audio);
    double shares[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        shares[round] = 100 * mix_one_second(audio);
    }
    bench_print(
        (bench_case){.name = "voices", .unit = "% of a core"}, bench_median(shares, ROUNDS), 0);
    tecs_audio_destroy(audio);
}
