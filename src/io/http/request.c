/// Describes one request to libcurl, and trades bytes with it.
#include "io/http/http.h"

#include "base/compiler.h"
#include "io/net/address.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_HEAD_SIZE = 256 * 1024,
    MAX_HEAD_LINES = 1024,
    RECEIVE_SIZE = 128 * 1024,
    FIRST_FINAL_STATUS = 200,
};

static tecs_result take_head_line(tecs_transfer *transfer, const char *line, size_t length)
{
    transfer->head_size += length;
    if (transfer->head_size > MAX_HEAD_SIZE) {
        return tecs_fail(TECS_ERR_LIMIT, "the headers are over %d bytes long", MAX_HEAD_SIZE);
    }
    if (++transfer->head_lines > MAX_HEAD_LINES) {
        return tecs_fail(TECS_ERR_LIMIT, "the headers have over %d lines", MAX_HEAD_LINES);
    }
    while (length > 0 && (line[length - 1] == '\n' || line[length - 1] == '\r')) {
        length--;
    }
    if (length == 0) {
        long status = 0;
        (void)curl_easy_getinfo(transfer->easy, CURLINFO_RESPONSE_CODE, &status);
        transfer->response.status = (int32_t)status;
        transfer->has_head = status >= FIRST_FINAL_STATUS;
        return TECS_OK;
    }
    if (length >= strlen("HTTP/") && memcmp(line, "HTTP/", strlen("HTTP/")) == 0) {
        tecs_header_list_free(&transfer->headers); // Those of an interim response.
        return TECS_OK;
    }
    return tecs_header_list_add_line(&transfer->headers, line, length);
}

/// What to tell libcurl about `count` bytes that it delivered.
static size_t acknowledge(tecs_transfer *transfer, tecs_result result, size_t count)
{
    if (result != TECS_OK) {
        tecs_transfer_fail(transfer, result, "%s", tecs_last_error());
        return 0;
    }
    tecs_transfer_note_progress(transfer);
    return count;
}

static size_t on_header(char *line, size_t one TECS_MAYBE_UNUSED, size_t length, void *user)
{
    tecs_transfer *transfer = user;
    bool is_trailer = transfer->has_head;
    return acknowledge(
        transfer, is_trailer ? TECS_OK : take_head_line(transfer, line, length), length);
}

static size_t on_body(char *bytes, size_t one TECS_MAYBE_UNUSED, size_t count, void *user)
{
    tecs_transfer *transfer = user;
    return acknowledge(transfer, tecs_buffer_append(&transfer->received, bytes, count), count);
}

static size_t on_upload(char *bytes, size_t one TECS_MAYBE_UNUSED, size_t capacity, void *user)
{
    tecs_transfer *transfer = user;
    tecs_upload *upload = &transfer->upload;
    size_t count = TECS_MIN(capacity, upload->size - upload->taken);
    tecs_transfer_note_progress(transfer);
    if (count > 0) {
        memcpy(bytes, upload->bytes + upload->taken, count);
        upload->taken += count;
    } else if (!upload->is_last) {
        upload->is_starved = true;
        transfer->pauses |= CURLPAUSE_SEND;
        return CURL_READFUNC_PAUSE;
    }
    return count;
}

/// libcurl starts again when a connection that it had kept turns out to be dead.
static int on_rewind(void *user, curl_off_t offset, int origin)
{
    tecs_upload *upload = &((tecs_transfer *)user)->upload;
    if (!upload->is_whole || offset != 0 || origin != SEEK_SET) {
        return CURL_SEEKFUNC_CANTSEEK;
    }
    upload->taken = 0;
    return CURL_SEEKFUNC_OK;
}

static int on_connected(void *user, char *peer TECS_MAYBE_UNUSED, char *local TECS_MAYBE_UNUSED,
    int peer_port TECS_MAYBE_UNUSED, int local_port TECS_MAYBE_UNUSED)
{
    tecs_transfer *transfer = user;
    transfer->is_connected = true;
    tecs_transfer_note_progress(transfer);
    return CURL_PREREQFUNC_OK;
}

/// So that no child inherits the connection and keeps it open.
static curl_socket_t on_open_socket(void *user TECS_MAYBE_UNUSED,
    curlsocktype purpose TECS_MAYBE_UNUSED, struct curl_sockaddr *address)
{
    int descriptor = tecs_socket_open(address->family, address->socktype);
    return descriptor >= 0 ? descriptor : CURL_SOCKET_BAD;
}

/// Remembers the first refusal in a local `code`.
#define SET(option, value) \
    (code = code != CURLE_OK ? code : curl_easy_setopt(transfer->easy, option, value))

static CURLcode set_callbacks(tecs_transfer *transfer)
{
    CURLcode code = CURLE_OK;
    SET(CURLOPT_PRIVATE, transfer);
    SET(CURLOPT_ERRORBUFFER, transfer->detail);
    SET(CURLOPT_HEADERFUNCTION, on_header);
    SET(CURLOPT_HEADERDATA, transfer);
    SET(CURLOPT_WRITEFUNCTION, on_body);
    SET(CURLOPT_WRITEDATA, transfer);
    SET(CURLOPT_READFUNCTION, on_upload);
    SET(CURLOPT_READDATA, transfer);
    SET(CURLOPT_SEEKFUNCTION, on_rewind);
    SET(CURLOPT_SEEKDATA, transfer);
    SET(CURLOPT_PREREQFUNCTION, on_connected);
    SET(CURLOPT_PREREQDATA, transfer);
    SET(CURLOPT_OPENSOCKETFUNCTION, on_open_socket);
    return code;
}

