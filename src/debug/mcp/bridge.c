/// Finds a game, and forwards one message to it.
#include "debug/mcp/bridge.h"

#include "debug/mcp/exchange.h"
#include "debug/mcp/token.h"
#include "tecs/io/http.h"
#include "tecs/io/wait.h"

#include <stdio.h>
#include <string.h>

enum {
    /// A port with no game refuses at once, so this is only for one that is busy loading.
    PROBE_TIMEOUT_MS = 30000,
};

static const double retry_seconds = 1;

typedef struct game_address {
    uint16_t port;
    tecs_token token;
} game_address;

/// Each request has its own, so that a connection which the game dropped is never tried again.
static tecs_http_client *open_client(int32_t timeout_ms)
{
    return tecs_http_client_create(
        &(tecs_http_options){.timeout_ms = timeout_ms, .no_redirects = true, .proxy = ""});
}

static tecs_result read_reply(tecs_http_response *response, tecs_buffer *reply)
{
    const char *type = tecs_http_response_header(response, "content-type");
    if (type == NULL || strcmp(type, "application/json") != 0) {
        return tecs_fail(TECS_ERR_IO, "it answered with the status %d", response->status);
    }
    tecs_reader *body = tecs_http_response_open_body(response);
    tecs_result result =
        body != NULL ? tecs_reader_read_all(body, TECS_MAX_JSON_SIZE, reply) : tecs_last_result();
    (void)tecs_reader_destroy(body);
    return result;
}

static tecs_result post(tecs_http_client *client, const game_address *game, const char *text,
    size_t size, tecs_mcp_headers mirrored, tecs_buffer *reply)
{
    char url[sizeof "http://127.0.0.1:65535/mcp"];
    char bearer[sizeof "Bearer " + TECS_MCP_MAX_TOKEN];
    (void)snprintf(url, sizeof url, "http://127.0.0.1:%u/mcp", (unsigned)game->port);
    (void)snprintf(bearer, sizeof bearer, "Bearer %s", game->token.text);
    // A null name ends the list early.
    const tecs_http_header headers[] = {
        {"Authorization", bearer},
        {"Content-Type", "application/json"},
        {"Accept", "application/json, text/event-stream"},
        {mirrored.revision != NULL ? "MCP-Protocol-Version" : NULL, mirrored.revision},
        {"Mcp-Method", mirrored.method},
        {mirrored.name != NULL ? "Mcp-Name" : NULL, mirrored.name},
        {NULL, NULL},
    };
    tecs_http_response *response = tecs_http_send(
        client, &(tecs_http_request){url, "POST", headers, .body = text, .body_size = size});
    tecs_result result = response != NULL ? read_reply(response, reply) : tecs_last_result();
    tecs_http_response_destroy(response);
    return result;
}

/// Asking first means that the real message is sent only once, and so never runs twice.
static bool answers(const game_address *game)
{
    static const char ping[] = "{\"jsonrpc\":\"2.0\",\"id\":0,\"method\":\"ping\"}";

    tecs_http_client *client = open_client(PROBE_TIMEOUT_MS);
    tecs_buffer reply = {0};
    bool answered = client != NULL &&
        post(client, game, ping, sizeof ping - 1, (tecs_mcp_headers){0}, &reply) == TECS_OK;
    tecs_buffer_free(&reply);
    tecs_http_client_destroy(client);
    return answered;
}

/// The token is read afresh, since a game that restarts has a new one.
static bool try_port(uint32_t port, game_address *game)
{
    game->port = (uint16_t)port;
    return port > 0 && port <= UINT16_MAX &&
        ((tecs_token_from_environment(&game->token) == TECS_OK && answers(game)) ||
            (tecs_token_from_file(&game->token, game->port) == TECS_OK && answers(game)));
}

static bool scan(const tecs_bridge *bridge, game_address *game)
{
    bool found = try_port(bridge->port, game);
    for (uint32_t step = 0; step < TECS_BRIDGE_PORTS && !found; step++) {
        uint32_t port = bridge->first_port + step;
        found = port != bridge->port && try_port(port, game);
    }
    return found;
}

static tecs_result forward(tecs_bridge *bridge, const char *text, size_t size,
    tecs_mcp_headers mirrored, tecs_buffer *reply)
{
    game_address game;
    if (!scan(bridge, &game) && (tecs_io_sleep(retry_seconds) != TECS_OK || !scan(bridge, &game))) {
        return tecs_fail(TECS_ERR_NOT_FOUND,
            "no game answers on ports %u to %u; start one with: tecs run --mcp-port %u",
            bridge->first_port, bridge->first_port + TECS_BRIDGE_PORTS - 1, bridge->first_port);
    }
    bridge->port = game.port;
    tecs_http_client *client = open_client(TECS_NO_TIMEOUT);
    tecs_result result =
        client != NULL ? post(client, &game, text, size, mirrored, reply) : tecs_last_result();
    tecs_http_client_destroy(client);
    return result == TECS_OK
        ? TECS_OK
        : tecs_fail(result, "the game gave no reply, and may or may not have acted: %s",
              tecs_last_error());
}

static tecs_result append_line(tecs_buffer *lines, const void *text, size_t size)
{
    TECS_TRY(tecs_buffer_append(lines, text, size));
    return size > 0 ? tecs_buffer_append(lines, "\n", 1) : TECS_OK;
}

static tecs_result tell_of_new_tools(tecs_bridge *bridge, tecs_buffer *lines)
{
    static const char news[] =
        "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/tools/list_changed\"}";

    bool is_due = bridge->promised_news && bridge->listed_builtins;
    bridge->listed_builtins = false;
    return is_due ? append_line(lines, news, sizeof news - 1) : TECS_OK;
}

/// For a request that needs a game, and has the last error for why it got none.
static void answer_alone(tecs_bridge *bridge, tecs_mcp_exchange *own, const char *method)
{
    if (strcmp(method, "tools/call") == 0) {
        own->reply.size = 0;
        tecs_mcp_exchange_put_off(own);
    } else {
        bridge->listed_builtins = true;
    }
}

tecs_result tecs_bridge_pass(tecs_bridge *bridge, const char *text, size_t size, tecs_buffer *lines)
{
    // All but the tools is the same for every game, so the bridge's own answer will do.
    tecs_mcp_exchange own = {.announces_tools = true};
    tecs_mcp_exchange_open(&own, text, size, NULL);
    tecs_mcp_headers mirrored = tecs_mcp_headers_for(own.message);
    const char *method = own.accepted ? mirrored.method : "";
    bridge->promised_news = bridge->promised_news || strcmp(method, "initialize") == 0;

    tecs_buffer reply = {0};
    const tecs_buffer *chosen = &own.reply;
    tecs_result result = TECS_OK;
    if (strcmp(method, "tools/call") == 0 || strcmp(method, "tools/list") == 0) {
        if (forward(bridge, text, size, mirrored, &reply) == TECS_OK) {
            chosen = &reply;
            result = tell_of_new_tools(bridge, lines);
        } else {
            answer_alone(bridge, &own, method);
        }
    }
    result = result == TECS_OK ? append_line(lines, chosen->bytes, chosen->size) : result;
    tecs_buffer_free(&reply);
    tecs_mcp_exchange_free(&own);
    return result;
}
