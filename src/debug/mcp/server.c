/// Opens and closes the process's one server.
#include "debug/mcp/game.h"

#include "base/compiler.h"
#include "base/packaged.h"
#include "base/socket.h"
#include "debug/mcp/http.h"
#include "io/loop.h"
#include "tecs/log.h"

#include <SDL3/SDL_stdinc.h>
#include <stdio.h>
#include <string.h>

static struct {
    tecs_debug_http *http;
    uint16_t port;
    tecs_token token;
    char url[sizeof "http://127.0.0.1:65535/?token=" + (sizeof "%ff" - 1) * TECS_MCP_MAX_TOKEN];
    bool serving; ///< So a tool may be on the stack.
    bool closes;  ///< Once it is not.
} server;

static tecs_result open_socket(uint16_t *port, int *listener)
{
    tecs_socket_address address = {
        .v4 = {
            .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr = {htonl(INADDR_LOOPBACK)}}};
    *listener = tecs_socket_listen(&address);
    int status = *listener >= 0 ? tecs_socket_local_address(*listener, &address) : *listener;
    if (status < 0) {
        tecs_descriptor_close(*listener);
        return tecs_fail(TECS_ERR_IO,
            "the debug server cannot listen on 127.0.0.1:%u: %s; choose another port",
            (unsigned)*port, uv_strerror(status));
    }
    *port = ntohs(address.v4.sin_port);
    return TECS_OK;
}

static void announce(void)
{
    char *end = server.url;
    end += snprintf(end, sizeof server.url, "http://127.0.0.1:%u/?token=", (unsigned)server.port);
    for (const char *letter = server.token.text; *letter != '\0'; letter++) {
        bool is_plain = SDL_isalnum(*letter) || strchr("-._~", *letter) != NULL;
        end += snprintf(end, sizeof "%ff", is_plain ? "%c" : "%%%02X", *letter);
    }
    tecs_log(tecs_logger_get("tecs.mcp"), TECS_LOG_INFO, "inspector at %s", server.url);
}

tecs_result tecs_mcp_listen(int32_t port)
{
    if (port < TECS_MCP_ANY_PORT || port > UINT16_MAX) {
        return tecs_fail(TECS_ERR_ARGUMENT, "%d is not a port", port);
    }
    if (tecs_is_packaged()) {
        return tecs_fail(TECS_ERR_STATE, "a packaged game has no debug server");
    }
    if (server.http != NULL) {
        return tecs_fail(
            TECS_ERR_STATE, "the debug server already listens on port %u", (unsigned)server.port);
    }
    uint16_t chosen = (uint16_t)(port == 0 ? TECS_MCP_DEFAULT_PORT : TECS_MAX(port, 0));
    int listener = -1;
    TECS_TRY(open_socket(&chosen, &listener));
    if (tecs_token_issue(&server.token, chosen) != TECS_OK) {
        tecs_descriptor_close(listener);
        return tecs_last_result();
    }
    server.http = tecs_debug_http_create(listener, &server.token);
    if (server.http == NULL) {
        tecs_token_withdraw_file(&server.token);
        return tecs_last_result();
    }
    server.port = chosen;
    announce();
    return TECS_OK;
}

void tecs_mcp_close(void)
{
    server.closes = server.serving;
    if (server.http == NULL || server.serving) {
        return;
    }
    // While the port is still held, the file cannot be another game's.
    tecs_token_withdraw_file(&server.token);
    tecs_debug_http_destroy(server.http);
    server.http = NULL;
    server.port = 0;
}

uint16_t tecs_mcp_port(void)
{
    return server.port;
}

const char *tecs_mcp_token(void)
{
    return server.http != NULL ? server.token.text : NULL;
}

const char *tecs_mcp_url(void)
{
    return server.http != NULL ? server.url : NULL;
}

void tecs_mcp_serve(const tecs_debug_game *game)
{
    if (server.http == NULL || server.serving) {
        return;
    }
    server.serving = true;
    tecs_debug_http_serve(server.http, game);
    server.serving = false;
    if (server.closes) {
        tecs_mcp_close();
    }
}

void tecs_mcp_poll(tecs_world *world)
{
    if (world != NULL) {
        tecs_mcp_serve(&(tecs_debug_game){.world = world});
    }
}
