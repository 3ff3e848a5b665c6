/// What the I/O tests share: a world and a folder each, and a check that nothing is left behind.
#ifndef TECS_TESTS_IO_SUPPORT_H
#define TECS_TESTS_IO_SUPPORT_H

#include "ecs/support.h"
#include "tecs/io.h"

/// Long enough never to end by itself.
#define FOREVER 1000.0

int io_set_up(void **state);
/// Fails the test if a descriptor or a thread outlives `tecs_io_shutdown`.
int io_tear_down(void **state);

#define IO_CASE(name) cmocka_unit_test_setup_teardown(name, io_set_up, io_tear_down)

uint32_t count_descriptors(void);
uint32_t count_threads(void);

/// Adds a system that calls `run(user)`. A test's assertions jump, so they stay out of it.
void add_waiter(tecs_result (*run)(void *user), void *user);

/// Starts or resumes an update, which must not fail, and returns whether it finished.
bool try_update(void);

/// Resumes until the update ends, and returns its result.
tecs_result finish_update(void);

/// Writes `name`, a string, in the journal.
tecs_result note_close(void *name);

tecs_result sleep_forever(void *user);

#endif
