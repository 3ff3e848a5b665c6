#include "ecs/snapshot/sink.h"

#include "ecs/snapshot/format.h"

void tecs_sink_start(tecs_sink *sink, tecs_buffer *out, bool discards)
{
    tecs_checksum_start(&sink->checksum);
    sink->out = out;
    sink->summed = out->size;
    sink->discards = discards;
    sink->result = TECS_OK;
}

static void sum_pending(tecs_sink *sink)
{
    tecs_buffer *out = sink->out;
    if (out->size > sink->summed) {
        tecs_checksum_add(&sink->checksum, out->bytes + sink->summed, out->size - sink->summed);
    }
    out->size = sink->discards ? 0 : out->size;
    sink->summed = out->size;
}

uint64_t tecs_sink_finish(tecs_sink *sink)
{
    sum_pending(sink);
    return tecs_checksum_result(&sink->checksum);
}

void tecs_sink_write_pieces(tecs_sink *sink, const void *bytes, size_t size)
{
    if (sink->result == TECS_OK && size > 0) {
        sum_pending(sink);
        sink->result = tecs_buffer_reserve(sink->out, sink->discards ? TECS_SINK_PIECE : size);
    }
    if (sink->result != TECS_OK || size == 0) {
        return;
    }
    if (sink->discards) {
        tecs_checksum_add(&sink->checksum, bytes, size);
        return;
    }
    for (size_t done = 0; done < size; done += TECS_SINK_PIECE) {
        size_t piece = TECS_MIN(size - done, TECS_SINK_PIECE);
        memcpy(sink->out->bytes + sink->out->size, (const char *)bytes + done, piece);
        sink->out->size += piece;
        sum_pending(sink);
    }
}

void tecs_sink_string(tecs_sink *sink, const char *text)
{
    size_t length = text != NULL ? strlen(text) : 0;
    if (length >= TECS_SNAPSHOT_NONE) {
        sink->result = tecs_fail(TECS_ERR_LIMIT, "cannot save a string of %zu bytes", length);
        return;
    }
    tecs_sink_u32(sink, text != NULL ? (uint32_t)length : TECS_SNAPSHOT_NONE);
    if (text != NULL) {
        tecs_sink_write(sink, text, length + 1);
    }
}
