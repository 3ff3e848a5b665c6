/// Writes JSON into described structs.
#include "debug/tools/fields.h"

#include "base/reflect.h"
#include "debug/mcp/schema.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DECIMAL = 10,
    LIST_CAPACITY = 400,
};

static tecs_result refuse(const tecs_json *given, const char *expected)
{
    return tecs_fail(
        TECS_ERR_ARGUMENT, "expected %s, got %s", expected, tecs_json_kind_phrase(given));
}

static void list_name(char list[LIST_CAPACITY], const char *name)
{
    size_t used = strlen(list);
    (void)snprintf(list + used, LIST_CAPACITY - used, "%s%s", used > 0 ? ", " : "", name);
}

static tecs_result take_name(const char *name, const tecs_field *field, void *element)
{
    uint32_t id = 0;
    if (field->type == TECS_TYPE_NAMED) {
        TECS_TRY(field->names->id_of(name, &id));
    } else {
        char list[LIST_CAPACITY] = "";
        for (; field->choices[id] != NULL && strcmp(field->choices[id], name) != 0; id++) {
            list_name(list, field->choices[id]);
        }
        if (field->choices[id] == NULL) {
            return tecs_fail(TECS_ERR_ARGUMENT, "'%s' is not one of %s", name, list);
        }
    }
    memcpy(element, &id, sizeof id);
    return TECS_OK;
}

static tecs_result take_wide(const char *digits, tecs_type type, void *element)
{
    bool is_signed = type == TECS_TYPE_INT64;
    const char *start = digits + (is_signed && digits[0] == '-');
    errno = 0;
    uint64_t bits =
        is_signed ? (uint64_t)strtoll(digits, NULL, DECIMAL) : strtoull(digits, NULL, DECIMAL);
    if (errno != 0 || start[0] == '\0' || start[strspn(start, "0123456789")] != '\0') {
        return tecs_fail(TECS_ERR_ARGUMENT, "'%s' is not a whole number that fits", digits);
    }
    memcpy(element, &bits, sizeof bits);
    return TECS_OK;
}

/// The spellings of `tecs_mcp_put_number`, so that whatever was read can be written back.
static bool read_special(const char *text, double *number)
{
    bool is_negative = text[0] == '-';
    bool is_infinite = strcmp(text + is_negative, "Infinity") == 0;
    *number = is_infinite ? copysign(INFINITY, is_negative ? -1 : 1) : NAN;
    return is_infinite || strcmp(text, "NaN") == 0;
}

static tecs_result take_real(const tecs_json *given, tecs_type type, void *element)
{
    double number = tecs_json_number(given, NAN);
    if (isnan(number) && !read_special(tecs_json_string(given, ""), &number)) {
        return refuse(given, "a number");
    }
    if (type == TECS_TYPE_FLOAT && isfinite(number) && fabs(number) > FLT_MAX) {
        return tecs_fail(TECS_ERR_ARGUMENT, "%g does not fit a float", number);
    }
    tecs_number_store(type, element, number);
    return TECS_OK;
}

static tecs_result take_whole(const tecs_json *given, const tecs_field *field, void *element)
{
    tecs_type type = field->type;
    const char *text = tecs_json_is_text(given) ? tecs_json_string(given, NULL) : NULL;
    if (text != NULL && (type == TECS_TYPE_NAMED || type == TECS_TYPE_ENUM)) {
        return take_name(text, field, element);
    }
    if (text != NULL && (type == TECS_TYPE_INT64 || type == TECS_TYPE_UINT64)) {
        return take_wide(text, type, element);
    }
    double number = tecs_json_number(given, NAN);
    if (isnan(number)) {
        return refuse(given, "a whole number");
    }
    tecs_number_store(type, element, number);
    return tecs_number_load(type, element) == number
        ? TECS_OK
        : tecs_fail(TECS_ERR_ARGUMENT, "%g is not a whole number that fits", number);
}

static tecs_result take_element(const tecs_json *given, const tecs_field *field, void *element)
{
    const char *text = tecs_json_string(given, NULL);
    switch (field->type) {
    case TECS_TYPE_STRUCT:
        return tecs_take_fields(given, field->nested, element, NULL);
    case TECS_TYPE_POINTER:
        return tecs_fail(TECS_ERR_ARGUMENT, "a pointer cannot be written");
    case TECS_TYPE_STRING:
        memcpy(element, (const void *)&text, sizeof text);
        return tecs_json_is_text(given) || tecs_json_kind_of(given) == TECS_JSON_NULL
            ? TECS_OK
            : refuse(given, "a string with no zero byte");
    case TECS_TYPE_BOOL:
        tecs_number_store(field->type, element, tecs_json_boolean(given, false));
        return tecs_json_kind_of(given) == TECS_JSON_BOOLEAN ? TECS_OK : refuse(given, "a boolean");
    case TECS_TYPE_FLOAT:
    case TECS_TYPE_DOUBLE:
        return take_real(given, field->type, element);
    default:
        return take_whole(given, field, element);
    }
}

/// A short array leaves the rest as it is.
static tecs_result take_elements(const tecs_json *given, const tecs_field *field, char *first)
{
    size_t count = tecs_json_length(given);
    if (tecs_json_kind_of(given) != TECS_JSON_ARRAY || count > field->count) {
        return tecs_fail(TECS_ERR_ARGUMENT, "expected an array of at most %u items", field->count);
    }
    for (size_t item = 0; item < count; item++) {
        TECS_TRY(take_element(
            tecs_json_at(given, item), field, first + item * tecs_field_element_size(field)));
    }
    return TECS_OK;
}

tecs_result tecs_take_field(
    const tecs_json *given, const tecs_field *field, void *value, const char *owner)
{
    char *first = (char *)value + field->offset;
    tecs_result result =
        field->count > 0 ? take_elements(given, field, first) : take_element(given, field, first);
    return result == TECS_OK
        ? TECS_OK
        : tecs_fail(result, "%s.%s: %s", owner, field->name, tecs_last_error());
}

static tecs_result refuse_key(const tecs_struct *layout, const char *key)
{
    char list[LIST_CAPACITY] = "";
    for (uint32_t index = 0; index < layout->field_count; index++) {
        list_name(list, layout->fields[index].name);
    }
    return tecs_fail(TECS_ERR_ARGUMENT, "%s has no field '%s'; it has %s", layout->name, key,
        list[0] != '\0' ? list : "none");
}

tecs_result tecs_take_fields(
    const tecs_json *object, const tecs_struct *layout, void *value, const char *skipped)
{
    if (tecs_json_kind_of(object) != TECS_JSON_OBJECT) {
        return tecs_fail(TECS_ERR_ARGUMENT, "%s takes an object of its fields, not %s",
            layout->name, tecs_json_kind_phrase(object));
    }
    const char *key = NULL;
    for (const tecs_json *member; (member = tecs_json_next(object, &key)) != NULL;) {
        const tecs_field *field = tecs_struct_field(layout, key);
        if (skipped == NULL || strcmp(key, skipped) != 0) {
            TECS_TRY(field != NULL ? tecs_take_field(member, field, value, layout->name)
                                   : refuse_key(layout, key));
        }
    }
    return TECS_OK;
}
