/// Reads and builds the values of any component.
#include "debug/tools/components.h"

#include "debug/mcp/schema.h"
#include "debug/tools/fields.h"
#include "ecs/components/value.h"
#include "tecs/ecs.h"

static const tecs_table_access *table_access;

void tecs_set_table_access(const tecs_table_access *access)
{
    table_access = access;
}

const tecs_table_access *tecs_table_access_for(const tecs_component_desc *desc)
{
    return table_access != NULL && table_access->is_table(desc) ? table_access : NULL;
}

tecs_result tecs_find_component(const tecs_world *world, const char *name, tecs_component *found)
{
    *found = tecs_component_find(tecs_world_options(world)->registry, name);
    return found->id != 0 ? TECS_OK
                          : tecs_fail(TECS_ERR_NOT_FOUND,
                                "there is no component '%s'; components_info lists them", name);
}

static void put_value(tecs_mcp_call *call, tecs_json *parent, const char *key, tecs_entity entity,
    tecs_component component)
{
    const tecs_component_desc *desc = tecs_component_describe(component);
    const tecs_table_access *tables = tecs_table_access_for(desc);
    tecs_json *object = tecs_mcp_put(call, parent, key,
        tables != NULL ? tables->read(call->world, entity, component) : tecs_json_new_object());
    if (desc->relationship) {
        tecs_mcp_put_number(call, object, "target", (double)component.target);
    }
    const void *value = tecs_get(call->world, entity, component);
    if (tables == NULL && value != NULL) {
        tecs_put_fields(call, object, &desc->layout, value);
    }
}

/// A relationship that can have several edges is an array of them.
static void put_whole(tecs_mcp_call *call, tecs_json *parent, const char *key, tecs_entity entity,
    tecs_component component)
{
    const tecs_component_desc *desc = tecs_component_describe(component);
    component.target = 0;
    if (!desc->relationship) {
        put_value(call, parent, key, entity, component);
        return;
    }
    if (!desc->edges.exclusive) {
        parent = tecs_mcp_put_array(call, parent, key);
        key = NULL;
    }
    const void *edge = NULL;
    for (uint32_t i = 0; (edge = tecs_edge(call->world, entity, component, i)) != NULL; i++) {
        put_value(call, parent, key, entity, tecs_targeting(component, tecs_edge_target(edge)));
    }
}

void tecs_put_component(
    tecs_mcp_call *call, const char *key, tecs_entity entity, tecs_component component)
{
    put_whole(call, call->result, key, entity, component);
}

/// The next type from `*index`, or null. A dense relationship comes once, not for each target.
static const tecs_component_desc *next_type(
    const tecs_archetype *archetype, uint32_t *index, tecs_component *component)
{
    uint32_t previous = component->id;
    while (*index < tecs_archetype_component_count(archetype)) {
        *component = tecs_archetype_component(archetype, (*index)++);
        if (component->id != previous) {
            return tecs_component_describe(*component);
        }
    }
    return NULL;
}

size_t tecs_put_components(tecs_mcp_call *call, tecs_json *object, tecs_entity entity)
{
    const tecs_archetype *archetype = tecs_locate(call->world, entity, NULL);
    size_t size = 0;
    uint32_t index = 0;
    tecs_component component = {0};
    for (const tecs_component_desc *desc;
         (desc = next_type(archetype, &index, &component)) != NULL;) {
        put_whole(call, object, desc->name, entity, component);
        size += desc->layout.size;
    }
    return size;
}

void tecs_put_type_names(tecs_mcp_call *call, tecs_json *list, const tecs_archetype *archetype)
{
    uint32_t index = 0;
    tecs_component component = {0};
    for (const tecs_component_desc *desc;
         (desc = next_type(archetype, &index, &component)) != NULL;) {
        tecs_mcp_put_string(call, list, NULL, desc->name);
    }
}

tecs_result tecs_take_target(const tecs_json *values, tecs_component *component)
{
    static const tecs_field field = {.name = "target", .type = TECS_TYPE_ENTITY};

    const tecs_component_desc *desc = tecs_component_describe(*component);
    const tecs_json *given = tecs_json_get(values, "target");
    return desc->relationship && given != NULL
        ? tecs_take_field(given, &field, &component->target, desc->name)
        : TECS_OK;
}

static tecs_result overlay(const tecs_component_desc *desc, const tecs_json *values, void *value)
{
    tecs_struct layout = desc->layout;
    layout.name = desc->name;
    if (desc->scalar && tecs_json_kind_of(values) != TECS_JSON_OBJECT) {
        return tecs_take_field(values, &layout.fields[0], value, desc->name);
    }
    if (layout.size == 0 && tecs_json_boolean(values, false)) {
        return TECS_OK;
    }
    return tecs_take_fields(values, &layout, value, desc->relationship ? "target" : NULL);
}

static tecs_result draft_table(
    tecs_draft *draft, tecs_world *world, const tecs_json *values, void *memory)
{
    const tecs_component_desc *desc = tecs_component_describe(draft->value.component);
    if (tecs_json_kind_of(values) != TECS_JSON_OBJECT) {
        return tecs_fail(TECS_ERR_ARGUMENT, "%s takes an object, not %s", desc->name,
            tecs_json_kind_phrase(values));
    }
    TECS_TRY(table_access->build(world, draft->value.component, values, memory));
    draft->value.data = memory;
    draft->owned = draft->value;
    return TECS_OK;
}

tecs_result tecs_draft_make(tecs_draft *draft, tecs_world *world, tecs_value base,
    const tecs_json *values, tecs_arena *arena)
{
    *draft = (tecs_draft){.value = base};
    const tecs_component_type *type = tecs_type_with_id(base.component.id);
    const tecs_struct *layout = &type->desc.layout;
    TECS_TRY(tecs_take_target(values, &draft->value.component));
    if (type->desc.relationship && draft->value.component.target == 0) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "%s is a relationship, and needs a target", type->desc.name);
    }
    if (values == NULL || layout->size == 0) {
        return values != NULL ? overlay(&type->desc, values, NULL) : TECS_OK;
    }
    char *memory = tecs_arena_take(arena, 2 * (size_t)layout->size, layout->alignment);
    if (memory == NULL) {
        return TECS_ERR_MEMORY;
    }
    if (tecs_table_access_for(&type->desc) != NULL) {
        return draft_table(draft, world, values, memory);
    }
    // The second copy is shallow, so that a new string does not take the place of one to free.
    TECS_TRY(tecs_value_build(type, memory, draft->value));
    draft->owned = tecs_value_of(base.component, memory);
    draft->value.data = memcpy(memory + layout->size, memory, layout->size);
    return overlay(&type->desc, values, memory + layout->size);
}

void tecs_draft_drop(tecs_draft *draft)
{
    tecs_value_drop(draft->owned);
    *draft = (tecs_draft){0};
}
