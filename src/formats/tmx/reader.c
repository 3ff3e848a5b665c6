/// The reader's failures, warnings, memory and files.
#include "formats/tmx/reader.h"

#include "base/path.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MESSAGE_CAPACITY = 2048
};

/// The root of the whole read has no line, and its message already names the file.
static void describe(char *message, const tecs_element *at, const char *format, va_list arguments)
    TECS_PRINTF(3, 0);

static void describe(char *message, const tecs_element *at, const char *format, va_list arguments)
{
    int length =
        at->line > 0 ? snprintf(message, MESSAGE_CAPACITY, "%.1000s:%u: ", at->file, at->line) : 0;
    (void)vsnprintf(message + length, MESSAGE_CAPACITY - (size_t)length, format, arguments);
}

void tecs_tmx_fail(
    tecs_tmx_reader *reader, const tecs_element *at, tecs_result result, const char *format, ...)
{
    if (!tecs_tmx_ok(reader)) {
        return;
    }
    char message[MESSAGE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    describe(message, at, format, arguments);
    va_end(arguments);
    reader->result = tecs_fail(result, "%s", message);
}

bool tecs_tmx_check(tecs_tmx_reader *reader, const tecs_element *at, tecs_result result)
{
    if (result != TECS_OK) {
        tecs_tmx_fail(reader, at, result, "%s", tecs_last_error());
    }
    return tecs_tmx_ok(reader);
}

void tecs_tmx_warn(tecs_tmx_reader *reader, const tecs_element *at, const char *format, ...)
{
    tecs_tmx_document *document = reader->document;
    if (document->map.warning_count == TECS_TMX_MAX_WARNINGS) {
        return;
    }
    char message[MESSAGE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    describe(message, at, format, arguments);
    va_end(arguments);
    document->warnings[document->map.warning_count++] = tecs_tmx_keep(reader, at, message);
}

void tecs_tmx_warn_of_others(
    tecs_tmx_reader *reader, const tecs_element *element, const char *const *known)
{
    TECS_EACH_CHILD (child, element) {
        if (known[tecs_tmx_find_choice(known, child->name)] == NULL) {
            tecs_tmx_warn(reader, child, "<%.100s> in <%s> is not known, and is left out",
                child->name, element->name);
        }
    }
}

bool tecs_tmx_spend(tecs_tmx_reader *reader, const tecs_element *at, size_t size)
{
    if (size > TECS_TMX_MAX_MEMORY - reader->memory_used) {
        tecs_tmx_fail(reader, at, TECS_ERR_LIMIT, "the map would take more than %zu MiB of memory",
            TECS_TMX_MAX_MEMORY >> 20);
    } else {
        reader->memory_used += size;
    }
    return tecs_tmx_ok(reader);
}

void *tecs_tmx_take(tecs_tmx_reader *reader, const tecs_element *at, size_t size)
{
    if (!tecs_tmx_spend(reader, at, size)) {
        return NULL;
    }
    void *memory = tecs_arena_take(&reader->document->memory, size, _Alignof(double));
    if (memory == NULL) {
        (void)tecs_tmx_check(reader, at, TECS_ERR_MEMORY);
        return NULL;
    }
    return memset(memory, 0, size);
}

const char *tecs_tmx_keep(tecs_tmx_reader *reader, const tecs_element *at, const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = size > 1 ? tecs_tmx_take(reader, at, size) : NULL;
    return copy != NULL ? memcpy(copy, text, size) : "";
}

/// Where the last name of `path`, which ends with a slash at `end`, starts.
static char *last_name(const char *path, char *end)
{
    char *start = end - 1;
    while (start > path && start[-1] != '/') {
        start--;
    }
    return start;
}

/// Drops each "." and folds each "..", so that one file has one path.
static void simplify(char *path)
{
    path += path[0] == '/';
    char *end = path;
    for (const char *name = path; *name != '\0';) {
        size_t length = strcspn(name, "/");
        size_t whole = length + (name[length] == '/');
        bool goes_up = length == 2 && strncmp(name, "..", 2) == 0;
        if (goes_up && end > path && strncmp(last_name(path, end), "../", 3) != 0) {
            end = last_name(path, end);
        } else if (length > 1 || (length == 1 && name[0] != '.')) {
            memmove(end, name, whole);
            end += whole;
        }
        name += whole;
    }
    *end = '\0';
}

const char *tecs_tmx_resolve(tecs_tmx_reader *reader, const tecs_element *at, const char *source)
{
    tecs_path name;
    tecs_path path;
    if (!tecs_tmx_ok(reader) || !tecs_tmx_check(reader, at, tecs_path_join(&name, "", source)) ||
        !tecs_tmx_check(reader, at, tecs_path_join(&path, "", at->file))) {
        return "";
    }
    for (char *slash = name.text; (slash = strchr(slash, '\\')) != NULL;) {
        *slash = '/';
    }
    (void)tecs_path_to_parent(&path);
    if (!tecs_tmx_check(reader, at, tecs_path_join(&path, path.text, name.text))) {
        return "";
    }
    simplify(path.text);
    return tecs_tmx_keep(reader, at, path.text);
}

bool tecs_tmx_read_file(tecs_tmx_reader *reader, const tecs_element *at, const char *what,
    const char *path, tecs_file_contents *contents)
{
    *contents = (tecs_file_contents){0};
    if (++reader->file_count > TECS_TMX_MAX_FILES) {
        tecs_tmx_fail(
            reader, at, TECS_ERR_LIMIT, "the map needs more than %u files", TECS_TMX_MAX_FILES);
    }
    if (!tecs_tmx_ok(reader)) {
        return false;
    }
    const tecs_tmx_files *files = reader->files;
    tecs_result result = files->read(path, strcmp(what, "image") == 0, contents, files->user);
    if (result != TECS_OK) {
        tecs_tmx_fail(reader, at, result, "cannot load the %s: %s", what, tecs_last_error());
    }
    return result == TECS_OK;
}

static bool is_json(const tecs_file_contents *file)
{
    return file->bytes[strspn(file->bytes, " \t\r\n\xEF\xBB\xBF")] == '{';
}

const tecs_element *tecs_tmx_open(
    tecs_tmx_reader *reader, const tecs_element *at, const char *root_name, const char *path)
{
    tecs_file_contents file;
    if (!tecs_tmx_read_file(reader, at, root_name, path, &file)) {
        return NULL;
    }
    const tecs_element *root = NULL;
    if (is_json(&file)) {
        reader->result = tecs_fail(TECS_ERR_FORMAT,
            "%s:1: this is JSON; save the %s from Tiled as XML (.tmx, .tsx or .tx)", path,
            root_name);
    } else if (tecs_tmx_spend(reader, at, file.size)) {
        reader->result = tecs_xml_parse(path, file.bytes, file.size, &reader->scratch, &root);
    }
    tecs_free(file.bytes);
    if (root != NULL && !tecs_element_is(root, root_name)) {
        tecs_tmx_fail(
            reader, root, TECS_ERR_FORMAT, "this is a <%.100s>, not a <%s>", root->name, root_name);
    }
    return tecs_tmx_ok(reader) ? root : NULL;
}
