/// Sockets whose request was refused before all of it had come.
///
/// To close one with bytes unread would reset it, and the client would see a broken pipe in place
/// of the refusal. So they are read to the end, for a while.
#ifndef TECS_DEBUG_MCP_LINGERING_H
#define TECS_DEBUG_MCP_LINGERING_H

#include "tecs/api.h"

#define TECS_MAX_LINGERING 16

/// Zeroed is empty.
typedef struct tecs_lingering {
    struct {
        int descriptor;
        double deadline;
    } sockets[TECS_MAX_LINGERING];
    uint32_t count;
} tecs_lingering;

/// Keeps a descriptor of its own for the socket, if there is room.
void tecs_lingering_add(tecs_lingering *lingering, int socket);

/// Discards some of what has come, and closes those that have ended or run out of time.
void tecs_lingering_drain(tecs_lingering *lingering, double now);

#endif
