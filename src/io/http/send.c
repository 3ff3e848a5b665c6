/// Sends a request and follows its redirects, as far as the final headers.
#include "io/http/http.h"

#include "base/compiler.h"
#include "io/net/channel.h"

#include <inttypes.h>
#include <string.h>

enum {
    UPLOAD_BLOCK_SIZE = 65536,
    FIRST_REDIRECT_STATUS = 300,
    MOVED_PERMANENTLY = 301,
    FOUND = 302,
    SEE_OTHER = 303,
    TEMPORARY_REDIRECT = 307,
    PERMANENT_REDIRECT = 308,
};

typedef struct journey {
    const tecs_http_request *request;
    tecs_hop hop;
    tecs_transfer *transfer; ///< The latest hop's.
    uint32_t redirects;
    tecs_buffer block; ///< What the body's reader gave last.
    uint64_t streamed;
} journey;

static bool is_method(const tecs_hop *hop, const char *method)
{
    return strcmp(hop->method, method) == 0;
}

static tecs_result plan_first_hop(const tecs_http_client *client, journey *trip)
{
    const tecs_http_request *request = trip->request;
    tecs_hop *hop = &trip->hop;
    hop->method = request->method != NULL ? request->method : "GET";
    TECS_TRY(tecs_http_check_token(hop->method, "the method"));
    TECS_TRY(tecs_header_list_set_all(&hop->headers, client->headers.items));
    TECS_TRY(tecs_header_list_set_all(&hop->headers, request->headers));

    bool is_streamed = request->body_reader != NULL;
    bool is_given = is_streamed || request->body != NULL;
    if ((is_streamed && request->body != NULL) || (!is_given && request->body_size > 0) ||
        request->body_size > INT64_MAX) {
        return tecs_fail(TECS_ERR_ARGUMENT, "a request's size needs one body, or else one reader");
    }
    if (is_given && is_method(hop, "HEAD")) {
        return tecs_fail(TECS_ERR_ARGUMENT, "a HEAD request cannot have a body");
    }
    // Servers want a length with these even when it is 0.
    hop->has_body =
        is_given || is_method(hop, "POST") || is_method(hop, "PUT") || is_method(hop, "PATCH");
    hop->body_size = is_streamed && request->body_size == 0 ? -1 : (int64_t)request->body_size;
    return TECS_OK;
}

/// A reader may wait, so it is called here and not from libcurl.
static tecs_result refill_upload(journey *trip)
{
    tecs_transfer *transfer = trip->transfer;
    bool is_sized = trip->hop.body_size >= 0;
    uint64_t left = is_sized ? (uint64_t)trip->hop.body_size - trip->streamed : UINT64_MAX;
    size_t count = 0;
    TECS_TRY(tecs_buffer_reserve(&trip->block, UPLOAD_BLOCK_SIZE));
    TECS_TRY(tecs_reader_read(trip->request->body_reader, trip->block.bytes,
        (size_t)TECS_MIN(left, UPLOAD_BLOCK_SIZE), &count));
    trip->streamed += count;
    if (count == 0 && is_sized) {
        tecs_transfer_fail(transfer, TECS_ERR_IO,
            "the request's body ended after %" PRIu64 " of its %" PRId64 " bytes", trip->streamed,
            trip->hop.body_size);
        return tecs_transfer_report(transfer);
    }
    transfer->upload = (tecs_upload){
        .bytes = (const char *)trip->block.bytes,
        .size = count,
        .is_last = count == 0 || count == left,
    };
    return TECS_OK;
}

/// A server may answer before it has the whole body, and wants the rest unless it is refusing.
static bool is_answered(const tecs_transfer *transfer)
{
    const tecs_upload *upload = &transfer->upload;
    bool is_sent = upload->is_last && upload->taken == upload->size;
    bool has_ended_well = transfer->easy == NULL && transfer->failure == TECS_OK;
    return transfer->has_head &&
        (is_sent || has_ended_well || transfer->response.status >= FIRST_REDIRECT_STATUS);
}

static tecs_result run_hop(journey *trip)
{
    tecs_transfer *transfer = trip->transfer;
    transfer->upload = (tecs_upload){.is_last = !trip->hop.has_body};
    if (trip->hop.has_body && trip->request->body_reader == NULL) {
        transfer->upload = (tecs_upload){.bytes = trip->request->body,
            .size = (size_t)trip->request->body_size,
            .is_whole = true,
            .is_last = true};
    }
    TECS_TRY(tecs_transfer_start(transfer, &trip->hop));
    while (!is_answered(transfer)) {
        bool is_hungry = transfer->upload.is_starved && transfer->failure == TECS_OK;
        TECS_TRY(is_hungry ? refill_upload(trip) : tecs_transfer_wait(transfer));
    }
    // The caller's bytes are not ours to read from here on.
    transfer->upload = (tecs_upload){.is_last = true};
    return TECS_OK;
}

