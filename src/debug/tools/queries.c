/// Tools that find and read entities.
#include "debug/tools/builtin.h"

#include "base/compiler.h"
#include "debug/tools/components.h"
#include "debug/tools/fields.h"
#include "tecs/ecs.h"

#include <SDL3/SDL_stdinc.h>
#include <string.h>

enum {
    DECIMAL = 10,
    /// A page ends early once the values in it are this large.
    PAGE_BYTES = 1 << 20,
};

typedef struct search {
    tecs_mcp_call *call;
    tecs_component include[TECS_QUERY_TERMS + 1];
    tecs_component exclude[TECS_QUERY_TERMS + 2];
    uint32_t archetype; ///< 0 for any.
    const char *text;   ///< Null for any.
    tecs_entity number; ///< What `text` spells, or 0.
    uint32_t offset, limit;
    uint32_t matched, returned;
    size_t bytes;
    tecs_json *page;
    tecs_entity_list children; ///< Scratch.
} search;

static const char *text_of(const tecs_world *world, tecs_entity entity, tecs_component component)
{
    const char *const *text = (const char *const *)tecs_get(world, entity, component);
    return text != NULL ? *text : NULL;
}

static void put_summary(
    tecs_mcp_call *call, tecs_json *object, tecs_entity entity, tecs_entity_list *children)
{
    const char *name = text_of(call->world, entity, TECS_ID(tecs_name));
    name = name != NULL ? name : text_of(call->world, entity, TECS_ID(tecs_entity_key));
    tecs_mcp_put_number(call, object, "entity", (double)entity);
    if (name != NULL) {
        tecs_mcp_put_string(call, object, "name", name);
    }
    if (call->failure == TECS_OK) {
        call->failure = tecs_sources(call->world, TECS_ID(tecs_child_of), entity, children);
    }
    if (children->count > 0) {
        tecs_mcp_put_number(call, object, "children", children->count);
    }
}

/// Counts entities that match, and lists those that fall on the page.
static void take(search *found, const tecs_entity *entities, uint32_t count)
{
    tecs_mcp_call *call = found->call;
    uint32_t index = found->offset > found->matched ? found->offset - found->matched : 0;
    for (; index < count && found->returned < found->limit && found->bytes < PAGE_BYTES; index++) {
        tecs_entity entity = entities[index];
        tecs_json *row = tecs_mcp_put_object(call, found->page, NULL);
        put_summary(call, row, entity, &found->children);
        if (tecs_flag_argument(call, "values")) {
            found->bytes +=
                tecs_put_components(call, tecs_mcp_put_object(call, row, "components"), entity);
        } else {
            tecs_put_type_names(call, tecs_mcp_put_array(call, row, "types"),
                tecs_locate(call->world, entity, NULL));
        }
        found->returned++;
    }
    found->matched += count;
}

static bool admits(const search *found, const tecs_archetype *archetype)
{
    for (const tecs_component *term = found->include; term->id != 0; term++) {
        if (!tecs_archetype_has(archetype, *term)) {
            return false;
        }
    }
    for (const tecs_component *term = found->exclude; term->id != 0; term++) {
        if (tecs_archetype_has(archetype, *term)) {
            return false;
        }
    }
    return found->archetype == 0 || found->archetype == tecs_archetype_id(archetype);
}

