/// The debug server: tools that inspect and change a running game, for MCP clients and for the
/// inspector page.
///
/// A process has one server and one list of tools, both used from the main thread. An application
/// with `mcp_port` listens and polls by itself.
///
///     static tecs_result count_lives(tecs_mcp_call *call)
///     {
///         tecs_mcp_put_number(call, call->result, "lives", *(int *)call->user);
///         return TECS_OK;
///     }
///
///     tecs_mcp_register(&(tecs_mcp_tool){.name = "lives", .run = count_lives, .user = &lives});
#ifndef TECS_DEBUG_MCP_H
#define TECS_DEBUG_MCP_H

#include "tecs/data.h"
#include "tecs/ecs/types.h"

TECS_BEGIN_DECLARATIONS

#define TECS_MCP_DEFAULT_PORT 7100
/// Asks the system for a free port.
#define TECS_MCP_ANY_PORT (-1)
/// Of a request's body, in bytes.
#define TECS_MCP_MAX_REQUEST ((size_t)4 << 20)

/// Listens on 127.0.0.1, and logs the inspector's address. Port 0 means the default.
/// Fails if the port is taken, if the server listens already, and in a packaged game.
TECS_API tecs_result tecs_mcp_listen(int32_t port);

/// Drops every connection. Tools stay registered. From a tool, it takes effect after the reply.
TECS_API void tecs_mcp_close(void);

/// 0 unless the server listens.
TECS_API uint16_t tecs_mcp_port(void);
/// These two are null unless it listens. The second is the inspector's, token included.
TECS_API const char *tecs_mcp_token(void);
TECS_API const char *tecs_mcp_url(void);

/// For a loop of your own, between updates: serves requests without blocking, and starts at most
/// one tool on `world`. Tools that need an application refuse.
TECS_API void tecs_mcp_poll(tecs_world *world);

typedef struct tecs_mcp_call {
    tecs_world *world;
    const tecs_json *arguments; ///< An object that fits the schema, with its defaults filled in.
    tecs_json *result;          ///< An empty object to fill.
    tecs_json *content;         ///< An empty array, for further MCP content such as an image.
    void *user;
    /// Set it to reply later: `result` is dropped, and the tool runs again in the next turn.
    bool again;
    uint32_t turn;       ///< How often the tool has already run for this call.
    tecs_result failure; ///< The first of a `tecs_mcp_put_` call. It fails the tool.
} tecs_mcp_call;

typedef struct tecs_mcp_tool {
    const char *name; ///< Up to 128 letters, digits, `_`, `-` and `.`.
    const char *description;
    /// JSON Schema text for an object, or null for no arguments. The server enforces `type`,
    /// `properties`, `required`, `additionalProperties`, `items`, `enum`, `minimum`, `maximum`,
    /// `minItems` and `maxItems`, and fills in each top-level `default`.
    const char *input_schema;
    /// Runs between updates, and a barrier follows. A failure goes to the client and crashes
    /// nothing. A wait blocks.
    tecs_result (*run)(tecs_mcp_call *call);
    bool read_only;
    bool destructive;
    bool when_crashed; ///< Runs after a crash too.
    bool when_parked;  ///< Runs while an update is parked too, and then no barrier follows.
    void *user;
    tecs_release_fn release; ///< Runs when the tool is replaced or removed.
    /// Optional. A tool hides one of the same name that has another owner, until it is removed.
    const void *owner;
} tecs_mcp_tool;

/// Copies the description, and replaces any tool of that name. The server need not listen yet.
TECS_API tecs_result tecs_mcp_register(const tecs_mcp_tool *tool);

/// Removes the owner's tool of that name, or with a null name all of the owner's.
TECS_API void tecs_mcp_unregister(const void *owner, const char *name);

// Filling in a result. Each sets `key` of the object `parent`, or with a null `key` appends to an
// array. A failure is kept in `call`, so none needs checking.

/// Takes `value`. Returns it, or null on failure.
TECS_API tecs_json *tecs_mcp_put(
    tecs_mcp_call *call, tecs_json *parent, const char *key, tecs_json *value);
TECS_API tecs_json *tecs_mcp_put_object(tecs_mcp_call *call, tecs_json *parent, const char *key);
TECS_API tecs_json *tecs_mcp_put_array(tecs_mcp_call *call, tecs_json *parent, const char *key);
TECS_API void tecs_mcp_put_boolean(
    tecs_mcp_call *call, tecs_json *parent, const char *key, bool value);
/// What JSON lacks becomes "NaN", "Infinity" or "-Infinity".
TECS_API void tecs_mcp_put_number(
    tecs_mcp_call *call, tecs_json *parent, const char *key, double value);
/// Null becomes JSON's null, and each byte that is not UTF-8 becomes U+FFFD.
TECS_API void tecs_mcp_put_string(
    tecs_mcp_call *call, tecs_json *parent, const char *key, const char *text);

TECS_END_DECLARATIONS

#endif
