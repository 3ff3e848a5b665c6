/// JSON values, which are Jansson's under another name.
#include "formats/text.h"
#include "tecs/data.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

static json_t *unwrap(const tecs_json *value)
{
    return (json_t *)value;
}

static tecs_json *wrap_new(json_t *value)
{
    if (value == NULL) {
        tecs_fail(TECS_ERR_MEMORY, "out of memory for a JSON value");
    }
    return (tecs_json *)value;
}

static tecs_result check_depth(const char *text, size_t size)
{
    ptrdiff_t depth = 0;
    bool in_string = false;
    for (size_t i = 0; i < size; i++) {
        char letter = text[i];
        if (letter == '"') {
            in_string = !in_string;
        } else if (in_string) {
            i += letter == '\\';
        } else if (letter == ']' || letter == '}') {
            depth--;
        } else if ((letter == '[' || letter == '{') && ++depth > TECS_MAX_JSON_DEPTH) {
            tecs_text_place place = tecs_text_place_of(text, i);
            return tecs_fail(TECS_ERR_LIMIT, "line %zu, column %zu: it nests over %d deep",
                place.line, place.column, TECS_MAX_JSON_DEPTH);
        }
    }
    return TECS_OK;
}

/// Names the two slips that people make most. `end` is just after what was not expected.
static const char *hint_at(const char *text, size_t end)
{
    if (end == 0) {
        return "";
    }
    char last = text[--end];
    if (last == '/') {
        return " (JSON has no comments)";
    }
    while (end > 0 && strchr(" \t\r\n", text[end - 1]) != NULL) {
        end--;
    }
    bool after_comma = end > 0 && text[end - 1] == ',';
    return after_comma && (last == '}' || last == ']') ? " (remove the comma before it)" : "";
}

static tecs_result parse(const char *text, size_t size, json_t **value)
{
    if (size > TECS_MAX_JSON_SIZE) {
        return tecs_fail(
            TECS_ERR_LIMIT, "it has %zu bytes; the limit is %zu", size, TECS_MAX_JSON_SIZE);
    }
    TECS_TRY(tecs_text_begin(&text, &size));
    if (size == 0) {
        return tecs_fail(TECS_ERR_FORMAT, "it is empty");
    }
    TECS_TRY(check_depth(text, size));
    json_error_t error;
    *value =
        json_loadb(text, size, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &error);
    if (*value != NULL) {
        return TECS_OK;
    }
    // Jansson says nothing when an allocation fails.
    if (error.text[0] == '\0' || json_error_code(&error) == json_error_out_of_memory) {
        return tecs_fail(TECS_ERR_MEMORY, "out of memory");
    }
    return tecs_fail(TECS_ERR_FORMAT, "line %d, column %d: %s%s", error.line, error.column,
        error.text,
        json_error_code(&error) == json_error_invalid_syntax ? hint_at(text, (size_t)error.position)
                                                             : "");
}

tecs_json *tecs_json_parse(const char *text, size_t size, const char *name)
{
    if (text == NULL && size > 0) {
        tecs_fail(TECS_ERR_ARGUMENT, "cannot read JSON from a null pointer");
        return NULL;
    }
    json_t *value = NULL;
    tecs_result result = parse(text, size, &value);
    if (result != TECS_OK && name != NULL) {
        tecs_fail(result, "cannot read JSON '%s': %s", name, tecs_last_error());
    } else if (result != TECS_OK) {
        tecs_fail(result, "cannot read JSON: %s", tecs_last_error());
    }
    return (tecs_json *)value;
}

void tecs_json_free(tecs_json *value)
{
    json_decref(unwrap(value));
}

tecs_json_kind tecs_json_kind_of(const tecs_json *value)
{
    static const tecs_json_kind kinds[] = {
        [JSON_OBJECT] = TECS_JSON_OBJECT,
        [JSON_ARRAY] = TECS_JSON_ARRAY,
        [JSON_STRING] = TECS_JSON_STRING,
        [JSON_INTEGER] = TECS_JSON_NUMBER,
        [JSON_REAL] = TECS_JSON_NUMBER,
        [JSON_TRUE] = TECS_JSON_BOOLEAN,
        [JSON_FALSE] = TECS_JSON_BOOLEAN,
        [JSON_NULL] = TECS_JSON_NULL,
    };
    return value != NULL ? kinds[json_typeof(unwrap(value))] : TECS_JSON_ABSENT;
}

