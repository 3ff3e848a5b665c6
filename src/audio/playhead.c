/// Reads a voice's frames. It runs on the audio thread.
#include "audio/playhead.h"

#include "base/compiler.h"
#include "base/memory.h"

#include <string.h>

void tecs_playhead_cue(tecs_playhead *head, tecs_cue cue)
{
    *head = (tecs_playhead){
        .source = head->source,
        .stream = head->stream,
        .loop_start = head->loop_start,
        .cue = cue,
        .next = tecs_cue_frame(cue),
    };
}

static const tecs_stream_chunk *chunk_at(const tecs_audio_stream *stream, uint32_t index)
{
    return &stream->chunks[index % TECS_STREAM_CHUNKS];
}

uint32_t tecs_playhead_available(tecs_playhead *head, uint32_t wanted, bool loop)
{
    tecs_audio_stream *stream = head->stream;
    if (stream == NULL || head->ended) {
        return wanted;
    }
    uint32_t written = atomic_load(&stream->written);
    uint32_t index = atomic_load(&stream->taken);
    // What was decoded before a seek is dropped. What was decoded for a later one is left for it.
    for (; index != written && chunk_at(stream, index)->cue < head->cue; index++) {
        atomic_store(&stream->taken, index + 1);
    }
    uint32_t total = 0;
    for (; index != written && chunk_at(stream, index)->cue == head->cue; index++) {
        const tecs_stream_chunk *chunk = chunk_at(stream, index);
        total += chunk->count;
        if (total >= wanted + head->offset || chunk->failed || (chunk->ends_clip && !loop)) {
            return wanted;
        }
    }
    return total - TECS_MIN(total, head->offset);
}

static void reach_end(tecs_playhead *head, bool loop)
{
    head->ended = !loop;
    if (loop) {
        head->loop_end = head->next;
        head->next = head->loop_start;
    }
}

/// Each of these two copies one run, which may be empty, and returns its length.
static uint32_t read_resident(
    tecs_playhead *head, float *const to[2], uint32_t at, uint32_t frames, bool loop)
{
    tecs_sound_format format = head->source->format;
    uint32_t count = TECS_MIN(frames, format.frames - head->next);
    for (size_t channel = 0; channel < format.channels; channel++) {
        const float *from = head->source->planes + channel * format.frames + head->next;
        memcpy(to[channel] + at, from, count * sizeof(float));
        // There are more voices than the processor can see coming. The next run loads meanwhile.
        size_t next_end = TECS_MIN(2 * (size_t)count, format.frames - head->next);
        for (size_t frame = count; frame < next_end; frame += TECS_CACHE_LINE / sizeof(float)) {
            TECS_PREFETCH(from + frame);
        }
    }
    head->next += count;
    if (head->next == format.frames) {
        reach_end(head, loop);
    }
    return count;
}

static uint32_t read_streamed(
    tecs_playhead *head, float *const to[2], uint32_t at, uint32_t frames, bool loop)
{
    uint32_t taken = atomic_load(&head->stream->taken);
    const tecs_stream_chunk *chunk = chunk_at(head->stream, taken);
    uint32_t count = TECS_MIN(frames, chunk->count - head->offset);
    for (size_t channel = 0; channel < head->source->format.channels; channel++) {
        memcpy(to[channel] + at, chunk->planes[channel] + head->offset, count * sizeof(float));
    }
    head->offset += count;
    head->next = chunk->first + head->offset;
    if (head->offset == chunk->count) {
        head->offset = 0;
        if (chunk->ends_clip) {
            reach_end(head, loop && !chunk->failed);
        }
        atomic_store(&head->stream->taken, taken + 1);
    }
    return count;
}

void tecs_playhead_read(tecs_playhead *head, float *const to[2], uint32_t frames, bool loop)
{
    uint32_t done = 0;
    while (done < frames && !head->ended) {
        done += (head->stream != NULL ? read_streamed : read_resident)(
            head, to, done, frames - done, loop);
    }
    for (size_t channel = 0; done < frames && channel < head->source->format.channels; channel++) {
        memset(to[channel] + done, 0, (frames - done) * sizeof(float));
    }
    head->padding += frames - done;
}

uint32_t tecs_playhead_position(const tecs_playhead *head, uint32_t lag)
{
    int64_t position = (int64_t)head->next + TECS_MIN(head->padding, lag) - lag;
    if (position < head->loop_start && head->loop_end > head->loop_start) {
        position += head->loop_end - head->loop_start;
    }
    return (uint32_t)TECS_MAX(position, 0);
}
