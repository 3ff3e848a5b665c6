/// The parts of the log that only the engine uses.
#ifndef TECS_BASE_LOG_H
#define TECS_BASE_LOG_H

#include "tecs/log.h"
#include "tecs/path.h"

/// The names of the levels, by value, as a `TECS_ENUM_FIELD` takes them.
extern const char *const tecs_log_level_choices[];

/// Replaces standard error as the place for lines when no sink is set; null restores it.
void tecs_log_set_console(tecs_log_sink console);

/// The absolute path of the file of `tecs_log_open_file`. False if there is none.
bool tecs_log_file_path(tecs_path *path);

/// Writes one line to the file of `tecs_log_open_file`, if there is one.
void tecs_log_mirror(tecs_log_level level, const char *logger, const char *message);

#endif
