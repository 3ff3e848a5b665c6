/// The Model Context Protocol: revisions, methods and errors.
#include "debug/mcp/exchange.h"

#include "debug/mcp/registry.h"
#include "debug/mcp/results.h"
#include "debug/mcp/schema.h"

#include <math.h>
#include <string.h>

enum {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    INVALID_PARAMS = -32602,
    INTERNAL_ERROR = -32603,
    HEADER_MISMATCH = -32020,
    UNSUPPORTED_REVISION = -32022,
};

enum {
    HTTP_OK = 200,
    HTTP_ACCEPTED = 202,
    HTTP_BAD_REQUEST = 400,
    HTTP_NOT_FOUND = 404,
    HTTP_SERVER_ERROR = 500,
};

/// Newest first. All but the first begin with a handshake.
static const char *const revisions[] = {
    TECS_MCP_STATELESS_REVISION, "2025-11-25", "2025-06-18", NULL};

static const char instructions[] =
    "Inspects and changes a running Tecs game. Start with context, then components_info and query. "
    "To test something, use clock_pause, send_event, clock_step and screenshot.";

static bool same(const char *first, const char *second)
{
    return first != NULL && second != NULL && strcmp(first, second) == 0;
}

static bool is_listed(const char *const *names, const char *name)
{
    while (*names != NULL && !same(*names, name)) {
        names++;
    }
    return *names != NULL;
}

static const char *text_at(const tecs_json *object, const char *key)
{
    const tecs_json *value = tecs_json_get(object, key);
    return tecs_json_is_text(value) ? tecs_json_string(value, NULL) : NULL;
}

static const tecs_json *params_of(const tecs_mcp_exchange *exchange)
{
    return tecs_json_get(exchange->message, "params");
}

tecs_mcp_headers tecs_mcp_headers_for(const tecs_json *message)
{
    const tecs_json *params = tecs_json_get(message, "params");
    const char *method = text_at(message, "method");
    return (tecs_mcp_headers){text_at(tecs_json_get(params, "_meta"), TECS_MCP_REVISION_KEY),
        method, same(method, "tools/call") ? text_at(params, "name") : NULL};
}

static bool is_id(const tecs_json *id)
{
    double number = tecs_json_number(id, NAN);
    return tecs_json_kind_of(id) == TECS_JSON_STRING || number == floor(number);
}

/// Takes `body`, which `builder` has made.
static void reply(tecs_mcp_exchange *exchange, uint32_t status, tecs_mcp_call *builder,
    const char *key, tecs_json *body)
{
    const tecs_json *id = tecs_json_get(exchange->message, "id");
    tecs_json *envelope = tecs_json_new_object();
    tecs_mcp_put_string(builder, envelope, "jsonrpc", "2.0");
    tecs_mcp_put(
        builder, envelope, "id", is_id(id) ? tecs_json_duplicate(id) : tecs_json_new_null());
    tecs_mcp_put(builder, envelope, key, body);
    bool written =
        builder->failure == TECS_OK && tecs_json_write(envelope, 0, &exchange->reply) == TECS_OK;
    exchange->status = written ? status : HTTP_SERVER_ERROR;
    tecs_json_free(envelope);
}

/// A client that shook hands takes any status but 200 for a broken transport.
static uint32_t status_of(const tecs_mcp_exchange *exchange, int code)
{
    if (code == METHOD_NOT_FOUND) {
        return exchange->stateless ? HTTP_NOT_FOUND : HTTP_OK;
    }
    return code == INVALID_PARAMS || code == INTERNAL_ERROR ? HTTP_OK : HTTP_BAD_REQUEST;
}

/// The message is the last error. `requested` is for a revision that is not supported.
static void refuse_as(tecs_mcp_exchange *exchange, uint32_t status, int code, const char *requested)
{
    tecs_mcp_call builder = {0};
    tecs_json *error = tecs_json_new_object();
    tecs_mcp_put_number(&builder, error, "code", code);
    tecs_mcp_put_string(&builder, error, "message", tecs_last_error());
    if (requested != NULL) {
        tecs_json *data = tecs_mcp_put_object(&builder, error, "data");
        tecs_mcp_put_names(&builder, data, "supported", revisions);
        tecs_mcp_put_string(&builder, data, "requested", requested);
    }
    reply(exchange, status, &builder, "error", error);
}

static void refuse(tecs_mcp_exchange *exchange, int code)
{
    refuse_as(exchange, status_of(exchange, code), code, NULL);
}

