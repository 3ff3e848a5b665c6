/// Keeps the loggers and hands their lines to the sink.
#include "base/log.h"

#include "base/lock.h"
#include "base/memory.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

// Longer lines are allocated, and cut to this length if that fails.
enum {
    LINE_CAPACITY = 8192
};

struct tecs_logger {
    atomic_int level; ///< `TECS_LOG_DEFAULT` follows `shared_level`.
    char name[TECS_LOGGER_NAME_LIMIT + 1];
};

const char *const tecs_log_level_choices[] = {
    "default", "trace", "verbose", "debug", "info", "warn", "error", "critical", NULL};

// A fixed table, so that running out of memory can be logged and a logger is never a leak.
static tecs_lock table_lock = TECS_LOCK_INITIALIZER;
static tecs_logger loggers[TECS_LOGGER_LIMIT];
static uint32_t logger_count;
static tecs_logger root = {TECS_LOG_DEFAULT, "tecs"};
static atomic_int shared_level = TECS_LOG_INFO;

static tecs_lock output_lock = TECS_LOCK_INITIALIZER;
static tecs_log_sink current_console;
static tecs_log_sink current_sink;
static void *sink_user;
static _Thread_local bool emitting;

static tecs_logger *find_or_add(const char *name)
{
    if (strcmp(name, root.name) == 0) {
        return &root;
    }
    for (uint32_t i = 0; i < logger_count; i++) {
        if (strcmp(loggers[i].name, name) == 0) {
            return &loggers[i];
        }
    }
    if (logger_count == TECS_LOGGER_LIMIT) {
        tecs_fail(TECS_ERR_LIMIT, "logger '%s': there are already %d loggers, which is the limit",
            name, TECS_LOGGER_LIMIT);
        return NULL;
    }
    tecs_logger *logger = &loggers[logger_count++];
    memcpy(logger->name, name, strlen(name) + 1);
    return logger;
}

tecs_logger *tecs_logger_get(const char *name)
{
    if (name == NULL || name[0] == '\0' || strlen(name) > TECS_LOGGER_NAME_LIMIT) {
        tecs_fail(
            TECS_ERR_ARGUMENT, "a logger needs a name of 1 to %d bytes", TECS_LOGGER_NAME_LIMIT);
        return NULL;
    }
    tecs_lock_acquire(&table_lock);
    tecs_logger *logger = find_or_add(name);
    tecs_lock_release(&table_lock);
    return logger;
}

const char *tecs_logger_name(const tecs_logger *logger)
{
    return (logger != NULL ? logger : &root)->name;
}

const char *tecs_log_level_name(tecs_log_level level)
{
    bool known = level >= TECS_LOG_TRACE && level <= TECS_LOG_CRITICAL;
    return known ? tecs_log_level_choices[level] : NULL;
}

static tecs_result check_level(tecs_log_level level)
{
    if (tecs_log_level_name(level) == NULL) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "log level is %d; use 1 (trace) to 7 (critical)", (int)level);
    }
    return TECS_OK;
}

tecs_result tecs_logger_set_level(tecs_logger *logger, tecs_log_level level)
{
    TECS_TRY(check_level(level));
    atomic_store(&(logger != NULL ? logger : &root)->level, (int)level);
    return TECS_OK;
}

tecs_result tecs_log_set_level(tecs_log_level level)
{
    TECS_TRY(check_level(level));
    tecs_lock_acquire(&table_lock);
    atomic_store(&shared_level, (int)level);
    atomic_store(&root.level, TECS_LOG_DEFAULT);
    for (uint32_t i = 0; i < logger_count; i++) {
        atomic_store(&loggers[i].level, TECS_LOG_DEFAULT);
    }
    tecs_lock_release(&table_lock);
    return TECS_OK;
}

bool tecs_logger_enabled(const tecs_logger *logger, tecs_log_level level)
{
    int lowest = atomic_load(&(logger != NULL ? logger : &root)->level);
    if (lowest == TECS_LOG_DEFAULT) {
        lowest = atomic_load(&shared_level);
    }
    return (int)level >= lowest && level <= TECS_LOG_CRITICAL;
}

void tecs_log_set_sink(tecs_log_sink sink, void *user)
{
    tecs_lock_acquire(&output_lock);
    current_sink = sink;
    sink_user = user;
    tecs_lock_release(&output_lock);
}

void tecs_log_set_console(tecs_log_sink console)
{
    tecs_lock_acquire(&output_lock);
    current_console = console;
    tecs_lock_release(&output_lock);
}

/// In the form that SDL's log has, so that lines look the same with and without an application.
static void write_to_standard_error(tecs_log_level level, const char *logger, const char *message)
{
    const char *prefix = level > TECS_LOG_WARN ? "ERROR: " : "";
    if (level == TECS_LOG_WARN) {
        prefix = "WARNING: ";
    }
    (void)fprintf(stderr, "%s%s: %s\n", prefix, logger, message);
}

static void emit(tecs_log_level level, const char *logger, const char *message)
{
    emitting = true;
    tecs_lock_acquire(&output_lock);
    if (current_sink != NULL) {
        current_sink(level, logger, message, sink_user);
    } else if (current_console != NULL) {
        current_console(level, logger, message, NULL);
    } else {
        write_to_standard_error(level, logger, message);
    }
    tecs_log_mirror(level, logger, message);
    tecs_lock_release(&output_lock);
    emitting = false;
}

void tecs_log(const tecs_logger *logger, tecs_log_level level, const char *format, ...)
{
    if (format == NULL || emitting || !tecs_logger_enabled(logger, level)) {
        return;
    }
    char line[LINE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);

    char *whole = NULL;
    if (length >= LINE_CAPACITY) {
        // Not `tecs_allocate`, whose failure would replace the error that is being logged.
        tecs_allocator allocator = tecs_allocator_get();
        whole = allocator.allocate((size_t)length + 1, 1, allocator.user);
    }
    if (whole != NULL) {
        va_start(arguments, format);
        (void)vsnprintf(whole, (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
    const char *message = length >= 0 ? line : format;
    emit(level, tecs_logger_name(logger), whole != NULL ? whole : message);
    tecs_free(whole);
}
