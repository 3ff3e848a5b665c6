/// A folder of its own for each test that touches files.
#ifndef TECS_TESTS_BASE_SCRATCH_H
#define TECS_TESTS_BASE_SCRATCH_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/// Makes an empty folder the working directory.
int scratch_enter(void **state);
/// Removes it with everything in it.
int scratch_leave(void **state);

#define scratch_test(test) cmocka_unit_test_setup_teardown(test, scratch_enter, scratch_leave)

/// The bytes of a file, valid until the next call.
const char *scratch_read(const char *path);

void scratch_write(const char *path, const char *text);

void assert_contains(const char *text, const char *part);

#endif
