/// The tool that reads the log file.
#include "debug/tools/builtin.h"

#include "base/compiler.h"
#include "base/file.h"
#include "base/log.h"
#include "base/memory.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum {
    PAGE_BYTES = 64 << 10,
    /// How much of the file one call looks through.
    WINDOW_BYTES = 1 << 20,
};

typedef struct window {
    char *text; ///< Ends with a zero byte.
    size_t length;
    long start;
    long file_size;
} window;

/// It starts a byte early, which tells whether `after` is the start of a line.
static tecs_result read_window(const char *path, double after, window *view)
{
    FILE *file = fopen(path, "rbe");
    if (file == NULL) {
        return tecs_file_fail("read the log file", path, errno);
    }
    view->file_size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
    // An offset past the end is from an earlier run, whose file was replaced.
    view->start = after > 0 && after <= (double)view->file_size ? (long)after - 1 : -1;
    view->text[0] = '\n';
    view->length = view->start < 0 ? 1 : 0;
    if (fseek(file, TECS_MAX(view->start, 0), SEEK_SET) == 0) {
        view->length += fread(view->text + view->length, 1, WINDOW_BYTES, file);
    }
    view->text[view->length] = '\0';
    (void)fclose(file);
    return TECS_OK;
}

static tecs_json *parse_line(const char *line, size_t length)
{
    static const char stand_in[] = "{\"level\":\"warn\",\"logger\":\"tecs.mcp\","
                                   "\"message\":\"(a line that is damaged or over 64 KiB)\"}";

    tecs_json *entry = length < PAGE_BYTES ? tecs_json_parse(line, length, NULL) : NULL;
    return entry != NULL ? entry : tecs_json_parse(stand_in, sizeof stand_in - 1, NULL);
}

/// The message is tried too, since the line has it with escapes.
static bool matches(const char *line, const tecs_json *entry, const char *part)
{
    return part == NULL || strstr(line, part) != NULL ||
        strstr(tecs_json_string(tecs_json_get(entry, "message"), ""), part) != NULL;
}

/// Returns where the lines that it did not get to begin.
static char *put_lines(tecs_mcp_call *call, char *line, const char *limit)
{
    const char *part = tecs_text_argument(call, "contains");
    tecs_json *lines = tecs_mcp_put_array(call, call->result, "lines");
    size_t used = 0;
    for (char *end; (end = memchr(line, '\n', (size_t)(limit - line))) != NULL; line = end + 1) {
        size_t length = (size_t)(end - line);
        if (used > 0 && used + length >= PAGE_BYTES) {
            break;
        }
        *end = '\0';
        tecs_json *entry = parse_line(line, length);
        if (matches(line, entry, part)) {
            tecs_mcp_put(call, lines, NULL, entry);
            used += length + 1;
        } else {
            tecs_json_free(entry);
        }
    }
    return line;
}

static void put_page(tecs_mcp_call *call, const window *view)
{
    char *limit = view->text + view->length;
    char *boundary = memchr(view->text, '\n', view->length);
    char *next = put_lines(call, boundary != NULL ? boundary + 1 : limit, limit);
    bool is_stuck = next == view->text + 1 && view->length >= WINDOW_BYTES;
    long offset = view->start + ((is_stuck ? limit : next) - view->text);
    tecs_mcp_put_number(call, call->result, "offset", (double)offset);
    tecs_mcp_put_number(call, call->result, "size", (double)view->file_size);
}

static tecs_result get_logs(tecs_mcp_call *call)
{
    tecs_path path;
    if (!tecs_log_file_path(&path)) {
        return tecs_fail(TECS_ERR_STATE, "there is no log file; set logFile, debug or mcpPort");
    }
    window view = {.text = tecs_allocate(WINDOW_BYTES + 2)};
    tecs_result result = view.text != NULL
        ? read_window(path.text, tecs_number_argument(call, "after"), &view)
        : TECS_ERR_MEMORY;
    if (result == TECS_OK) {
        put_page(call, &view);
    }
    tecs_free(view.text);
    return result;
}

// clang-format off
static const tecs_mcp_tool tools[] = {
    {"get_logs", "Up to 64 KiB of whole log lines. Pass the reply's offset as after to go on; "
        "there is more while offset is below size.",
        TECS_SCHEMA("properties": {
            "after": {"type": "integer", "minimum": 0, "default": 0},
            "contains": {"type": "string"}}),
        get_logs, TECS_ALWAYS_READS},
};
// clang-format on

const tecs_tool_set tecs_log_tools = {tools, TECS_COUNT_OF(tools)};