static void put_identity(tecs_mcp_call *builder, tecs_json *parent, const char *key)
{
    tecs_json *identity = tecs_mcp_put_object(builder, parent, key);
    tecs_mcp_put_string(builder, identity, "name", "tecs");
    tecs_mcp_put_string(builder, identity, "version", TECS_VERSION);
}

static void succeed(tecs_mcp_exchange *exchange, tecs_mcp_call *builder)
{
    if (exchange->stateless) {
        tecs_mcp_put_string(builder, builder->result, "resultType", "complete");
        put_identity(builder, tecs_mcp_put_object(builder, builder->result, "_meta"),
            "io.modelcontextprotocol/serverInfo");
    }
    reply(exchange, HTTP_OK, builder, "result", builder->result);
    if (exchange->status != HTTP_OK) {
        refuse(exchange, INTERNAL_ERROR);
    }
}

void tecs_mcp_exchange_succeed(tecs_mcp_exchange *exchange, tecs_json *result)
{
    succeed(exchange, &(tecs_mcp_call){.result = result});
}

static tecs_json *introduce(tecs_mcp_call *builder)
{
    tecs_mcp_put_string(builder, builder->result, "instructions", instructions);
    return tecs_mcp_put_object(
        builder, tecs_mcp_put_object(builder, builder->result, "capabilities"), "tools");
}

/// Another game may listen on this port a moment from now.
static void forbid_caching(tecs_mcp_call *builder)
{
    tecs_mcp_put_number(builder, builder->result, "ttlMs", 0);
    tecs_mcp_put_string(builder, builder->result, "cacheScope", "private");
}

static void initialize(const tecs_mcp_exchange *exchange, tecs_mcp_call *builder)
{
    const char *wanted = text_at(params_of(exchange), "protocolVersion");
    tecs_mcp_put_string(builder, builder->result, "protocolVersion",
        is_listed(revisions + 1, wanted) ? wanted : revisions[1]);
    put_identity(builder, builder->result, "serverInfo");
    tecs_mcp_put_boolean(builder, introduce(builder), "listChanged", exchange->announces_tools);
}

static void discover(const tecs_mcp_exchange *exchange, tecs_mcp_call *builder)
{
    (void)exchange;
    tecs_mcp_put_names(builder, builder->result, "supportedVersions", revisions);
    introduce(builder);
    forbid_caching(builder);
}

static void list_tools(const tecs_mcp_exchange *exchange, tecs_mcp_call *builder)
{
    tecs_json *tools = tecs_mcp_put_array(builder, builder->result, "tools");
    uint32_t cursor = 0;
    for (const tecs_mcp_tool *tool; (tool = tecs_mcp_next_tool(&cursor)) != NULL;) {
        tecs_mcp_describe_tool(builder, tecs_mcp_put_object(builder, tools, NULL), tool);
    }
    if (exchange->stateless) {
        forbid_caching(builder);
    }
}

static tecs_result check_call(const tecs_json *params)
{
    const char *name = text_at(params, "name");
    if (name == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "tools/call needs the name of a tool");
    }
    if (tecs_mcp_find_tool(name) == NULL) {
        return tecs_fail(TECS_ERR_NOT_FOUND, "there is no tool '%s'", name);
    }
    const tecs_json *arguments = tecs_json_get(params, "arguments");
    if (arguments != NULL && tecs_json_kind_of(arguments) != TECS_JSON_OBJECT) {
        return tecs_fail(TECS_ERR_ARGUMENT, "a tool's arguments must be an object, not %s",
            tecs_json_kind_phrase(arguments));
    }
    return TECS_OK;
}

static void dispatch(tecs_mcp_exchange *exchange, const char *method)
{
    static const struct {
        const char *name;
        bool with_handshake, stateless;
        void (*fill)(const tecs_mcp_exchange *exchange, tecs_mcp_call *builder);
    } methods[] = {
        {"initialize", true, false, initialize},
        {"ping", true, false, NULL},
        {"server/discover", false, true, discover},
        {"tools/list", true, true, list_tools},
    };

    if (same(method, "tools/call")) {
        if (check_call(params_of(exchange)) != TECS_OK) {
            refuse(exchange, INVALID_PARAMS);
        }
        return;
    }
    for (size_t i = 0; i < TECS_COUNT_OF(methods); i++) {
        if (same(method, methods[i].name) &&
            (exchange->stateless ? methods[i].stateless : methods[i].with_handshake)) {
            tecs_mcp_call builder = {.result = tecs_json_new_object()};
            if (methods[i].fill != NULL) {
                methods[i].fill(exchange, &builder);
            }
            succeed(exchange, &builder);
            return;
        }
    }
    tecs_fail(TECS_ERR_NOT_FOUND, "there is no method '%s'", method);
    refuse(exchange, METHOD_NOT_FOUND);
}

