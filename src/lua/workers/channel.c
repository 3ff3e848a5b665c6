/// Queues messages, within limits.
#include "lua/workers/channel.h"

#include "base/memory.h"

#include <string.h>

static tecs_result fail_oversized(void)
{
    return tecs_fail(
        TECS_ERR_LIMIT, "the channel is full: it holds %zu MiB", TECS_CHANNEL_BYTES >> 20);
}

tecs_message *tecs_message_create(const char *bytes, size_t size)
{
    if (size > TECS_CHANNEL_BYTES) {
        fail_oversized();
        return NULL;
    }
    tecs_message *message = tecs_allocate(sizeof *message + size);
    if (message != NULL) {
        *message = (tecs_message){.size = size};
        memcpy(message->bytes, bytes, size);
    }
    return message;
}

tecs_result tecs_channel_put(tecs_channel *channel, tecs_message *message)
{
    if (channel->count == TECS_CHANNEL_MESSAGES) {
        return tecs_fail(
            TECS_ERR_LIMIT, "the channel is full: it holds %u messages", TECS_CHANNEL_MESSAGES);
    }
    if (message->size > TECS_CHANNEL_BYTES - channel->size) {
        return fail_oversized();
    }
    *(channel->first != NULL ? &channel->last->next : &channel->first) = message;
    channel->last = message;
    channel->count++;
    channel->size += message->size;
    return TECS_OK;
}

tecs_message *tecs_channel_take(tecs_channel *channel)
{
    tecs_message *message = channel->first;
    if (message != NULL) {
        channel->first = message->next;
        channel->count--;
        channel->size -= message->size;
    }
    return message;
}

void tecs_channel_clear(tecs_channel *channel)
{
    while (channel->first != NULL) {
        tecs_free(tecs_channel_take(channel));
    }
}
