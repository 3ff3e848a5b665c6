/// Carries messages over libmicrohttpd.
#include "debug/mcp/http.h"

#include "base/array.h"
#include "base/clock.h"
#include "base/socket.h"
#include "debug/inspector/page.h"
#include "debug/mcp/access.h"
#include "debug/mcp/exchange.h"
#include "debug/mcp/lingering.h"

#include <math.h>
#include <string.h>

enum {
    /// Past this, a new client takes the place of the one that has been silent for longest.
    MAX_CLIENTS = 64,
    STALL_SECONDS = 10,
    CLIENT_MEMORY = 128 << 10,
};

/// How long a turn may go on reading and writing.
static const double budget_seconds = 0.002;
/// With no client, a game that runs flat out need not ask the system for one in every turn.
static const double quiet_seconds = 0.001;

static const char page_policy[] =
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

typedef struct client {
    struct MHD_Connection *connection;
    double last_served;
    bool evicted;
    // Of the request under way.
    bool begun;
    bool refused;
    bool overflowed;
    bool waiting; ///< For a tool. Its connection is suspended.
    uint64_t ticket;
    tecs_buffer body;
    tecs_mcp_exchange exchange;
} client;

struct tecs_debug_http {
    struct MHD_Daemon *daemon;
    const tecs_token *token;
    TECS_ARRAY(client *) clients;
    tecs_lingering lingering;
    uint64_t tickets; ///< Tools start in the order in which their calls came.
    bool progressed;
    bool closing;
    double last_poll;
};

static int socket_of(const client *peer)
{
    return MHD_get_connection_info(peer->connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

/// `headers` has names and values in turn, and ends with a null name.
static enum MHD_Result respond(
    const client *peer, unsigned status, const void *bytes, size_t size, const char *const *headers)
{
    struct MHD_Response *response =
        MHD_create_response_from_buffer(size, (void *)bytes, MHD_RESPMEM_PERSISTENT);
    if (response == NULL) {
        return MHD_NO;
    }
    (void)MHD_add_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL, "no-store");
    (void)MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    for (; headers[0] != NULL; headers += 2) {
        (void)MHD_add_response_header(response, headers[0], headers[1]);
    }
    enum MHD_Result queued = MHD_queue_response(peer->connection, status, response);
    MHD_destroy_response(response);
    return queued;
}

static enum MHD_Result send_refusal(const client *peer, tecs_refusal refusal)
{
    const char *headers[] = {"Content-Type", "text/plain", refusal.header, refusal.value, NULL};
    return respond(peer, refusal.status, refusal.text, strlen(refusal.text), headers);
}

static enum MHD_Result send_page(const client *peer)
{
    const char *headers[] = {"Content-Type", "text/html; charset=utf-8", "Content-Security-Policy",
        page_policy, "Referrer-Policy", "same-origin", NULL};
    return respond(peer, MHD_HTTP_OK, tecs_inspector_page, tecs_inspector_page_size, headers);
}

static enum MHD_Result send_reply(const client *peer)
{
    const tecs_buffer *reply = &peer->exchange.reply;
    const char *headers[] = {reply->size > 0 ? "Content-Type" : NULL, "application/json", NULL};
    return respond(peer, peer->exchange.status, reply->bytes, reply->size, headers);
}

static void put_off(client *peer)
{
    tecs_fail(TECS_ERR_STATE, "the game is closing");
    tecs_mcp_exchange_put_off(&peer->exchange);
}

static enum MHD_Result take_message(tecs_debug_http *http, client *peer)
{
    if (peer->exchange.status == 0) {
        tecs_mcp_headers headers = {tecs_request_header(peer->connection, "MCP-Protocol-Version"),
            tecs_request_header(peer->connection, "Mcp-Method"),
            tecs_request_header(peer->connection, "Mcp-Name")};
        tecs_mcp_exchange_open(
            &peer->exchange, (const char *)peer->body.bytes, peer->body.size, &headers);
    }
    if (peer->exchange.status == 0 && http->closing) {
        put_off(peer);
    }
    if (peer->exchange.status != 0) {
        return send_reply(peer);
    }
    peer->waiting = true;
    peer->ticket = http->tickets++;
    MHD_suspend_connection(peer->connection);
    return MHD_YES;
}

/// A body in chunks states no length, and can be refused only at its end.
static enum MHD_Result take_bytes(client *peer, const char *bytes, size_t *size)
{
    peer->overflowed = peer->overflowed || *size > TECS_MCP_MAX_REQUEST - peer->body.size;
    bool kept = peer->overflowed || tecs_buffer_append(&peer->body, bytes, *size) == TECS_OK;
    *size = 0;
    return kept ? MHD_YES : MHD_NO;
}

/// Runs once the headers are in, for each piece of the body, and then until it responds.
static enum MHD_Result on_request(void *user, struct MHD_Connection *connection, const char *path,
    const char *method, const char *version, const char *bytes, size_t *size, void **state)
{
    (void)version;
    tecs_debug_http *http = user;
    client *peer =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    if (peer == NULL) {
        return MHD_NO;
    }
    http->progressed = true;
    *state = peer;
    if (!peer->begun) {
        peer->begun = true;
        tecs_refusal refusal = tecs_access_check(connection, path, method, http->token);
        peer->refused = refusal.status != 0;
        return peer->refused ? send_refusal(peer, refusal) : MHD_YES;
    }
    if (*size > 0) {
        return take_bytes(peer, bytes, size);
    }
    peer->last_served = tecs_clock_seconds();
    if (peer->overflowed) {
        return send_refusal(peer, tecs_refusal_too_large);
    }
    return strcmp(path, "/") == 0 ? send_page(peer) : take_message(http, peer);
}

static void on_completed(void *user, struct MHD_Connection *connection, void **state,
    enum MHD_RequestTerminationCode reason)
{
    (void)reason;
    tecs_debug_http *http = user;
    client *peer = *state;
    if (peer == NULL) {
        return;
    }
    if (peer->refused) {
        tecs_lingering_add(&http->lingering, socket_of(peer));
    }
    tecs_buffer_free(&peer->body);
    tecs_mcp_exchange_free(&peer->exchange);
    *peer = (client){
        .connection = connection, .last_served = peer->last_served, .evicted = peer->evicted};
}

static void make_room(const tecs_debug_http *http)
{
    client *stalest = NULL;
    uint32_t count = 0;
    for (uint32_t index = 0; index < http->clients.count; index++) {
        client *peer = http->clients.items[index];
        count += !peer->evicted;
        if (!peer->waiting && !peer->evicted &&
            (stalest == NULL || peer->last_served < stalest->last_served)) {
            stalest = peer;
        }
    }
    if (count >= MAX_CLIENTS && stalest != NULL) {
        stalest->evicted = true;
        (void)tecs_socket_end(socket_of(stalest));
    }
}

static client *welcome(tecs_debug_http *http, struct MHD_Connection *connection)
{
    make_room(http);
    client *peer = tecs_array_make_room(&http->clients) ? TECS_NEW(client) : NULL;
    if (peer != NULL) {
        *peer = (client){.connection = connection, .last_served = tecs_clock_seconds()};
        tecs_array_append(&http->clients, peer);
    }
    return peer;
}

static void on_connection(void *user, struct MHD_Connection *connection, void **state,
    enum MHD_ConnectionNotificationCode change)
{
    tecs_debug_http *http = user;
    http->progressed = true;
    if (change == MHD_CONNECTION_NOTIFY_STARTED) {
        *state = welcome(http, connection);
        return;
    }
    for (uint32_t index = http->clients.count; index-- > 0;) {
        if (http->clients.items[index] == *state) {
            tecs_array_remove(&http->clients, index);
        }
    }
    tecs_free(*state);
}

tecs_debug_http *tecs_debug_http_create(int listener, const tecs_token *token)
{
    tecs_debug_http *http = TECS_NEW(tecs_debug_http);
    if (http == NULL) {
        tecs_descriptor_close(listener);
        return NULL;
    }
    http->token = token;
    // clang-format off
    http->daemon = MHD_start_daemon(MHD_USE_AUTO | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL,
        on_request, http,
        MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, http,
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, http,
        MHD_OPTION_CONNECTION_LIMIT, 2U * MAX_CLIENTS,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)STALL_SECONDS,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CLIENT_MEMORY,
        MHD_OPTION_END);
    // clang-format on
    if (http->daemon == NULL) {
        tecs_fail(TECS_ERR_IO, "libmicrohttpd did not start");
        tecs_free(http);
        return NULL;
    }
    return http;
}

