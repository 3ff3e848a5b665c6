/// Working with described structs, beyond the public calls.
#ifndef TECS_BASE_REFLECT_H
#define TECS_BASE_REFLECT_H

#include "base/arena.h"
#include "tecs/reflect.h"

static inline uint32_t tecs_field_length(const tecs_field *field)
{
    return field->count > 0 ? field->count : 1;
}

static inline bool tecs_field_is_bounded(const tecs_field *field)
{
    return field->minimum < field->maximum;
}

/// True for the integer, floating-point, bool and entity types.
bool tecs_type_is_number(tecs_type type);

/// Reads one element of a number, named or enum type, at any alignment.
double tecs_number_load(tecs_type type, const void *element);

/// Stores one element. For an integer type it truncates and clamps, and NaN becomes 0.
void tecs_number_store(tecs_type type, void *element, double number);

/// Refuses a layout whose fields are unnamed, repeated, of no known type or outside the struct.
/// `owner` names it in the message.
tecs_result tecs_struct_validate(const tecs_struct *layout, const char *owner);

/// Copies the name, fields and default bytes into `arena`. What fields point to is borrowed.
tecs_result tecs_struct_copy(tecs_struct *copy, const tecs_struct *layout, tecs_arena *arena);

#endif
