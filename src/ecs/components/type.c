// Turns a component description into a type.
#include "ecs/components/type.h"

#include "base/reflect.h"
#include "ecs/components/edge_set.h"
#include "ecs/components/registry.h"
#include "ecs/components/value.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_LEAVES = 4096,
    LONGEST_NAME = 255
};

static tecs_result refuse(const tecs_component_desc *desc, const char *reason)
{
    return tecs_fail(TECS_ERR_ARGUMENT, "component '%s': %s", desc->name, reason);
}

static tecs_result check_relationship(const tecs_component_desc *desc)
{
    const tecs_relationship_options *edges = &desc->edges;
    if (!desc->relationship) {
        bool any =
            edges->exclusive || edges->sparse || edges->reverse_index || edges->cascade_delete;
        return any ? refuse(desc, "it has edge options but is not a relationship") : TECS_OK;
    }
    if (edges->cascade_delete && !(edges->exclusive && edges->reverse_index)) {
        return refuse(desc, "cascadeDelete needs both exclusive and reverseIndex");
    }
    if (tecs_struct_field(&desc->layout, "target") != NULL) {
        return refuse(desc, "a relationship cannot have a field named 'target'");
    }
    bool overlaps_target = desc->layout.size > 0 && desc->layout.size < sizeof(tecs_entity);
    for (uint32_t index = 0; index < desc->layout.field_count; index++) {
        overlaps_target |= desc->layout.fields[index].offset < sizeof(tecs_entity);
    }
    return overlaps_target ? refuse(desc, "its struct must start with `tecs_entity target`")
                           : TECS_OK;
}

static tecs_result check_desc(const tecs_component_desc *desc)
{
    if (desc == NULL || desc->name == NULL || desc->name[0] == '\0') {
        return tecs_fail(TECS_ERR_ARGUMENT, "a component needs a name that is not empty");
    }
    const tecs_struct *layout = &desc->layout;
    if (strlen(desc->name) > LONGEST_NAME) {
        return refuse(desc, "its name is over 255 bytes");
    }
    if (layout->size > TECS_MAX_COMPONENT_SIZE) {
        return refuse(desc, "a value may be at most 1 MiB");
    }
    uint32_t alignment = TECS_MAX(layout->alignment, 1U);
    if (alignment > TECS_CACHE_LINE || (alignment & (alignment - 1)) != 0 ||
        layout->size % alignment != 0) {
        return refuse(
            desc, "its alignment must be a power of two, at most 64, that divides its size");
    }
    if (desc->hooks.destroy != NULL && desc->hooks.copy == NULL) {
        return refuse(desc, "a destroy hook needs a copy hook");
    }
    if ((desc->hooks.serialize != NULL) != (desc->hooks.deserialize != NULL)) {
        return refuse(desc, "it needs both serialize and deserialize, or neither");
    }
    if (desc->transient && desc->hooks.serialize != NULL) {
        return refuse(desc, "it cannot be transient and have serialize");
    }
    if (desc->scalar && layout->field_count != 1) {
        return refuse(desc, "a scalar has exactly one field");
    }
    if (desc->requirement_count > 0 && desc->requirements == NULL) {
        return refuse(desc, "its list of requirements is null");
    }
    TECS_TRY(tecs_struct_validate(layout, desc->name));
    return check_relationship(desc);
}

static const char *leaf_name(
    tecs_component_type *type, const char *prefix, const tecs_field *field, uint32_t element)
{
    size_t size = strlen(prefix) + strlen(field->name) + sizeof "[4294967295].";
    char *name = tecs_arena_take(&type->memory, size, 1);
    if (name == NULL) {
        return NULL;
    }
    if (field->type != TECS_TYPE_STRUCT) {
        (void)snprintf(name, size, "%s%s", prefix, field->name);
    } else if (field->count == 0) {
        (void)snprintf(name, size, "%s%s.", prefix, field->name);
    } else {
        (void)snprintf(name, size, "%s%s[%u].", prefix, field->name, element);
    }
    return name;
}

static tecs_result add_leaves(tecs_component_type *type, const tecs_struct *layout,
    const char *prefix, uint32_t offset, bool transient);

