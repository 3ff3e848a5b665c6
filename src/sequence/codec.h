/// Moves values to or from saved bytes, so that one function describes a layout for both ways.
///
/// After a failure further calls do nothing and reads give zeroes, so callers check `result` once.
#ifndef TECS_SEQUENCE_CODEC_H
#define TECS_SEQUENCE_CODEC_H

#include "base/arena.h"
#include "tecs/buffer.h"

typedef struct tecs_codec {
    tecs_buffer *out; ///< Null when reading.
    const uint8_t *next;
    size_t left;
    tecs_arena arena; ///< Holds the tables that were read. The reader frees it.
    tecs_result result;
} tecs_codec;

static inline bool tecs_codec_reads(const tecs_codec *codec)
{
    return codec->out == NULL;
}

/// Fails the codec unless `holds`. Returns whether the codec is still good.
static inline bool tecs_codec_require(tecs_codec *codec, bool holds, const char *what)
{
    if (!holds && codec->result == TECS_OK) {
        codec->result = tecs_fail(TECS_ERR_FORMAT, "the saved sequences are damaged: %s", what);
    }
    return holds && codec->result == TECS_OK;
}

/// Fails the codec with the thread's last error unless `succeeded`. Returns the same.
static inline bool tecs_codec_check(tecs_codec *codec, bool succeeded)
{
    if (!succeeded && codec->result == TECS_OK) {
        codec->result = tecs_last_result();
    }
    return succeeded && codec->result == TECS_OK;
}

void tecs_codec_bytes(tecs_codec *codec, void *bytes, size_t size);

/// Each of these writes `value` and returns it, or ignores it and returns what it read.
uint64_t tecs_codec_whole(tecs_codec *codec, uint64_t value, uint64_t highest);
double tecs_codec_finite(tecs_codec *codec, double value);
/// The number of items that follow, each of a byte or more.
uint32_t tecs_codec_count(tecs_codec *codec, uint32_t count);
/// What is read points into the saved bytes. Null is a value too.
const char *tecs_codec_optional_text(tecs_codec *codec, const char *text);
/// Never gives null.
const char *tecs_codec_text(tecs_codec *codec, const char *text);

#endif