/// A header may be wrapped as "=?base64?...?=".
static tecs_result check_header(const char *name, const char *header, const char *wanted)
{
    static const char prefix[] = "=?base64?";
    static const char suffix[] = "?=";
    const size_t wrapping = sizeof prefix + sizeof suffix - 2;

    bool matches = wanted == NULL || same(header, wanted);
    size_t length = header != NULL ? strlen(header) : 0;
    if (!matches && length > wrapping && strncmp(header, prefix, sizeof prefix - 1) == 0 &&
        same(header + length - (sizeof suffix - 1), suffix)) {
        tecs_buffer plain = {0};
        matches =
            tecs_base64_decode(header + sizeof prefix - 1, length - wrapping, &plain) == TECS_OK &&
            plain.size > 0 && plain.size == strlen(wanted) &&
            memcmp(plain.bytes, wanted, plain.size) == 0;
        tecs_buffer_free(&plain);
    }
    return matches
        ? TECS_OK
        : tecs_fail(TECS_ERR_ARGUMENT, "the header %s must be '%s', as in the body", name, wanted);
}

static tecs_result check_headers(const tecs_mcp_headers *given, const tecs_mcp_headers *stated)
{
    TECS_TRY(check_header("MCP-Protocol-Version", given->revision, stated->revision));
    TECS_TRY(check_header("Mcp-Method", given->method, stated->method));
    return check_header("Mcp-Name", given->name, stated->name);
}

/// Replies, and returns false, unless the request keeps to a revision that is supported.
static bool agree_on_revision(tecs_mcp_exchange *exchange, const tecs_mcp_headers *given)
{
    tecs_mcp_headers stated = tecs_mcp_headers_for(exchange->message);
    const char *revision = stated.revision;
    if (revision == NULL && given != NULL && !same(stated.method, "initialize")) {
        revision = given->revision;
    }
    if (revision != NULL && !is_listed(revisions, revision)) {
        tecs_fail(TECS_ERR_ARGUMENT, "the protocol version '%s' is not supported", revision);
        refuse_as(exchange, HTTP_BAD_REQUEST, UNSUPPORTED_REVISION, revision);
        return false;
    }
    exchange->stateless = same(revision, revisions[0]) ||
        (given != NULL && stated.revision != NULL && same(given->revision, revisions[0]));
    if (!exchange->stateless) {
        return true;
    }
    const tecs_json *capabilities = tecs_json_get(
        tecs_json_get(params_of(exchange), "_meta"), "io.modelcontextprotocol/clientCapabilities");
    if (stated.revision == NULL || tecs_json_kind_of(capabilities) != TECS_JSON_OBJECT) {
        tecs_fail(TECS_ERR_ARGUMENT, "_meta must hold the protocolVersion and clientCapabilities");
        refuse_as(exchange, HTTP_BAD_REQUEST, INVALID_PARAMS, NULL);
    } else if (given != NULL && check_headers(given, &stated) != TECS_OK) {
        refuse(exchange, HEADER_MISMATCH);
    }
    return exchange->status == 0;
}

static tecs_result check_message(const tecs_json *message)
{
    if (!same(text_at(message, "jsonrpc"), "2.0") || text_at(message, "method") == NULL) {
        return tecs_fail(TECS_ERR_FORMAT,
            "a message is one object with \"jsonrpc\": \"2.0\" and the name of a method");
    }
    const tecs_json *id = tecs_json_get(message, "id");
    return id == NULL || is_id(id)
        ? TECS_OK
        : tecs_fail(TECS_ERR_FORMAT, "an id must be a string or a whole number");
}

void tecs_mcp_exchange_open(
    tecs_mcp_exchange *exchange, const char *text, size_t size, const tecs_mcp_headers *headers)
{
    exchange->message = tecs_json_parse(text, size, NULL);
    if (exchange->message == NULL) {
        refuse(exchange, PARSE_ERROR);
    } else if (check_message(exchange->message) != TECS_OK) {
        refuse(exchange, INVALID_REQUEST);
    } else if (tecs_json_get(exchange->message, "id") == NULL) {
        exchange->status = HTTP_ACCEPTED;
    } else if (agree_on_revision(exchange, headers)) {
        exchange->accepted = true;
        dispatch(exchange, text_at(exchange->message, "method"));
    }
}

void tecs_mcp_exchange_free(tecs_mcp_exchange *exchange)
{
    tecs_json_free(exchange->message);
    tecs_buffer_free(&exchange->reply);
    *exchange = (tecs_mcp_exchange){0};
}