static tecs_result add_nested_leaves(
    tecs_component_type *type, const tecs_field *field, const char *prefix, uint32_t offset)
{
    for (uint32_t element = 0; element < tecs_field_length(field); element++) {
        const char *name = leaf_name(type, prefix, field, element);
        if (name == NULL) {
            return TECS_ERR_MEMORY;
        }
        TECS_TRY(add_leaves(
            type, field->nested, name, offset + element * field->nested->size, field->transient));
    }
    return TECS_OK;
}

static tecs_result add_leaves(tecs_component_type *type, const tecs_struct *layout,
    const char *prefix, uint32_t offset, bool transient)
{
    for (uint32_t index = 0; index < layout->field_count; index++) {
        tecs_field leaf = layout->fields[index];
        leaf.offset += offset;
        leaf.transient |= transient;
        if (leaf.type == TECS_TYPE_STRUCT) {
            TECS_TRY(add_nested_leaves(type, &leaf, prefix, leaf.offset));
            continue;
        }
        if (leaf.type == TECS_TYPE_POINTER && !leaf.transient && !type->desc.transient &&
            type->desc.hooks.serialize == NULL) {
            return tecs_fail(TECS_ERR_ARGUMENT,
                "component '%s': the pointer field '%s' cannot be saved; give it serialize and "
                "deserialize, or make it transient",
                type->desc.name, leaf.name);
        }
        if (type->leaves.count == MOST_LEAVES) {
            return refuse(&type->desc, "it has over 4096 fields");
        }
        leaf.name = leaf_name(type, prefix, &leaf, 0);
        if (leaf.name == NULL || !tecs_array_push(&type->leaves, leaf)) {
            return TECS_ERR_MEMORY;
        }
        TECS_TRY(tecs_bounds_add(&type->bounds, &leaf));
    }
    return TECS_OK;
}

static uint32_t find_value_traits(const tecs_component_type *type)
{
    const tecs_component_hooks *hooks = &type->desc.hooks;
    uint32_t traits = 0;
    if (type->desc.layout.size == 0) {
        return traits;
    }
    traits |= hooks->copy != NULL ? TECS_TRAIT_OWNS : 0;
    traits |= hooks->init != NULL ? TECS_TRAIT_INITS : 0;
    traits |= hooks->validate != NULL ? TECS_TRAIT_CHECKED : 0;
    for (uint32_t index = 0; index < type->leaves.count; index++) {
        const tecs_field *leaf = &type->leaves.items[index];
        traits |= leaf->type == TECS_TYPE_STRING ? TECS_TRAIT_OWNS : 0;
        traits |=
            leaf->type == TECS_TYPE_ENUM || tecs_field_is_bounded(leaf) ? TECS_TRAIT_CHECKED : 0;
    }
    return traits;
}

static void choose_storage(tecs_component_type *type)
{
    const tecs_component_desc *desc = &type->desc;
    type->traits = find_value_traits(type);
    type->cell_size = desc->layout.size;
    type->cell_alignment = desc->layout.alignment;
    if (!desc->relationship) {
        return;
    }
    type->traits |= TECS_TRAIT_EDGE;
    type->traits |= desc->edges.reverse_index ? TECS_TRAIT_INDEXED : 0;
    if (!desc->edges.sparse) {
        type->traits |= TECS_TRAIT_DENSE;
    } else if (!desc->edges.exclusive) {
        type->traits |= TECS_TRAIT_EDGE_SET | TECS_TRAIT_OWNS;
        type->cell_size = sizeof(tecs_edge_set);
        type->cell_alignment = _Alignof(tecs_edge_set);
    }
}

/// The caller's default strings need not outlive registration.
static tecs_result keep_default_strings(tecs_component_type *type)
{
    for (uint32_t index = 0; index < type->leaves.count; index++) {
        const tecs_field *leaf = &type->leaves.items[index];
        if (leaf->type != TECS_TYPE_STRING) {
            continue;
        }
        const char **strings = (const char **)((char *)type->desc.layout.defaults + leaf->offset);
        for (uint32_t element = 0; element < tecs_field_length(leaf); element++) {
            if (strings[element] == NULL) {
                continue;
            }
            strings[element] = tecs_arena_copy_string(&type->memory, strings[element]);
            if (strings[element] == NULL) {
                return TECS_ERR_MEMORY;
            }
        }
    }
    return TECS_OK;
}

