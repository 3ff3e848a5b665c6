/// Named loggers with levels. Every function may be called from any thread.
///
/// Lines go to standard error, or to SDL's log once an application has started. The engine's own
/// loggers are named `tecs.<service>`.
#ifndef TECS_LOG_H
#define TECS_LOG_H

#include "tecs/error.h"

TECS_BEGIN_DECLARATIONS

typedef enum tecs_log_level {
    TECS_LOG_DEFAULT = 0, ///< Only in options, where it leaves the levels as they are.
    TECS_LOG_TRACE,
    TECS_LOG_VERBOSE,
    TECS_LOG_DEBUG,
    TECS_LOG_INFO, ///< Where every logger starts.
    TECS_LOG_WARN,
    TECS_LOG_ERROR,
    TECS_LOG_CRITICAL,
} tecs_log_level;

#define TECS_LOGGER_LIMIT 1024
#define TECS_LOGGER_NAME_LIMIT 127 ///< In bytes.

/// Lives as long as the process.
typedef struct tecs_logger tecs_logger;

/// The one logger of that name. It allocates nothing. Null for a bad name or past the limit.
TECS_API tecs_logger *tecs_logger_get(const char *name);

TECS_API const char *tecs_logger_name(const tecs_logger *logger);

/// Lines below `level` are dropped.
TECS_API tecs_result tecs_logger_set_level(tecs_logger *logger, tecs_log_level level);

TECS_API bool tecs_logger_enabled(const tecs_logger *logger, tecs_log_level level);

/// Formats the line only if it is emitted. A null logger stands for the one named `tecs`.
/// `tecs_last_error()` is left as it was.
TECS_API void tecs_log(const tecs_logger *logger, tecs_log_level level, const char *format, ...)
    TECS_PRINTF(3, 4);

/// Sets the level of every logger, those made later included.
TECS_API tecs_result tecs_log_set_level(tecs_log_level level);

/// "trace" to "critical", or null for any other value.
TECS_API const char *tecs_log_level_name(tecs_log_level level);

/// Called for one line at a time. What it logs itself is dropped.
typedef void (*tecs_log_sink)(
    tecs_log_level level, const char *logger, const char *message, void *user);

/// Sends lines to `sink` instead of the console; null restores the console.
TECS_API void tecs_log_set_sink(tecs_log_sink sink, void *user);

/// Truncates `path` and mirrors every line to it as flushed JSON: `time` (seconds since 1970),
/// `level`, `logger` and `message`. The earlier file is closed only if this one opens.
TECS_API tecs_result tecs_log_open_file(const char *path);

TECS_API void tecs_log_close_file(void);

TECS_END_DECLARATIONS

#endif
