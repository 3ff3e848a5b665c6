/// Where a snapshot's bytes go: into its checksum, and into a buffer unless only that is wanted.
///
/// After a failure further writes do nothing, so callers check `result` once.
#ifndef TECS_ECS_SNAPSHOT_SINK_H
#define TECS_ECS_SNAPSHOT_SINK_H

#include "base/checksum.h"
#include "tecs/buffer.h"

#include <string.h>

/// Bytes are summed in pieces of about this size, while they are still in the cache.
#define TECS_SINK_PIECE ((size_t)16 * 1024)

typedef struct tecs_sink {
    tecs_running_checksum checksum;
    tecs_buffer *out;
    size_t summed; ///< How much of `out` the checksum has seen.
    bool discards; ///< `out` only gathers the next piece.
    tecs_result result;
} tecs_sink;

/// Writes after what `out` already holds.
void tecs_sink_start(tecs_sink *sink, tecs_buffer *out, bool discards);
uint64_t tecs_sink_finish(tecs_sink *sink);

void tecs_sink_write_pieces(tecs_sink *sink, const void *bytes, size_t size);

static inline void tecs_sink_write(tecs_sink *sink, const void *bytes, size_t size)
{
    tecs_buffer *out = sink->out;
    size_t end = out->size + size;
    if (size > 0 && end <= out->capacity && end - sink->summed < TECS_SINK_PIECE) {
        memcpy(out->bytes + out->size, bytes, size);
        out->size = end;
    } else {
        tecs_sink_write_pieces(sink, bytes, size);
    }
}

static inline void tecs_sink_u32(tecs_sink *sink, uint32_t number)
{
    tecs_sink_write(sink, &number, sizeof number);
}

static inline void tecs_sink_u64(tecs_sink *sink, uint64_t number)
{
    tecs_sink_write(sink, &number, sizeof number);
}

/// `text` may be null.
void tecs_sink_string(tecs_sink *sink, const char *text);

#endif