static char lower(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

/// Ignores the case of ASCII letters.
static bool contains(const char *text, const char *part)
{
    for (; text != NULL && *text != '\0'; text++) {
        size_t length = 0;
        while (part[length] != '\0' && lower(text[length]) == lower(part[length])) {
            length++;
        }
        if (part[length] == '\0') {
            return true;
        }
    }
    return false;
}

static void search_rows(
    search *found, const tecs_archetype *archetype, uint32_t first, uint32_t end)
{
    const tecs_entity *entities = tecs_archetype_entities(archetype);
    if (found->text == NULL) {
        take(found, entities + first, end - first);
        return;
    }
    const tecs_name *names = tecs_archetype_read(archetype, TECS_ID(tecs_name));
    const tecs_entity_key *keys = tecs_archetype_read(archetype, TECS_ID(tecs_entity_key));
    for (uint32_t row = first; row < end; row++) {
        if (entities[row] == found->number ||
            (names != NULL && contains(names[row].value, found->text)) ||
            (keys != NULL && contains(keys[row].value, found->text))) {
            take(found, entities + row, 1);
        }
    }
}

static void search_world(search *found)
{
    const tecs_archetype *archetype = NULL;
    for (uint32_t i = 0; (archetype = tecs_world_archetype_at(found->call->world, i)) != NULL;
         i++) {
        if (tecs_archetype_count(archetype) > 0 && admits(found, archetype)) {
            search_rows(found, archetype, 0, tecs_archetype_count(archetype));
        }
    }
}

static tecs_result search_children(search *found, tecs_entity parent)
{
    tecs_world *world = found->call->world;
    tecs_entity_list children = {0};
    tecs_result result = tecs_sources(world, TECS_ID(tecs_child_of), parent, &children);
    for (uint32_t index = 0; index < children.count; index++) {
        uint32_t row = 0;
        const tecs_archetype *archetype = tecs_locate(world, children.items[index], &row);
        if (archetype != NULL && admits(found, archetype)) {
            search_rows(found, archetype, row, row + 1);
        }
    }
    tecs_entity_list_free(&children);
    return result;
}

static tecs_result read_terms(
    const tecs_mcp_call *call, const char *argument, tecs_component *terms)
{
    const tecs_json *names = tecs_json_get(call->arguments, argument);
    for (size_t index = 0; index < TECS_MIN(tecs_json_length(names), TECS_QUERY_TERMS); index++) {
        const char *name = tecs_json_string(tecs_json_at(names, index), "");
        TECS_TRY(tecs_find_component(call->world, name, &terms[index]));
    }
    return TECS_OK;
}

static tecs_result query(tecs_mcp_call *call)
{
    const char *text = tecs_text_argument(call, "search");
    bool has_text = text != NULL && text[0] != '\0';
    bool is_number = has_text && text[strspn(text, "0123456789")] == '\0';
    search found = {
        .call = call,
        .archetype = (uint32_t)tecs_number_argument(call, "archetype"),
        .text = has_text ? text : NULL,
        .number = is_number ? SDL_strtoull(text, NULL, DECIMAL) : 0,
        .offset = (uint32_t)tecs_number_argument(call, "offset"),
        .limit = (uint32_t)tecs_number_argument(call, "limit"),
        .page = tecs_mcp_put_array(call, call->result, "entities"),
    };
    tecs_entity parent = (tecs_entity)tecs_number_argument(call, "parent");
    bool only_roots = parent == 0 && tecs_has_argument(call, "parent");
    found.exclude[0] = tecs_component_from_id(only_roots ? TECS_ID(tecs_child_of).id : 0);
    TECS_TRY(read_terms(call, "include", found.include));
    TECS_TRY(read_terms(call, "exclude", found.exclude + only_roots));
    tecs_result result = TECS_OK;
    if (parent != 0) {
        result = search_children(&found, parent);
    } else {
        search_world(&found);
    }
    tecs_entity_list_free(&found.children);
    tecs_mcp_put_number(call, call->result, "matched", found.matched);
    tecs_mcp_put_number(call, call->result, "returned", found.returned);
    return result;
}

static tecs_result describe_entity(tecs_mcp_call *call)
{
    tecs_entity entity = (tecs_entity)tecs_number_argument(call, "entity");
    const tecs_archetype *archetype = tecs_locate(call->world, entity, NULL);
    if (archetype == NULL) {
        return tecs_fail(TECS_ERR_NOT_FOUND, "entity %.0f is not alive", (double)entity);
    }
    tecs_entity_list children = {0};
    put_summary(call, call->result, entity, &children);
    tecs_entity_list_free(&children);
    tecs_mcp_put_number(call, call->result, "archetype", tecs_archetype_id(archetype));
    (void)tecs_put_components(call, tecs_mcp_put_object(call, call->result, "components"), entity);
    return TECS_OK;
}

static const char *storage_of(const tecs_component_desc *desc)
{
    if (tecs_table_access_for(desc) != NULL) {
        return "table";
    }
    if (desc->layout.size == 0) {
        return "tag";
    }
    return desc->scalar ? "scalar" : "struct";
}

static void put_type(tecs_mcp_call *call, tecs_json *entry, tecs_component component)
{
    const tecs_component_desc *desc = tecs_component_describe(component);
    const tecs_table_access *tables = tecs_table_access_for(desc);
    tecs_mcp_put_string(call, entry, "name", desc->name);
    tecs_mcp_put_string(call, entry, "storage", storage_of(desc));
    if (desc->relationship) {
        tecs_mcp_put_string(call, entry, "relationship", desc->edges.exclusive ? "one" : "many");
    }
    if (tables != NULL) {
        tecs_mcp_put(call, entry, "fields", tables->fields(component));
    } else {
        tecs_put_layout(call, tecs_mcp_put_array(call, entry, "fields"), &desc->layout);
    }
}

static tecs_result describe_components(tecs_mcp_call *call)
{
    const tecs_registry *registry = tecs_world_options(call->world)->registry;
    tecs_json *list = tecs_mcp_put_array(call, call->result, "components");
    for (uint32_t id = 1; id < TECS_MAX_COMPONENTS; id++) {
        const tecs_component_desc *desc = tecs_component_describe(tecs_component_from_id(id));
        if (desc != NULL && tecs_component_find(registry, desc->name).id == id) {
            put_type(call, tecs_mcp_put_object(call, list, NULL), tecs_component_from_id(id));
        }
    }
    return TECS_OK;
}

// clang-format off
static const tecs_mcp_tool tools[] = {
    {"components_info", "Every component that the world can use, with its fields and their types.",
        TECS_NO_ARGUMENTS, describe_components, .read_only = true},
    {"query", "Lists the entities that have every component in include, disabled ones too.",
        TECS_SCHEMA("properties": {
            "include": {"type": "array", "items": {"type": "string"}, "maxItems": 32},
            "exclude": {"type": "array", "items": {"type": "string"}, "maxItems": 32},
            "search": {"type": "string", "description": "An id, or part of a Name or Key."},
            "parent": {"type": "integer", "minimum": 0, "maximum": 9007199254740991,
                "description": "Only the children of this entity; with 0, only those of none."},
            "archetype": {"type": "integer", "minimum": 1, "maximum": 4294967295},
            "offset": {"type": "integer", "minimum": 0, "maximum": 4294967295, "default": 0},
            "limit": {"type": "integer", "minimum": 0, "maximum": 1000, "default": 50},
            "values": {"type": "boolean", "default": true}}),
        query, .read_only = true},
    {"info", "One entity, with the values of all its components.",
        TECS_SCHEMA("required": ["entity"], "properties": {
            "entity": {"type": "integer", "minimum": 0, "maximum": 9007199254740991}}),
        describe_entity, .read_only = true},
};
// clang-format on

const tecs_tool_set tecs_query_tools = {tools, TECS_COUNT_OF(tools)};
