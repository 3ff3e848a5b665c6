#include "formats/gltf/value.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_ITEMS = 1 << 20
};

static const char *const kind_names[] = {
    [TECS_JSON_BOOLEAN] = "true or false",
    [TECS_JSON_NUMBER] = "a number",
    [TECS_JSON_STRING] = "a string",
    [TECS_JSON_ARRAY] = "an array",
    [TECS_JSON_OBJECT] = "an object",
};

tecs_gltf_value tecs_gltf_member(const tecs_gltf_value *object, const char *key)
{
    return key == NULL ? *object
                       : (tecs_gltf_value){tecs_json_get(object->json, key), object, key, 0};
}

tecs_gltf_value tecs_gltf_item(const tecs_gltf_value *list, uint32_t index)
{
    return (tecs_gltf_value){tecs_json_at(list->json, index), list, NULL, index};
}

tecs_gltf_path tecs_gltf_path_of(const tecs_gltf_value *value, const char *key)
{
    tecs_gltf_value last = tecs_gltf_member(value, key);
    if (last.parent == NULL) {
        return (tecs_gltf_path){""};
    }
    tecs_gltf_path path = tecs_gltf_path_of(last.parent, NULL);
    size_t used = strlen(path.text);
    if (last.key != NULL) {
        (void)snprintf(
            path.text + used, sizeof path.text - used, "%s%s", used > 0 ? "." : "", last.key);
    } else {
        (void)snprintf(path.text + used, sizeof path.text - used, "[%u]", last.index);
    }
    return path;
}

tecs_result tecs_gltf_refuse(const tecs_gltf_value *value, const char *key, const char *format, ...)
{
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return tecs_gltf_within(value, key, tecs_fail(TECS_ERR_FORMAT, "%s", cause));
}

tecs_result tecs_gltf_within(const tecs_gltf_value *value, const char *key, tecs_result result)
{
    if (result == TECS_OK) {
        return TECS_OK;
    }
    tecs_gltf_path path = tecs_gltf_path_of(value, key);
    return tecs_fail(result, "%s: %s", path.text, tecs_last_error());
}

tecs_result tecs_gltf_require(const tecs_gltf_value *object, const char *key)
{
    return tecs_gltf_has(object, key) ? TECS_OK : tecs_gltf_refuse(object, key, "it is missing");
}

static tecs_result check_kind(const tecs_gltf_value *value, tecs_json_kind kind)
{
    if (value->json != NULL && tecs_json_kind_of(value->json) != kind) {
        return tecs_gltf_refuse(value, NULL, "it must be %s", kind_names[kind]);
    }
    return TECS_OK;
}

tecs_result tecs_gltf_object(const tecs_gltf_value *owner, const char *key, tecs_gltf_value *object)
{
    *object = tecs_gltf_member(owner, key);
    return check_kind(object, TECS_JSON_OBJECT);
}

tecs_result tecs_gltf_list(
    const tecs_gltf_value *owner, const char *key, tecs_json_kind kind, tecs_gltf_value *list)
{
    *list = tecs_gltf_member(owner, key);
    TECS_TRY(check_kind(list, TECS_JSON_ARRAY));
    uint32_t count = tecs_gltf_length(list);
    if (count > MOST_ITEMS) {
        return tecs_gltf_within(list, NULL,
            tecs_fail(TECS_ERR_LIMIT, "it has %u items; the limit is %d", count, MOST_ITEMS));
    }
    for (uint32_t index = 0; index < count; index++) {
        tecs_gltf_value item = tecs_gltf_item(list, index);
        TECS_TRY(check_kind(&item, kind));
    }
    return TECS_OK;
}

tecs_result tecs_gltf_whole(
    const tecs_gltf_value *owner, const char *key, uint32_t least, uint32_t most, uint32_t *whole)
{
    const tecs_json *json = tecs_gltf_member(owner, key).json;
    if (json == NULL) {
        return TECS_OK;
    }
    double number = tecs_json_number(json, NAN);
    if (!(number >= least && number <= most) || number != floor(number)) {
        return tecs_gltf_refuse(owner, key, "it must be a whole number from %u to %u", least, most);
    }
    *whole = (uint32_t)number;
    return TECS_OK;
}

tecs_result tecs_gltf_index(
    const tecs_gltf_value *owner, const char *key, const tecs_gltf_value *list, uint32_t *index)
{
    if (tecs_gltf_member(owner, key).json == NULL) {
        return TECS_OK;
    }
    uint32_t found = 0;
    TECS_TRY(tecs_gltf_whole(owner, key, 0, UINT32_MAX, &found));
    if (found >= tecs_gltf_length(list)) {
        return tecs_gltf_refuse(owner, key, "there is no %s[%u]; that list has %u", list->key,
            found, tecs_gltf_length(list));
    }
    *index = found;
    return TECS_OK;
}

tecs_result tecs_gltf_number(const tecs_gltf_value *owner, const char *key, float *number)
{
    tecs_gltf_value value = tecs_gltf_member(owner, key);
    TECS_TRY(check_kind(&value, TECS_JSON_NUMBER));
    if (value.json == NULL) {
        return TECS_OK;
    }
    double found = tecs_json_number(value.json, 0);
    if (fabs(found) > FLT_MAX) {
        return tecs_gltf_refuse(owner, key, "it is too large for a float");
    }
    *number = (float)found;
    return TECS_OK;
}

tecs_result tecs_gltf_numbers(
    const tecs_gltf_value *owner, const char *key, uint32_t count, float *numbers)
{
    tecs_gltf_value list;
    TECS_TRY(tecs_gltf_list(owner, key, TECS_JSON_NUMBER, &list));
    if (list.json != NULL && tecs_gltf_length(&list) != count) {
        return tecs_gltf_refuse(
            owner, key, "it has %u numbers, and should have %u", tecs_gltf_length(&list), count);
    }
    for (uint32_t index = 0; index < tecs_gltf_length(&list); index++) {
        tecs_gltf_value item = tecs_gltf_item(&list, index);
        TECS_TRY(tecs_gltf_number(&item, NULL, &numbers[index]));
    }
    return TECS_OK;
}

tecs_result tecs_gltf_flag(const tecs_gltf_value *owner, const char *key, bool *flag)
{
    tecs_gltf_value value = tecs_gltf_member(owner, key);
    *flag = tecs_json_boolean(value.json, *flag);
    return check_kind(&value, TECS_JSON_BOOLEAN);
}

tecs_result tecs_gltf_text(const tecs_gltf_value *owner, const char *key, const char **text)
{
    tecs_gltf_value value = tecs_gltf_member(owner, key);
    *text = tecs_json_string(value.json, *text);
    return check_kind(&value, TECS_JSON_STRING);
}

tecs_result tecs_gltf_choice(
    const tecs_gltf_value *owner, const char *key, const char *const *choices, uint32_t *choice)
{
    const char *text = NULL;
    TECS_TRY(tecs_gltf_text(owner, key, &text));
    if (text == NULL) {
        return TECS_OK;
    }
    for (uint32_t index = 0; choices[index] != NULL; index++) {
        if (strcmp(text, choices[index]) == 0) {
            *choice = index;
            return TECS_OK;
        }
    }
    return tecs_gltf_refuse(owner, key, "'%.40s' is not one of glTF's, such as %s", text, *choices);
}
