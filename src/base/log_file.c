/// Mirrors log lines to a file as JSON lines.
#include "base/log.h"

#include "base/file.h"
#include "base/lock.h"
#include "base/path.h"
#include "base/utf8.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum {
    NANOSECONDS_PER_MILLISECOND = 1000000
};

static tecs_lock file_lock = TECS_LOCK_INITIALIZER;
static FILE *file;
static tecs_path file_path;

static void replace_file(FILE *next, const tecs_path *path)
{
    tecs_lock_acquire(&file_lock);
    if (file != NULL) {
        (void)fclose(file);
    }
    file = next;
    file_path = *path;
    tecs_lock_release(&file_lock);
}

tecs_result tecs_log_open_file(const char *path)
{
    if (path == NULL || path[0] == '\0') {
        return tecs_fail(TECS_ERR_ARGUMENT, "a log file needs a path");
    }
    FILE *opened = fopen(path, "we");
    if (opened == NULL) {
        return tecs_file_fail("open the log file", path, errno);
    }
    tecs_path resolved;
    if (tecs_path_resolve(&resolved, path) != TECS_OK) {
        resolved.text[0] = '\0';
    }
    replace_file(opened, &resolved);
    return TECS_OK;
}

void tecs_log_close_file(void)
{
    replace_file(NULL, &(tecs_path){""});
}

bool tecs_log_file_path(tecs_path *path)
{
    tecs_lock_acquire(&file_lock);
    *path = file_path;
    tecs_lock_release(&file_lock);
    return path->text[0] != '\0';
}

/// Bytes that are not UTF-8 become U+FFFD, so that every line parses.
static void write_string(const char *text)
{
    (void)fputc('"', file);
    for (size_t left = strlen(text); left > 0;) {
        size_t length = tecs_utf8_character_length(text, left);
        if (length == 0) {
            (void)fputs("\\ufffd", file);
            length = 1;
        } else if (*text == '"' || *text == '\\') {
            (void)fprintf(file, "\\%c", *text);
        } else if (*text == '\n') {
            (void)fputs("\\n", file);
        } else if ((unsigned char)*text < ' ') {
            (void)fprintf(file, "\\u%04x", (unsigned)*text);
        } else {
            (void)fwrite(text, 1, length, file);
        }
        text += length;
        left -= length;
    }
    (void)fputc('"', file);
}

static void write_line(tecs_log_level level, const char *logger, const char *message)
{
    struct timespec now = {0};
    (void)timespec_get(&now, TIME_UTC);
    // Two integers, because %f would follow the locale's decimal mark.
    (void)fprintf(file, "{\"time\":%lld.%03ld,\"level\":\"%s\",\"logger\":", (long long)now.tv_sec,
        now.tv_nsec / NANOSECONDS_PER_MILLISECOND, tecs_log_level_name(level));
    write_string(logger);
    (void)fputs(",\"message\":", file);
    write_string(message);
    (void)fputs("}\n", file);
    if (fflush(file) != 0) {
        perror("tecs: the log file cannot be written and is now closed");
        (void)fclose(file);
        file = NULL;
    }
}

void tecs_log_mirror(tecs_log_level level, const char *logger, const char *message)
{
    tecs_lock_acquire(&file_lock);
    if (file != NULL) {
        write_line(level, logger, message);
    }
    tecs_lock_release(&file_lock);
}
