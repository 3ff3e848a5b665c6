/// Opens, turns and closes each thread's loop.
#include "io/loop.h"

#include "base/compiler.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/thread.h"
#include "io/wait.h"

#include <stdarg.h>
#include <stdio.h>

/// A longer block ends early, and its caller blocks again.
#define LONGEST_BLOCK_SECONDS 3600.0

struct tecs_loop {
    uv_loop_t uv;
    uv_async_t doorbell;
    uv_timer_t alarm;
    tecs_loop_member *members;
    bool turning;

    tecs_lock lock; ///< Guards the posts.
    tecs_post *first_post;
    tecs_post **posts_end;
};

static _Thread_local tecs_loop *own_loop;

static tecs_post *take_post(tecs_loop *loop)
{
    tecs_lock_acquire(&loop->lock);
    tecs_post *post = loop->first_post;
    if (post != NULL) {
        post->queued = false;
        loop->first_post = post->next;
        if (post->next == NULL) {
            loop->posts_end = &loop->first_post;
        }
    }
    tecs_lock_release(&loop->lock);
    return post;
}

/// One at a time, since a post may withdraw another.
static void run_posts(uv_async_t *doorbell)
{
    tecs_loop *loop = TECS_CONTAINER_OF(doorbell, tecs_loop, doorbell);
    for (tecs_post *post = take_post(loop); post != NULL; post = take_post(loop)) {
        post->run(post);
    }
}

void tecs_loop_post(tecs_loop *loop, tecs_post *post)
{
    tecs_lock_acquire(&loop->lock);
    if (!post->queued) {
        post->queued = true;
        post->next = NULL;
        *loop->posts_end = post;
        loop->posts_end = &post->next;
    }
    tecs_lock_release(&loop->lock);
    (void)uv_async_send(&loop->doorbell);
}

void tecs_loop_withdraw(tecs_loop *loop, tecs_post *post)
{
    tecs_lock_acquire(&loop->lock);
    if (post->queued) {
        tecs_post **link = &loop->first_post;
        while (*link != post) {
            link = &(*link)->next;
        }
        *link = post->next;
        if (post->next == NULL) {
            loop->posts_end = link;
        }
        post->queued = false;
    }
    tecs_lock_release(&loop->lock);
}

static int open_handles(tecs_loop *loop)
{
    int status = uv_loop_init(&loop->uv);
    if (status != 0) {
        return status;
    }
    status = uv_async_init(&loop->uv, &loop->doorbell, run_posts);
    if (status != 0) {
        (void)uv_loop_close(&loop->uv);
        return status;
    }
    return uv_timer_init(&loop->uv, &loop->alarm);
}

static tecs_loop *open_loop(void)
{
    static tecs_thread_exit at_exit = {.run = tecs_io_shutdown};
    tecs_loop *loop = tecs_thread_exit_arm(&at_exit) == TECS_OK ? TECS_NEW(tecs_loop) : NULL;
    if (loop == NULL) {
        return NULL;
    }
    loop->lock = (tecs_lock)TECS_LOCK_INITIALIZER;
    loop->posts_end = &loop->first_post;
    int status = open_handles(loop);
    if (status != 0) {
        tecs_free(loop);
        tecs_fail_uv(status, "start the I/O loop");
        return NULL;
    }
    return loop;
}

tecs_loop *tecs_loop_get(void)
{
    if (own_loop == NULL) {
        own_loop = open_loop();
    }
    return own_loop;
}

tecs_loop *tecs_loop_peek(void)
{
    return own_loop;
}

uv_loop_t *tecs_loop_uv(tecs_loop *loop)
{
    return &loop->uv;
}

void tecs_loop_end_turn(void)
{
    if (own_loop != NULL && own_loop->turning) {
        uv_stop(&own_loop->uv);
    }
}

static void ring(uv_timer_t *alarm)
{
    uv_stop(alarm->loop);
}

static uv_run_mode set_alarm(tecs_loop *loop, double deadline)
{
    double left = deadline > 0 ? deadline - tecs_clock_seconds() : 0;
    if (left <= 0) {
        return UV_RUN_NOWAIT;
    }
    if (deadline != TECS_NO_DEADLINE) {
        uv_update_time(&loop->uv);
        double milliseconds = ceil(TECS_MIN(left, LONGEST_BLOCK_SECONDS) * 1e3);
        (void)uv_timer_start(&loop->alarm, ring, (uint64_t)milliseconds, 0);
    }
    return UV_RUN_ONCE;
}

void tecs_loop_turn(tecs_loop *loop, double deadline)
{
    uv_run_mode mode = set_alarm(loop, deadline);
    loop->turning = true;
    (void)uv_run(&loop->uv, mode);
    loop->turning = false;
    if (mode == UV_RUN_ONCE) {
        (void)uv_timer_stop(&loop->alarm);
    }
}

bool tecs_loop_is_turning(const tecs_loop *loop)
{
    return loop->turning;
}

void tecs_loop_join(tecs_loop *loop, tecs_loop_member *member)
{
    member->next = loop->members;
    member->link = &loop->members;
    if (member->next != NULL) {
        member->next->link = &member->next;
    }
    loop->members = member;
}

void tecs_loop_leave(tecs_loop_member *member)
{
    if (member->link == NULL) {
        return;
    }
    *member->link = member->next;
    if (member->next != NULL) {
        member->next->link = member->link;
    }
    member->link = NULL;
}

static void close_handle(uv_handle_t *handle, TECS_MAYBE_UNUSED void *user)
{
    if (!uv_is_closing(handle)) {
        uv_close(handle, NULL);
    }
}

void tecs_loop_close(void)
{
    tecs_loop *loop = own_loop;
    if (loop == NULL) {
        return;
    }
    while (loop->members != NULL) {
        tecs_loop_member *member = loop->members;
        tecs_loop_leave(member);
        member->close(member);
        run_posts(&loop->doorbell);
    }
    uv_walk(&loop->uv, close_handle, NULL);
    while (uv_run(&loop->uv, UV_RUN_DEFAULT) != 0) {
    }
    (void)uv_loop_close(&loop->uv);
    own_loop = NULL;
    tecs_free(loop);
}

static tecs_result result_of(int status)
{
    switch (status) {
    case UV_ENOENT:
    case UV_EAI_NONAME:
    case UV_EAI_NODATA:
        return TECS_ERR_NOT_FOUND;
    case UV_EEXIST:
    case UV_EADDRINUSE:
        return TECS_ERR_EXISTS;
    case UV_ENOMEM:
        return TECS_ERR_MEMORY;
    case UV_ETIMEDOUT:
        return TECS_ERR_TIMEOUT;
    default:
        return TECS_ERR_IO;
    }
}

tecs_result tecs_fail_uv(int status, const char *action_format, ...)
{
    char action[TECS_ERROR_CAPACITY] = "";
    va_list arguments;
    va_start(arguments, action_format);
    (void)vsnprintf(action, sizeof action, action_format, arguments);
    va_end(arguments);

    char cause[256];
    return tecs_fail(
        result_of(status), "cannot %s: %s", action, uv_strerror_r(status, cause, sizeof cause));
}
