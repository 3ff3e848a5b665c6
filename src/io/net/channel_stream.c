/// Reads and writes the bytes of a channel, directly or as a stream.
#include "io/net/channel.h"

#include "base/compiler.h"
#include "base/memory.h"
#include "base/socket.h"

#include <string.h>

static const char reading[] = "read from";
static const char writing[] = "write to";

static tecs_result wait_for(
    tecs_channel *channel, int events, const char *action, const bool *interrupted)
{
    double deadline = tecs_deadline_after_ms(channel->timeout_ms);
    TECS_TRY(tecs_channel_wait(channel, events, deadline, action));
    if (interrupted != NULL && *interrupted) {
        return tecs_fail(
            TECS_ERR_STATE, "cannot %s %s: the stream is closed", action, channel->name);
    }
    return TECS_OK;
}

static ptrdiff_t try_read(tecs_channel *channel, void *bytes, size_t capacity)
{
    tecs_buffer *ahead = &channel->read_ahead;
    if (ahead->size > 0) {
        size_t count = TECS_MIN(capacity, ahead->size - channel->read_ahead_taken);
        memcpy(bytes, ahead->bytes + channel->read_ahead_taken, count);
        channel->read_ahead_taken += count;
        if (channel->read_ahead_taken == ahead->size) {
            ahead->size = 0;
            channel->read_ahead_taken = 0;
        }
        return (ptrdiff_t)count;
    }
    ptrdiff_t count = tecs_descriptor_read(channel->descriptor, bytes, capacity);
    if (count == 0 && channel->was_reset) {
        return UV_ECONNRESET;
    }
    return count == UV_EAGAIN && channel->input_ended ? 0 : count;
}

tecs_result tecs_channel_read(
    tecs_channel *channel, void *bytes, size_t capacity, size_t *count, const bool *interrupted)
{
    *count = 0;
    TECS_TRY(tecs_channel_check(channel, reading));
    ptrdiff_t outcome = 0;
    while ((outcome = try_read(channel, bytes, capacity)) == UV_EAGAIN) {
        TECS_TRY(wait_for(channel, UV_READABLE, reading, interrupted));
    }
    if (outcome < 0) {
        return tecs_channel_fail(channel, reading, outcome);
    }
    *count = (size_t)outcome;
    return TECS_OK;
}

static tecs_result write_all(
    tecs_channel *channel, const char *bytes, size_t size, const bool *interrupted)
{
    if (channel->write_was_cut) {
        return tecs_fail(TECS_ERR_IO, "cannot %s %s: an earlier write was only partly sent",
            writing, channel->name);
    }
    while (size > 0) {
        ptrdiff_t count = channel->is_pipe
            ? tecs_descriptor_write(channel->descriptor, bytes, size)
            : tecs_socket_send(channel->descriptor, bytes, size, NULL);
        if (count == UV_EAGAIN) {
            TECS_TRY(wait_for(channel, UV_WRITABLE, writing, interrupted));
        } else if (count < 0) {
            channel->write_was_cut = false; // The system goes on refusing, with the better reason.
            return tecs_channel_fail(channel, writing, count);
        } else {
            bytes += count;
            size -= (size_t)count;
            channel->write_was_cut = size > 0;
        }
    }
    return TECS_OK;
}

tecs_result tecs_channel_write(
    tecs_channel *channel, const void *bytes, size_t size, const bool *interrupted)
{
    TECS_TRY(tecs_channel_check(channel, writing));
    while (channel->is_writing) {
        TECS_TRY(wait_for(channel, 0, writing, interrupted));
    }
    channel->holds++;
    channel->is_writing = true;
    tecs_result result = write_all(channel, bytes, size, interrupted);
    channel->is_writing = false;
    tecs_wake(&channel->waiters);
    tecs_channel_release(channel);
    return result;
}

typedef struct stream {
    tecs_channel *channel;
    bool closes;
    bool interrupted;
} stream;

static tecs_result read_stream(void *user, void *bytes, size_t capacity, size_t *count)
{
    stream *self = user;
    return tecs_channel_read(self->channel, bytes, capacity, count, &self->interrupted);
}

static tecs_result write_stream(void *user, const void *bytes, size_t size)
{
    stream *self = user;
    return tecs_channel_write(self->channel, bytes, size, &self->interrupted);
}

static void interrupt_stream(void *user)
{
    stream *self = user;
    self->interrupted = true;
    tecs_wake(&self->channel->waiters);
}

static tecs_result close_stream(void *user)
{
    stream *self = user;
    if (self->closes) {
        tecs_channel_close(self->channel);
    }
    tecs_channel_release(self->channel);
    tecs_free(self);
    return TECS_OK;
}

static void *open_stream(tecs_channel *channel, bool closes, bool reads)
{
    if (tecs_channel_check(channel, reads ? reading : writing) != TECS_OK) {
        return NULL;
    }
    stream *self = tecs_duplicate(&(stream){.channel = channel, .closes = closes}, sizeof *self);
    if (self == NULL) {
        return NULL;
    }
    tecs_reader_desc reader = {
        .read = read_stream, .close = close_stream, .interrupt = interrupt_stream, .user = self};
    tecs_writer_desc writer = {
        .write = write_stream, .close = close_stream, .interrupt = interrupt_stream, .user = self};
    void *opened = reads ? (void *)tecs_reader_create(&reader) : tecs_writer_create(&writer);
    if (opened == NULL) {
        tecs_free(self);
        return NULL;
    }
    channel->holds++;
    return opened;
}

tecs_reader *tecs_channel_open_reader(tecs_channel *channel, bool closes)
{
    return open_stream(channel, closes, true);
}

tecs_writer *tecs_channel_open_writer(tecs_channel *channel, bool closes)
{
    return open_stream(channel, closes, false);
}