static tecs_struct complete_layout(const tecs_component_desc *desc)
{
    tecs_struct layout = desc->layout;
    layout.name = desc->name;
    if (desc->relationship && layout.size == 0) {
        layout.size = sizeof(tecs_entity);
        layout.defaults = NULL;
    }
    if (layout.alignment == 0) {
        // The lowest set bit of the size is the strictest alignment that the struct can have.
        layout.alignment =
            TECS_MIN(layout.size & (0U - layout.size), (uint32_t) _Alignof(max_align_t));
    }
    layout.alignment = TECS_MAX(layout.alignment, 1U);
    return layout;
}

static tecs_result fill_type(tecs_component_type *type, const tecs_component_desc *desc)
{
    tecs_struct layout = complete_layout(desc);
    type->desc = *desc;
    type->desc.requirements = NULL;
    type->desc.requirement_count = 0;
    TECS_TRY(tecs_struct_copy(&type->desc.layout, &layout, &type->memory));
    type->desc.name = type->desc.layout.name;
    TECS_TRY(add_leaves(type, &type->desc.layout, "", 0, false));
    TECS_TRY(keep_default_strings(type));
    choose_storage(type);
    for (uint32_t index = 0; index < desc->requirement_count; index++) {
        TECS_TRY(tecs_type_add_requirement(type, desc->requirements[index]));
    }
    return TECS_OK;
}

tecs_component_type *tecs_type_create(const tecs_component_desc *desc)
{
    if (check_desc(desc) != TECS_OK) {
        return NULL;
    }
    tecs_component_type *type = TECS_NEW(tecs_component_type);
    if (type != NULL && fill_type(type, desc) != TECS_OK) {
        tecs_type_free(type);
        return NULL;
    }
    return type;
}

tecs_result tecs_type_add_requirement(tecs_component_type *type, tecs_value requirement)
{
    const tecs_component_type *required = tecs_value_resolve(&requirement);
    if (required == NULL) {
        return tecs_fail(tecs_last_result(), "component '%s' has a bad requirement: %s",
            type->desc.name, tecs_last_error());
    }
    if (required->desc.registry != NULL && required->desc.registry != type->desc.registry) {
        return refuse(&type->desc, "it requires a component of another registry");
    }
    if (!tecs_array_make_room(&type->requirements)) {
        return TECS_ERR_MEMORY;
    }
    type->desc.requirements = type->requirements.items;
    TECS_TRY(tecs_value_keep(required, &requirement, &type->memory));
    tecs_array_append(&type->requirements, requirement);
    type->desc.requirement_count = type->requirements.count;
    return TECS_OK;
}

tecs_result tecs_type_list_add(tecs_type_list *list, const tecs_component_type *type)
{
    for (uint32_t index = 0; index < list->count; index++) {
        if (list->items[index] == type) {
            return TECS_OK;
        }
    }
    return tecs_array_push(list, type) ? TECS_OK : TECS_ERR_MEMORY;
}

tecs_result tecs_type_closure(const tecs_component_type *type, tecs_type_list *closure)
{
    TECS_TRY(tecs_type_list_add(closure, type));
    for (uint32_t position = 0; position < closure->count; position++) {
        const tecs_component_type *member = closure->items[position];
        for (uint32_t index = 0; index < member->requirements.count; index++) {
            TECS_TRY(tecs_type_list_add(
                closure, tecs_type_with_id(member->requirements.items[index].component.id)));
        }
    }
    return TECS_OK;
}

void tecs_type_drop_requirements(tecs_component_type *type)
{
    for (uint32_t index = 0; index < type->requirements.count; index++) {
        tecs_value_drop(type->requirements.items[index]);
    }
    tecs_array_free(&type->requirements);
}

void tecs_type_free(tecs_component_type *type)
{
    tecs_type_drop_requirements(type);
    tecs_array_free(&type->leaves);
    tecs_bounds_free(&type->bounds);
    tecs_arena_free(&type->memory);
    tecs_free(type);
}

const tecs_component_type *tecs_type_require(tecs_component component)
{
    const tecs_component_type *type = tecs_type_with_id(component.id);
    if (component.id == 0) {
        tecs_refuse_null_component();
        return NULL;
    }
    if (type == NULL) {
        tecs_fail(TECS_ERR_ARGUMENT, "component id %u is not registered", component.id);
        return NULL;
    }
    if (component.target != 0 && !tecs_type_has(type, TECS_TRAIT_EDGE)) {
        refuse(&type->desc, "it is not a relationship, so it takes no target");
        return NULL;
    }
    return type;
}
