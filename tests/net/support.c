/// Runs the web server, and counts what the test process holds.
#include "support.h"

#include "tecs/allocator.h"

#include <dirent.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_LOOKS = 5000,
    MICROSECONDS_BETWEEN_LOOKS = 1000,
};

static pid_t server;
static int server_input;
static long server_port;

static tecs_allocator plain;
static atomic_llong live_allocations;
static atomic_llong successes_left = -1;
static atomic_bool has_failed;

static bool fails_now(void)
{
    bool fails = successes_left >= 0 && successes_left-- == 0;
    has_failed = has_failed || fails;
    return fails;
}

static void *allocate(size_t size, size_t alignment, void *user TECS_MAYBE_UNUSED)
{
    void *memory = fails_now() ? NULL : plain.allocate(size, alignment, plain.user);
    live_allocations += memory != NULL;
    return memory;
}

static void *reallocate(void *memory, size_t size, void *user TECS_MAYBE_UNUSED)
{
    return fails_now() ? NULL : plain.reallocate(memory, size, plain.user);
}

static void release(void *memory, void *user TECS_MAYBE_UNUSED)
{
    live_allocations--;
    plain.release(memory, plain.user);
}

void fail_allocation_after(int64_t successes)
{
    has_failed = has_failed && successes < 0;
    successes_left = successes;
}

bool allocation_has_failed(void)
{
    return has_failed;
}

int web_server_start(void **state TECS_MAYBE_UNUSED)
{
    plain = tecs_allocator_get();
    tecs_allocator_set(&(tecs_allocator){allocate, reallocate, release, NULL});

    int input[2];
    int output[2];
    if (pipe(input) != 0 || pipe(output) != 0 || (server = fork()) < 0) {
        return -1;
    }
    if (server == 0) {
        (void)dup2(input[0], STDIN_FILENO);
        (void)dup2(output[1], STDOUT_FILENO);
        (void)close(input[1]);
        (void)execl(WEB_SERVER, WEB_SERVER, (char *)NULL);
        _exit(1);
    }
    (void)close(input[0]);
    (void)close(output[1]);
    server_input = input[1];
    char ports[32] = "";
    ptrdiff_t count = read(output[0], ports, sizeof ports - 1);
    (void)close(output[0]);
    server_port = strtol(ports, NULL, 10);
    return count > 0 ? 0 : -1;
}

int web_server_stop(void **state TECS_MAYBE_UNUSED)
{
    (void)close(server_input);
    return waitpid(server, NULL, 0) == server ? 0 : -1;
}

const char *web_url(const char *path)
{
    static char url[128];
    (void)snprintf(url, sizeof url, "http://127.0.0.1:%ld%s", server_port, path);
    return url;
}

static int count_entries(const char *path)
{
    DIR *directory = opendir(path);
    assert_non_null(directory);
    int count = 0;
    while (directory != NULL && readdir(directory) != NULL) {
        count++;
    }
    (void)closedir(directory);
    return count;
}

holdings count_holdings(void)
{
    return (holdings){
        count_entries("/proc/self/fd"), count_entries("/proc/self/task"), live_allocations};
}

void assert_nothing_leaked(holdings before)
{
    tecs_io_shutdown();
    // A thread stays listed for a moment after it has been joined.
    for (int i = 0; i < MOST_LOOKS && count_holdings().threads > before.threads; i++) {
        (void)usleep(MICROSECONDS_BETWEEN_LOOKS);
    }
    holdings after = count_holdings();
    assert_int_equal(after.descriptors, before.descriptors);
    assert_in_range(after.threads, 0, before.threads);
    assert_int_equal(after.allocations, before.allocations);
}
