#include "sequence/codec.h"

#include <math.h>
#include <string.h>

enum {
    BITS_PER_BYTE = 7,
    MORE_FOLLOWS = 1 << BITS_PER_BYTE,
};

static const uint8_t *take(tecs_codec *codec, size_t size)
{
    if (!tecs_codec_require(codec, size <= codec->left, "they end early")) {
        return NULL;
    }
    const uint8_t *taken = codec->next;
    codec->next += size;
    codec->left -= size;
    return taken;
}

static void put(tecs_codec *codec, const void *bytes, size_t size)
{
    if (codec->result == TECS_OK) {
        codec->result = tecs_buffer_append(codec->out, bytes, size);
    }
}

void tecs_codec_bytes(tecs_codec *codec, void *bytes, size_t size)
{
    if (size == 0) {
        return;
    }
    if (!tecs_codec_reads(codec)) {
        put(codec, bytes, size);
        return;
    }
    const uint8_t *taken = take(codec, size);
    if (taken != NULL) {
        memcpy(bytes, taken, size);
    } else {
        memset(bytes, 0, size);
    }
}

static void put_whole(tecs_codec *codec, uint64_t value)
{
    uint8_t bytes[10];
    size_t size = 0;
    for (; value >= MORE_FOLLOWS; value >>= BITS_PER_BYTE) {
        bytes[size++] = (uint8_t)(value | MORE_FOLLOWS);
    }
    bytes[size++] = (uint8_t)value;
    put(codec, bytes, size);
}

uint64_t tecs_codec_whole(tecs_codec *codec, uint64_t value, uint64_t highest)
{
    if (!tecs_codec_reads(codec)) {
        put_whole(codec, value);
        return value;
    }
    uint64_t read = 0;
    uint8_t byte = MORE_FOLLOWS;
    for (unsigned shift = 0; byte >= MORE_FOLLOWS && shift < 64; shift += BITS_PER_BYTE) {
        tecs_codec_bytes(codec, &byte, 1);
        read |= (uint64_t)(byte % MORE_FOLLOWS) << shift;
    }
    bool fits = byte < MORE_FOLLOWS && read <= highest;
    return tecs_codec_require(codec, fits, "a number is out of range") ? read : 0;
}

double tecs_codec_finite(tecs_codec *codec, double value)
{
    tecs_codec_bytes(codec, &value, sizeof value);
    bool finite = !tecs_codec_reads(codec) || isfinite(value);
    return tecs_codec_require(codec, finite, "a number is not finite") ? value : 0;
}

uint32_t tecs_codec_count(tecs_codec *codec, uint32_t count)
{
    return (uint32_t)tecs_codec_whole(codec, count, TECS_MIN(codec->left, UINT32_MAX));
}

const char *tecs_codec_optional_text(tecs_codec *codec, const char *text)
{
    bool writes_text = !tecs_codec_reads(codec) && text != NULL;
    size_t size = tecs_codec_whole(codec, writes_text ? strlen(text) + 1 : 0, codec->left);
    if (size == 0) {
        return NULL;
    }
    if (writes_text) {
        put(codec, text, size);
        return text;
    }
    const char *read = (const char *)take(codec, size);
    bool ends = read != NULL && memchr(read, '\0', size) == read + size - 1;
    return tecs_codec_require(codec, ends, "a text has the wrong length") ? read : NULL;
}

const char *tecs_codec_text(tecs_codec *codec, const char *text)
{
    text = tecs_codec_optional_text(codec, text);
    tecs_codec_require(codec, text != NULL, "a name is missing");
    return text != NULL ? text : "";
}
