#include "sequence/rows.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

enum {
    PATH_SIZE = 512,
    PART_SIZE = 32,
};

const char *const tecs_repeat_mode_names[] = {"once", "loop", "pingPong", NULL};

static _Thread_local char path[PATH_SIZE];

const char *tecs_compile_failure_path(void)
{
    return path;
}

void tecs_rows_clear_path(void)
{
    path[0] = '\0';
}

void tecs_rows_prepend_path(const char *member, uint32_t index)
{
    char part[PART_SIZE];
    size_t size = (size_t)snprintf(part, sizeof part, "%s[%u]", member, index + 1);
    size_t rest = strlen(path) + 1;
    if (size + rest <= sizeof path) {
        memmove(path + size, path, rest);
        memcpy(path, part, size);
    }
}

static tecs_result refuse(const char *what, const char *expected, const tecs_datum *got)
{
    static const char *const kinds[] = {"nil", "a boolean", "", "", "a binding", "a table"};
    if (got->kind == TECS_DATUM_NUMBER) {
        return tecs_fail(TECS_ERR_ARGUMENT, "%s must be %s, got %g", what, expected, got->number);
    }
    if (got->kind == TECS_DATUM_STRING) {
        return tecs_fail(TECS_ERR_ARGUMENT, "%s must be %s, got '%s'", what, expected, got->text);
    }
    return tecs_fail(TECS_ERR_ARGUMENT, "%s must be %s, got %s", what, expected, kinds[got->kind]);
}

tecs_result tecs_row_check_list(const tecs_datum *list, const char *what)
{
    if (list->kind != TECS_DATUM_TABLE) {
        return refuse(what, "a list", list);
    }
    for (uint32_t index = 0; index < list->count; index++) {
        if (list->items[index].key != NULL) {
            return tecs_fail(TECS_ERR_ARGUMENT, "%s must be a list, but has the key '%s'", what,
                list->items[index].key);
        }
    }
    return TECS_OK;
}

static bool has_word(const char *words, const char *word)
{
    while (*words != '\0') {
        size_t length = strcspn(words, " ");
        if (strlen(word) == length && memcmp(words, word, length) == 0) {
            return true;
        }
        words += length + (words[length] == ' ');
    }
    return false;
}

tecs_result tecs_row_check_keys(const tecs_datum *row, const char *keys)
{
    if (row->kind != TECS_DATUM_TABLE) {
        return refuse(row->key != NULL ? row->key : "it", "a table", row);
    }
    for (uint32_t index = 0; index < row->count; index++) {
        const char *key = row->items[index].key;
        if (key == NULL || !has_word(keys, key)) {
            return tecs_fail(TECS_ERR_ARGUMENT, "'%s' is not one of its keys, which are: %s",
                key != NULL ? key : "1", keys);
        }
    }
    return TECS_OK;
}

tecs_result tecs_row_name(const tecs_datum *row, const char *key, const char **name)
{
    const tecs_datum *member = tecs_datum_get(row, key);
    if (member->kind != TECS_DATUM_STRING || member->text[0] == '\0') {
        return refuse(key, "a name", member);
    }
    *name = member->text;
    return TECS_OK;
}

tecs_result tecs_row_optional_name(const tecs_datum *row, const char *key, const char **name)
{
    *name = NULL;
    return tecs_row_has(row, key) ? tecs_row_name(row, key, name) : TECS_OK;
}

tecs_result tecs_row_number(
    const tecs_datum *row, const char *key, double lowest, double highest, double *number)
{
    const tecs_datum *member = tecs_datum_get(row, key);
    if (member->kind != TECS_DATUM_NUMBER || member->number < lowest || member->number > highest) {
        char expected[PATH_SIZE];
        (void)snprintf(expected, sizeof expected, "a number %s 0 and at most %.0f",
            lowest > 0 ? "above" : "from", highest);
        return refuse(key, expected, member);
    }
    *number = member->number;
    return TECS_OK;
}

tecs_result tecs_row_whole(const tecs_datum *row, const char *key, double lowest, double *number)
{
    TECS_TRY(tecs_row_number(row, key, lowest, UINT32_MAX, number));
    return *number == floor(*number) ? TECS_OK
                                     : refuse(key, "a whole number", tecs_datum_get(row, key));
}

tecs_result tecs_row_choice(
    const tecs_datum *row, const char *key, const char *const *choices, uint32_t *index)
{
    const tecs_datum *member = tecs_datum_get(row, key);
    char expected[PATH_SIZE] = "one of";
    for (*index = 0; choices[*index] != NULL; ++*index) {
        if (member->kind == TECS_DATUM_STRING && strcmp(member->text, choices[*index]) == 0) {
            return TECS_OK;
        }
        size_t used = strlen(expected);
        (void)snprintf(expected + used, sizeof expected - used, " %s", choices[*index]);
    }
    return refuse(key, expected, member);
}

tecs_result tecs_row_check_depth(uint32_t depth)
{
    if (depth >= TECS_MAX_SEQUENCE_DEPTH) {
        return tecs_fail(TECS_ERR_LIMIT, "it nests more than %d deep", TECS_MAX_SEQUENCE_DEPTH);
    }
    return TECS_OK;
}

tecs_result tecs_timeline_params_complete(tecs_timeline_params *params)
{
    if ((unsigned)params->mode > TECS_REPEAT_PING_PONG) {
        return tecs_fail(TECS_ERR_ARGUMENT, "%d is not a repeat mode", (int)params->mode);
    }
    if (!(params->speed >= 0 && params->speed <= TECS_LONGEST_SECONDS && params->delay >= 0 &&
            params->delay <= TECS_LONGEST_SECONDS)) {
        return tecs_fail(TECS_ERR_ARGUMENT,
            "speed is %g and delay is %g; both must be from 0 to %g", params->speed, params->delay,
            TECS_LONGEST_SECONDS);
    }
    params->speed = params->speed > 0 ? params->speed : 1;
    params->count = params->mode == TECS_REPEAT_ONCE ? 1 : params->count;
    return TECS_OK;
}

tecs_result tecs_timeline_params_read(const tecs_datum *table, tecs_timeline_params *params)
{
    uint32_t mode = TECS_REPEAT_ONCE;
    double count = 0;
    *params = (tecs_timeline_params){0};
    if (tecs_row_has(table, "mode")) {
        TECS_TRY(tecs_row_choice(table, "mode", tecs_repeat_mode_names, &mode));
    }
    if (tecs_row_has(table, "count")) {
        TECS_TRY(tecs_row_whole(table, "count", 1, &count));
    }
    if (tecs_row_has(table, "speed")) {
        TECS_TRY(tecs_row_number(table, "speed", DBL_MIN, TECS_LONGEST_SECONDS, &params->speed));
    }
    if (tecs_row_has(table, "delay")) {
        TECS_TRY(tecs_row_number(table, "delay", 0, TECS_LONGEST_SECONDS, &params->delay));
    }
    params->mode = (tecs_repeat_mode)mode;
    params->count = (uint32_t)count;
    return tecs_timeline_params_complete(params);
}
