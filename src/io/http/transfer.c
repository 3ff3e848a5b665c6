/// Follows one transfer from its start to its end or failure.
#include "io/http/http.h"

#include "base/compiler.h"
#include "io/net/channel.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

tecs_transfer *tecs_transfer_create(tecs_http_client *client, double deadline)
{
    tecs_transfer *transfer = TECS_NEW(tecs_transfer);
    if (transfer != NULL) {
        transfer->client = client;
        transfer->deadline = deadline;
        transfer->holds = 1;
        client->holds++;
    }
    return transfer;
}

void tecs_transfer_note_progress(tecs_transfer *transfer)
{
    transfer->progress++;
    tecs_wake(&transfer->waiters);
}

void tecs_transfer_end(tecs_transfer *transfer)
{
    tecs_http_client *client = transfer->client;
    for (uint32_t i = 0; i < client->transfers.count; i++) {
        if (client->transfers.items[i] == transfer) {
            tecs_array_remove(&client->transfers, i);
            (void)curl_multi_remove_handle(client->multi, transfer->easy);
            break;
        }
    }
    curl_easy_cleanup(transfer->easy);
    curl_slist_free_all(transfer->request_lines);
    transfer->easy = NULL;
    transfer->request_lines = NULL;
    tecs_transfer_note_progress(transfer);
}

void tecs_transfer_release(tecs_transfer *transfer)
{
    if (transfer == NULL || --transfer->holds > 0) {
        return;
    }
    tecs_transfer_end(transfer);
    if (transfer->is_compressed) {
        (void)inflateEnd(&transfer->inflater);
    }
    tecs_buffer_free(&transfer->received);
    tecs_header_list_free(&transfer->headers);
    tecs_url_free(&transfer->url);
    tecs_http_client_release(transfer->client);
    tecs_free(transfer);
}

void tecs_transfer_fail(tecs_transfer *transfer, tecs_result result, const char *format, ...)
{
    if (transfer->failure != TECS_OK) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(transfer->cause, sizeof transfer->cause, format, arguments);
    va_end(arguments);
    transfer->failure = result;
    tecs_transfer_note_progress(transfer);
}

tecs_result tecs_transfer_report(tecs_transfer *transfer)
{
    tecs_transfer_end(transfer);
    // Messages reach logs, so they leave out a URL's password and query.
    const tecs_url *url = &transfer->url;
    bool is_ipv6 = strchr(url->host, ':') != NULL;
    return tecs_fail(transfer->failure, "cannot fetch %s://%s%s%s:%s%.200s: %s", url->scheme,
        is_ipv6 ? "[" : "", url->host, is_ipv6 ? "]" : "", url->port, url->path, transfer->cause);
}

static void explain(tecs_transfer *transfer, CURLcode code)
{
    const char *detail = transfer->detail[0] != '\0' ? transfer->detail : curl_easy_strerror(code);
    long number = 0;
    (void)curl_easy_getinfo(transfer->easy, CURLINFO_OS_ERRNO, &number);
    const char *system_cause =
        number != 0 ? uv_strerror(uv_translate_sys_error((int)number)) : detail;

    switch (code) {
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_RESOLVE_PROXY:
        tecs_transfer_fail(transfer, TECS_ERR_NOT_FOUND, "%s", detail);
        break;
    case CURLE_COULDNT_CONNECT:
        tecs_transfer_fail(transfer, TECS_ERR_IO, "%s (%s)", system_cause, detail);
        break;
    case CURLE_RECV_ERROR:
    case CURLE_SEND_ERROR:
        tecs_transfer_fail(transfer, TECS_ERR_IO, "%s", system_cause);
        break;
    case CURLE_OPERATION_TIMEDOUT:
        tecs_transfer_fail(transfer, TECS_ERR_TIMEOUT, "timed out while connecting (%s)", detail);
        break;
    case CURLE_PEER_FAILED_VERIFICATION:
        tecs_transfer_fail(transfer, TECS_ERR_IO, "the certificate is not trusted (%s)", detail);
        break;
    case CURLE_SSL_CONNECT_ERROR:
        tecs_transfer_fail(transfer, TECS_ERR_IO, "the TLS handshake failed (%s)", detail);
        break;
    case CURLE_PARTIAL_FILE:
        tecs_transfer_fail(transfer, TECS_ERR_IO, "the body was cut off (%s)", detail);
        break;
    case CURLE_GOT_NOTHING:
        tecs_transfer_fail(transfer, TECS_ERR_IO, "the server closed without answering");
        break;
    case CURLE_UNSUPPORTED_PROTOCOL:
    case CURLE_WEIRD_SERVER_REPLY:
        tecs_transfer_fail(transfer, TECS_ERR_FORMAT, "the answer is not valid HTTP (%s)", detail);
        break;
    default:
        tecs_transfer_fail(
            transfer, code == CURLE_OUT_OF_MEMORY ? TECS_ERR_MEMORY : TECS_ERR_IO, "%s", detail);
        break;
    }
}

void tecs_transfer_finish(tecs_transfer *transfer, CURLcode code)
{
    if (code != CURLE_OK) {
        explain(transfer, code);
    } else if (!transfer->has_head) {
        tecs_transfer_fail(transfer, TECS_ERR_IO, "the headers were cut off");
    }
    tecs_transfer_end(transfer);
}

// Pausing from the write callback would leave bytes with libcurl, which some versions then lose.
void tecs_transfer_regulate(tecs_transfer *transfer)
{
    int pauses = (transfer->received.size >= TECS_HTTP_READ_AHEAD ? CURLPAUSE_RECV : 0) |
        (transfer->upload.is_starved ? CURLPAUSE_SEND : 0);
    if (transfer->easy != NULL && pauses != transfer->pauses) {
        transfer->pauses = pauses;
        (void)curl_easy_pause(transfer->easy, pauses);
    }
}

static void check_deadline(tecs_transfer *transfer)
{
    const tecs_http_client *client = transfer->client;
    if (transfer->easy != NULL && tecs_clock_seconds() >= transfer->deadline) {
        bool may_be_queued = !transfer->is_connected && client->transfers.count > 1;
        tecs_transfer_fail(transfer, TECS_ERR_TIMEOUT, "timed out after %d ms%s",
            client->options.timeout_ms,
            may_be_queued ? " with no connection; an unread response keeps its own until closed"
                          : "");
    }
}

/// A stall is timed only while the game waits, so that a slow reader is not taken for one.
static tecs_result await_progress(tecs_transfer *transfer, uint64_t progress)
{
    int32_t patience = transfer->client->options.stall_timeout_ms;
    double stall = tecs_deadline_after_ms(transfer->is_connected ? patience : TECS_NO_TIMEOUT);
    tecs_result result = tecs_wait(&transfer->waiters, TECS_MIN(stall, transfer->deadline));
    if (result != TECS_ERR_TIMEOUT) {
        return result;
    }
    if (transfer->progress == progress && stall < transfer->deadline) {
        tecs_transfer_fail(transfer, result, "stalled: nothing moved for %d ms", patience);
    }
    return TECS_OK;
}

tecs_result tecs_transfer_wait(tecs_transfer *transfer)
{
    if (transfer->failure == TECS_OK) {
        uint64_t progress = transfer->progress;
        tecs_transfer_regulate(transfer);
        // What has already arrived is no reason to park.
        tecs_loop_turn(transfer->client->loop, 0);
        if (transfer->progress == progress) {
            TECS_TRY(await_progress(transfer, progress));
        }
        check_deadline(transfer);
        return TECS_OK;
    }
    return tecs_transfer_report(transfer);
}