static bool is_insecure(const tecs_http_client *client, const char *host)
{
    for (uint32_t i = 0; i < client->insecure_hosts.count; i++) {
        if (strcasecmp(client->insecure_hosts.items[i], host) == 0) {
            return true;
        }
    }
    return false;
}

static CURLcode set_route(tecs_transfer *transfer)
{
    const tecs_http_options *options = &transfer->client->options;
    int32_t patience = options->connect_timeout_ms;
    CURLcode code = CURLE_OK;
    SET(CURLOPT_URL, transfer->url.text);
    SET(CURLOPT_NOSIGNAL, 1L);
    // One stream of HTTP/2 cannot be paused without buffering its whole window.
    SET(CURLOPT_HTTP_VERSION, (long)CURL_HTTP_VERSION_1_1);
    SET(CURLOPT_BUFFERSIZE, (long)RECEIVE_SIZE);
    SET(CURLOPT_CONNECTTIMEOUT_MS, (long)(patience > 0 ? patience : INT32_MAX));
    SET(CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
    if (options->proxy != NULL) {
        SET(CURLOPT_PROXY, options->proxy);
        SET(CURLOPT_NOPROXY, "");
    } else if (tecs_host_is_loopback(transfer->url.host)) {
        SET(CURLOPT_PROXY, "");
    }
    if (options->ca_file != NULL) {
        SET(CURLOPT_CAINFO, options->ca_file);
        SET(CURLOPT_CAPATH, NULL);
    }
    if (is_insecure(transfer->client, transfer->url.host)) {
        SET(CURLOPT_SSL_VERIFYPEER, 0L);
        SET(CURLOPT_SSL_VERIFYHOST, 0L);
    }
    return code;
}

static CURLcode add_line(tecs_transfer *transfer, const char *line)
{
    struct curl_slist *lines =
        line != NULL ? curl_slist_append(transfer->request_lines, line) : NULL;
    if (lines == NULL) {
        return CURLE_OUT_OF_MEMORY;
    }
    transfer->request_lines = lines;
    return CURLE_OK;
}

static CURLcode add_header(tecs_transfer *transfer, const tecs_http_header *header)
{
    const char *value = header->value + strspn(header->value, " \t");
    size_t size = strlen(header->name) + strlen(value) + sizeof ": ";
    char *line = tecs_allocate(size);
    if (line != NULL) {
        // To libcurl "Name:" removes a header, and "Name;" is an empty one.
        (void)snprintf(line, size, "%s%s%s", header->name, *value != '\0' ? ": " : ";", value);
    }
    CURLcode code = add_line(transfer, line);
    tecs_free(line);
    return code;
}

static CURLcode set_message(tecs_transfer *transfer, const tecs_hop *hop)
{
    // Otherwise each large body waits a second for a go-ahead that few servers give.
    CURLcode code = add_line(transfer, "Expect:");
    for (uint32_t i = 0; i < hop->headers.count && code == CURLE_OK; i++) {
        code = add_header(transfer, &hop->headers.items[i]);
    }
    SET(CURLOPT_HTTPHEADER, transfer->request_lines);
    SET(CURLOPT_CUSTOMREQUEST, hop->method);
    if (hop->has_body) {
        SET(CURLOPT_UPLOAD, 1L);
        SET(CURLOPT_INFILESIZE_LARGE, (curl_off_t)hop->body_size);
    } else if (strcmp(hop->method, "HEAD") == 0) {
        SET(CURLOPT_NOBODY, 1L);
    }
    return code;
}

static tecs_result start(tecs_transfer *transfer, const tecs_hop *hop)
{
    tecs_http_client *client = transfer->client;
    if (client->multi == NULL) {
        return tecs_fail(TECS_ERR_STATE, "the client is closed");
    }
    TECS_TRY(tecs_host_check(transfer->url.host));
    if (!tecs_array_make_room(&client->transfers)) {
        return TECS_ERR_MEMORY;
    }
    transfer->easy = curl_easy_init();
    CURLcode code = transfer->easy != NULL ? set_callbacks(transfer) : CURLE_OUT_OF_MEMORY;
    code = code == CURLE_OK ? set_route(transfer) : code;
    code = code == CURLE_OK ? set_message(transfer, hop) : code;
    if (code != CURLE_OK) {
        tecs_result result = code == CURLE_OUT_OF_MEMORY ? TECS_ERR_MEMORY : TECS_ERR_IO;
        return tecs_fail(result, "%s", curl_easy_strerror(code));
    }
    CURLMcode added = curl_multi_add_handle(client->multi, transfer->easy);
    if (added != CURLM_OK) {
        return tecs_fail(TECS_ERR_IO, "%s", curl_multi_strerror(added));
    }
    tecs_array_append(&client->transfers, transfer);
    return TECS_OK;
}

tecs_result tecs_transfer_start(tecs_transfer *transfer, const tecs_hop *hop)
{
    tecs_result result = start(transfer, hop);
    if (result == TECS_OK) {
        return TECS_OK;
    }
    tecs_transfer_fail(transfer, result, "%s", tecs_last_error());
    return tecs_transfer_report(transfer);
}
