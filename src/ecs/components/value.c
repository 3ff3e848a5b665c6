#include "ecs/components/value.h"

#include "base/reflect.h"
#include "ecs/components/edge_set.h"
#include "ecs/schedule/task.h"

#include <inttypes.h>

#define LARGEST_ID ((UINT64_C(1) << 53) - 1)

tecs_result tecs_value_check(const tecs_component_type *type, const void *data)
{
    if (!tecs_bounds_surely_hold(&type->bounds, data)) {
        TECS_TRY(tecs_struct_check(&type->desc.layout, data));
    }
    const tecs_component_hooks *hooks = &type->desc.hooks;
    if (hooks->validate == NULL) {
        return TECS_OK;
    }
    // No hook may park: the world is half changed, and compiled Lua may be the caller.
    tecs_task_pin();
    tecs_result result = hooks->validate(data, hooks->user);
    tecs_task_unpin();
    return result;
}

static tecs_result resolve_target(const tecs_component_type *type, tecs_value *value)
{
    if (value->component.target == 0 && value->data != NULL) {
        value->component.target = tecs_edge_target(value->data);
    }
    tecs_entity target = value->component.target;
    if (target == 0) {
        return tecs_fail(TECS_ERR_ARGUMENT, "relationship '%s' needs a target", type->desc.name);
    }
    if (target > LARGEST_ID || tecs_entity_slot(target) == 0) {
        return tecs_fail(TECS_ERR_ARGUMENT,
            "relationship '%s': target %" PRIu64 " is not an entity id", type->desc.name, target);
    }
    return TECS_OK;
}

const tecs_component_type *tecs_value_identify(tecs_value *value)
{
    const tecs_component_type *type = tecs_type_require(value->component);
    if (type == NULL) {
        return NULL;
    }
    if (type->cell_size == 0) {
        value->data = NULL;
    }
    if (tecs_type_has(type, TECS_TRAIT_EDGE) && resolve_target(type, value) != TECS_OK) {
        return NULL;
    }
    return type;
}

const tecs_component_type *tecs_value_resolve(tecs_value *value)
{
    const tecs_component_type *type = tecs_value_identify(value);
    if (type != NULL && tecs_type_has(type, TECS_TRAIT_CHECKED) && value->data != NULL &&
        tecs_value_check(type, value->data) != TECS_OK) {
        return NULL;
    }
    return type;
}

static uint32_t string_count(const tecs_field *leaf)
{
    return leaf->type == TECS_TYPE_STRING ? tecs_field_length(leaf) : 0;
}

/// Leaves nulls behind, so that a script's stale reference reads nothing rather than freed text.
static void free_strings(const tecs_component_type *type, char *value)
{
    for (uint32_t index = 0; index < type->leaves.count; index++) {
        const tecs_field *leaf = &type->leaves.items[index];
        for (uint32_t element = 0; element < string_count(leaf); element++) {
            const char **string = (const char **)(value + leaf->offset) + element;
            tecs_free(*string);
            *string = NULL;
        }
    }
}

tecs_result tecs_value_own_strings(const tecs_component_type *type, char *value)
{
    bool failed = false;
    for (uint32_t index = 0; index < type->leaves.count; index++) {
        const tecs_field *leaf = &type->leaves.items[index];
        for (uint32_t element = 0; element < string_count(leaf); element++) {
            const char **string = (const char **)(value + leaf->offset) + element;
            if (*string != NULL) {
                *string = failed ? NULL : tecs_duplicate_string(*string);
                failed = *string == NULL;
            }
        }
    }
    if (failed) {
        free_strings(type, value);
    }
    return failed ? TECS_ERR_MEMORY : TECS_OK;
}

static tecs_result copy_value(const tecs_component_type *type, void *to, const void *from)
{
    const tecs_component_hooks *hooks = &type->desc.hooks;
    if (hooks->copy != NULL) {
        tecs_task_pin();
        tecs_result result = hooks->copy(to, from, hooks->user);
        tecs_task_unpin();
        return result;
    }
    tecs_copy_bytes(to, from, type->desc.layout.size);
    return tecs_type_has(type, TECS_TRAIT_OWNS) ? tecs_value_own_strings(type, to) : TECS_OK;
}

