#include "audio/support.h"

#include <sndfile.h>
#include <stdlib.h>

tecs_audio *audio;
float heard[2 * RATE][2];

void open_mixer(tecs_audio_options options)
{
    tecs_audio_destroy(audio);
    audio = tecs_audio_create(&options);
    assert_non_null(audio);
}

int audio_enter(void **state)
{
    int result = fixture_enter(state);
    open_mixer((tecs_audio_options){.output = TECS_AUDIO_MANUAL});
    return result;
}

int audio_leave(void **state)
{
    tecs_audio_destroy(audio);
    audio = NULL;
    return fixture_leave(state);
}

void hear(size_t frames)
{
    assert_ok(tecs_audio_mix(audio, heard[0], frames));
}

void check_within(double actual, double expected, double error, const char *what, int line)
{
    if (!(fabs(actual - expected) <= error)) {
        fail_msg("line %d: %s is %.9g, not %.9g", line, what, actual, expected);
    }
}

static tecs_audio_clip upload(const char *name, tecs_asset_sound sound)
{
    tecs_audio_clip clip = tecs_audio_upload(audio, name, &sound);
    assert_int_not_equal(clip.id, 0);
    return clip;
}

tecs_audio_clip steady(float left, float right)
{
    static float samples[RATE][2];
    for (size_t frame = 0; frame < RATE; frame++) {
        samples[frame][LEFT] = left;
        samples[frame][RIGHT] = right;
    }
    return upload("steady", (tecs_asset_sound){RATE, 2, RATE, samples[0]});
}

tecs_audio_clip tone(double hertz, uint32_t frequency, uint32_t frames)
{
    static float samples[RATE];
    for (size_t frame = 0; frame < frames; frame++) {
        samples[frame] = (float)(0.5 * sin(2 * M_PI * hertz * (double)frame / frequency));
    }
    return upload("tone", (tecs_asset_sound){frequency, 1, frames, samples});
}

void write_chord(const char *path, int format, int frequency)
{
    static float samples[RATE][2];
    for (int frame = 0; frame < frequency; frame++) {
        samples[frame][LEFT] = (float)(0.5 * sin(2 * M_PI * 500 * frame / frequency));
        samples[frame][RIGHT] = (float)(0.25 * sin(2 * M_PI * 1000 * frame / frequency));
    }
    SF_INFO info = {.samplerate = frequency, .channels = 2, .format = format};
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    assert_non_null(file);
    assert_int_equal(sf_writef_float(file, samples[0], frequency), frequency);
    assert_int_equal(sf_close(file), 0);
}

double strength(int side, double hertz, size_t first, size_t count)
{
    double across = 0;
    double along = 0;
    for (size_t frame = first; frame < first + count; frame++) {
        double angle = 2 * M_PI * hertz * (double)frame / RATE;
        across += heard[frame][side] * sin(angle);
        along += heard[frame][side] * cos(angle);
    }
    return 2 * hypot(across, along) / (double)count;
}

double largest_jump(int side, size_t count)
{
    double largest = 0;
    for (size_t frame = 1; frame < count; frame++) {
        largest = fmax(largest, fabsf(heard[frame][side] - heard[frame - 1][side]));
    }
    return largest;
}
