/// Writes JSON text. Jansson's own writer would spell 0.1 with 17 digits, and 3 as "3.0".
#include "tecs/data.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_INDENT = 8,
    NUMBER_CAPACITY = 40,
};

/// Up to here every whole number is exact.
static const double largest_whole = 9007199254740992.0;

typedef struct writer {
    tecs_buffer *output;
    size_t start;
    uint32_t indent;
    uint32_t depth;
} writer;

static tecs_result put_bytes(writer *to, const char *bytes, size_t size)
{
    if (size > TECS_MAX_JSON_SIZE - (to->output->size - to->start)) {
        return tecs_fail(
            TECS_ERR_LIMIT, "cannot write JSON: it is over %zu bytes", TECS_MAX_JSON_SIZE);
    }
    return tecs_buffer_append(to->output, bytes, size);
}

static tecs_result put(writer *to, const char *text)
{
    return put_bytes(to, text, strlen(text));
}

static tecs_result put_number(writer *to, double number)
{
    char text[NUMBER_CAPACITY];
    if (number == floor(number) && fabs(number) <= largest_whole) {
        (void)snprintf(text, sizeof text, "%.0f", number);
        return put(to, text);
    }
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits, number);
        if (strtod(text, NULL) == number) {
            break;
        }
    }
    // Whatever else is in there is the locale's decimal point.
    static const char symbols[] = "0123456789+-e";
    size_t point = strspn(text, symbols);
    TECS_TRY(put_bytes(to, text, point));
    if (text[point] == '\0') {
        return TECS_OK;
    }
    TECS_TRY(put(to, "."));
    return put(to, text + point + strcspn(text + point, symbols));
}

static tecs_result put_escape(writer *to, char letter)
{
    static const char escaped[] = "\"\\\b\f\n\r\t";
    static const char names[] = "\"\\bfnrt";

    char text[sizeof "\\u0000"];
    const char *found = memchr(escaped, letter, sizeof escaped - 1);
    if (found != NULL) {
        (void)snprintf(text, sizeof text, "\\%c", names[found - escaped]);
    } else {
        (void)snprintf(text, sizeof text, "\\u%04x", (unsigned char)letter);
    }
    return put(to, text);
}

static tecs_result put_string(writer *to, const char *text, size_t size)
{
    TECS_TRY(put(to, "\""));
    size_t written = 0;
    for (size_t i = 0; i < size; i++) {
        if ((unsigned char)text[i] < ' ' || text[i] == '"' || text[i] == '\\') {
            TECS_TRY(put_bytes(to, text + written, i - written));
            TECS_TRY(put_escape(to, text[i]));
            written = i + 1;
        }
    }
    TECS_TRY(put_bytes(to, text + written, size - written));
    return put(to, "\"");
}

static tecs_result break_line(writer *to)
{
    if (to->indent == 0) {
        return TECS_OK;
    }
    TECS_TRY(put(to, "\n"));
    for (uint32_t level = 0; level < to->depth; level++) {
        TECS_TRY(put_bytes(to, "        ", to->indent));
    }
    return TECS_OK;
}

static tecs_result put_value(writer *to, const tecs_json *value);

static tecs_result put_next_member(writer *to, const tecs_json *object, const char **key)
{
    const tecs_json *member = tecs_json_next(object, key);
    TECS_TRY(put_string(to, *key, strlen(*key)));
    TECS_TRY(put(to, to->indent > 0 ? ": " : ":"));
    return put_value(to, member);
}

static tecs_result put_collection(writer *to, const tecs_json *value, bool is_array)
{
    if (++to->depth > TECS_MAX_JSON_DEPTH) {
        return tecs_fail(
            TECS_ERR_LIMIT, "cannot write JSON: it nests over %d deep", TECS_MAX_JSON_DEPTH);
    }
    TECS_TRY(put(to, is_array ? "[" : "{"));
    size_t count = tecs_json_length(value);
    const char *key = NULL;
    for (size_t i = 0; i < count; i++) {
        TECS_TRY(put(to, i > 0 ? "," : ""));
        TECS_TRY(break_line(to));
        TECS_TRY(
            is_array ? put_value(to, tecs_json_at(value, i)) : put_next_member(to, value, &key));
    }
    to->depth--;
    TECS_TRY(count > 0 ? break_line(to) : TECS_OK);
    return put(to, is_array ? "]" : "}");
}

static tecs_result put_value(writer *to, const tecs_json *value)
{
    switch (tecs_json_kind_of(value)) {
    case TECS_JSON_BOOLEAN:
        return put(to, tecs_json_boolean(value, false) ? "true" : "false");
    case TECS_JSON_NUMBER:
        return put_number(to, tecs_json_number(value, 0));
    case TECS_JSON_STRING:
        return put_string(to, tecs_json_string(value, ""), tecs_json_length(value));
    case TECS_JSON_ARRAY:
        return put_collection(to, value, true);
    case TECS_JSON_OBJECT:
        return put_collection(to, value, false);
    default:
        return put(to, "null");
    }
}

tecs_result tecs_json_write(const tecs_json *value, uint32_t indent, tecs_buffer *output)
{
    if (value == NULL || output == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "writing JSON needs a value and an output");
    }
    if (indent > MAX_INDENT) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "a JSON indent is at most %d spaces, not %u", MAX_INDENT, indent);
    }
    writer to = {.output = output, .start = output->size, .indent = indent};
    tecs_result result = put_value(&to, value);
    if (result == TECS_OK) {
        result = tecs_buffer_append(output, "", 1);
    }
    output->size = result == TECS_OK ? output->size - 1 : to.start;
    return result;
}
