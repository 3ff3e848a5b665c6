/// Lists of headers: checked for a request, or parsed from a response.
#include "io/http/http.h"

#include <string.h>
#include <strings.h>

enum {
    DELETE_CHARACTER = 127,
};

static const char token_letters[] =
    "!#$%&'*+-.^_`|~0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

tecs_result tecs_http_check_token(const char *text, const char *what)
{
    size_t length = strspn(text, token_letters);
    if (text[0] == '\0') {
        return tecs_fail(TECS_ERR_ARGUMENT, "%s is empty", what);
    }
    if (text[length] != '\0') {
        return tecs_fail(TECS_ERR_ARGUMENT, "%s may not hold the byte %d, which follows '%.*s'",
            what, (uint8_t)text[length], (int)length, text);
    }
    return TECS_OK;
}

static tecs_result check_header(const tecs_http_header *header)
{
    const char *name = header->name;
    TECS_TRY(tecs_http_check_token(name, "a header's name"));
    if (strcasecmp(name, "Content-Length") == 0 || strcasecmp(name, "Transfer-Encoding") == 0) {
        return tecs_fail(TECS_ERR_ARGUMENT, "the header '%s' follows from the body; omit it", name);
    }
    if (header->value == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "the header '%s' has a null value", name);
    }
    for (const uint8_t *letter = (const uint8_t *)header->value; *letter != '\0'; letter++) {
        if ((*letter < ' ' && *letter != '\t') || *letter == DELETE_CHARACTER) {
            return tecs_fail(TECS_ERR_ARGUMENT,
                "the header '%s' may not hold a line break or another control character", name);
        }
    }
    return TECS_OK;
}

static const tecs_http_header *find(
    const tecs_http_header *headers, const char *name, size_t length)
{
    for (; headers != NULL && headers->name != NULL; headers++) {
        if (strncasecmp(headers->name, name, length) == 0 && headers->name[length] == '\0') {
            return headers;
        }
    }
    return NULL;
}

const char *tecs_http_find_header(const tecs_http_header *headers, const char *name)
{
    const tecs_http_header *header = find(headers, name, strlen(name));
    return header != NULL ? header->value : NULL;
}

/// Adds `separator` and `length` bytes of `more` to a string, which may be null.
static tecs_result extend(const char **text, const char *separator, const char *more, size_t length)
{
    size_t start = *text != NULL ? strlen(*text) : 0;
    size_t gap = start > 0 ? strlen(separator) : 0;
    char *longer = tecs_reallocate((char *)*text, start + gap + length + 1);
    if (longer == NULL) {
        return TECS_ERR_MEMORY;
    }
    memcpy(longer + start, separator, gap);
    memcpy(longer + start + gap, more, length);
    longer[start + gap + length] = '\0';
    *text = longer;
    return TECS_OK;
}

static tecs_result append(tecs_header_list *list, const char *name, size_t name_length,
    const char *value, size_t value_length)
{
    tecs_http_header header = {0};
    if (extend(&header.name, "", name, name_length) != TECS_OK ||
        extend(&header.value, "", value, value_length) != TECS_OK ||
        !tecs_array_reserve(list, list->count + 2)) {
        tecs_free(header.name);
        tecs_free(header.value);
        return TECS_ERR_MEMORY;
    }
    tecs_array_append(list, header);
    list->items[list->count] = (tecs_http_header){0};
    return TECS_OK;
}

void tecs_header_list_remove(tecs_header_list *list, const char *name)
{
    const tecs_http_header *header = find(list->items, name, strlen(name));
    if (header != NULL) {
        tecs_free(header->name);
        tecs_free(header->value);
        tecs_array_remove(list, (uint32_t)(header - list->items));
        list->items[list->count] = (tecs_http_header){0};
    }
}

tecs_result tecs_header_list_set_all(tecs_header_list *list, const tecs_http_header *headers)
{
    for (; headers != NULL && headers->name != NULL; headers++) {
        TECS_TRY(check_header(headers));
        tecs_header_list_remove(list, headers->name);
        TECS_TRY(append(
            list, headers->name, strlen(headers->name), headers->value, strlen(headers->value)));
    }
    return TECS_OK;
}

static bool is_blank(char letter)
{
    return letter == ' ' || letter == '\t';
}

/// Not `tolower`, which follows the locale.
static void lower_case(char *text)
{
    for (; *text != '\0'; text++) {
        if (*text >= 'A' && *text <= 'Z') {
            *text = (char)(*text - 'A' + 'a');
        }
    }
}

tecs_result tecs_header_list_add_line(tecs_header_list *list, const char *line, size_t length)
{
    bool is_folded = is_blank(line[0]) && list->count > 0;
    const char *colon = memchr(line, ':', length);
    if ((!is_folded && colon == NULL) || memchr(line, '\0', length) != NULL) {
        return tecs_fail(TECS_ERR_FORMAT, "the response has a malformed header");
    }
    const char *value = is_folded ? line : colon + 1;
    const char *end = line + length;
    while (value < end && is_blank(*value)) {
        value++;
    }
    while (value < end && is_blank(end[-1])) {
        end--;
    }
    size_t value_length = (size_t)(end - value);
    if (is_folded) {
        return extend(&list->items[list->count - 1].value, " ", value, value_length);
    }

    const tecs_http_header *earlier = find(list->items, line, (size_t)(colon - line));
    if (earlier != NULL) {
        // A cookie's date holds a comma.
        const char *separator = strcmp(earlier->name, "set-cookie") == 0 ? "\n" : ", ";
        return extend(&list->items[earlier - list->items].value, separator, value, value_length);
    }
    TECS_TRY(append(list, line, (size_t)(colon - line), value, value_length));
    lower_case((char *)list->items[list->count - 1].name);
    return TECS_OK;
}

void tecs_header_list_free(tecs_header_list *list)
{
    for (uint32_t i = 0; i < list->count; i++) {
        tecs_free(list->items[i].name);
        tecs_free(list->items[i].value);
    }
    tecs_array_free(list);
}