bool tecs_json_boolean(const tecs_json *value, bool fallback)
{
    return json_is_boolean(unwrap(value)) ? json_is_true(unwrap(value)) : fallback;
}

double tecs_json_number(const tecs_json *value, double fallback)
{
    return json_is_number(unwrap(value)) ? json_number_value(unwrap(value)) : fallback;
}

const char *tecs_json_string(const tecs_json *value, const char *fallback)
{
    return json_is_string(unwrap(value)) ? json_string_value(unwrap(value)) : fallback;
}

size_t tecs_json_length(const tecs_json *value)
{
    // Each gives 0 for a value of another kind.
    return json_array_size(unwrap(value)) + json_object_size(unwrap(value)) +
        json_string_length(unwrap(value));
}

const tecs_json *tecs_json_at(const tecs_json *array, size_t index)
{
    return (const tecs_json *)json_array_get(unwrap(array), index);
}

const tecs_json *tecs_json_get(const tecs_json *object, const char *key)
{
    return (const tecs_json *)json_object_get(unwrap(object), key);
}

const tecs_json *tecs_json_next(const tecs_json *object, const char **key)
{
    if (key == NULL) {
        return NULL;
    }
    json_t *members = unwrap(object);
    void *member = *key == NULL
        ? json_object_iter(members)
        : json_object_iter_next(members, json_object_iter_at(members, *key));
    *key = json_object_iter_key(member);
    return (const tecs_json *)json_object_iter_value(member);
}

tecs_json *tecs_json_new_null(void)
{
    return wrap_new(json_null());
}

tecs_json *tecs_json_new_boolean(bool value)
{
    return wrap_new(json_boolean(value));
}

tecs_json *tecs_json_new_number(double value)
{
    if (!isfinite(value)) {
        tecs_fail(TECS_ERR_ARGUMENT, "JSON has no %s", isnan(value) ? "NaN" : "infinity");
        return NULL;
    }
    return wrap_new(json_real(value));
}

static tecs_result check_text(const char *text, size_t size)
{
    if (text == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "a JSON string or key cannot be a null pointer");
    }
    size_t valid = tecs_utf8_valid_length(text, size);
    if (valid < size) {
        return tecs_fail(TECS_ERR_ARGUMENT,
            "byte %zu of a string is not UTF-8; use base64 for binary data", valid + 1);
    }
    return TECS_OK;
}

tecs_json *tecs_json_new_string(const char *text, size_t size)
{
    return check_text(text, size) == TECS_OK ? wrap_new(json_stringn_nocheck(text, size)) : NULL;
}

tecs_json *tecs_json_new_array(void)
{
    return wrap_new(json_array());
}

tecs_json *tecs_json_new_object(void)
{
    return wrap_new(json_object());
}

/// Frees `value` if it cannot go in.
static tecs_result check_insertion(tecs_json *parent, tecs_json_kind kind, tecs_json *value)
{
    if (value == NULL) {
        return tecs_last_result() != TECS_OK
            ? tecs_last_result()
            : tecs_fail(TECS_ERR_ARGUMENT, "a JSON value cannot be a null pointer");
    }
    if (value == parent) {
        return tecs_fail(TECS_ERR_ARGUMENT, "a JSON value cannot hold itself");
    }
    if (tecs_json_kind_of(parent) != kind) {
        tecs_json_free(value);
        return tecs_fail(TECS_ERR_ARGUMENT, "cannot add to a JSON value that is not an %s",
            kind == TECS_JSON_ARRAY ? "array" : "object");
    }
    return TECS_OK;
}

static tecs_result check_added(int status)
{
    return status == 0 ? TECS_OK : tecs_fail(TECS_ERR_MEMORY, "out of memory for a JSON value");
}

tecs_result tecs_json_append(tecs_json *array, tecs_json *value)
{
    TECS_TRY(check_insertion(array, TECS_JSON_ARRAY, value));
    return check_added(json_array_append_new(unwrap(array), unwrap(value)));
}

tecs_result tecs_json_set(tecs_json *object, const char *key, tecs_json *value)
{
    TECS_TRY(check_insertion(object, TECS_JSON_OBJECT, value));
    if (check_text(key, key != NULL ? strlen(key) : 0) != TECS_OK) {
        tecs_json_free(value);
        return TECS_ERR_ARGUMENT;
    }
    return check_added(json_object_set_new_nocheck(unwrap(object), key, unwrap(value)));
}
