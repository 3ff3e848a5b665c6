/// Reads refused requests to their end.
#include "debug/mcp/lingering.h"

#include "base/clock.h"
#include "base/descriptor.h"

#include <errno.h>

enum {
    CHUNK_SIZE = 16 << 10,
    CHUNKS_A_TURN = 64,
};

static const double patience_seconds = 5;

void tecs_lingering_add(tecs_lingering *lingering, int socket)
{
    int own = lingering->count < TECS_MAX_LINGERING ? tecs_descriptor_duplicate(socket) : -1;
    if (own >= 0) {
        lingering->sockets[lingering->count].descriptor = own;
        lingering->sockets[lingering->count++].deadline = tecs_clock_seconds() + patience_seconds;
    }
}

/// Returns whether more may come.
static bool discard(int descriptor)
{
    char chunk[CHUNK_SIZE];
    for (int chunks = 0; chunks < CHUNKS_A_TURN; chunks++) {
        ptrdiff_t count = tecs_descriptor_read(descriptor, chunk, sizeof chunk);
        if (count <= 0) {
            return count == -EAGAIN;
        }
    }
    return true;
}

void tecs_lingering_drain(tecs_lingering *lingering, double now)
{
    for (uint32_t index = lingering->count; index-- > 0;) {
        int descriptor = lingering->sockets[index].descriptor;
        if (!discard(descriptor) || now > lingering->sockets[index].deadline) {
            tecs_descriptor_close(descriptor);
            lingering->sockets[index] = lingering->sockets[--lingering->count];
        }
    }
}
