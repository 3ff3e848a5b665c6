/// A socket or a pipe that the loop watches.
///
/// Each call is tried first, and waits for readiness only if it would block. So the loop never has
/// a caller's memory, and a cancelled call leaves nothing behind.
#ifndef TECS_IO_NET_CHANNEL_H
#define TECS_IO_NET_CHANNEL_H

#include "io/loop.h"
#include "io/wait.h"
#include "tecs/io/net.h"

enum {
    TECS_CHANNEL_NAME_CAPACITY = 128,
};

typedef struct tecs_channel {
    int descriptor; ///< Negative once closed.
    bool is_pipe;
    char name[TECS_CHANNEL_NAME_CAPACITY]; ///< For messages: "127.0.0.1:80".
    int32_t timeout_ms;                    ///< For each wait of a read or a write.
    tecs_buffer read_ahead;                ///< Comes before what the descriptor has.
    size_t read_ahead_taken;
    bool input_ended; ///< Having nothing to read counts as the end.
    bool was_reset;   ///< The system says so only once, and then feigns an orderly end.
    bool is_writing;
    bool write_was_cut;
    tecs_waiters waiters;
    tecs_waiters *also_wakes; ///< Optional.

    uv_poll_t poll;
    int events; ///< What `poll` is watching for.
    tecs_loop_member member;
    uint32_t holds;
} tecs_channel;

/// Returns `size` zeroed bytes that start with a channel, held once. On failure it closes the
/// descriptor and returns null.
void *tecs_channel_open(size_t size, int descriptor, const char *name);

/// Fails its waits. Closing again does nothing.
void tecs_channel_close(tecs_channel *channel);
/// The last release frees it, and must come after it is closed.
void tecs_channel_release(tecs_channel *channel);
/// Closes and releases a channel, or a struct that starts with one. Null is ignored.
tecs_result tecs_channel_destroy(void *channel);

/// What every call starts with: it refuses null, a closed channel and a cancelled caller.
/// An `action` reads like "read from".
tecs_result tecs_channel_check(const void *channel, const char *action);

/// Fails with "cannot ACTION NAME: CAUSE" for a negated `errno` value.
tecs_result tecs_channel_fail(tecs_channel *channel, const char *action, ptrdiff_t status);

/// Wakes the waiters once, when any of libuv's poll `events` holds.
void tecs_channel_watch(tecs_channel *channel, int events);

/// Waits until `events` may hold. After a failure the channel may be gone, unless you hold it.
tecs_result tecs_channel_wait(
    tecs_channel *channel, int events, double deadline, const char *action);

/// Takes what `tecs_channel_check` does.
tecs_result tecs_channel_wait_readable(void *channel, int32_t timeout_ms);

/// These give up once woken with `*interrupted` set.
tecs_result tecs_channel_read(
    tecs_channel *channel, void *bytes, size_t capacity, size_t *count, const bool *interrupted);
tecs_result tecs_channel_write(
    tecs_channel *channel, const void *bytes, size_t size, const bool *interrupted);

/// Each holds the channel, and with `closes` closes it when it is closed itself.
tecs_reader *tecs_channel_open_reader(tecs_channel *channel, bool closes);
tecs_writer *tecs_channel_open_writer(tecs_channel *channel, bool closes);

static inline double tecs_deadline_after_ms(int64_t timeout_ms)
{
    return tecs_deadline_after((double)timeout_ms * 1e-3);
}

#endif
