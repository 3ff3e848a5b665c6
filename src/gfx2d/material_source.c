/// Finds the names that a material file declares, and wraps it in macros that make them its own.
#include "gfx2d/material_source.h"

#include "base/bytes.h"
#include "base/compiler.h"

#include <SDL3/SDL_stdinc.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

typedef struct token {
    const char *text;
    int length; ///< 0 at the end.
} token;

typedef struct scanner {
    const char *at;
    uint32_t line;
    bool is_in_directive;
} scanner;

typedef struct wrapping {
    const tecs_glsl_file *file;
    uint32_t index;
    tecs_buffer *before, *after;
    bool has_material;
} wrapping;

static bool is_word_byte(char byte)
{
    return SDL_isalnum((unsigned char)byte) || byte == '_';
}

static bool is_word(token word)
{
    return word.length > 0 && is_word_byte(word.text[0]) && !SDL_isdigit(word.text[0]);
}

static bool is(token word, const char *text)
{
    return strlen(text) == (size_t)word.length && memcmp(word.text, text, strlen(text)) == 0;
}

static void skip_to(scanner *scan, const char *end)
{
    for (; scan->at < end; scan->at++) {
        scan->line += *scan->at == '\n';
    }
}

/// False if what comes next is no blank or comment.
static bool skip_blank(scanner *scan)
{
    const char *at = scan->at;
    if (at[0] == '/' && at[1] == '/') {
        skip_to(scan, at + strcspn(at, "\n"));
    } else if (at[0] == '/' && at[1] == '*') {
        const char *end = strstr(at + 2, "*/");
        skip_to(scan, end != NULL ? end + 2 : at + strlen(at));
    } else if (at[0] == '\\') {
        const char *end = at + 1 + (at[1] == '\r');
        skip_to(scan, end + (*end == '\n'));
    } else if (SDL_isspace((unsigned char)at[0]) || (unsigned char)at[0] > SCHAR_MAX) {
        scan->is_in_directive &= at[0] != '\n';
        skip_to(scan, at + 1);
    }
    return scan->at != at;
}

static token next_token(scanner *scan)
{
    while (skip_blank(scan)) {
    }
    token found = {scan->at, *scan->at != '\0'};
    while (is_word_byte(found.text[0]) && is_word_byte(found.text[found.length])) {
        found.length++;
    }
    scan->at += found.length;
    scan->is_in_directive |= is(found, "#");
    return found;
}

/// A macro would also rename the fields of these names, and the components of a vector.
static bool is_field_name(token name)
{
    static const char *const fields[] = {"local", "uv", "color", "tint", "param", "blended", "time",
        "albedo", "coverage", "normal", "orm", "lit", "emission"};
    for (size_t index = 0; index < TECS_COUNT_OF(fields); index++) {
        if (is(name, fields[index])) {
            return true;
        }
    }
    size_t length = (size_t)name.length;
    return length <= 4 &&
        (strspn(name.text, "xyzw") >= length || strspn(name.text, "rgba") >= length ||
            strspn(name.text, "stpq") >= length);
}

static tecs_result append_name(tecs_buffer *buffer, const char *before, token name)
{
    TECS_TRY(tecs_append_text(buffer, before));
    return tecs_buffer_append(buffer, name.text, (size_t)name.length);
}

static tecs_result rename_word(wrapping *job, token name)
{
    char suffix[sizeof "Of4294967295\n"];
    (void)snprintf(suffix, sizeof suffix, "Of%u\n", job->index);
    TECS_TRY(append_name(job->before, "#define ", name));
    TECS_TRY(append_name(job->before, " ", name));
    TECS_TRY(tecs_append_text(job->before, suffix));
    return append_name(job->after, "\n#undef ", name);
}

/// A name is being declared if it follows a type or a comma, and comes before one of a few marks.
static bool declares(token before, token name, token after)
{
    return (is_word(before) || is(before, "]") || is(before, ",")) && is_word(name) &&
        after.length == 1 && strchr("(=;[,{", after.text[0]) != NULL && !is_field_name(name);
}

/// `rest` starts after the opening bracket.
static bool is_entry_point(token type, token name, scanner rest)
{
    token parameter = next_token(&rest);
    while (is(parameter, "const") || is(parameter, "in")) {
        parameter = next_token(&rest);
    }
    return is(type, "MaterialOutput") && is(name, "material") && is(parameter, "MaterialInput");
}

static tecs_result check_ending(
    const wrapping *job, const scanner *scan, int depth, uint32_t opened)
{
    if (depth != 0) {
        return tecs_fail(TECS_ERR_FORMAT, "%s:%u: error: %s", job->file->path,
            depth > 0 ? opened : scan->line,
            depth > 0 ? "this bracket is never closed" : "this bracket closes nothing");
    }
    if (!job->has_material) {
        return tecs_fail(TECS_ERR_FORMAT,
            "%s:1: error: it must define `MaterialOutput material(MaterialInput frag)`",
            job->file->path);
    }
    return TECS_OK;
}

static tecs_result find_names(wrapping *job)
{
    scanner scan = {job->file->text, 1, false};
    token before = {"", 0};
    token name = {"", 0};
    int depth = 0;
    uint32_t opened = 0;
    for (token next; depth >= 0 && (next = next_token(&scan)).length > 0;) {
        if (scan.is_in_directive) {
            if (is(before, "#") && is(name, "define")) {
                TECS_TRY(append_name(job->after, "\n#undef ", next));
            }
        } else {
            if (depth == 0 && declares(before, name, next)) {
                TECS_TRY(rename_word(job, name));
                job->has_material |= is_entry_point(before, name, scan);
            }
            opened = depth == 0 ? scan.line : opened;
            depth += (strchr("({[", next.text[0]) != NULL) - (strchr(")}]", next.text[0]) != NULL);
        }
        before = name;
        name = next;
    }
    return check_ending(job, &scan, depth, opened);
}

static tecs_result write_file(tecs_buffer *source, const tecs_glsl_file *file, uint32_t index)
{
    tecs_buffer after = {0};
    wrapping job = {file, index, source, &after, false};
    tecs_result result = find_names(&job);
    // The name is in a comment so that shaders compiled for other names are never taken for these.
    const char *const lines[] = {"// ", file->name, "\n#include \"", file->name, "\""};
    for (size_t part = 0; result == TECS_OK && part < TECS_COUNT_OF(lines); part++) {
        result = tecs_append_text(source, lines[part]);
    }
    if (result == TECS_OK) {
        result = tecs_buffer_append(source, after.bytes, after.size);
    }
    tecs_buffer_free(&after);
    return result == TECS_OK ? tecs_append_text(source, "\n") : result;
}

tecs_result tecs_material_source_write(
    tecs_buffer *source, const tecs_glsl_file *files, uint32_t count)
{
    for (uint32_t index = 0; index < count; index++) {
        TECS_TRY(write_file(source, &files[index], index));
    }
    TECS_TRY(tecs_append_text(source,
        "MaterialOutput customMaterial(uint index, MaterialInput frag)\n{\nswitch (index) {\n"));
    for (uint32_t index = 0; index < count; index++) {
        char line[sizeof "case 4294967295u: return materialOf4294967295(frag);\n"];
        (void)snprintf(line, sizeof line, "case %uu: return materialOf%u(frag);\n", index, index);
        TECS_TRY(tecs_append_text(source, line));
    }
    TECS_TRY(tecs_append_text(source, "}\nreturn materialDefaults();\n}\n"));
    return tecs_buffer_append(source, "", 1);
}
