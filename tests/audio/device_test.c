/// The mixer and the microphone on SDL's threads, through its disk and dummy drivers.
#include "audio/audio.h"
#include "audio/support.h"

#include <SDL3/SDL.h>
#include <sndfile.h>
#include <stdio.h>
#include <string.h>

/// Only a test that is going to fail waits this long.
#define WAIT_UNTIL(condition)                      \
    for (int waited = 0; !(condition); waited++) { \
        assert_true(waited < 120000);              \
        SDL_Delay(1);                              \
    }

static _Thread_local bool is_audio_thread;
static atomic_int offences;
static atomic_int blocks;
static tecs_allocator real;
static tecs_mix_kernels spied;

// The linker sends the engine's calls here.
int __real_pthread_mutex_lock(pthread_mutex_t *mutex);
int __wrap_pthread_mutex_lock(pthread_mutex_t *mutex);
int __wrap_pthread_mutex_lock(pthread_mutex_t *mutex)
{
    offences += is_audio_thread;
    return __real_pthread_mutex_lock(mutex);
}

static void *watch_allocate(size_t size, size_t alignment, void *user)
{
    offences += is_audio_thread;
    return real.allocate(size, alignment, user);
}

static void *watch_reallocate(void *memory, size_t size, void *user)
{
    offences += is_audio_thread;
    return real.reallocate(memory, size, user);
}

static void watch_release(void *memory, void *user)
{
    offences += is_audio_thread;
    real.release(memory, user);
}

static void mark_thread(float *to, const float *from, float gain, float slope, uint32_t frames)
{
    is_audio_thread = true;
    blocks++;
    tecs_portable_kernels.accumulate(to, from, gain, slope, frames);
}

static void use_driver(const char *name)
{
    assert_true(SDL_SetHintWithPriority(SDL_HINT_AUDIO_DRIVER, name, SDL_HINT_OVERRIDE));
    assert_true(SDL_SetHint(SDL_HINT_AUDIO_DISK_OUTPUT_FILE, "out.raw"));
    assert_true(SDL_SetHint(SDL_HINT_AUDIO_DISK_INPUT_FILE, "in.raw"));
    assert_true(SDL_SetHint(SDL_HINT_AUDIO_DUMMY_TIMESCALE, "0.05"));
}

static void the_disk_driver_gets_the_mix(void **state)
{
    (void)state;
    use_driver("disk");
    open_mixer((tecs_audio_options){0});
    tecs_voice voice = PLAY(tone(1000, 44100, 8820), .pitch = 2, .stereo = true, .right = 0.5F);
    assert_int_not_equal(voice.id, 0);
    WAIT_UNTIL(!tecs_voice_playing(audio, voice));
    open_mixer((tecs_audio_options){0});

    FILE *file = fopen("out.raw", "rb");
    assert_non_null(file);
    do {
        assert_int_equal(fread(heard[0], sizeof heard[0], 1, file), 1);
    } while (heard[0][LEFT] == 0);
    assert_int_equal(fread(heard[0], sizeof heard[0], 4320, file), 4320);
    assert_int_equal(fclose(file), 0);
    assert_within(strength(LEFT, 2000, 0, 4320), 0.5, 0.002);
    assert_within(strength(RIGHT, 2000, 0, 4320), 0.25, 0.002);
}

static void meddle(tecs_voice *voice, tecs_random *random, tecs_audio_clip clip)
{
    float amount = (float)tecs_random_range(random, 0.01, 1);
    switch (tecs_random_word(random) % 8) {
    case 0:
        assert_ok(tecs_voice_stop(audio, *voice, amount < 0.5F ? 0 : 0.01F));
        *voice = PLAY(clip, .loop = amount < 0.7F, .start = amount, .group = "all");
        break;
    case 1:
        assert_ok(tecs_voice_seek(audio, *voice, amount));
        break;
    case 2:
        assert_ok(tecs_voice_set_pitch(audio, *voice, 4 * amount));
        break;
    case 3:
        assert_ok(tecs_voice_set_position(audio, *voice, amount, 0, 1));
        break;
    case 4:
        tecs_voice_set_paused(audio, *voice, amount < 0.3F);
        break;
    case 5:
        assert_ok(tecs_audio_set_group_gain(audio, "all", amount));
        break;
    default:
        assert_within(tecs_voice_tell(audio, *voice), 0.5, 0.5);
        break;
    }
}

