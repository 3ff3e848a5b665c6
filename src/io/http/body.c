/// Delivers a response: its body is decompressed only as it is read.
#include "io/http/http.h"

#include "base/compiler.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    /// The largest window, with either gzip's wrapper or zlib's.
    WINDOW_BITS = 15 + 32,
    NOT_MODIFIED = 304,
    DECIMAL = 10,
};

static tecs_transfer *transfer_of(tecs_http_response *response)
{
    return TECS_CONTAINER_OF(response, tecs_transfer, response);
}

static voidpf allocate_for_zlib(voidpf user TECS_MAYBE_UNUSED, uInt count, uInt size)
{
    return tecs_allocate((size_t)count * size);
}

static void free_for_zlib(voidpf user TECS_MAYBE_UNUSED, voidpf memory)
{
    tecs_free(memory);
}

/// Fails the transfer at once, without what it still holds.
static tecs_result abandon(tecs_transfer *transfer, tecs_result result, const char *cause)
{
    tecs_transfer_fail(transfer, result, "%s", cause);
    tecs_transfer_end(transfer);
    tecs_buffer_free(&transfer->received);
    transfer->received_taken = 0;
    transfer->is_body_closed = true;
    return result;
}

static tecs_result refuse(tecs_transfer *transfer, tecs_result result)
{
    abandon(transfer, result, tecs_last_error());
    return tecs_transfer_report(transfer);
}

static tecs_result check_size(const tecs_transfer *transfer, uint64_t size)
{
    uint64_t limit = transfer->client->options.max_bytes;
    if (size > limit) {
        return tecs_fail(TECS_ERR_LIMIT, "the body is over the limit of %" PRIu64 " bytes", limit);
    }
    return TECS_OK;
}

static bool is_decodable(const char *encoding)
{
    return encoding != NULL &&
        (strcasecmp(encoding, "gzip") == 0 || strcasecmp(encoding, "x-gzip") == 0 ||
            strcasecmp(encoding, "deflate") == 0);
}

static tecs_result prepare(tecs_transfer *transfer)
{
    tecs_header_list *headers = &transfer->headers;
    if (transfer->client->options.uncompressed ||
        !is_decodable(tecs_http_find_header(headers->items, "content-encoding"))) {
        const char *length = tecs_http_find_header(headers->items, "content-length");
        return check_size(transfer, length != NULL ? strtoull(length, NULL, DECIMAL) : 0);
    }
    transfer->inflater = (z_stream){.zalloc = allocate_for_zlib, .zfree = free_for_zlib};
    if (inflateInit2(&transfer->inflater, WINDOW_BITS) != Z_OK) {
        return tecs_fail(TECS_ERR_MEMORY, "out of memory");
    }
    transfer->is_compressed = true;
    // They describe bytes that the game never sees.
    tecs_header_list_remove(headers, "content-encoding");
    tecs_header_list_remove(headers, "content-length");
    return TECS_OK;
}

tecs_result tecs_transfer_prepare_body(tecs_transfer *transfer, const char *method)
{
    if (strcmp(method, "HEAD") == 0 || transfer->response.status == NOT_MODIFIED) {
        return TECS_OK;
    }
    tecs_result result = prepare(transfer);
    return result == TECS_OK ? TECS_OK : refuse(transfer, result);
}

static void consume(tecs_transfer *transfer, size_t count)
{
    transfer->received_taken += count;
    if (transfer->received_taken == transfer->received.size) {
        transfer->received.size = 0;
        transfer->received_taken = 0;
    }
}

