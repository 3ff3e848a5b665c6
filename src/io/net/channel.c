/// Opens, watches and closes channels.
#include "io/net/channel.h"

#include "base/descriptor.h"
#include "base/memory.h"

#include <stdio.h>

static void close_member(tecs_loop_member *member)
{
    tecs_channel_close(TECS_CONTAINER_OF(member, tecs_channel, member));
}

static tecs_result attach(tecs_channel *channel, int descriptor, const char *name)
{
    tecs_loop *loop = tecs_loop_get();
    if (loop == NULL) {
        return tecs_last_result();
    }
    int status = uv_poll_init(tecs_loop_uv(loop), &channel->poll, descriptor);
    if (status < 0) {
        return tecs_fail_uv(status, "watch %s", name);
    }
    channel->descriptor = descriptor;
    channel->timeout_ms = TECS_NO_TIMEOUT;
    channel->poll.data = channel;
    channel->holds = 2; // One is the loop's, until it has let go of `poll`.
    channel->member.close = close_member;
    (void)snprintf(channel->name, sizeof channel->name, "%s", name);
    tecs_loop_join(loop, &channel->member);
    return TECS_OK;
}

void *tecs_channel_open(size_t size, int descriptor, const char *name)
{
    tecs_channel *channel = tecs_allocate_zeroed(1, size);
    if (channel == NULL || attach(channel, descriptor, name) != TECS_OK) {
        tecs_descriptor_close(descriptor);
        tecs_free(channel);
        return NULL;
    }
    return channel;
}

void tecs_channel_release(tecs_channel *channel)
{
    if (--channel->holds == 0) {
        tecs_free(channel);
    }
}

static void wake(tecs_channel *channel)
{
    tecs_wake(&channel->waiters);
    if (channel->also_wakes != NULL) {
        tecs_wake(channel->also_wakes);
    }
}

static void on_closed(uv_handle_t *poll)
{
    tecs_channel_release(poll->data);
}

void tecs_channel_close(tecs_channel *channel)
{
    if (channel->descriptor < 0) {
        return;
    }
    tecs_loop_leave(&channel->member);
    uv_close((uv_handle_t *)&channel->poll, on_closed);
    tecs_descriptor_close(channel->descriptor);
    channel->descriptor = -1;
    tecs_buffer_free(&channel->read_ahead);
    channel->read_ahead_taken = 0;
    wake(channel);
}

tecs_result tecs_channel_destroy(void *channel)
{
    if (channel != NULL) {
        tecs_channel_close(channel);
        tecs_channel_release(channel);
    }
    return TECS_OK;
}

tecs_result tecs_channel_check(const void *channel, const char *action)
{
    const tecs_channel *checked = channel;
    if (checked == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "cannot %s a null socket", action);
    }
    TECS_TRY(tecs_check_cancelled());
    if (checked->descriptor < 0) {
        return tecs_fail(TECS_ERR_STATE, "cannot %s %s: it is closed", action, checked->name);
    }
    return TECS_OK;
}

tecs_result tecs_channel_fail(tecs_channel *channel, const char *action, ptrdiff_t status)
{
    channel->was_reset |= status == UV_ECONNRESET;
    if (status == UV_EPIPE) {
        return tecs_fail(
            TECS_ERR_IO, "cannot %s %s: the other end has closed", action, channel->name);
    }
    return tecs_fail_uv((int)status, "%s %s", action, channel->name);
}

// Whoever is woken tries again, and so learns of any error.
static void on_ready(uv_poll_t *poll, int status TECS_MAYBE_UNUSED, int events TECS_MAYBE_UNUSED)
{
    tecs_channel *channel = poll->data;
    channel->events = 0;
    (void)uv_poll_stop(poll);
    wake(channel);
}

void tecs_channel_watch(tecs_channel *channel, int events)
{
    if ((events & ~channel->events) != 0) {
        channel->events |= events;
        (void)uv_poll_start(&channel->poll, channel->events, on_ready);
    }
}

tecs_result tecs_channel_wait(
    tecs_channel *channel, int events, double deadline, const char *action)
{
    tecs_channel_watch(channel, events);
    channel->holds++;
    tecs_result result = tecs_wait(&channel->waiters, deadline);
    if (result != TECS_ERR_CANCELLED && channel->descriptor < 0) {
        result = tecs_channel_check(channel, action);
    } else if (result == TECS_ERR_TIMEOUT) {
        tecs_fail(result, "cannot %s %s: timed out", action, channel->name);
    }
    tecs_channel_release(channel);
    return result;
}

tecs_result tecs_channel_wait_readable(void *channel, int32_t timeout_ms)
{
    static const char action[] = "wait for";
    tecs_channel *watched = channel;
    TECS_TRY(tecs_channel_check(watched, action));
    double deadline = tecs_deadline_after_ms(timeout_ms);
    while (!tecs_descriptor_can_read(watched->descriptor)) {
        // Games look on every frame, so that costs one system call and no more.
        if (timeout_ms == 0) {
            return tecs_fail(TECS_ERR_TIMEOUT, "nothing has arrived");
        }
        TECS_TRY(tecs_channel_wait(watched, UV_READABLE, deadline, action));
    }
    return TECS_OK;
}
