#include "ecs/staging/signature.h"

#include "base/sort.h"
#include "ecs/storage/store.h"

tecs_result tecs_signature_copy(tecs_signature *signature, const tecs_archetype *archetype)
{
    if (!tecs_array_reserve(&signature->parts, archetype->column_count)) {
        return TECS_ERR_MEMORY;
    }
    for (uint32_t column = 1; column < archetype->column_count; column++) {
        tecs_part part = {
            .component = archetype->columns[column].component, .origin = TECS_ORIGIN_KEPT};
        tecs_array_append(&signature->parts, part);
    }
    return TECS_OK;
}

static bool has_type(const tecs_signature *signature, uint32_t id)
{
    for (uint32_t index = 0; index < signature->parts.count; index++) {
        if (signature->parts.items[index].component.id == id) {
            return true;
        }
    }
    return false;
}

void tecs_signature_remove(tecs_signature *signature, tecs_component column)
{
    uint32_t kept = 0;
    for (uint32_t index = 0; index < signature->parts.count; index++) {
        tecs_part part = signature->parts.items[index];
        bool same_target = column.target == 0 || part.component.target == column.target;
        if (part.component.id != column.id || !same_target) {
            signature->parts.items[kept++] = part;
        }
    }
    signature->parts.count = kept;
}

tecs_result tecs_signature_add(tecs_signature *signature, tecs_component column, int32_t origin)
{
    const tecs_component_type *type = tecs_type_with_id(column.id);
    if (!has_type(signature, column.id)) {
        TECS_TRY(tecs_type_list_add(&signature->joining, type));
    }
    bool displaces = type->desc.edges.exclusive;
    tecs_signature_remove(signature, displaces ? tecs_component_from_id(column.id) : column);
    tecs_part part = {.component = column, .origin = origin};
    return tecs_array_push(&signature->parts, part) ? TECS_OK : TECS_ERR_MEMORY;
}

/// A requirement that is already present still passes on its own.
static tecs_result add_requirements(tecs_signature *signature, const tecs_component_type *type)
{
    for (uint32_t index = 0; index < type->requirements.count; index++) {
        tecs_value requirement = type->requirements.items[index];
        const tecs_component_type *required = tecs_type_with_id(requirement.component.id);
        TECS_TRY(tecs_type_list_add(&signature->joining, required));
        if (has_type(signature, required->id)) {
            continue;
        }
        tecs_part part = {
            tecs_column_name(required, requirement.component), TECS_ORIGIN_REQUIRED, requirement};
        if (!tecs_array_push(&signature->parts, part)) {
            return TECS_ERR_MEMORY;
        }
    }
    return TECS_OK;
}

static bool part_precedes(const void *first, const void *second)
{
    tecs_component left = ((const tecs_part *)first)->component;
    tecs_component right = ((const tecs_part *)second)->component;
    return left.id != right.id ? left.id < right.id : left.target < right.target;
}

tecs_result tecs_signature_expand(tecs_signature *signature)
{
    for (uint32_t index = 0; index < signature->joining.count; index++) {
        TECS_TRY(add_requirements(signature, signature->joining.items[index]));
    }
    signature->joining.count = 0;
    return TECS_OK;
}

tecs_archetype *tecs_signature_finish(tecs_signature *signature, tecs_store *store)
{
    if (tecs_signature_expand(signature) != TECS_OK) {
        return NULL;
    }
    uint32_t count = signature->parts.count;
    tecs_sort(signature->parts.items, count, sizeof(tecs_part), part_precedes);
    tecs_component *components = tecs_store_spare(store, count * sizeof *components);
    if (components == NULL) {
        return NULL;
    }
    for (uint32_t index = 0; index < count; index++) {
        components[index] = signature->parts.items[index].component;
    }
    return tecs_archetype_intern(store, components, count);
}

void tecs_signature_free(tecs_signature *signature)
{
    tecs_array_free(&signature->parts);
    tecs_array_free(&signature->joining);
}