static tecs_result decompress(tecs_transfer *transfer, void *bytes, size_t capacity, size_t *count)
{
    z_stream *inflater = &transfer->inflater;
    size_t available = transfer->received.size - transfer->received_taken;
    uInt room = (uInt)TECS_MIN(capacity, UINT_MAX);
    inflater->next_in = transfer->received.bytes + transfer->received_taken;
    inflater->avail_in = (uInt)available;
    inflater->next_out = bytes;
    inflater->avail_out = room;
    int status = inflate(inflater, Z_NO_FLUSH);
    if (status == Z_MEM_ERROR) {
        return tecs_fail(TECS_ERR_MEMORY, "out of memory");
    }
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR) {
        return tecs_fail(TECS_ERR_FORMAT, "the compressed body is damaged (%s)",
            inflater->msg != NULL ? inflater->msg : zError(status));
    }
    *count = room - inflater->avail_out;
    consume(transfer, available - inflater->avail_in);
    transfer->is_inside_member = status != Z_STREAM_END;
    if (status == Z_STREAM_END) {
        (void)inflateReset(inflater); // A gzip file may have several members.
    }
    return TECS_OK;
}

/// Takes what can be had without waiting, which may be nothing.
static tecs_result take(tecs_transfer *transfer, void *bytes, size_t capacity, size_t *count)
{
    size_t available = transfer->received.size - transfer->received_taken;
    if (transfer->is_compressed && (available > 0 || transfer->is_inside_member)) {
        TECS_TRY(decompress(transfer, bytes, capacity, count));
    } else if (available > 0) {
        *count = TECS_MIN(capacity, available);
        memcpy(bytes, transfer->received.bytes + transfer->received_taken, *count);
        consume(transfer, *count);
    }
    transfer->delivered += *count;
    return check_size(transfer, transfer->delivered);
}

static tecs_result read_body(void *user, void *bytes, size_t capacity, size_t *count)
{
    tecs_transfer *transfer = user;
    TECS_TRY(tecs_check_cancelled());
    *count = 0;
    while (!transfer->is_body_closed) {
        tecs_result result = take(transfer, bytes, capacity, count);
        if (result != TECS_OK) {
            *count = 0;
            return refuse(transfer, result);
        }
        if (*count > 0) {
            return TECS_OK;
        }
        if (transfer->received.size > 0) {
            continue;
        }
        if (transfer->easy == NULL && transfer->failure == TECS_OK) {
            tecs_buffer_free(&transfer->received); // Lua may be slow to collect the response.
            return !transfer->is_inside_member
                ? TECS_OK
                : refuse(transfer, tecs_fail(TECS_ERR_FORMAT, "the compressed body was cut off"));
        }
        TECS_TRY(tecs_transfer_wait(transfer));
    }
    return tecs_transfer_report(transfer);
}

static void interrupt_body(void *transfer)
{
    abandon(transfer, TECS_ERR_STATE, "the response is closed");
}

/// For the reader and for the response, each of which holds the transfer.
static tecs_result close_body(void *transfer)
{
    interrupt_body(transfer);
    tecs_transfer_release(transfer);
    return TECS_OK;
}

tecs_reader *tecs_http_response_open_body(tecs_http_response *response)
{
    if (response == NULL) {
        tecs_fail(TECS_ERR_ARGUMENT, "tecs_http_response_open_body: the response is null");
        return NULL;
    }
    tecs_transfer *transfer = transfer_of(response);
    if (transfer->is_body_open) {
        tecs_fail(TECS_ERR_STATE, "a response's body can be read only once");
        return NULL;
    }
    tecs_reader *reader = tecs_reader_create(&(tecs_reader_desc){
        .read = read_body, .close = close_body, .interrupt = interrupt_body, .user = transfer});
    if (reader != NULL) {
        transfer->is_body_open = true;
        transfer->holds++;
    }
    return reader;
}

const char *tecs_http_response_header(const tecs_http_response *response, const char *name)
{
    return response != NULL && name != NULL ? tecs_http_find_header(response->headers, name) : NULL;
}

void tecs_http_response_destroy(tecs_http_response *response)
{
    if (response != NULL) {
        close_body(transfer_of(response));
    }
}

tecs_result tecs_scope_own_http_response(tecs_scope *scope, tecs_http_response *response)
{
    return tecs_scope_own(scope, response != NULL ? transfer_of(response) : NULL, close_body);
}
