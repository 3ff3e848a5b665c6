/// Each thread's libuv loop, made when first needed.
///
/// Its callbacks record what happened and call `tecs_wake`. They never wait or run game code.
#ifndef TECS_IO_LOOP_H
#define TECS_IO_LOOP_H

#include "tecs/error.h"

#include <uv.h>

typedef struct tecs_loop tecs_loop;

/// The calling thread's loop, or null on failure. It lasts until `tecs_io_shutdown` or the end of
/// the thread.
tecs_loop *tecs_loop_get(void);

/// The same, but null if there is none yet.
tecs_loop *tecs_loop_peek(void);

uv_loop_t *tecs_loop_uv(tecs_loop *loop);

/// Runs the callbacks that are due. If there are none it first blocks until there are, or until
/// `deadline`; 0 never blocks. It ignores cancellation, so a close can use it to see a child out.
void tecs_loop_turn(tecs_loop *loop, double deadline);

/// Keeps the turn under way, if any, from going on to block. `tecs_wake` does this for a wait. A
/// timer's callback needs it if it sets a flag that a bare loop of turns is watching.
void tecs_loop_end_turn(void);

bool tecs_loop_is_turning(const tecs_loop *loop);

/// The part of `tecs_io_shutdown` that closes the thread's loop, if it has one.
void tecs_loop_close(void);

/// Something that holds handles of a loop, and must let go of them before the loop closes.
typedef struct tecs_loop_member {
    /// Calls `uv_close` on each handle. The member has already left, and close callbacks will run.
    void (*close)(struct tecs_loop_member *member);
    struct tecs_loop_member *next;
    struct tecs_loop_member **link; ///< What points at it; null unless it has joined.
} tecs_loop_member;

/// Members are closed newest first.
void tecs_loop_join(tecs_loop *loop, tecs_loop_member *member);
/// Does nothing for one that has not joined.
void tecs_loop_leave(tecs_loop_member *member);

/// A call that another thread asks a loop to make. Start it zeroed, apart from `run`.
typedef struct tecs_post {
    void (*run)(struct tecs_post *post); ///< On the loop's thread. It may free the post.
    struct tecs_post *next;
    bool queued;
} tecs_post;

/// The only call here that any thread may make. Posting again before it has run does nothing.
/// The poster must be done before the loop closes: join it in a member's `close`.
void tecs_loop_post(tecs_loop *loop, tecs_post *post);

/// Takes back a post that has not run, so that it can be freed.
void tecs_loop_withdraw(tecs_loop *loop, tecs_post *post);

/// Fails with "cannot ACTION: CAUSE" and a fitting code, for a negative libuv `status`.
tecs_result tecs_fail_uv(int status, const char *action_format, ...) TECS_PRINTF(2, 3);

/// The struct that has `pointer` as its `member`.
#define TECS_CONTAINER_OF(pointer, Type, member) \
    ((Type *)(void *)((char *)(pointer)-offsetof(Type, member)))

#endif
