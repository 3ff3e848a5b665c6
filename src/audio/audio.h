/// A mixer, as the main thread sees it.
#ifndef TECS_AUDIO_AUDIO_H
#define TECS_AUDIO_AUDIO_H

#include "audio/mix.h"
#include "base/array.h"
#include "base/map.h"
#include "tecs/audio.h"
#include "tecs/ecs/random.h"

typedef struct tecs_clip_record {
    tecs_audio_source *source; ///< Null unless it is ready.
    bool failed;
    char *error;
    char *file; ///< The absolute path that it was last asked for from. Null for an upload.
    tecs_load_mode mode;
    uint64_t loaded_by; ///< The number of the load that last changed it.
} tecs_clip_record;

typedef struct tecs_key_record {
    tecs_audio_limit limit;
    uint32_t voices;
    double last_start;
    char name[];
} tecs_key_record;

/// Stands beside the track with the same index.
typedef struct tecs_voice_record {
    /// 0 once the game has finished with it. Its track may still be ramping down.
    int32_t id;
    tecs_audio_source *source; ///< Null if the place is free.
    tecs_audio_stream *stream;
    tecs_key_record *key;
    uint32_t group;
    float gain;
    tecs_sides placement;
    bool paused, stopping;
    tecs_entity owner; ///< If it plays a `Sound`.
    bool claimed;      ///< By its owner, in this update.
    bool owner_paused;
} tecs_voice_record;

struct tecs_audio {
    tecs_audio_options options;
    bool in_world;
    tecs_query *sounds;
    bool closed;
    bool destroyed; ///< While loads were waiting. The last of them frees it.
    uint32_t waiting_loads;
    uint64_t load_count;
    struct tecs_audio *next; ///< Among this thread's.

    TECS_ARRAY(tecs_clip_record) clips;  ///< By id.
    TECS_ARRAY(tecs_audio_group) groups; ///< By id.
    tecs_map keys;
    float master_gain;
    bool muted;

    // The rest exists from the first play.
    bool lacks_device;
    uint32_t device;
    tecs_mix *mix;
    tecs_streamer streamer;
    tecs_voice_record *voices;
    uint32_t voice_capacity;
    tecs_map voices_by_id;
    int32_t last_voice_id;
    tecs_random random; ///< Its own, so that what is heard never changes the world.
    uint64_t frames_mixed;
    double frames_owed; ///< By simulated output.
};

extern const tecs_name_table tecs_audio_clip_names;
extern const tecs_name_table tecs_audio_group_names;
/// 0 if there is none.
uint32_t tecs_audio_find_group(const char *name);

tecs_audio_options tecs_audio_complete_options(const tecs_audio_options *options);
/// Fails for a null or closed mixer.
tecs_result tecs_audio_check(const tecs_audio *audio);
/// Fails, naming `what`, unless `value` is from `lowest` to `highest`.
tecs_result tecs_audio_check_range(const char *what, double value, double lowest, double highest);

/// Ends its voices and threads, and releases its clips, for good.
void tecs_audio_close(tecs_audio *audio);
/// This thread's mixers, linked by `next`.
tecs_audio *tecs_audio_first(void);
/// Between the two, destroying the mixer only closes it. The second may then free it.
void tecs_audio_begin_wait(tecs_audio *audio);
void tecs_audio_end_wait(tecs_audio *audio);

/// Makes what playing needs, and opens the device, the first time.
tecs_result tecs_audio_open_output(tecs_audio *audio);
void tecs_audio_close_output(tecs_audio *audio);
/// Advances simulated output.
void tecs_audio_simulate(tecs_audio *audio, double seconds);
/// The clock of cooldowns.
double tecs_audio_now(const tecs_audio *audio);

/// Frees the places of the voices that have ended.
void tecs_audio_reap(tecs_audio *audio);

static inline uint32_t tecs_audio_voice_count(const tecs_audio *audio)
{
    return audio != NULL && audio->mix != NULL ? atomic_load(&audio->mix->track_count) : 0;
}

static inline tecs_track *tecs_voice_track(const tecs_audio *audio, const tecs_voice_record *voice)
{
    return &audio->mix->tracks[voice - audio->voices];
}

/// Null if it is stale or has ended.
tecs_voice_record *tecs_voice_find(const tecs_audio *audio, tecs_voice voice);
/// Works out its levels and whether it is paused, and tells its track.
void tecs_voice_publish(const tecs_audio *audio, const tecs_voice_record *voice);
void tecs_audio_publish_all(const tecs_audio *audio);
void tecs_voice_end(tecs_audio *audio, tecs_voice_record *voice, float fade_out);
tecs_sides tecs_spatial_gains(float x, float y, float z);
uint32_t tecs_audio_frame_at(const tecs_audio_source *source, double seconds);

tecs_audio_group tecs_audio_group_at(const tecs_audio *audio, uint32_t id);
/// Each makes it if need be, and returns null on failure.
tecs_audio_group *tecs_audio_need_group(tecs_audio *audio, const char *name);
tecs_key_record *tecs_audio_need_key(tecs_audio *audio, const char *name);

void tecs_audio_free_clips(tecs_audio *audio);

tecs_result tecs_audio_save_settings_with(tecs_audio *audio, tecs_world *world);

/// SDL's audio, which counts its users.
tecs_result tecs_audio_start_sdl(void);
void tecs_audio_stop_sdl(void);
/// Listing devices keeps SDL's audio running, since their ids last only as long. This ends that.
void tecs_audio_forget_devices(void);

#endif
