/// Where a thread keeps its latest failure.
#ifndef TECS_BASE_ERROR_H
#define TECS_BASE_ERROR_H

#include "tecs/error.h"

/// Fixed, so that running out of memory can be reported. Large enough for a script's traceback.
#define TECS_ERROR_CAPACITY 8192

typedef struct tecs_error {
    tecs_result result;
    char message[TECS_ERROR_CAPACITY];
} tecs_error;

/// Makes this thread use `error`, or with null its own, and returns the one it used before.
tecs_error *tecs_error_swap(tecs_error *error);

/// Copies the thread's latest message, under `result`.
void tecs_error_keep(tecs_error *error, tecs_result result);

/// Makes a kept failure the thread's latest, and returns its result. `TECS_OK` changes nothing.
tecs_result tecs_error_raise(const tecs_error *error);

#endif
