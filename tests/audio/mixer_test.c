/// The mixer, by measuring what it mixes.
#include "audio/audio.h"
#include "audio/support.h"

#define assert_level(frame, left, right) \
    (assert_within(heard[frame][LEFT], left, 1e-4), assert_within(heard[frame][RIGHT], right, 1e-4))

/// The level gets from where it was to these within one ramp, in a straight line.
static void assert_glides_to(double left, double right)
{
    const float before[] = {heard[RAMP][LEFT], heard[RAMP][RIGHT]};
    hear(RAMP + 1);
    assert_level(0, before[LEFT], before[RIGHT]);
    assert_level(RAMP, left, right);
    assert_true(largest_jump(LEFT, RAMP + 1) < 1.5 / RAMP);
    assert_true(largest_jump(RIGHT, RAMP + 1) < 1.5 / RAMP);
}

static void a_clip_comes_out_as_it_went_in_and_then_ends(void **state)
{
    (void)state;
    tecs_voice voice = tecs_audio_play(audio, tone(440, RATE, 1000), NULL);
    hear(999);
    assert_true(tecs_voice_playing(audio, voice));
    for (int frame = 0; frame < 999; frame++) {
        float expected = (float)(0.5 * sin(2 * M_PI * 440 * frame / RATE));
        assert_within(heard[frame][LEFT], expected, 1e-12);
        assert_within(heard[frame][RIGHT], expected, 1e-12);
    }
    hear(2);
    assert_true(heard[0][LEFT] != 0 && heard[1][LEFT] == 0);
    assert_false(tecs_voice_playing(audio, voice));
    assert_int_equal(tecs_audio_sounding(audio), 0);
}

static void gains_multiply_and_no_change_clicks(void **state)
{
    (void)state;
    assert_ok(tecs_audio_set_group_gain(audio, "effects", 0.5F));
    assert_ok(tecs_audio_set_master_gain(audio, 0.5F));
    tecs_voice voice = PLAY(steady(1, -1), .gain = 0.8F, .group = "effects");
    hear(RAMP + 1);
    assert_level(0, 0.2, -0.2);
    assert_ok(tecs_voice_set_gain(audio, voice, 2));
    assert_glides_to(0.5, -0.5);
    assert_ok(tecs_audio_set_master_gain(audio, 1));
    assert_glides_to(1, -1);
    tecs_audio_set_muted(audio, true);
    assert_glides_to(0, 0);
    tecs_audio_set_muted(audio, false);
    assert_glides_to(1, -1);
    assert_ok(tecs_audio_set_group_muted(audio, "effects", true));
    assert_glides_to(0, 0);
    assert_ok(tecs_audio_set_group_muted(audio, "effects", false));
    assert_glides_to(1, -1);
    tecs_voice_set_paused(audio, voice, true);
    assert_glides_to(0, 0);
    tecs_voice_set_paused(audio, voice, false);
    assert_glides_to(1, -1);
    assert_ok(tecs_voice_stop(audio, voice, 0));
    assert_int_equal(tecs_audio_sounding(audio), 0);
    assert_glides_to(0, 0);
}

static void voices_add_up_and_are_clipped(void **state)
{
    (void)state;
    tecs_audio_clip clip = steady(0.25F, -0.75F);
    (void)PLAY(clip, .loop = false);
    (void)PLAY(clip, .loop = false);
    hear(1);
    assert_level(0, 0.5, -1);
    open_mixer((tecs_audio_options){.output = TECS_AUDIO_MANUAL, .channels = 1});
    (void)PLAY(steady(0.25F, -0.75F), .loop = false);
    hear(2);
    assert_level(0, -0.25, -0.25);
}

static void the_last_placement_wins(void **state)
{
    (void)state;
    tecs_voice voice =
        PLAY(steady(1, 0.5F), .spatial = true, .x = 3, .z = 4, .stereo = true, .left = 0);
    hear(RAMP + 1);
    assert_level(0, 0.75 * sqrt(0.2) / 6, 0.75 * sqrt(0.8) / 6);
    assert_ok(tecs_voice_set_stereo(audio, voice, 0.25F, 1));
    assert_glides_to(0.25, 0.5);
    assert_ok(tecs_voice_set_position(audio, voice, 0, 0, 0));
    assert_glides_to(0.75 * sqrt(0.5), 0.75 * sqrt(0.5));
    assert_ok(tecs_voice_set_position(audio, voice, -1, 0, 0));
    assert_glides_to(0.375, 0);
    assert_ok(tecs_voice_set_position(audio, voice, FLT_MAX, FLT_MAX, 0));
    assert_glides_to(0, 0);
    tecs_voice_clear_spatial(audio, voice);
    assert_glides_to(1, 0.5);
}

