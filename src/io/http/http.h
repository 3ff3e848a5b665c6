/// What an HTTP client and its transfers are made of.
///
/// libcurl carries one request and its raw response. Redirects, decompression and most timeouts
/// are done here, so that each hop is checked and memory stays bounded whatever a body expands to.
#ifndef TECS_IO_INTERNAL_HTTP_H
#define TECS_IO_INTERNAL_HTTP_H

#include "base/array.h"
#include "io/loop.h"
#include "io/wait.h"
#include "tecs/io/http.h"

#include <curl/curl.h>
#include <zlib.h>

enum {
    TECS_HTTP_MESSAGE_CAPACITY = 512,
    /// A transfer pauses once it holds this much that has not been read.
    TECS_HTTP_READ_AHEAD = 256 * 1024,
};

/// It owns its strings. Unless it is zeroed, a null name follows the last.
typedef TECS_ARRAY(tecs_http_header) tecs_header_list;

typedef struct tecs_transfer tecs_transfer;

struct tecs_http_client {
    /// With the defaults filled in. Its strings are copies, and its lists are replaced by these.
    tecs_http_options options;
    tecs_header_list headers;
    TECS_ARRAY(char *) insecure_hosts;

    CURLM *multi; ///< Null once closed.
    tecs_loop *loop;
    uv_timer_t timer;
    TECS_ARRAY(struct tecs_http_socket *) sockets;
    TECS_ARRAY(tecs_transfer *) transfers; ///< Those that libcurl has.
    tecs_loop_member member;
    uint32_t holds;
};

/// Its strings are libcurl's.
typedef struct tecs_url {
    CURLU *parts;
    char *text;
    char *scheme;
    char *host; ///< Without brackets.
    char *port;
    char *path;
} tecs_url;

/// The part of a request's body that libcurl may take next.
typedef struct tecs_upload {
    const char *bytes;
    size_t size;
    size_t taken;
    bool is_whole;   ///< `bytes` is all of it, so it can be sent again.
    bool is_last;    ///< Nothing follows `bytes`.
    bool is_starved; ///< libcurl has asked for more.
} tecs_upload;

/// One request and its response.
struct tecs_transfer {
    tecs_http_response response;
    tecs_http_client *client;
    tecs_url url;
    double deadline;
    uint32_t holds;

    CURL *easy; ///< Null once it has finished, well or not.
    struct curl_slist *request_lines;
    int pauses; ///< What libcurl was last told.
    tecs_upload upload;
    tecs_waiters waiters;
    uint64_t progress; ///< Counts everything that happens.
    bool is_connected;
    bool has_head;
    size_t head_size;
    uint32_t head_lines;
    tecs_header_list headers;
    tecs_buffer received;
    size_t received_taken;

    tecs_result failure; ///< The first.
    char cause[TECS_HTTP_MESSAGE_CAPACITY];
    char detail[CURL_ERROR_SIZE];

    bool is_body_open;
    bool is_body_closed;
    bool is_compressed;
    bool is_inside_member; ///< A compressed stream has begun and not ended.
    z_stream inflater;
    uint64_t delivered;
};

// client.c

void tecs_http_client_release(tecs_http_client *client);

// multi.c

tecs_result tecs_http_multi_open(tecs_http_client *client);
/// Fails the transfers. Closing again does nothing.
void tecs_http_multi_close(tecs_http_client *client);

// url.c

/// `text` is relative to `base`, which may be null. Free `url` whatever the result.
tecs_result tecs_url_parse(tecs_url *url, const tecs_url *base, const char *text);
void tecs_url_free(tecs_url *url);
bool tecs_url_same_origin(const tecs_url *first, const tecs_url *second);

// headers.c

/// Refuses anything but the letters of a method or of a header's name.
tecs_result tecs_http_check_token(const char *text, const char *what);
/// Checks the headers of a request, and lets each replace any of its name.
tecs_result tecs_header_list_set_all(tecs_header_list *list, const tecs_http_header *headers);
/// Takes a line of a response, without its ending.
tecs_result tecs_header_list_add_line(tecs_header_list *list, const char *line, size_t length);
void tecs_header_list_remove(tecs_header_list *list, const char *name);
void tecs_header_list_free(tecs_header_list *list);
const char *tecs_http_find_header(const tecs_http_header *headers, const char *name);

// transfer.c

/// What one hop sends.
typedef struct tecs_hop {
    const char *method;
    tecs_header_list headers;
    bool has_body;
    int64_t body_size; ///< Negative if it is not known.
} tecs_hop;

/// Null on failure.
tecs_transfer *tecs_transfer_create(tecs_http_client *client, double deadline);
/// Ends it, if it is the last hold. Null is ignored.
void tecs_transfer_release(tecs_transfer *transfer);
/// Takes it from libcurl.
void tecs_transfer_end(tecs_transfer *transfer);
/// Records why it has failed, unless it already has. It is safe in libcurl's callbacks.
void tecs_transfer_fail(tecs_transfer *transfer, tecs_result result, const char *format, ...)
    TECS_PRINTF(3, 4);
/// Ends it, and sets the error to its failure.
tecs_result tecs_transfer_report(tecs_transfer *transfer);
/// For when libcurl is done with it.
void tecs_transfer_finish(tecs_transfer *transfer, CURLcode code);
void tecs_transfer_note_progress(tecs_transfer *transfer);
/// Pauses or resumes each direction, as its buffer needs. Not for libcurl's callbacks.
void tecs_transfer_regulate(tecs_transfer *transfer);
/// Waits until anything happens to it. It reports a failure, a timeout included.
tecs_result tecs_transfer_wait(tecs_transfer *transfer);

// request.c

/// Hands it to libcurl, once its URL and upload are set.
tecs_result tecs_transfer_start(tecs_transfer *transfer, const tecs_hop *hop);

// body.c

/// Looks at the final headers, to decode the body or to refuse its size.
tecs_result tecs_transfer_prepare_body(tecs_transfer *transfer, const char *method);

#endif
