/// Keeps the list of tools.
#include "debug/mcp/registry.h"

#include "base/arena.h"
#include "base/array.h"
#include "debug/tools/builtin.h"

#include <string.h>

enum {
    MAX_NAME_LENGTH = 128
};

typedef struct entry {
    tecs_mcp_tool tool;
    tecs_arena strings;
    bool removed; ///< While it was running.
} entry;

/// Oldest first.
static TECS_ARRAY(entry *) entries;
static const tecs_mcp_tool *running;

static void free_entry(entry *gone)
{
    if (gone->tool.release != NULL) {
        gone->tool.release(gone->tool.user);
    }
    tecs_arena_free(&gone->strings);
    tecs_free(gone);
}

/// Of those before `end`.
static void remove_entries(const void *owner, const char *name, uint32_t end)
{
    for (uint32_t index = end; index-- > 0;) {
        entry *found = entries.items[index];
        if (found->tool.owner != owner || (name != NULL && strcmp(found->tool.name, name) != 0)) {
            continue;
        }
        tecs_array_remove(&entries, index);
        found->removed = true;
        if (&found->tool != running) {
            free_entry(found);
        }
    }
}

void tecs_mcp_unregister(const void *owner, const char *name)
{
    remove_entries(owner, name, entries.count);
    if (entries.count == 0) {
        tecs_array_free(&entries);
    }
}

tecs_json *tecs_mcp_tool_schema(const tecs_mcp_tool *tool)
{
    const char *text = tool->input_schema != NULL ? tool->input_schema : "{\"type\":\"object\"}";
    return tecs_json_parse(text, strlen(text), "inputSchema");
}

static tecs_result check_tool(const tecs_mcp_tool *tool)
{
    static const char letters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.";

    if (tool == NULL || tool->name == NULL || tool->run == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "a tool needs a name and a function to run");
    }
    size_t length = strspn(tool->name, letters);
    if (length == 0 || length > MAX_NAME_LENGTH || tool->name[length] != '\0') {
        return tecs_fail(TECS_ERR_ARGUMENT,
            "tool '%s': a name is 1 to %d letters, digits, '_', '-' and '.'", tool->name,
            MAX_NAME_LENGTH);
    }
    tecs_json *schema = tecs_mcp_tool_schema(tool);
    if (schema == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "tool '%s': %s", tool->name, tecs_last_error());
    }
    bool is_object = strcmp(tecs_json_string(tecs_json_get(schema, "type"), ""), "object") == 0;
    tecs_json_free(schema);
    return is_object ? TECS_OK
                     : tecs_fail(TECS_ERR_ARGUMENT,
                           "tool '%s': its schema's type must be \"object\"", tool->name);
}

static bool copy_text(tecs_arena *arena, const char **text)
{
    if (*text == NULL) {
        return true;
    }
    *text = tecs_arena_copy_string(arena, *text);
    return *text != NULL;
}

tecs_result tecs_mcp_register(const tecs_mcp_tool *tool)
{
    TECS_TRY(check_tool(tool));
    entry *made = TECS_NEW(entry);
    if (made == NULL) {
        return TECS_ERR_MEMORY;
    }
    made->tool = *tool;
    if (!copy_text(&made->strings, &made->tool.name) ||
        !copy_text(&made->strings, &made->tool.description) ||
        !copy_text(&made->strings, &made->tool.input_schema) || !tecs_array_push(&entries, made)) {
        made->tool.release = NULL;
        free_entry(made);
        return TECS_ERR_MEMORY;
    }
    remove_entries(tool->owner, made->tool.name, entries.count - 1);
    return TECS_OK;
}

/// The builtin tools and then the others, hidden ones included. Null past the last.
static const tecs_mcp_tool *tool_at(uint32_t index)
{
    for (const tecs_tool_set *const *set = tecs_builtin_tools; *set != NULL; set++) {
        if (index < (*set)->count) {
            return &(*set)->tools[index];
        }
        index -= (*set)->count;
    }
    return index < entries.count ? &entries.items[index]->tool : NULL;
}

const tecs_mcp_tool *tecs_mcp_find_tool(const char *name)
{
    const tecs_mcp_tool *newest = NULL;
    const tecs_mcp_tool *tool = NULL;
    for (uint32_t index = 0; (tool = tool_at(index)) != NULL; index++) {
        newest = strcmp(tool->name, name) == 0 ? tool : newest;
    }
    return newest;
}

const tecs_mcp_tool *tecs_mcp_find_builtin_tool(const char *name)
{
    for (const tecs_tool_set *const *set = tecs_builtin_tools; *set != NULL; set++) {
        for (uint32_t index = 0; index < (*set)->count; index++) {
            if (strcmp((*set)->tools[index].name, name) == 0) {
                return &(*set)->tools[index];
            }
        }
    }
    return NULL;
}

const tecs_mcp_tool *tecs_mcp_next_tool(uint32_t *cursor)
{
    const tecs_mcp_tool *tool = NULL;
    do {
        tool = tool_at((*cursor)++);
    } while (tool != NULL && tecs_mcp_find_tool(tool->name) != tool);
    return tool;
}

void tecs_mcp_describe_tool(tecs_mcp_call *call, tecs_json *listed, const tecs_mcp_tool *tool)
{
    tecs_mcp_put_string(call, listed, "name", tool->name);
    tecs_mcp_put_string(
        call, listed, "description", tool->description != NULL ? tool->description : "");
    tecs_mcp_put(call, listed, "inputSchema", tecs_mcp_tool_schema(tool));
    tecs_json *hints = tecs_mcp_put_object(call, listed, "annotations");
    tecs_mcp_put_boolean(call, hints, "readOnlyHint", tool->read_only);
    tecs_mcp_put_boolean(call, hints, "destructiveHint", tool->destructive);
}

tecs_result tecs_mcp_run_tool(const tecs_mcp_tool *tool, tecs_mcp_call *call)
{
    entry *registered = NULL;
    for (uint32_t index = 0; index < entries.count; index++) {
        registered = &entries.items[index]->tool == tool ? entries.items[index] : registered;
    }
    running = tool;
    call->user = tool->user;
    tecs_result result = tool->run(call);
    running = NULL;
    if (registered != NULL && registered->removed) {
        free_entry(registered);
    }
    return result != TECS_OK ? result : call->failure;
}
