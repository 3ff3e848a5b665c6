/// Described structs to and from JSON.
#ifndef TECS_DEBUG_TOOLS_FIELDS_H
#define TECS_DEBUG_TOOLS_FIELDS_H

#include "tecs/debug/mcp.h"
#include "tecs/reflect.h"

/// Sets a member of `object` for each field.
void tecs_put_fields(
    tecs_mcp_call *call, tecs_json *object, const tecs_struct *layout, const void *value);

/// Puts an object of the fields under `key` of the call's result.
void tecs_put_struct(
    tecs_mcp_call *call, const char *key, const tecs_struct *layout, const void *value);

/// Appends the name, type and limits of each field to `list`.
void tecs_put_layout(tecs_mcp_call *call, tecs_json *list, const tecs_struct *layout);

/// Overwrites the fields that `object` names, other than `skipped`, which may be null. Strings are
/// borrowed from `object`. Bounds are left to whoever takes the value.
tecs_result tecs_take_fields(
    const tecs_json *object, const tecs_struct *layout, void *value, const char *skipped);

/// Overwrites one field of `value`. `owner` is for messages.
tecs_result tecs_take_field(
    const tecs_json *given, const tecs_field *field, void *value, const char *owner);

#endif