static void fades_are_linear_and_keep_their_place(void **state)
{
    (void)state;
    tecs_voice voice = PLAY(steady(1, 1), .fade_in = 0.1F, .gain = 0.5F);
    hear(RATE / 5);
    for (int frame = 0; frame < RATE / 5; frame++) {
        assert_within(heard[frame][LEFT], 0.5 * fmin(frame / 4800.0, 1), 1e-5);
    }
    assert_ok(tecs_voice_stop(audio, voice, 0.2F));
    tecs_voice_set_paused(audio, voice, true);
    hear(RATE / 5 - 1);
    assert_level(RATE / 10, 0.25, 0.25);
    assert_true(tecs_voice_playing(audio, voice) && tecs_audio_sounding(audio) == 1);
    hear(2);
    assert_level(1, 0, 0);
    assert_int_equal(tecs_audio_sounding(audio), 0);
}

/// How far what was heard is from a pure tone, in decibels below the tone.
static double purity(double hertz, size_t count)
{
    double error = 0;
    for (size_t frame = 100; frame < count; frame++) {
        error = fmax(
            error, fabs(heard[frame][LEFT] - 0.5 * sin(2 * M_PI * hertz * (double)frame / RATE)));
    }
    return 20 * log10(0.5 / error);
}

static void resampled_loops_are_pure_tones_on_every_processor(void **state)
{
    (void)state;
    const float pitches[] = {0.25F, 1, 1.25F, 1.5F, 2, 3, 4};
    for (size_t i = 0; i < 2 * TECS_COUNT_OF(pitches); i++) {
        open_mixer((tecs_audio_options){.output = TECS_AUDIO_MANUAL});
        // Ten milliseconds, so the stretch that is measured crosses the seam many times.
        (void)PLAY(tone(3000, 44100, 441), .loop = true, .pitch = pitches[i / 2]);
        if (i % 2 == 1) {
            audio->mix->kernels = &tecs_portable_kernels;
        }
        hear(RATE / 5);
        // Linear interpolation would give 33.
        assert_within(fmin(purity(3000 * pitches[i / 2], RATE / 5), 65), 65, 0);
    }
}

static void treble_is_kept_unless_it_would_alias(void **state)
{
    (void)state;
    tecs_voice voice = PLAY(tone(15000, 44100, 441), .loop = true);
    hear(RATE / 5);
    assert_within(strength(LEFT, 15000, 4800, 4800), 0.5, 0.001);
    assert_ok(tecs_voice_stop(audio, voice, 0));
    (void)PLAY(tone(18000, RATE, 480), .loop = true, .pitch = 2);
    hear(RATE / 5);
    assert_within(strength(LEFT, RATE - 36000, 4800, 4800), 0, 0.0005);
}

static void pitch_varies_within_its_bounds(void **state)
{
    (void)state;
    tecs_audio_clip clip = steady(0, 0);
    double lowest = 9;
    double highest = 0;
    for (int i = 0; i < 100; i++) {
        tecs_voice voice = PLAY(clip, .pitch = 2, .pitch_variance = 0.25F);
        hear(RATE / 100);
        lowest = fmin(lowest, tecs_voice_tell(audio, voice) * 100);
        highest = fmax(highest, tecs_voice_tell(audio, voice) * 100);
        assert_ok(tecs_audio_stop_all(audio, 0));
    }
    assert_within(lowest, 1.54, 0.045);
    assert_within(highest, 2.46, 0.045);
}

static void a_loop_returns_to_its_start_until_it_is_cleared(void **state)
{
    (void)state;
    tecs_voice voice = PLAY(tone(7, RATE, 1000), .loop = true, .loop_start = 400.0 / RATE);
    hear(1590);
    assert_true(heard[1000][LEFT] == heard[400][LEFT] && heard[1589][LEFT] == heard[989][LEFT]);
    assert_within(tecs_voice_tell(audio, voice) * RATE, 990, 1e-6);
    hear(110);
    assert_true(tecs_voice_looping(audio, voice));
    tecs_voice_set_loop(audio, voice, false);
    hear(600);
    assert_true(heard[499][LEFT] > 0.3F && heard[500][LEFT] == 0);
    assert_false(tecs_voice_playing(audio, voice));
}

static void seeking_and_pausing_move_the_playhead_without_a_click(void **state)
{
    (void)state;
    tecs_voice voice = PLAY(tone(1, RATE, RATE), .start = 0.25, .group = "music");
    hear(RAMP + 1);
    assert_level(0, 0, 0);
    assert_ok(tecs_voice_seek(audio, voice, 0.75));
    assert_within(tecs_voice_tell(audio, voice), 0.75, 0);
    hear(RAMP * 3);
    assert_within(heard[RAMP * 2][LEFT], -0.5, 0.001);
    assert_true(largest_jump(LEFT, RAMP * 3) < 0.003);
    assert_ok(tecs_audio_set_group_paused(audio, "music", true));
    tecs_voice later = PLAY(steady(1, 1), .group = "music");
    hear(RATE);
    assert_within(tecs_voice_tell(audio, voice), 0.765, 1e-6);
    assert_true(tecs_voice_paused(audio, later) && tecs_voice_tell(audio, later) == 0);
    assert_ok(tecs_audio_set_group_paused(audio, "music", false));
    assert_ok(tecs_voice_seek(audio, voice, 1e30));
    hear(RAMP * 2);
    assert_false(tecs_voice_playing(audio, voice));
    assert_true(tecs_voice_playing(audio, later));
}

