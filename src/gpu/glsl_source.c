/// Joins a shader's files into one text, and takes the compiler's messages back to those files.
#include "gpu/glsl_source.h"

#include "assets/watched.h"
#include "base/bytes.h"
#include "base/file.h"
#include "base/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEEPEST_INCLUDE = 16,
    LARGEST_TEXT = 16 << 20,
    MARK_CAPACITY = 48,
};

static const char byte_order_mark[] = "\xEF\xBB\xBF";

typedef struct expansion {
    tecs_glsl_source *source;
    const tecs_glsl_desc *desc;
    uint32_t depth;
} expansion;

static bool is_named(const tecs_glsl_file *file, const char *name, size_t length)
{
    return strlen(file->name) == length && memcmp(file->name, name, length) == 0;
}

static const tecs_glsl_file *find_file(const tecs_glsl_desc *desc, const char *name, size_t length)
{
    for (uint32_t index = 0; index < desc->file_count; index++) {
        if (is_named(&desc->files[index], name, length)) {
            return &desc->files[index];
        }
    }
    for (const tecs_glsl_file *file = tecs_glsl_engine_files; file->name != NULL; file++) {
        if (is_named(file, name, length)) {
            return file;
        }
    }
    return NULL;
}

static tecs_result mark_line(tecs_glsl_source *source, uint32_t file, uint32_t line)
{
    char mark[MARK_CAPACITY];
    (void)snprintf(mark, sizeof mark, "#line %u \"@%u\"\n", line, file);
    return tecs_append_text(&source->text, mark);
}

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

/// What follows the directive, or null if the line is not that directive.
static const char *after_directive(const char *line, const char *directive)
{
    line = skip_blanks(line);
    if (*line != '#') {
        return NULL;
    }
    line = skip_blanks(line + 1);
    size_t length = strlen(directive);
    return strncmp(line, directive, length) == 0 ? skip_blanks(line + length) : NULL;
}

/// Nothing may come before the version, and a mark within a branch that is not taken is lost.
static bool needs_mark_after(const char *line)
{
    return after_directive(line, "version") != NULL || after_directive(line, "el") != NULL ||
        after_directive(line, "endif") != NULL;
}

static tecs_result expand_file(expansion *state, const tecs_glsl_file *file);

/// A failure is left to the compiler, which knows whether the line counts.
static tecs_result expand_include(expansion *state, const char *quoted)
{
    tecs_buffer *text = &state->source->text;
    const char *name = quoted + (*quoted == '"' || *quoted == '<');
    size_t length = strcspn(name, "\">\r\n");
    const tecs_glsl_file *file = find_file(state->desc, name, length);
    if (file == NULL) {
        TECS_TRY(tecs_append_text(text, "#error there is no file to include called \""));
        TECS_TRY(tecs_buffer_append(text, name, length));
        return tecs_append_text(text, "\"\n");
    }
    if (state->depth == DEEPEST_INCLUDE) {
        return tecs_append_text(text, "#error the includes nest too deeply\n");
    }
    state->depth++;
    tecs_result result = expand_file(state, file);
    state->depth--;
    return result;
}

static tecs_result copy_line(tecs_buffer *text, const char *line, size_t length)
{
    if (text->size + length > LARGEST_TEXT) {
        return tecs_fail(
            TECS_ERR_LIMIT, "a shader is over %d bytes with its includes", LARGEST_TEXT);
    }
    length -= length > 0 && line[length - 1] == '\r';
    TECS_TRY(tecs_buffer_append(text, line, length));
    return tecs_append_text(text, "\n");
}

static tecs_result expand_file(expansion *state, const tecs_glsl_file *file)
{
    tecs_glsl_source *source = state->source;
    uint32_t number = source->paths.count;
    if (!tecs_array_push(&source->paths, file->path != NULL ? file->path : file->name)) {
        return TECS_ERR_MEMORY;
    }
    if (state->depth > 0) {
        TECS_TRY(mark_line(source, number, 1));
    }
    const char *line = file->text;
    if (strncmp(line, byte_order_mark, strlen(byte_order_mark)) == 0) {
        line += strlen(byte_order_mark);
    }
    for (uint32_t next_line = 2; *line != '\0'; next_line++) {
        size_t length = strcspn(line, "\n");
        const char *included = after_directive(line, "include");
        TECS_TRY(included != NULL ? expand_include(state, included)
                                  : copy_line(&source->text, line, length));
        if (included != NULL || needs_mark_after(line)) {
            TECS_TRY(mark_line(source, number, next_line));
        }
        line += length + (line[length] == '\n');
    }
    return TECS_OK;
}

tecs_result tecs_glsl_source_expand(tecs_glsl_source *source, const tecs_glsl_desc *desc)
{
    const tecs_glsl_file *file = find_file(desc, desc->main, strlen(desc->main));
    if (file == NULL) {
        return tecs_fail(TECS_ERR_NOT_FOUND, "there is no shader '%s'", desc->main);
    }
    return expand_file(&(expansion){source, desc, 0}, file);
}

static tecs_result translate_line(
    const tecs_glsl_source *source, const char *line, size_t length, tecs_buffer *message)
{
    char *rest = (char *)line;
    unsigned long number = line[0] == '@' ? strtoul(line + 1, &rest, 10) : source->paths.count;
    if (message->size > 0) {
        TECS_TRY(tecs_append_text(message, "\n"));
    }
    if (number >= source->paths.count || rest > line + length) {
        return tecs_buffer_append(message, line, length);
    }
    TECS_TRY(tecs_append_text(message, source->paths.items[number]));
    return tecs_buffer_append(message, rest, length - (size_t)(rest - line));
}

tecs_result tecs_glsl_source_fail(const tecs_glsl_source *source, const char *messages)
{
    tecs_buffer message = {0};
    tecs_result result = TECS_OK;
    for (const char *line = messages; *line != '\0' && result == TECS_OK;) {
        size_t length = strcspn(line, "\r\n");
        bool is_tally = *line >= '0' && *line <= '9';
        if (length > 0 && !is_tally) {
            result = translate_line(source, line, length, &message);
        }
        line += length + (line[length] != '\0');
    }
    if (result == TECS_OK) {
        result = message.size > 0
            ? tecs_fail(TECS_ERR_FORMAT, "%.*s", (int)message.size, (const char *)message.bytes)
            : tecs_fail(TECS_ERR_IO, "glslc failed without saying why");
    }
    tecs_buffer_free(&message);
    return result;
}

void tecs_glsl_source_free(tecs_glsl_source *source)
{
    tecs_buffer_free(&source->text);
    tecs_array_free(&source->paths);
}

tecs_result tecs_glsl_read(const char *path, tecs_path *file, char **text)
{
    tecs_path found;
    tecs_path key;
    TECS_TRY(tecs_asset_path(&found, path));
    TECS_TRY(tecs_path_make_absolute(file, found.text));
    TECS_TRY(tecs_file_key(&key, "shader", found.text));
    tecs_watched_note(key.text, "shader", path);
    tecs_file_contents contents;
    TECS_TRY(tecs_file_read(file->text, TECS_GLSL_MAX_SOURCE_SIZE, &contents));
    if (strlen(contents.bytes) != contents.size) {
        tecs_free(contents.bytes);
        return tecs_fail(TECS_ERR_FORMAT, "'%s' has a zero byte; a shader is UTF-8 text", path);
    }
    *text = contents.bytes;
    return TECS_OK;
}
