/// Turns described structs, and their descriptions, into JSON.
#include "debug/tools/fields.h"

#include "base/reflect.h"
#include "debug/mcp/results.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    NUMBER_CAPACITY = 40
};

static const double largest_whole = 9007199254740992.0;

/// The double that is written with the fewest digits and still means `number`: 0.1, not
/// 0.100000001.
static double shortest(float number)
{
    for (int digits = FLT_DIG; digits < FLT_DECIMAL_DIG; digits++) {
        char text[NUMBER_CAPACITY];
        (void)snprintf(text, sizeof text, "%.*g", digits, (double)number);
        double candidate = strtod(text, NULL);
        if (fabs(candidate) <= FLT_MAX && (float)candidate == number) {
            return candidate;
        }
    }
    return number;
}

/// A 64-bit number that a double would round goes as a string.
static void put_wide(
    tecs_mcp_call *call, tecs_json *parent, const char *key, tecs_type type, const void *element)
{
    uint64_t bits = 0;
    memcpy(&bits, element, sizeof bits);
    char text[NUMBER_CAPACITY];
    if (type == TECS_TYPE_INT64) {
        (void)snprintf(text, sizeof text, "%" PRId64, (int64_t)bits);
    } else {
        (void)snprintf(text, sizeof text, "%" PRIu64, bits);
    }
    tecs_mcp_put_string(call, parent, key, text);
}

static const char *name_of(const tecs_field *field, uint32_t id)
{
    if (field->type == TECS_TYPE_NAMED) {
        return field->names->name_of(id);
    }
    const char *const *choice = field->choices;
    for (; *choice != NULL && id > 0; id--) {
        choice++;
    }
    return *choice;
}

static void put_number(tecs_mcp_call *call, tecs_json *parent, const char *key,
    const tecs_field *field, const void *element)
{
    tecs_type type = field->type;
    double number = tecs_number_load(type, element);
    bool is_named = type == TECS_TYPE_NAMED || type == TECS_TYPE_ENUM;
    const char *name = is_named && number >= 0 ? name_of(field, (uint32_t)number) : NULL;
    if (name != NULL) {
        tecs_mcp_put_string(call, parent, key, name);
    } else if (type == TECS_TYPE_BOOL) {
        tecs_mcp_put_boolean(call, parent, key, number != 0);
    } else if (type == TECS_TYPE_FLOAT) {
        tecs_mcp_put_number(call, parent, key, shortest((float)number));
    } else if (type != TECS_TYPE_DOUBLE && fabs(number) >= largest_whole) {
        put_wide(call, parent, key, type, element);
    } else {
        tecs_mcp_put_number(call, parent, key, number);
    }
}

static void put_element(tecs_mcp_call *call, tecs_json *parent, const char *key,
    const tecs_field *field, const void *element)
{
    if (field->type == TECS_TYPE_STRUCT) {
        tecs_put_fields(call, tecs_mcp_put_object(call, parent, key), field->nested, element);
    } else if (field->type == TECS_TYPE_STRING || field->type == TECS_TYPE_POINTER) {
        const char *pointer = NULL;
        memcpy((void *)&pointer, element, sizeof pointer);
        bool is_opaque = field->type == TECS_TYPE_POINTER && pointer != NULL;
        tecs_mcp_put_string(call, parent, key, is_opaque ? "<pointer>" : pointer);
    } else {
        put_number(call, parent, key, field, element);
    }
}

void tecs_put_fields(
    tecs_mcp_call *call, tecs_json *object, const tecs_struct *layout, const void *value)
{
    for (uint32_t index = 0; index < layout->field_count; index++) {
        const tecs_field *field = &layout->fields[index];
        const char *first = (const char *)value + field->offset;
        if (field->count == 0) {
            put_element(call, object, field->name, field, first);
            continue;
        }
        tecs_json *list = tecs_mcp_put_array(call, object, field->name);
        for (size_t item = 0; item < field->count; item++) {
            put_element(call, list, NULL, field, first + item * tecs_field_element_size(field));
        }
    }
}

void tecs_put_struct(
    tecs_mcp_call *call, const char *key, const tecs_struct *layout, const void *value)
{
    tecs_put_fields(call, tecs_mcp_put_object(call, call->result, key), layout, value);
}

static void put_field(tecs_mcp_call *call, tecs_json *entry, const tecs_field *field)
{
    static const char *const types[] = {"", "int8", "uint8", "int16", "uint16", "int32", "uint32",
        "int64", "uint64", "float", "double", "bool", "pointer", "entity", "string", "named",
        "enum", "struct"};
    _Static_assert(TECS_COUNT_OF(types) == TECS_TYPE_STRUCT + 1, "each type has a name");

    tecs_mcp_put_string(call, entry, "name", field->name);
    tecs_mcp_put_string(call, entry, "type", types[field->type]);
    if (field->count > 0) {
        tecs_mcp_put_number(call, entry, "count", field->count);
    }
    if (tecs_field_is_bounded(field) && field->minimum > -FLT_MAX) {
        tecs_mcp_put_number(call, entry, "minimum", field->minimum);
    }
    if (tecs_field_is_bounded(field) && field->maximum < FLT_MAX) {
        tecs_mcp_put_number(call, entry, "maximum", field->maximum);
    }
    if (field->type == TECS_TYPE_ENUM) {
        tecs_mcp_put_names(call, entry, "choices", field->choices);
    } else if (field->type == TECS_TYPE_NAMED) {
        tecs_mcp_put_string(call, entry, "names", field->names->kind);
    } else if (field->type == TECS_TYPE_STRUCT) {
        tecs_put_layout(call, tecs_mcp_put_array(call, entry, "fields"), field->nested);
    }
}

void tecs_put_layout(tecs_mcp_call *call, tecs_json *list, const tecs_struct *layout)
{
    for (uint32_t index = 0; index < layout->field_count; index++) {
        put_field(call, tecs_mcp_put_object(call, list, NULL), &layout->fields[index]);
    }
}
