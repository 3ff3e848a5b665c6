/// Streamed voices. A decoding thread fills a ring for each, and the audio thread empties it.
#ifndef TECS_AUDIO_STREAM_H
#define TECS_AUDIO_STREAM_H

#include "audio/source.h"
#include "base/thread.h"

enum {
    TECS_CHUNK_FRAMES = 512,
    TECS_STREAM_CHUNKS = 64,
};

/// Where to play from: a frame, under a count that tells one request from the last.
typedef uint64_t tecs_cue;

static inline tecs_cue tecs_cue_after(tecs_cue previous, uint32_t frame)
{
    return ((previous >> 32) + 1) << 32 | frame;
}

static inline uint32_t tecs_cue_frame(tecs_cue cue)
{
    return (uint32_t)cue;
}

/// After the one that ends the clip come those from the loop's start, whether or not the voice
/// loops, so that it can decide when it gets there.
typedef struct tecs_stream_chunk {
    tecs_cue cue;
    uint32_t first, count;
    bool ends_clip;
    bool failed; ///< Nothing follows.
    float planes[TECS_MAX_SOUND_CHANNELS][TECS_CHUNK_FRAMES];
} tecs_stream_chunk;

typedef struct tecs_audio_stream {
    _Atomic tecs_cue wanted;
    atomic_bool abandoned; ///< Once it is set, the decoder frees the stream.
    atomic_uint written, taken;

    // The decoder's own.
    struct tecs_audio_stream *next;
    tecs_audio_source *source;
    tecs_sound_reader *reader;
    tecs_cue cue;
    uint32_t position, loop_start;
    bool failed;

    tecs_stream_chunk chunks[TECS_STREAM_CHUNKS];
} tecs_audio_stream;

/// Zeroed is ready for use.
typedef struct tecs_streamer {
    _Atomic(tecs_audio_stream *) incoming;
    tecs_audio_stream *streams;
    atomic_bool stopping;
    struct SDL_Semaphore *bell; ///< Null unless the thread is running.
    tecs_thread thread;
} tecs_streamer;

/// Returns null on failure.
tecs_audio_stream *tecs_streamer_add(
    tecs_streamer *streamer, tecs_audio_source *source, tecs_cue cue, uint32_t loop_start);

/// Fills every ring. Call it yourself, or start the thread that does.
void tecs_streamer_decode(tecs_streamer *streamer);
tecs_result tecs_streamer_start(tecs_streamer *streamer);
void tecs_streamer_wake(tecs_streamer *streamer);

/// Ends the thread and frees every stream.
void tecs_streamer_stop(tecs_streamer *streamer);

#endif
