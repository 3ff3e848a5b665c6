/// Converts Lua arguments for the debug server.
#include "lua/debug/bindings.h"

#include "debug/mcp/registry.h"
#include "debug/tools/builtin.h"
#include "lua/io.h"
#include "tecs/ecs/resource.h"

#include <string.h>

typedef tecs_mcp_tool tecs_described;

static const tecs_field tool_fields[] = {TECS_FIELD(name), TECS_FIELD(description),
    TECS_FIELD_AS(input_schema, "inputSchema"), TECS_FIELD_AS(read_only, "readOnly"),
    TECS_FIELD(destructive), TECS_FIELD_AS(when_crashed, "whenCrashed"),
    TECS_FIELD_AS(when_parked, "whenParked")};

static const tecs_struct tool_layout = {"register", sizeof(tecs_mcp_tool),
    TECS_ALIGNOF(tecs_mcp_tool), tool_fields, TECS_COUNT_OF(tool_fields), NULL};

void tecs_lua_push_json_text(lua_State *L, const tecs_json *value)
{
    tecs_buffer *text = tecs_lua_new_buffer(L);
    tecs_lua_check(L, tecs_json_write(value, 0, text));
    (void)tecs_lua_return_bytes(L, TECS_OK, text);
    lua_remove(L, -2);
}

tecs_json *tecs_lua_parse_json_text(lua_State *L)
{
    size_t size = 0;
    const char *text = luaL_checklstring(L, -1, &size);
    tecs_json *value = tecs_json_parse(text, size, NULL);
    if (value == NULL) {
        tecs_lua_raise(L);
    }
    return value;
}

static void call_handler(lua_State *L, void *data)
{
    tecs_mcp_call *call = data;
    lua_settop(L, 1);
    tecs_lua_push_json_text(L, call->arguments);
    tecs_lua_push_world(L, call->world);
    lua_call(L, 2, 1);
    tecs_json *result = tecs_lua_parse_json_text(L);
    tecs_json_free(call->result);
    call->result = result;
}

static tecs_result run_handler(tecs_mcp_call *call)
{
    return tecs_lua_invoke(call->user, call_handler, call);
}

/// The handler is at index 2.
static int add_tool(lua_State *L, tecs_mcp_tool tool)
{
    tool.run = run_handler;
    tool.owner = tecs_lua_host(L);
    tool.user = tecs_lua_keep(L, 0, 2);
    tool.release = tecs_lua_release;
    if (tecs_mcp_register(&tool) != TECS_OK) {
        tecs_lua_release(tool.user);
        tecs_lua_raise(L);
    }
    return 0;
}

static int register_tool(lua_State *L)
{
    tecs_mcp_tool tool;
    tecs_lua_check_struct(L, 1, &tool_layout, &tool, NULL);
    return add_tool(L, tool);
}

/// override(name, handler) keeps all else of a builtin tool.
static int override_tool(lua_State *L)
{
    const char *name = tecs_lua_check_string(L, 1, "override: the name");
    const tecs_mcp_tool *builtin = tecs_mcp_find_builtin_tool(name);
    if (builtin == NULL) {
        tecs_lua_error(L, "there is no builtin tool '%s'", name);
    }
    return add_tool(L, *builtin);
}

static int unregister_tool(lua_State *L)
{
    tecs_mcp_unregister(tecs_lua_host(L), tecs_lua_check_string(L, 1, "unregister: the name"));
    return 0;
}

static int start_listening(lua_State *L)
{
    int64_t port = lua_isnoneornil(L, 1)
        ? TECS_MCP_DEFAULT_PORT
        : tecs_lua_check_integer(L, 1, "listen: the port", 0, UINT16_MAX);
    tecs_result result = tecs_mcp_listen(port != 0 ? (int32_t)port : TECS_MCP_ANY_PORT);
    if (result != TECS_OK) {
        return tecs_lua_return_failure(L, result);
    }
    tecs_lua_require(L, "tecs.io.mcp");
    return 1;
}

static int stop_listening(lua_State *L)
{
    (void)L;
    tecs_mcp_close();
    return 0;
}

static int poll_server(lua_State *L)
{
    tecs_mcp_poll(tecs_lua_check_world(L, 1));
    return 0;
}

/// The fields that change.
static int get_field(lua_State *L)
{
    const char *name = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "";
    if (strcmp(name, "port") == 0 && tecs_mcp_port() != 0) {
        lua_pushinteger(L, tecs_mcp_port());
    } else if (strcmp(name, "token") == 0) {
        lua_pushstring(L, tecs_mcp_token());
    } else {
        lua_pushstring(L, strcmp(name, "url") == 0 ? tecs_mcp_url() : NULL);
    }
    return 1;
}

static int writable_file(lua_State *L)
{
    tecs_path path;
    tecs_lua_check(L, tecs_writable_file(tecs_lua_check_string(L, 1, "the name"), &path));
    lua_pushstring(L, path.text);
    return 1;
}

static int has_native_resource(lua_State *L)
{
    tecs_resource_key key = tecs_resource_key_find(tecs_lua_check_string(L, 2, "the name"));
    lua_pushboolean(L, tecs_resource_get(tecs_lua_check_world(L, 1), key) != NULL);
    return 1;
}

static void remove_tools(void *host)
{
    tecs_mcp_unregister(host, NULL);
}

int tecs_lua_open_mcp(lua_State *L)
{
    static const tecs_lua_class owner_class = {"owner of tools", remove_tools};
    static const luaL_Reg functions[] = {
        {"register", register_tool},
        {"override", override_tool},
        {"unregister", unregister_tool},
        {"listen", start_listening},
        {"close", stop_listening},
        {"poll", poll_server},
        {"getField", get_field},
        {"writableFile", writable_file},
        {"hasNativeResource", has_native_resource},
        {NULL, NULL},
    };
    // Collected only as the state closes, when its tools must go too.
    tecs_lua_new_object(L, &owner_class, 0)->native = tecs_lua_host(L);
    (void)luaL_ref(L, LUA_REGISTRYINDEX);
    tecs_set_table_access(&tecs_lua_table_access);
    return tecs_lua_return_module(L, functions);
}
