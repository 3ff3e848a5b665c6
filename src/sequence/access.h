/// Where the fields that timelines name lie in one world's components.
#ifndef TECS_SEQUENCE_ACCESS_H
#define TECS_SEQUENCE_ACCESS_H

#include "sequence/program.h"

typedef struct tecs_field_access {
    uint32_t offset;
    tecs_type type;
    double lowest;
    double highest;
} tecs_field_access;

typedef struct tecs_access {
    tecs_component component;
    uint32_t count;
    bool can_glide; ///< It is one or two floats.
    tecs_field_access fields[TECS_TWEEN_FIELDS];
    tecs_tween_fields names;
    struct tecs_access *next;
} tecs_access;

/// Finds it in the list, or adds it. The names belong to a program. Null on failure.
const tecs_access *tecs_access_require(
    tecs_access **list, const tecs_world *world, const tecs_tween_fields *names);
void tecs_access_free_all(tecs_access *list);

/// A null handle, with the error set, for an unknown name.
tecs_component tecs_access_find_component(const tecs_world *world, const char *name);

/// False, with zeroes, if the entity lacks the component.
bool tecs_access_read(
    const tecs_access *access, const tecs_world *world, tecs_entity entity, double *values);

/// Keeps within each field's bounds, and rounds for an integer. False if the component is absent.
bool tecs_access_write(
    const tecs_access *access, tecs_world *world, tecs_entity entity, const double *values);

static inline double tecs_field_access_clamp(const tecs_field_access *field, double value)
{
    value = TECS_MAX(value, field->lowest);
    return TECS_MIN(value, field->highest);
}

#endif
