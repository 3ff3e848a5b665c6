/// Decodes ahead of streamed voices.
#include "audio/stream.h"

#include "base/memory.h"
#include "platform/platform.h"
#include "tecs/log.h"

#include <SDL3/SDL_mutex.h>
#include <string.h>

enum {
    /// The audio thread cannot signal without a lock, so the rings are looked at this often.
    POLL_MILLISECONDS = 10,
    /// Streams take turns, so that a new one does not starve the rest.
    CHUNKS_PER_TURN = 8,
};

tecs_audio_stream *tecs_streamer_add(
    tecs_streamer *streamer, tecs_audio_source *source, tecs_cue cue, uint32_t loop_start)
{
    tecs_audio_stream *stream = tecs_allocate(sizeof *stream);
    if (stream == NULL) {
        return NULL;
    }
    memset(stream, 0, offsetof(tecs_audio_stream, chunks));
    atomic_init(&stream->wanted, cue);
    stream->source = tecs_audio_source_hold(source);
    stream->loop_start = loop_start;
    stream->next = atomic_load(&streamer->incoming);
    while (!atomic_compare_exchange_weak(&streamer->incoming, &stream->next, stream)) {
    }
    tecs_streamer_wake(streamer);
    return stream;
}

static void free_stream(tecs_audio_stream *stream)
{
    tecs_sound_close(stream->reader);
    tecs_audio_source_release(stream->source);
    tecs_free(stream);
}

static tecs_result decode_chunk(tecs_audio_stream *stream, tecs_stream_chunk *chunk)
{
    const tecs_audio_source *source = stream->source;
    if (stream->reader == NULL) {
        stream->reader = tecs_sound_open(source->path, source->file.bytes, source->file.size);
    }
    if (stream->reader == NULL) {
        return tecs_last_result();
    }
    float samples[TECS_CHUNK_FRAMES * TECS_MAX_SOUND_CHANNELS];
    uint32_t count = 0;
    TECS_TRY(tecs_sound_seek(stream->reader, stream->position));
    TECS_TRY(tecs_sound_read(stream->reader, samples, TECS_CHUNK_FRAMES, &count));
    if (count == 0 && stream->position == stream->loop_start) {
        return tecs_fail(TECS_ERR_FORMAT, "sound '%s' ends before its loop starts", source->path);
    }
    uint32_t channels = source->format.channels;
    for (uint32_t i = 0; i < count * channels; i++) {
        chunk->planes[i % channels][i / channels] = samples[i];
    }
    chunk->count = count;
    chunk->ends_clip = count < TECS_CHUNK_FRAMES || chunk->first + count == source->format.frames;
    stream->position = chunk->ends_clip ? stream->loop_start : stream->position + count;
    return TECS_OK;
}

/// Returns whether there was room.
static bool add_chunk(tecs_audio_stream *stream)
{
    tecs_cue wanted = atomic_load(&stream->wanted);
    if (wanted != stream->cue) {
        stream->cue = wanted;
        stream->position = tecs_cue_frame(wanted);
        stream->failed = false;
    }
    uint32_t written = atomic_load(&stream->written);
    if (stream->failed || written - atomic_load(&stream->taken) == TECS_STREAM_CHUNKS) {
        return false;
    }
    tecs_stream_chunk *chunk = &stream->chunks[written % TECS_STREAM_CHUNKS];
    chunk->cue = stream->cue;
    chunk->first = stream->position;
    chunk->count = 0;
    chunk->ends_clip = true;
    stream->failed = decode_chunk(stream, chunk) != TECS_OK;
    chunk->failed = stream->failed;
    if (stream->failed) {
        tecs_log(tecs_logger_get("tecs.audio"), TECS_LOG_ERROR, "%s", tecs_last_error());
    }
    atomic_store(&stream->written, written + 1);
    return true;
}

static void take_incoming(tecs_streamer *streamer)
{
    for (tecs_audio_stream *stream = atomic_exchange(&streamer->incoming, NULL); stream != NULL;) {
        tecs_audio_stream *next = stream->next;
        stream->next = streamer->streams;
        streamer->streams = stream;
        stream = next;
    }
}

/// Returns whether any stream may have room left.
static bool take_turns(tecs_streamer *streamer)
{
    take_incoming(streamer);
    bool unfinished = false;
    for (tecs_audio_stream **link = &streamer->streams; *link != NULL;) {
        tecs_audio_stream *stream = *link;
        if (atomic_load(&stream->abandoned) || atomic_load(&streamer->stopping)) {
            *link = stream->next;
            free_stream(stream);
            continue;
        }
        int added = 0;
        while (added < CHUNKS_PER_TURN && add_chunk(stream)) {
            added++;
        }
        unfinished = unfinished || added == CHUNKS_PER_TURN;
        link = &stream->next;
    }
    return unfinished;
}

void tecs_streamer_decode(tecs_streamer *streamer)
{
    while (take_turns(streamer)) {
    }
}

static void *run(void *user)
{
    tecs_streamer *streamer = user;
    while (!atomic_load(&streamer->stopping)) {
        tecs_streamer_decode(streamer);
        (void)SDL_WaitSemaphoreTimeout(
            streamer->bell, streamer->streams != NULL ? POLL_MILLISECONDS : -1);
    }
    return NULL;
}

tecs_result tecs_streamer_start(tecs_streamer *streamer)
{
    if (streamer->bell != NULL) {
        return TECS_OK;
    }
    streamer->bell = SDL_CreateSemaphore(0);
    TECS_TRY(tecs_sdl_check(streamer->bell != NULL, "start to stream"));
    tecs_result result = tecs_thread_start(&streamer->thread, run, streamer);
    if (result != TECS_OK) {
        SDL_DestroySemaphore(streamer->bell);
        streamer->bell = NULL;
    }
    return result;
}

void tecs_streamer_wake(tecs_streamer *streamer)
{
    if (streamer->bell != NULL) {
        SDL_SignalSemaphore(streamer->bell);
    }
}

void tecs_streamer_stop(tecs_streamer *streamer)
{
    atomic_store(&streamer->stopping, true);
    if (streamer->bell != NULL) {
        tecs_streamer_wake(streamer);
        tecs_thread_join(streamer->thread);
        SDL_DestroySemaphore(streamer->bell);
        streamer->bell = NULL;
    }
    (void)take_turns(streamer);
    atomic_store(&streamer->stopping, false);
}
