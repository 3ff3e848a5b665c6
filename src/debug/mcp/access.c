/// Checks where a request comes from, its token, its path and its size.
#include "debug/mcp/access.h"

#include "tecs/debug/mcp.h"

#include <SDL3/SDL_stdinc.h>
#include <string.h>

enum {
    DECIMAL = 10
};

const tecs_refusal tecs_refusal_too_large = {
    .status = MHD_HTTP_CONTENT_TOO_LARGE, .text = "A request's body is at most 4 MiB.\n"};

/// What follows `prefix`, in any case, or null.
static const char *after(const char *text, const char *prefix)
{
    size_t length = strlen(prefix);
    return text != NULL && SDL_strncasecmp(text, prefix, length) == 0 ? text + length : NULL;
}

/// A page that had its own name resolved to 127.0.0.1 still sends that name.
static bool is_loopback(const char *authority)
{
    static const char *const names[] = {"127.0.0.1", "localhost", "[::1]"};

    for (size_t i = 0; i < TECS_COUNT_OF(names); i++) {
        const char *rest = after(authority, names[i]);
        if (rest != NULL && rest[0] == ':') {
            rest += 1 + strspn(rest + 1, "0123456789");
        }
        if (rest != NULL && rest[0] == '\0') {
            return true;
        }
    }
    return false;
}

static bool is_local(struct MHD_Connection *connection)
{
    const char *origin = tecs_request_header(connection, MHD_HTTP_HEADER_ORIGIN);
    return is_loopback(tecs_request_header(connection, MHD_HTTP_HEADER_HOST)) &&
        (origin == NULL || is_loopback(after(origin, "http://")) ||
            is_loopback(after(origin, "https://")));
}

/// A browser cannot add a header to the address that it opens.
static bool has_token(struct MHD_Connection *connection, bool is_page, const tecs_token *token)
{
    const char *header = tecs_request_header(connection, MHD_HTTP_HEADER_AUTHORIZATION);
    const char *in_address =
        MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, "token");
    return tecs_token_matches(token, after(header, "Bearer ")) ||
        (is_page && tecs_token_matches(token, in_address));
}

tecs_refusal tecs_access_check(struct MHD_Connection *connection, const char *path,
    const char *method, const tecs_token *token)
{
    bool is_page = strcmp(path, "/") == 0;
    if (!is_local(connection)) {
        return (tecs_refusal){
            .status = MHD_HTTP_FORBIDDEN, .text = "Host and Origin must name this machine.\n"};
    }
    if (!has_token(connection, is_page, token)) {
        return (tecs_refusal){MHD_HTTP_UNAUTHORIZED,
            "The token is missing or wrong. The game's log has the address with it.\n",
            MHD_HTTP_HEADER_WWW_AUTHENTICATE, "Bearer realm=\"tecs\""};
    }
    if (!is_page && strcmp(path, "/mcp") != 0) {
        return (tecs_refusal){
            .status = MHD_HTTP_NOT_FOUND, .text = "There is only GET / and POST /mcp.\n"};
    }
    const char *allowed = is_page ? MHD_HTTP_METHOD_GET : MHD_HTTP_METHOD_POST;
    if (strcmp(method, allowed) != 0) {
        return (tecs_refusal){MHD_HTTP_METHOD_NOT_ALLOWED, "There is only GET / and POST /mcp.\n",
            MHD_HTTP_HEADER_ALLOW, allowed};
    }
    const char *length = tecs_request_header(connection, MHD_HTTP_HEADER_CONTENT_LENGTH);
    return length != NULL && SDL_strtoull(length, NULL, DECIMAL) > TECS_MCP_MAX_REQUEST
        ? tecs_refusal_too_large
        : (tecs_refusal){0};
}
