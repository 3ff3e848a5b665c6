/// An HTTP/1.1 and HTTPS client whose calls wait (see wait.h).
#ifndef TECS_IO_HTTP_H
#define TECS_IO_HTTP_H

#include "tecs/io/net.h"

TECS_BEGIN_DECLARATIONS

typedef struct tecs_http_client tecs_http_client;

/// A list of these ends with a null name.
typedef struct tecs_http_header {
    const char *name;
    const char *value;
} tecs_http_header;

/// Zero is each field's default. `TECS_NO_TIMEOUT` turns a timeout off.
typedef struct tecs_http_options {
    const char *user_agent;            ///< "tecs/" and the version.
    const tecs_http_header *headers;   ///< For every request.
    int32_t timeout_ms;                ///< From sending to the end of the body; 30,000.
    int32_t connect_timeout_ms;        ///< For the look-up, the connection and TLS; 10,000.
    int32_t stall_timeout_ms;          ///< For a wait in which nothing moves; none.
    uint32_t max_redirects;            ///< 5.
    bool no_redirects;                 ///< A redirect is then a response like any other.
    uint32_t max_connections;          ///< 16. Further requests wait their turn.
    uint32_t max_connections_per_host; ///< 6.
    uint64_t max_bytes;                ///< For a body, once decompressed; no limit.
    bool uncompressed;                 ///< Neither asks for gzip nor decodes it.
    /// A URL, or "" for none. By default `http_proxy` and its relatives apply, except to loopback.
    const char *proxy;
    /// Ends with null. The certificates of exactly these hosts are not checked.
    const char *const *insecure_hosts;
    const char *ca_file; ///< A PEM file of the authorities to trust, in place of the system's.
} tecs_http_options;

/// Copies `options`, which may be null. Returns null on failure.
TECS_API tecs_http_client *tecs_http_client_create(const tecs_http_options *options);

/// Cancels its transfers, which fail with `TECS_ERR_STATE`. Its responses must still be destroyed.
/// Null is ignored.
TECS_API void tecs_http_client_destroy(tecs_http_client *client);
TECS_API tecs_result tecs_scope_own_http_client(tecs_scope *scope, tecs_http_client *client);

typedef struct tecs_http_request {
    const char *url;
    const char *method;              ///< "GET".
    const tecs_http_header *headers; ///< These replace the client's of the same name.
    const void *body;
    tecs_reader *body_reader; ///< In place of `body`. It is left open.
    /// With a reader, how much to take from it; 0 sends it all, in chunks.
    uint64_t body_size;
} tecs_http_request;

typedef struct tecs_http_response {
    int32_t status;
    const char *url; ///< After redirects.
    /// Names are in lower case. Repeats are joined by ", ", or for `set-cookie` by "\n".
    const tecs_http_header *headers;
} tecs_http_response;

/// Waits for the headers. Any status is a response; null means that none came.
TECS_API tecs_http_response *tecs_http_send(
    tecs_http_client *client, const tecs_http_request *request);

/// Null if there is none. Case does not matter.
TECS_API const char *tecs_http_response_header(
    const tecs_http_response *response, const char *name);

/// The body, once. It arrives only as fast as it is read, and closing it ends the transfer. You
/// destroy the reader. Returns null on failure.
TECS_API tecs_reader *tecs_http_response_open_body(tecs_http_response *response);

/// Ends the transfer, after which reading the body fails. Null is ignored.
TECS_API void tecs_http_response_destroy(tecs_http_response *response);
TECS_API tecs_result tecs_scope_own_http_response(tecs_scope *scope, tecs_http_response *response);

TECS_END_DECLARATIONS

#endif
