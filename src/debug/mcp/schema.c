/// Checks a tool's arguments against its schema.
#include "debug/mcp/schema.h"

#include "debug/mcp/results.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    PLACE_CAPACITY = 160
};

static const struct {
    const char *type;
    const char *phrase;
} kinds[] = {
    [TECS_JSON_ABSENT] = {"", "nothing"},
    [TECS_JSON_NULL] = {"null", "null"},
    [TECS_JSON_BOOLEAN] = {"boolean", "a boolean"},
    [TECS_JSON_NUMBER] = {"number", "a number"},
    [TECS_JSON_STRING] = {"string", "a string"},
    [TECS_JSON_ARRAY] = {"array", "an array"},
    [TECS_JSON_OBJECT] = {"object", "an object"},
};

const char *tecs_json_kind_phrase(const tecs_json *value)
{
    return kinds[tecs_json_kind_of(value)].phrase;
}

bool tecs_json_is_text(const tecs_json *value)
{
    const char *text = tecs_json_string(value, NULL);
    return text != NULL && strlen(text) == tecs_json_length(value);
}

static bool has_type(const tecs_json *value, const tecs_json *type)
{
    const char *name = tecs_json_string(type, "");
    double number = tecs_json_number(value, NAN);
    return strcmp(name, kinds[tecs_json_kind_of(value)].type) == 0 ||
        (strcmp(name, "integer") == 0 && number == floor(number));
}

/// Arrays and objects are told apart only by their length.
static bool equals(const tecs_json *value, const tecs_json *choice)
{
    return tecs_json_kind_of(value) == tecs_json_kind_of(choice) &&
        tecs_json_length(value) == tecs_json_length(choice) &&
        tecs_json_boolean(value, false) == tecs_json_boolean(choice, false) &&
        tecs_json_number(value, 0) == tecs_json_number(choice, 0) &&
        strcmp(tecs_json_string(value, ""), tecs_json_string(choice, "")) == 0;
}

/// `allowed` is absent, one alternative, or an array of them.
static bool fits_any(const tecs_json *value, const tecs_json *allowed,
    bool (*fits)(const tecs_json *, const tecs_json *))
{
    const tecs_json *one = NULL;
    for (size_t index = 0; (one = tecs_json_at(allowed, index)) != NULL; index++) {
        if (fits(value, one)) {
            return true;
        }
    }
    return allowed == NULL || (tecs_json_at(allowed, 0) == NULL && fits(value, allowed));
}

static tecs_result refuse(
    const char *place, const char *demand, const tecs_json *allowed, const tecs_json *value)
{
    tecs_buffer text = {0};
    tecs_result result = tecs_json_write(allowed, 0, &text);
    if (result == TECS_OK) {
        result = tecs_fail(TECS_ERR_ARGUMENT, "'%s' must %s %s%s%s", place, demand,
            (const char *)text.bytes, value != NULL ? ", but is " : "",
            value != NULL ? tecs_json_kind_phrase(value) : "");
    }
    tecs_buffer_free(&text);
    return result;
}

static tecs_result check_range(double amount, const tecs_json *lowest, const tecs_json *highest,
    const char *place, bool is_length)
{
    if (amount < tecs_json_number(lowest, -INFINITY)) {
        return refuse(place, is_length ? "have a length of at least" : "be at least", lowest, NULL);
    }
    if (amount > tecs_json_number(highest, INFINITY)) {
        return refuse(place, is_length ? "have a length of at most" : "be at most", highest, NULL);
    }
    return TECS_OK;
}

static tecs_result check(const tecs_json *schema, const tecs_json *value, const char *place);

static tecs_result check_items(const tecs_json *schema, const tecs_json *array, const char *place)
{
    size_t count = tecs_json_length(array);
    TECS_TRY(check_range((double)count, tecs_json_get(schema, "minItems"),
        tecs_json_get(schema, "maxItems"), place, true));
    const tecs_json *items = tecs_json_get(schema, "items");
    for (size_t index = 0; items != NULL && index < count; index++) {
        char inner[PLACE_CAPACITY];
        (void)snprintf(inner, sizeof inner, "%.120s[%zu]", place, index);
        TECS_TRY(check(items, tecs_json_at(array, index), inner));
    }
    return TECS_OK;
}

static tecs_result check_members(
    const tecs_json *schema, const tecs_json *object, const char *place)
{
    const char *dot = place[0] != '\0' ? "." : "";
    const tecs_json *properties = tecs_json_get(schema, "properties");
    const tecs_json *others = tecs_json_get(schema, "additionalProperties");
    const char *key = NULL;
    for (const tecs_json *member; (member = tecs_json_next(object, &key)) != NULL;) {
        char inner[PLACE_CAPACITY];
        (void)snprintf(inner, sizeof inner, "%.80s%s%.70s", place, dot, key);
        const tecs_json *rule = tecs_json_get(properties, key);
        if (rule == NULL && !tecs_json_boolean(others, true)) {
            return tecs_fail(TECS_ERR_ARGUMENT, "there is no argument '%s'", inner);
        }
        TECS_TRY(check(rule != NULL ? rule : others, member, inner));
    }
    const tecs_json *required = tecs_json_get(schema, "required");
    for (size_t index = 0; tecs_json_at(required, index) != NULL; index++) {
        const char *name = tecs_json_string(tecs_json_at(required, index), "");
        if (tecs_json_get(object, name) == NULL) {
            return tecs_fail(TECS_ERR_ARGUMENT, "'%s%s%s' is required", place, dot, name);
        }
    }
    return TECS_OK;
}

static tecs_result check(const tecs_json *schema, const tecs_json *value, const char *place)
{
    if (schema == NULL) {
        return TECS_OK;
    }
    const tecs_json *type = tecs_json_get(schema, "type");
    if (!fits_any(value, type, has_type)) {
        return refuse(place, "have the type", type, value);
    }
    const tecs_json *choices = tecs_json_get(schema, "enum");
    if (!fits_any(value, choices, equals)) {
        return refuse(place, "be one of", choices, NULL);
    }
    switch (tecs_json_kind_of(value)) {
    case TECS_JSON_NUMBER:
        return check_range(tecs_json_number(value, 0), tecs_json_get(schema, "minimum"),
            tecs_json_get(schema, "maximum"), place, false);
    case TECS_JSON_STRING:
        return tecs_json_is_text(value)
            ? TECS_OK
            : tecs_fail(TECS_ERR_ARGUMENT, "'%s' must not hold a zero byte", place);
    case TECS_JSON_ARRAY:
        return check_items(schema, value, place);
    case TECS_JSON_OBJECT:
        return check_members(schema, value, place);
    default:
        return TECS_OK;
    }
}

tecs_result tecs_schema_apply(const tecs_json *schema, tecs_json *arguments)
{
    TECS_TRY(check(schema, arguments, ""));
    const tecs_json *properties = tecs_json_get(schema, "properties");
    const char *key = NULL;
    for (const tecs_json *rule; (rule = tecs_json_next(properties, &key)) != NULL;) {
        const tecs_json *fallback = tecs_json_get(rule, "default");
        if (fallback != NULL && tecs_json_get(arguments, key) == NULL) {
            TECS_TRY(tecs_json_set(arguments, key, tecs_json_duplicate(fallback)));
        }
    }
    return TECS_OK;
}
