/// Each format, resident and streamed, whole and damaged.
#include "audio/audio.h"
#include "audio/support.h"

#include <sndfile.h>
#include <string.h>

static const struct {
    const char *path;
    int format;
    int frequency;
    bool lossy;
} formats[] = {
    {"ä b.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, 22050, false},
    {"a.aiff", SF_FORMAT_AIFF | SF_FORMAT_PCM_24, 48000, false},
    {"a.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 44100, false},
    {"a.ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS, 44100, true},
    {"a.opus", SF_FORMAT_OGG | SF_FORMAT_OPUS, 48000, true},
    {"a.mp3", SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III, 44100, true},
};

static tecs_audio_clip load(const char *path, tecs_load_mode mode)
{
    tecs_audio_clip clip = tecs_audio_load(audio, path, mode);
    if (clip.id == 0) {
        fail_msg("%s", tecs_last_error());
    }
    return clip;
}

static void measure(tecs_audio_clip clip, bool lossy)
{
    assert_within(tecs_audio_describe(audio, clip).duration, 1, 0);
    tecs_voice voice =
        PLAY(clip, .loop = true, .pitch = 1.5F, .fade_in = 0.2F, .stereo = true, .right = 0.5F);
    hear(RATE * 3 / 2);
    assert_within(strength(LEFT, 750, 0, RATE / 5), 0.25, 0.01);
    // Both seams fall in this second. A gap or a repeat at either would turn the phase.
    assert_within(strength(LEFT, 750, RATE / 2, RATE), 0.5, 0.015);
    assert_within(strength(RIGHT, 1500, RATE / 2, RATE), 0.125, 0.005);
    assert_within(strength(LEFT, 1500, RATE / 2, RATE), 0, 0.005);
    // The tone itself moves by 0.049. A lossy codec blurs the two ends of its file.
    assert_within(largest_jump(LEFT, RATE * 3 / 2), 0.049, lossy ? 0.08 : 0.001);
    assert_within(tecs_voice_tell(audio, voice), 0.25, 0.001);

    assert_ok(tecs_voice_seek(audio, voice, 0.7));
    tecs_voice_set_loop(audio, voice, false);
    hear(RATE / 5);
    assert_within(strength(LEFT, 750, RATE / 10, RATE / 10), 0.5, 0.015);
    assert_true(tecs_voice_playing(audio, voice));
    hear(RAMP * 2);
    assert_false(tecs_voice_playing(audio, voice));
}

static void every_format_plays_alike_resident_and_streamed(void **state)
{
    (void)state;
    for (size_t i = 0; i < TECS_COUNT_OF(formats); i++) {
        assert_non_null(tecs_audio_decoder((uint32_t)i));
        print_message("%s\n", formats[i].path);
        write_chord(formats[i].path, formats[i].format, formats[i].frequency);
        tecs_audio_clip clip = load(formats[i].path, TECS_LOAD_BY_LENGTH);
        assert_true(tecs_audio_describe(audio, clip).resident);
        measure(clip, formats[i].lossy);
        assert_int_equal(load(formats[i].path, TECS_LOAD_STREAMED).id, clip.id);
        assert_false(tecs_audio_describe(audio, clip).resident);
        measure(clip, formats[i].lossy);
    }
}

static void assert_refused(const char *path, tecs_load_mode mode)
{
    if (tecs_audio_load(audio, path, mode).id != 0) {
        fail_msg("'%s' loaded in mode %d", path, mode);
    }
    tecs_audio_clip_info info = tecs_audio_describe(audio, tecs_audio_clip_id(path));
    assert_int_equal(info.status, TECS_CLIP_FAILED);
    assert_contains(info.error, path);
    assert_int_equal(tecs_audio_play(audio, tecs_audio_clip_id(path), NULL).id, 0);
}

static void a_file_that_is_cut_short_is_an_error(void **state)
{
    (void)state;
    for (size_t i = 0; i < TECS_COUNT_OF(formats); i++) {
        const char *path = formats[i].path;
        write_chord(path, formats[i].format, formats[i].frequency);
        tecs_file_contents whole;
        assert_ok(tecs_file_read(path, SIZE_MAX / 2, &whole));
        const size_t sizes[] = {0, 3, 11, 30, 60, whole.size / 2, whole.size * 7 / 8};
        for (size_t cut = 0; cut < TECS_COUNT_OF(sizes); cut++) {
            assert_ok(tecs_file_write_atomic(path, whole.bytes, sizes[cut]));
            assert_refused(path, TECS_LOAD_RESIDENT);
            assert_refused(path, TECS_LOAD_STREAMED);
        }
        tecs_free(whole.bytes);
    }
    assert_refused("absent.wav", TECS_LOAD_BY_LENGTH);
    scratch_write("text.wav", "not a sound at all");
    assert_refused("text.wav", TECS_LOAD_BY_LENGTH);
}

static void overwrite_middle(const char *path)
{
    tecs_file_contents whole;
    assert_ok(tecs_file_read(path, SIZE_MAX / 2, &whole));
    memset(whole.bytes + whole.size / 2, 0xFF, 64);
    assert_ok(tecs_file_write_atomic(path, whole.bytes, whole.size));
    tecs_free(whole.bytes);
}

static void damage_within_a_file_is_an_error(void **state)
{
    (void)state;
    write_chord("a.ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS, RATE);
    write_chord("a.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16, RATE);
    write_chord("a.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, RATE);
    const char *const paths[] = {"a.ogg", "a.flac", "a.wav"};
    for (size_t i = 0; i < TECS_COUNT_OF(paths); i++) {
        overwrite_middle(paths[i]);
        assert_refused(paths[i], TECS_LOAD_RESIDENT);
    }
    // A stream meets the damage as it plays.
    tecs_voice voice = PLAY(load("a.wav", TECS_LOAD_STREAMED), .loop = true);
    hear(RATE);
    assert_false(tecs_voice_playing(audio, voice));
    assert_contains(logged, "a.wav' has a sample that is not finite");
}

static void an_mp3_need_not_state_its_length(void **state)
{
    (void)state;
    SF_INFO info = {.samplerate = RATE, .channels = 2, .format = formats[5].format};
    SNDFILE *file = sf_open("a.mp3", SFM_WRITE, &info);
    int mode = SF_BITRATE_MODE_CONSTANT;
    (void)sf_command(file, SFC_SET_BITRATE_MODE, &mode, sizeof mode);
    (void)PLAY(tone(500, RATE, RATE), .gain = 1);
    hear(RATE);
    assert_int_equal(sf_writef_float(file, heard[0], RATE), RATE);
    assert_int_equal(sf_close(file), 0);

    // Without its first frame's tag, and with padding that makes it seem longer than it is.
    static char bytes[100000];
    tecs_file_contents whole;
    assert_ok(tecs_file_read("a.mp3", sizeof bytes / 2, &whole));
    memcpy(bytes, whole.bytes, whole.size);
    memset(bytes + 36, 0, 4);
    assert_false(tecs_mp3_states_length((uint8_t *)bytes, whole.size));
    assert_ok(tecs_file_write_atomic("a.mp3", bytes, whole.size + 900));
    tecs_free(whole.bytes);
    for (tecs_load_mode way = TECS_LOAD_RESIDENT; way <= TECS_LOAD_STREAMED; way++) {
        tecs_voice voice = PLAY(load("a.mp3", way), .loop = true);
        hear(2 * (size_t)RATE);
        assert_within(strength(LEFT, 500, RATE * 3 / 2, RATE / 4), 0.5, 0.04);
        assert_ok(tecs_voice_stop(audio, voice, 0));
    }
}

static void a_starved_stream_is_silent_and_goes_on(void **state)
{
    (void)state;
    write_chord("a.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, RATE);
    open_mixer((tecs_audio_options){.output = TECS_AUDIO_MANUAL, .stream_seconds = 0.5});
    tecs_voice voice = tecs_audio_play(audio, load("a.wav", TECS_LOAD_BY_LENGTH), NULL);
    hear(1);
    // This mixes with no decoder behind it.
    tecs_mix_render(audio->mix, heard[0], 2 * (size_t)RATE, RATE, 2);
    assert_within(strength(LEFT, 500, 0, RATE / 2), 0.5, 0.001);
    assert_within(strength(LEFT, 500, RATE, RATE), 0, 0);
    assert_true(tecs_voice_playing(audio, voice));
    hear(RATE / 5);
    assert_within(strength(LEFT, 500, RATE / 10, RATE / 10), 0.5, 0.001);
    assert_within(tecs_voice_tell(audio, voice), 0.882, 0.001);
}

static void a_streamed_loop_may_be_one_frame_long(void **state)
{
    (void)state;
    write_chord("a.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, RATE);
    tecs_voice voice = PLAY(load("a.wav", TECS_LOAD_STREAMED), .loop = true, .start = 1,
        .loop_start = (RATE - 1.0) / RATE);
    hear(2000);
    assert_true(tecs_voice_playing(audio, voice));
}

static void a_voice_outlasts_its_clip(void **state)
{
    (void)state;
    write_chord("a.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, RATE);
    tecs_audio_clip clip = load("a.wav", TECS_LOAD_STREAMED);
    (void)PLAY(clip, .loop = true);
    scratch_write("a.wav", "RIFF");
    assert_int_equal(tecs_audio_reload(audio, "a.wav"), TECS_ERR_FORMAT);
    assert_int_equal(tecs_audio_describe(audio, clip).status, TECS_CLIP_READY);
    tecs_audio_release(audio, clip);
    assert_int_equal(tecs_audio_describe(audio, clip).status, TECS_CLIP_RELEASED);
    hear(2 * (size_t)RATE);
    assert_within(strength(LEFT, 500, RATE, RATE), 0.5, 0.001);
}

static tecs_allocator real;
static atomic_int allowance;

static void *allocate_or_fail(size_t size, size_t alignment, void *user)
{
    return allowance-- != 0 ? real.allocate(size, alignment, user) : NULL;
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    write_chord("a.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, 8000);
    real = tecs_allocator_get();
    tecs_allocator failing_one = real;
    failing_one.allocate = allocate_or_fail;
    bool failed = true;
    for (int place = 0; failed; place++) {
        open_mixer((tecs_audio_options){.output = TECS_AUDIO_MANUAL});
        allowance = place;
        assert_ok(tecs_allocator_set(&failing_one));
        (void)PLAY(tecs_audio_load(audio, "a.wav", TECS_LOAD_RESIDENT), .group = "g", .key = "k");
        (void)PLAY(tecs_audio_load(audio, "a.wav", TECS_LOAD_STREAMED), .gain = 1);
        (void)tecs_audio_mix(audio, heard[0], 1);
        failed = allowance < 0;
        assert_ok(tecs_allocator_set(&real));
        assert_ok(tecs_audio_stop_all(audio, 0));
        (void)PLAY(load("a.wav", TECS_LOAD_BY_LENGTH), .group = "g", .key = "k");
        hear(1920);
        assert_within(strength(LEFT, 500, 960, 960), 0.5, 0.001);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        audio_test(every_format_plays_alike_resident_and_streamed),
        audio_test(a_file_that_is_cut_short_is_an_error),
        audio_test(damage_within_a_file_is_an_error),
        audio_test(an_mp3_need_not_state_its_length),
        audio_test(a_starved_stream_is_silent_and_goes_on),
        audio_test(a_streamed_loop_may_be_one_frame_long),
        audio_test(a_voice_outlasts_its_clip),
        audio_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
