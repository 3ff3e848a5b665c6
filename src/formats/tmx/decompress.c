/// Runs zlib and zstd up to a limit.
#include "formats/tmx/decompress.h"

#include "base/compiler.h"

#include <zlib.h>
#include <zstd.h>

enum {
    FIRST_ROOM = 1 << 16,
    EITHER_HEADER = 32, ///< Added to the window's bits, it takes zlib and gzip alike.
};

static tecs_result make_room(tecs_buffer *output, size_t most, size_t *room)
{
    *room = TECS_MIN(most - output->size, TECS_MAX(output->size, (size_t)FIRST_ROOM));
    return tecs_buffer_reserve(output, *room);
}

static tecs_result damaged(const char *cause)
{
    return tecs_fail(TECS_ERR_FORMAT, "the compressed data is damaged: %s", cause);
}

static tecs_result run_zlib(z_stream *stream, size_t most, tecs_buffer *output)
{
    int status = Z_OK;
    while (status == Z_OK && output->size < most) {
        size_t room = 0;
        TECS_TRY(make_room(output, most, &room));
        stream->next_out = output->bytes + output->size;
        stream->avail_out = (uInt)room;
        status = inflate(stream, Z_NO_FLUSH);
        output->size += room - stream->avail_out;
    }
    if (status == Z_OK || status == Z_STREAM_END) {
        return TECS_OK;
    }
    return damaged(stream->msg != NULL ? stream->msg : "it is cut off");
}

tecs_result tecs_inflate(const tecs_buffer *zlib_or_gzip, size_t most, tecs_buffer *output)
{
    z_stream stream = {.next_in = zlib_or_gzip->bytes, .avail_in = (uInt)zlib_or_gzip->size};
    if (inflateInit2(&stream, MAX_WBITS + EITHER_HEADER) != Z_OK) {
        return tecs_fail(TECS_ERR_MEMORY, "out of memory for zlib");
    }
    output->size = 0;
    tecs_result result = run_zlib(&stream, most, output);
    (void)inflateEnd(&stream);
    return result;
}

static tecs_result run_zstd(
    ZSTD_DCtx *context, ZSTD_inBuffer from, size_t most, tecs_buffer *output)
{
    size_t wanted = 1;
    while (output->size < most && (wanted != 0 || from.pos < from.size)) {
        ZSTD_outBuffer to = {0};
        TECS_TRY(make_room(output, most, &to.size));
        to.dst = output->bytes + output->size;
        wanted = ZSTD_decompressStream(context, &to, &from);
        if (ZSTD_isError(wanted)) {
            return damaged(ZSTD_getErrorName(wanted));
        }
        if (wanted != 0 && from.pos == from.size && to.pos < to.size) {
            return damaged("it is cut off");
        }
        output->size += to.pos;
    }
    return TECS_OK;
}

tecs_result tecs_unzstd(const tecs_buffer *input, size_t most, tecs_buffer *output)
{
    ZSTD_DCtx *context = ZSTD_createDCtx();
    if (context == NULL) {
        return tecs_fail(TECS_ERR_MEMORY, "out of memory for zstd");
    }
    output->size = 0;
    tecs_result result =
        run_zstd(context, (ZSTD_inBuffer){input->bytes, input->size, 0}, most, output);
    ZSTD_freeDCtx(context);
    return result;
}
