/// A fuzz target: one function that gives a reader any bytes. It passes by not crashing, leaking or
/// hanging, which the sanitizers and libFuzzer watch for.
#ifndef TECS_TESTS_FUZZ_TARGET_H
#define TECS_TESTS_FUZZ_TARGET_H

#include "base/memory.h"
#include "tecs/error.h"

#include <stdio.h>
#include <stdlib.h>

/// Returns whether the reader took the bytes.
bool fuzz_read(const uint8_t *bytes, size_t size);

/// Ends the program unless `holds`.
static inline void fuzz_require(bool holds, const char *what)
{
    if (!holds) {
        (void)fprintf(stderr, "expected that %s: %s\n", what, tecs_last_error());
        abort();
    }
}

/// With a zero byte after it. Free it with `tecs_free`.
char *fuzz_copy(const uint8_t *bytes, size_t size);

#endif