static void pump(tecs_debug_http *http)
{
    double deadline = tecs_clock_seconds() + budget_seconds;
    bool more = true;
    while (more) {
        http->progressed = false;
        (void)MHD_run(http->daemon);
        MHD_UNSIGNED_LONG_LONG wait = 0;
        bool has_work = MHD_get_timeout(http->daemon, &wait) == MHD_YES && wait == 0;
        more = (http->progressed || has_work) && tecs_clock_seconds() < deadline;
    }
}

/// Returns whether it had its answer.
static bool resume_if_answered(client *peer)
{
    if (peer->exchange.status == 0) {
        return false;
    }
    peer->waiting = false;
    MHD_resume_connection(peer->connection);
    return true;
}

/// Those that asked for another turn, and then the one that has waited longest.
static bool run_tools(const tecs_debug_http *http, const tecs_debug_game *game)
{
    bool answered = false;
    client *next = NULL;
    for (uint32_t index = 0; index < http->clients.count; index++) {
        client *peer = http->clients.items[index];
        if (peer->waiting && peer->exchange.turns > 0) {
            tecs_mcp_exchange_run(&peer->exchange, game);
            answered = resume_if_answered(peer) || answered;
        } else if (peer->waiting && (next == NULL || peer->ticket < next->ticket)) {
            next = peer;
        }
    }
    if (next != NULL) {
        tecs_mcp_exchange_run(&next->exchange, game);
        answered = resume_if_answered(next) || answered;
    }
    return answered;
}

void tecs_debug_http_serve(tecs_debug_http *http, const tecs_debug_game *game)
{
    double now = tecs_clock_seconds();
    if (http->clients.count == 0 && now - http->last_poll < quiet_seconds) {
        return;
    }
    http->last_poll = now;
    pump(http);
    tecs_lingering_drain(&http->lingering, now);
    if (run_tools(http, game)) {
        pump(http);
    }
}

void tecs_debug_http_destroy(tecs_debug_http *http)
{
    // The library aborts if it is stopped with a connection suspended.
    http->closing = true;
    for (uint32_t index = 0; index < http->clients.count; index++) {
        client *peer = http->clients.items[index];
        if (peer->waiting) {
            put_off(peer);
            (void)resume_if_answered(peer);
        }
    }
    pump(http);
    MHD_stop_daemon(http->daemon);
    tecs_lingering_drain(&http->lingering, INFINITY);
    tecs_array_free(&http->clients);
    tecs_free(http);
}