static void nothing_is_stolen_and_stale_handles_are_inert(void **state)
{
    (void)state;
    open_mixer((tecs_audio_options){.output = TECS_AUDIO_MANUAL, .max_voices = 1});
    tecs_audio_clip clip = steady(1, 1);
    tecs_voice first = PLAY(clip, .gain = 0.5F);
    assert_int_equal(PLAY(clip, .gain = 1).id, 0);
    hear(1);
    tecs_voice last = first;
    for (int i = 0; i < 1000; i++) {
        assert_ok(tecs_voice_stop(audio, last, 0));
        last = PLAY(clip, .gain = 0.25F);
        assert_int_not_equal(last.id, 0);
    }
    assert_ok(tecs_voice_set_gain(audio, first, 1));
    assert_ok(tecs_voice_stop(audio, first, 0));
    hear(RAMP + 1);
    assert_level(RAMP, 0.25, 0.25);
}

static void limits_cap_voices_and_how_often_they_start(void **state)
{
    (void)state;
    tecs_audio_clip clip = steady(0, 0);
    assert_ok(tecs_audio_set_limit(audio, "hit", (tecs_audio_limit){2, 0.1}));
    const bool expected[] = {true, false, true, false, false};
    for (size_t i = 0; i < TECS_COUNT_OF(expected); i++) {
        assert_int_equal(PLAY(clip, .key = "hit").id != 0, expected[i]);
        hear(RATE * 6 / 100);
    }
    assert_int_not_equal(PLAY(clip, .key = "other").id, 0);
    hear(RATE);
    assert_int_not_equal(PLAY(clip, .key = "hit").id, 0);
}

static void extremes_stay_finite_and_nonsense_is_refused(void **state)
{
    (void)state;
    const uint32_t frequencies[] = {1000, 384000};
    for (size_t i = 0; i < 4; i++) {
        tecs_voice voice = PLAY(tone(100, frequencies[i % 2], 1 + (uint32_t)i), .loop = true,
            .pitch = i < 2 ? TECS_MIN_PITCH : TECS_MAX_PITCH, .pitch_variance = 1,
            .fade_in = i < 2 ? FLT_MAX : 1e-40F, .gain = TECS_MAX_GAIN);
        hear(2000);
        assert_true(fabsf(heard[1999][LEFT]) <= 1 && tecs_voice_playing(audio, voice));
        assert_int_equal(tecs_voice_set_gain(audio, voice, NAN), TECS_ERR_ARGUMENT);
        assert_int_equal(tecs_voice_set_pitch(audio, voice, 0), TECS_ERR_ARGUMENT);
        assert_int_equal(tecs_voice_seek(audio, voice, -1), TECS_ERR_ARGUMENT);
        assert_ok(tecs_voice_stop(audio, voice, 1e-40F));
        hear(RAMP + 1);
        assert_int_equal(tecs_audio_sounding(audio), 0);
    }
    assert_int_equal(PLAY(steady(0, 0), .loop_start = 1).id, 0);
    assert_contains(tecs_last_error(), "past the end");
    assert_int_equal(PLAY((tecs_audio_clip){UINT32_MAX}, .gain = 1).id, 0);
    assert_int_equal(tecs_audio_play(NULL, steady(0, 0), NULL).id, 0);
    assert_null(tecs_audio_create(&(tecs_audio_options){.max_voices = 65536}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        audio_test(a_clip_comes_out_as_it_went_in_and_then_ends),
        audio_test(gains_multiply_and_no_change_clicks),
        audio_test(voices_add_up_and_are_clipped),
        audio_test(the_last_placement_wins),
        audio_test(fades_are_linear_and_keep_their_place),
        audio_test(resampled_loops_are_pure_tones_on_every_processor),
        audio_test(treble_is_kept_unless_it_would_alias),
        audio_test(pitch_varies_within_its_bounds),
        audio_test(a_loop_returns_to_its_start_until_it_is_cleared),
        audio_test(seeking_and_pausing_move_the_playhead_without_a_click),
        audio_test(nothing_is_stolen_and_stale_handles_are_inert),
        audio_test(limits_cap_voices_and_how_often_they_start),
        audio_test(extremes_stay_finite_and_nonsense_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
