#include "sequence/access.h"

#include "base/reflect.h"
#include "tecs/ecs/entity.h"
#include "tecs/ecs/world.h"

#include <string.h>

static bool has_names(const tecs_access *access, const tecs_tween_fields *names)
{
    bool same = access->count == tecs_tween_fields_count(names) &&
        strcmp(access->names.component, names->component) == 0;
    for (uint32_t index = 0; same && index < access->count; index++) {
        same = strcmp(access->names.fields[index], names->fields[index]) == 0;
    }
    return same;
}

tecs_component tecs_access_find_component(const tecs_world *world, const char *name)
{
    tecs_component component = tecs_component_find(tecs_world_options(world)->registry, name);
    if (component.id == 0) {
        tecs_fail(TECS_ERR_NOT_FOUND, "a timeline names the unknown component '%s'", name);
    }
    return component;
}

static tecs_result describe_field(
    const tecs_component_desc *component, const char *name, tecs_field_access *access)
{
    const tecs_field *field = tecs_struct_field(&component->layout, name);
    if (field == NULL || field->count > 0 || field->type > TECS_TYPE_DOUBLE) {
        return tecs_fail(TECS_ERR_ARGUMENT,
            "%s has no number field '%s'; a timeline needs one in a struct or scalar component",
            component->name, name);
    }
    double largest = field->type == TECS_TYPE_DOUBLE ? DBL_MAX : FLT_MAX;
    bool is_bounded = tecs_field_is_bounded(field);
    *access = (tecs_field_access){
        .offset = field->offset,
        .type = field->type,
        .lowest = is_bounded ? TECS_MAX(field->minimum, -largest) : -largest,
        .highest = is_bounded ? TECS_MIN(field->maximum, largest) : largest,
    };
    return TECS_OK;
}

static tecs_result describe(tecs_access *access, const tecs_world *world)
{
    access->component = tecs_access_find_component(world, access->names.component);
    if (access->component.id == 0) {
        return tecs_last_result();
    }
    const tecs_component_desc *component = tecs_component_describe(access->component);
    access->count = tecs_tween_fields_count(&access->names);
    access->can_glide = access->count <= 2;
    for (uint32_t index = 0; index < access->count; index++) {
        TECS_TRY(describe_field(component, access->names.fields[index], &access->fields[index]));
        access->can_glide &= access->fields[index].type == TECS_TYPE_FLOAT;
    }
    return TECS_OK;
}

const tecs_access *tecs_access_require(
    tecs_access **list, const tecs_world *world, const tecs_tween_fields *names)
{
    for (const tecs_access *known = *list; known != NULL; known = known->next) {
        if (has_names(known, names)) {
            return known;
        }
    }
    tecs_access access = {.names = *names, .next = *list};
    tecs_access *added =
        describe(&access, world) == TECS_OK ? tecs_duplicate(&access, sizeof access) : NULL;
    if (added != NULL) {
        *list = added;
    }
    return added;
}

void tecs_access_free_all(tecs_access *list)
{
    while (list != NULL) {
        tecs_access *next = list->next;
        tecs_free(list);
        list = next;
    }
}

bool tecs_access_read(
    const tecs_access *access, const tecs_world *world, tecs_entity entity, double *values)
{
    const char *component = tecs_get(world, entity, access->component);
    for (uint32_t index = 0; index < access->count; index++) {
        const tecs_field_access *field = &access->fields[index];
        double value =
            component != NULL ? tecs_number_load(field->type, component + field->offset) : 0;
        values[index] = fabs(value) <= FLT_MAX ? value : 0;
    }
    return component != NULL;
}

bool tecs_access_write(
    const tecs_access *access, tecs_world *world, tecs_entity entity, const double *values)
{
    char *component = tecs_get_mut(world, entity, access->component);
    for (uint32_t index = 0; component != NULL && index < access->count; index++) {
        const tecs_field_access *field = &access->fields[index];
        double value = field->type < TECS_TYPE_FLOAT ? round(values[index]) : values[index];
        tecs_number_store(
            field->type, component + field->offset, tecs_field_access_clamp(field, value));
    }
    return component != NULL;
}