/// Null unless the response is a redirect to follow.
static const char *redirect_of(const tecs_transfer *transfer)
{
    int32_t status = transfer->response.status;
    bool is_redirect = status == MOVED_PERMANENTLY || status == FOUND || status == SEE_OTHER ||
        status == TEMPORARY_REDIRECT || status == PERMANENT_REDIRECT;
    if (!is_redirect || transfer->client->options.no_redirects) {
        return NULL;
    }
    return tecs_http_find_header(transfer->headers.items, "location");
}

/// As browsers do.
static tecs_result plan_next_hop(journey *trip, tecs_transfer *next, const char *location)
{
    const tecs_transfer *last = trip->transfer;
    tecs_hop *hop = &trip->hop;
    uint32_t most = last->client->options.max_redirects;
    if (trip->redirects++ == most) {
        return tecs_fail(TECS_ERR_LIMIT, "too many redirects; the limit is %" PRIu32, most);
    }
    tecs_result parsed = tecs_url_parse(&next->url, &last->url, location);
    if (parsed != TECS_OK) {
        return tecs_fail(parsed == TECS_ERR_MEMORY ? parsed : TECS_ERR_FORMAT,
            "the redirect is refused: %s", tecs_last_error());
    }
    if (!tecs_url_same_origin(&last->url, &next->url)) {
        static const char *const private[] = {
            "Authorization", "Proxy-Authorization", "Cookie", "Host"};
        for (size_t i = 0; i < TECS_COUNT_OF(private); i++) {
            tecs_header_list_remove(&hop->headers, private[i]);
        }
    }
    int32_t status = last->response.status;
    if (status == SEE_OTHER ? !is_method(hop, "HEAD") : status <= FOUND && is_method(hop, "POST")) {
        hop->method = "GET";
        hop->has_body = false;
        tecs_header_list_remove(&hop->headers, "Content-Type");
        tecs_header_list_remove(&hop->headers, "Content-Encoding");
    }
    if (hop->has_body && trip->request->body_reader != NULL) {
        return tecs_fail(TECS_ERR_STATE, "a streamed body cannot be sent again after a redirect");
    }
    return TECS_OK;
}

static tecs_result follow(journey *trip, const char *location)
{
    tecs_transfer *last = trip->transfer;
    tecs_transfer *next = tecs_transfer_create(last->client, last->deadline);
    tecs_result result = next != NULL ? plan_next_hop(trip, next, location) : TECS_ERR_MEMORY;
    if (result != TECS_OK) {
        last->failure = TECS_OK; // What became of a redirect's own body does not matter.
        tecs_transfer_fail(last, result, "%s", tecs_last_error());
        tecs_transfer_release(next);
        return tecs_transfer_report(last);
    }
    tecs_transfer_release(last);
    trip->transfer = next;
    return TECS_OK;
}

static tecs_result travel(tecs_http_client *client, journey *trip)
{
    TECS_TRY(tecs_check_cancelled());
    TECS_TRY(plan_first_hop(client, trip));
    trip->transfer =
        tecs_transfer_create(client, tecs_deadline_after_ms(client->options.timeout_ms));
    if (trip->transfer == NULL) {
        return TECS_ERR_MEMORY;
    }
    TECS_TRY(tecs_url_parse(&trip->transfer->url, NULL, trip->request->url));
    for (;;) {
        TECS_TRY(run_hop(trip));
        const char *location = redirect_of(trip->transfer);
        if (location == NULL) {
            return tecs_transfer_prepare_body(trip->transfer, trip->hop.method);
        }
        TECS_TRY(follow(trip, location));
    }
}

tecs_http_response *tecs_http_send(tecs_http_client *client, const tecs_http_request *request)
{
    static const tecs_http_header no_headers[] = {{NULL, NULL}};
    if (client == NULL || request == NULL || request->url == NULL) {
        tecs_fail(TECS_ERR_ARGUMENT, "tecs_http_send needs a client and a request with a URL");
        return NULL;
    }
    journey trip = {.request = request};
    tecs_result result = travel(client, &trip);
    tecs_header_list_free(&trip.hop.headers);
    tecs_buffer_free(&trip.block);
    tecs_transfer *transfer = trip.transfer;
    if (result != TECS_OK) {
        tecs_transfer_release(transfer);
        return NULL;
    }
    transfer->response.url = transfer->url.text;
    transfer->response.headers = transfer->headers.count > 0 ? transfer->headers.items : no_headers;
    return &transfer->response;
}
