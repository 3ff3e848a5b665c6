/// Converts Lua arguments for the HTTP client.
#include "lua/net/bindings.h"

#include "lua/engine.h"
#include "tecs/io/http.h"

enum {
    NOT_GIVEN = -1,
};

static void free_client(void *client)
{
    tecs_http_client_destroy(client);
}

static void free_response(void *response)
{
    tecs_http_response_destroy(response);
}

static const tecs_lua_class client_class = {"client", free_client};
static const tecs_lua_class response_class = {"response", free_response};

/// In Lua 0 turns a limit off, where in C it asks for the default.
typedef struct client_options {
    tecs_http_options plain;
    int32_t max_redirects;
    bool compressed;
} client_options;

typedef client_options tecs_described;

static const tecs_field option_fields[] = {
    TECS_FIELD_AS(plain.user_agent, "userAgent"),
    TECS_RANGE_FIELD(plain.timeout_ms, "timeoutMs", 0, INT32_MAX),
    TECS_RANGE_FIELD(plain.connect_timeout_ms, "connectTimeoutMs", 0, INT32_MAX),
    TECS_RANGE_FIELD(plain.stall_timeout_ms, "stallTimeoutMs", 0, INT32_MAX),
    TECS_RANGE_FIELD(max_redirects, "maxRedirects", 0, INT32_MAX),
    TECS_RANGE_FIELD(plain.max_connections, "maxConnections", 1, INT32_MAX),
    TECS_RANGE_FIELD(plain.max_connections_per_host, "maxConnectionsPerHost", 1, INT32_MAX),
    TECS_FIELD_AS(plain.max_bytes, "maxBytes"),
    TECS_FIELD(compressed),
    TECS_FIELD_AS(plain.proxy, "proxy"),
    TECS_FIELD_AS(plain.ca_file, "caFile"),
};

static const client_options option_defaults = {
    .plain = {.timeout_ms = NOT_GIVEN, .connect_timeout_ms = NOT_GIVEN},
    .max_redirects = NOT_GIVEN,
    .compressed = true,
};

static const tecs_struct options_layout = {"newClient", sizeof(client_options),
    TECS_ALIGNOF(client_options), option_fields, TECS_COUNT_OF(option_fields), &option_defaults};

static int32_t convert_timeout(int32_t timeout_ms)
{
    if (timeout_ms == NOT_GIVEN) {
        return 0;
    }
    return timeout_ms == 0 ? TECS_NO_TIMEOUT : timeout_ms;
}

/// Takes a list in which names and values alternate.
static const tecs_http_header *check_headers(lua_State *L, int index)
{
    size_t count = lua_objlen(L, index) / 2;
    const char *const *strings = tecs_lua_check_strings(L, index, "each header");
    tecs_http_header *headers = lua_newuserdata(L, (count + 1) * sizeof *headers);
    for (size_t i = 0; i < count; i++) {
        headers[i] = (tecs_http_header){strings[2 * i], strings[2 * i + 1]};
    }
    headers[count] = (tecs_http_header){0};
    return headers;
}

/// Takes the options, and lists of the headers and of the insecure hosts.
static int new_client(lua_State *L)
{
    static const char *const others[] = {"headers", "insecureHosts", NULL};
    client_options given;
    tecs_lua_check_struct(L, 1, &options_layout, &given, others);
    tecs_http_options options = given.plain;
    options.timeout_ms = convert_timeout(options.timeout_ms);
    options.connect_timeout_ms = convert_timeout(options.connect_timeout_ms);
    options.max_redirects = given.max_redirects > 0 ? (uint32_t)given.max_redirects : 0;
    options.no_redirects = given.max_redirects == 0;
    options.uncompressed = !given.compressed;
    options.headers = check_headers(L, 2);
    options.insecure_hosts = tecs_lua_check_strings(L, 3, "newClient: each of insecureHosts");

    tecs_lua_handle *handle = tecs_lua_new_object(L, &client_class, 0);
    handle->native = tecs_http_client_create(&options);
    if (handle->native == NULL) {
        tecs_lua_raise(L);
    }
    return 1;
}

static void check_body(lua_State *L, int index, int size_index, tecs_http_request *request)
{
    request->body_reader = tecs_lua_to_reader(L, index);
    if (request->body_reader != NULL) {
        request->body_size = (uint64_t)lua_tonumber(L, size_index);
    } else if (!lua_isnil(L, index)) {
        size_t size = 0;
        request->body = tecs_lua_check_bytes(L, index, "send: a body that is no stream", &size);
        request->body_size = size;
    }
}

static void describe_response(lua_State *L, const tecs_http_response *response)
{
    lua_pushinteger(L, response->status);
    lua_setfield(L, -2, "status");
    lua_pushstring(L, response->url);
    lua_setfield(L, -2, "url");
    lua_newtable(L);
    for (const tecs_http_header *header = response->headers; header->name != NULL; header++) {
        lua_pushstring(L, header->value);
        lua_setfield(L, -2, header->name);
    }
    lua_setfield(L, -2, "headers");
}

/// Takes the client, the URL, the method, a list of headers, the body and its size.
static int send_request(lua_State *L)
{
    lua_settop(L, 6);
    tecs_http_request request = {
        .url = tecs_lua_check_string(L, 2, "send: url"),
        .method = lua_isnil(L, 3) ? NULL : tecs_lua_check_string(L, 3, "send: method"),
        .headers = check_headers(L, 4),
    };
    check_body(L, 5, 6, &request);
    tecs_lua_handle *handle = tecs_lua_new_object(L, &response_class, 0);
    tecs_http_client *client = tecs_lua_check_open(L, &client_class);
    handle->native = client != NULL ? tecs_http_send(client, &request) : NULL;
    if (handle->native == NULL) {
        tecs_lua_raise(L);
    }
    describe_response(L, handle->native);
    return 1;
}

static int open_body(lua_State *L)
{
    tecs_lua_handle *handle = tecs_lua_new_reader(L);
    tecs_http_response *response = tecs_lua_check_open(L, &response_class);
    handle->native = response != NULL ? tecs_http_response_open_body(response) : NULL;
    if (handle->native == NULL) {
        tecs_lua_raise(L);
    }
    return 1;
}

static int close_client(lua_State *L)
{
    return tecs_lua_return_closed(L, &client_class);
}

static int close_response(lua_State *L)
{
    return tecs_lua_return_closed(L, &response_class);
}

int tecs_lua_open_http(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"newClient", new_client},
        {"send", send_request},
        {"openBody", open_body},
        {"closeClient", close_client},
        {"closeResponse", close_response},
        {NULL, NULL},
    };
    return tecs_lua_return_module(L, functions);
}
