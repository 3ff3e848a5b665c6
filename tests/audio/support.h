/// A mixer whose output a test can measure, and sounds to play on it.
#ifndef TECS_TESTS_AUDIO_SUPPORT_H
#define TECS_TESTS_AUDIO_SUPPORT_H

#include "app/fixture.h"

#include <math.h>

#define audio_test(test) cmocka_unit_test_setup_teardown(test, audio_enter, audio_leave)
#define assert_within(actual, expected, error) \
    check_within(actual, expected, error, #actual, __LINE__)

/// Plays with the defaults, apart from the designated fields.
#pragma GCC diagnostic ignored "-Woverride-init"
#define PLAY(clip, ...)          \
    tecs_audio_play(audio, clip, \
        &(tecs_play_options){.gain = 1, .pitch = 1, .left = 1, .right = 1, __VA_ARGS__})

enum {
    RATE = 48000,
    RAMP = RATE / 200,
    LEFT = 0,
    RIGHT = 1,
};

extern tecs_audio *audio;
/// What `hear` last mixed.
extern float heard[2 * RATE][2];

int audio_enter(void **state);
int audio_leave(void **state);
/// Replaces the mixer.
void open_mixer(tecs_audio_options options);
void hear(size_t frames);

void check_within(double actual, double expected, double error, const char *what, int line);

/// A second in which the sides stay at two levels.
tecs_audio_clip steady(float left, float right);
/// Half as loud as can be, in mono.
tecs_audio_clip tone(double hertz, uint32_t frequency, uint32_t frames);
/// A second of 500 Hz at 0.5 on the left and 1000 Hz at 0.25 on the right, in a libsndfile format.
void write_chord(const char *path, int format, int frequency);

/// The amplitude of one frequency in a stretch of what was heard.
double strength(int side, double hertz, size_t first, size_t count);
/// The largest change from one frame to the next.
double largest_jump(int side, size_t count);

#endif