static void the_audio_thread_neither_allocates_nor_locks(void **state)
{
    (void)state;
    use_driver("dummy");
    write_chord("a.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 44100);
    real = tecs_allocator_get();
    assert_ok(tecs_allocator_set(
        &(tecs_allocator){watch_allocate, watch_reallocate, watch_release, real.user}));
    open_mixer((tecs_audio_options){0});
    assert_true(tecs_audio_available(audio));
    spied = (tecs_mix_kernels){tecs_portable_kernels.resample, mark_thread};
    audio->mix->kernels = &spied;

    tecs_audio_clip streamed = tecs_audio_load(audio, "a.flac", TECS_LOAD_STREAMED);
    tecs_voice voices[8] = {PLAY(streamed, .start = 0.9)};
    WAIT_UNTIL(!tecs_voice_playing(audio, voices[0]));
    assert_true(blocks > 0);
    tecs_random random = tecs_random_seeded(1);
    for (int turn = 0; turn < 300; turn++) {
        tecs_audio_clip resident = tone(440, 22050, 2000);
        for (size_t i = 0; i < TECS_COUNT_OF(voices); i++) {
            meddle(&voices[i], &random, i % 2 == 0 ? streamed : resident);
        }
        SDL_Delay(1);
    }
    assert_ok(tecs_audio_stop_all(audio, 0.01F));
    WAIT_UNTIL(tecs_audio_sounding(audio) == 0);
    open_mixer((tecs_audio_options){0});
    assert_ok(tecs_allocator_set(&real));
    assert_int_equal(offences, 0);
}

static uint64_t hash_after_playing(const char *driver)
{
    use_driver(driver);
    start_headless();
    tecs_sound sound = tecs_sound_of(tecs_audio_clip_id("a.wav"));
    sound.pitch = 16;
    tecs_entity entity = TECS_SPAWN(world, TECS_VALUE(tecs_sound, sound));
    // The first update parks while the clip loads.
    while (tecs_app_get_status(app).frame == 0) {
        step();
    }
    assert_int_equal(SDL_WasInit(SDL_INIT_AUDIO) != 0, strcmp(driver, "dummy") == 0);
    const tecs_sound *placed = tecs_get(world, entity, TECS_ID(tecs_sound));
    WAIT_UNTIL(!tecs_voice_playing(tecs_app_audio(app), (tecs_voice){placed->voice}));
    uint64_t hashes[2] = {0};
    step();
    assert_int_equal(placed->voice, TECS_SOUND_FINISHED);
    assert_ok(tecs_world_hash(world, &hashes[0]));
    ((tecs_sound *)tecs_get_mut(world, entity, TECS_ID(tecs_sound)))->voice = 7;
    assert_ok(tecs_world_hash(world, &hashes[1]));
    assert_int_equal(hashes[0], hashes[1]);
    assert_ok(tecs_app_stop(app));
    assert_int_equal(SDL_WasInit(SDL_INIT_AUDIO), 0);
    return hashes[0];
}

static void a_game_runs_alike_with_no_device(void **state)
{
    (void)state;
    write_chord("a.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, RATE);
    assert_int_equal(hash_after_playing("dummy"), hash_after_playing("absent"));
    assert_contains(logged, "running without sound");
    use_driver("absent");
    assert_int_equal(tecs_playback_devices(NULL, 0), 0);
    assert_null(tecs_microphone_open(NULL));
}

static void a_game_that_plays_nothing_opens_nothing(void **state)
{
    (void)state;
    write_chord("a.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, RATE);
    start_headless();
    assert_int_not_equal(tecs_audio_load(tecs_app_audio(app), "a.wav", TECS_LOAD_STREAMED).id, 0);
    assert_ok(tecs_audio_set_group_gain(tecs_app_audio(app), "music", 0.5F));
    step();
    assert_int_equal(SDL_WasInit(SDL_INIT_AUDIO), 0);
    assert_true(tecs_app_audio(app)->mix == NULL && tecs_app_audio(app)->streamer.bell == NULL);
}

static void a_full_microphone_drops_its_oldest_frames(void **state)
{
    (void)state;
    // Each frame holds its own number. Reading is paced, so the file lasts for half a minute.
    static float numbers[30 * RATE];
    for (size_t frame = 0; frame < TECS_COUNT_OF(numbers); frame++) {
        numbers[frame] = (float)frame / 0x1p22F;
    }
    assert_ok(tecs_file_write_atomic("in.raw", numbers, sizeof numbers));
    use_driver("disk");
    tecs_audio_device device;
    assert_int_equal(tecs_recording_devices(&device, 1), 1);
    tecs_microphone *microphone = tecs_microphone_open(&(tecs_microphone_options){
        .device = 12345, .device_name = device.name, .buffer_frames = 100});
    assert_non_null(microphone);
    WAIT_UNTIL(tecs_microphone_overruns(microphone) > 0);
    assert_ok(tecs_microphone_set_paused(microphone, true));
    float frames[60];
    assert_int_equal(tecs_microphone_read(microphone, frames, 60), 60);
    assert_memory_equal(frames, numbers + tecs_microphone_overruns(microphone), sizeof frames);
    assert_int_equal(tecs_microphone_available(microphone), 40);
    tecs_microphone_destroy(microphone);
    assert_null(tecs_microphone_open(&(tecs_microphone_options){.device = 12345}));
    tecs_audio_forget_devices();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        audio_test(the_disk_driver_gets_the_mix),
        audio_test(the_audio_thread_neither_allocates_nor_locks),
        audio_test(a_game_runs_alike_with_no_device),
        audio_test(a_game_that_plays_nothing_opens_nothing),
        audio_test(a_full_microphone_drops_its_oldest_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
