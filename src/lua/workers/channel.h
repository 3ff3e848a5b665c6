/// A bounded queue of messages. It has no lock of its own. Zeroed is empty.
#ifndef TECS_LUA_WORKERS_CHANNEL_H
#define TECS_LUA_WORKERS_CHANNEL_H

#include "tecs/error.h"

#define TECS_CHANNEL_MESSAGES 1024U
#define TECS_CHANNEL_BYTES ((size_t)256 << 20)

/// Free it with `tecs_free`.
typedef struct tecs_message {
    struct tecs_message *next;
    uint64_t call; ///< The call that it makes or answers, or 0.
    bool failed;   ///< An answer whose bytes are the text of an error.
    size_t size;
    char bytes[];
} tecs_message;

/// Copies the bytes. Null on failure.
tecs_message *tecs_message_create(const char *bytes, size_t size);

typedef struct tecs_channel {
    tecs_message *first;
    tecs_message *last;
    uint32_t count;
    size_t size;
} tecs_channel;

/// Takes the message unless it fails, which it does when the channel is full.
tecs_result tecs_channel_put(tecs_channel *channel, tecs_message *message);

/// Null if it is empty.
tecs_message *tecs_channel_take(tecs_channel *channel);

void tecs_channel_clear(tecs_channel *channel);

#endif
