/// What the C tests of sockets, child processes and HTTP share.
#ifndef TECS_TESTS_NET_SUPPORT_H
#define TECS_TESTS_NET_SUPPORT_H

#include "base/scratch.h"
#include "tecs/ecs.h"
#include "tecs/io.h"

/// Starts and stops the web server of server/, which the engine knows nothing of.
int web_server_start(void **state);
int web_server_stop(void **state);

/// Valid until the next call.
const char *web_url(const char *path);

/// What the process holds.
typedef struct holdings {
    int descriptors;
    int threads;
    int64_t allocations;
} holdings;

holdings count_holdings(void);

/// Shuts I/O down, and checks that the process holds what it did.
void assert_nothing_leaked(holdings before);

/// Lets `successes` more allocations through and fails the next. A negative number disarms it.
void fail_allocation_after(int64_t successes);
bool allocation_has_failed(void);

#endif