static tecs_result build_default(const tecs_component_type *type, void *value)
{
    const tecs_component_hooks *hooks = &type->desc.hooks;
    if (hooks->init == NULL) {
        return copy_value(type, value, type->desc.layout.defaults);
    }
    tecs_copy_bytes(value, type->desc.layout.defaults, type->desc.layout.size);
    tecs_task_pin();
    tecs_result result = hooks->init(value, hooks->user);
    tecs_task_unpin();
    if (result != TECS_OK || hooks->copy != NULL) {
        return result;
    }
    // Strings are the engine's to own, so the ones that the hook leaves are copied like any others.
    return tecs_value_own_strings(type, value);
}

tecs_result tecs_value_build(const tecs_component_type *type, void *to, tecs_value from)
{
    if (type->cell_size == 0) {
        return TECS_OK;
    }
    TECS_TRY(from.data != NULL ? copy_value(type, to, from.data) : build_default(type, to));
    if (from.component.target != 0) {
        memcpy(to, &from.component.target, sizeof from.component.target);
    }
    return TECS_OK;
}

void tecs_value_destroy(const tecs_component_type *type, void *value)
{
    const tecs_component_hooks *hooks = &type->desc.hooks;
    if (!tecs_type_has(type, TECS_TRAIT_OWNS)) {
        return;
    }
    if (hooks->destroy != NULL) {
        tecs_task_pin();
        hooks->destroy(value, hooks->user);
        tecs_task_unpin();
    } else if (hooks->copy == NULL) {
        free_strings(type, value);
    }
}

tecs_result tecs_value_keep(const tecs_component_type *type, tecs_value *value, tecs_arena *arena)
{
    if (value->data == NULL) {
        return TECS_OK;
    }
    void *copy = tecs_arena_take(arena, type->desc.layout.size, type->desc.layout.alignment);
    if (copy == NULL) {
        return TECS_ERR_MEMORY;
    }
    TECS_TRY(tecs_value_build(type, copy, *value));
    value->data = copy;
    return TECS_OK;
}

void tecs_value_drop(tecs_value value)
{
    if (value.data != NULL) {
        tecs_value_destroy(tecs_type_with_id(value.component.id), (void *)value.data);
    }
}

tecs_result tecs_cell_build(const tecs_component_type *type, void *cell, tecs_value from)
{
    if (!tecs_type_has(type, TECS_TRAIT_EDGE_SET)) {
        return tecs_value_build(type, cell, from);
    }
    tecs_edge_set *set = cell;
    *set = (tecs_edge_set){0};
    tecs_result result = tecs_edge_set_put(set, type, from, NULL);
    if (result != TECS_OK) {
        tecs_edge_set_destroy(set);
    }
    return result;
}

void tecs_cell_destroy(const tecs_component_type *type, void *cell)
{
    if (tecs_type_has(type, TECS_TRAIT_EDGE_SET)) {
        tecs_edge_set_destroy(cell);
    } else {
        tecs_value_destroy(type, cell);
    }
}

void *tecs_cell_edge(const tecs_component_type *type, void *cell, uint32_t index)
{
    if (!tecs_type_has(type, TECS_TRAIT_EDGE_SET)) {
        return index == 0 ? cell : NULL;
    }
    const tecs_edge_set *set = cell;
    return index < set->count ? set->items[index]->value : NULL;
}

void *tecs_cell_select(const tecs_component_type *type, void *cell, tecs_entity target)
{
    if (target == 0) {
        return tecs_cell_edge(type, cell, 0);
    }
    if (tecs_type_has(type, TECS_TRAIT_EDGE_SET)) {
        return tecs_edge_set_find(cell, target);
    }
    return tecs_type_has(type, TECS_TRAIT_EDGE) && tecs_edge_target(cell) == target ? cell : NULL;
}
