/// A world's recent snapshots, in one block of a fixed size.
#ifndef TECS_DEBUG_REWIND_RING_H
#define TECS_DEBUG_REWIND_RING_H

#include "tecs/ecs/snapshot.h"

#define TECS_MAX_REWIND_SNAPSHOTS 3600U
/// A larger world is saved less often, so that a frame pays for about this many bytes.
#define TECS_REWIND_BYTES_PER_FRAME ((size_t)256 << 10)

typedef struct tecs_moment {
    uint64_t frame;
    double elapsed;
} tecs_moment;

typedef struct tecs_kept_snapshot {
    tecs_moment moment;
    size_t offset, size;
} tecs_kept_snapshot;

/// Start it zeroed but for `capacity`. It allocates with its first snapshot.
typedef struct tecs_rewind_ring {
    size_t capacity;
    char *bytes;
    tecs_kept_snapshot *kept; ///< A circle, from `first`.
    uint32_t first, count;
    size_t used;
    uint32_t interval;   ///< Frames from one snapshot to the next.
    uint64_t last_tried; ///< The frame, or the one that was restored since.
    tecs_buffer scratch;
} tecs_rewind_ring;

void tecs_rewind_ring_free(tecs_rewind_ring *ring);

/// Call it after each update. Saves the world if that is due, over the oldest snapshots.
tecs_result tecs_rewind_ring_offer(tecs_rewind_ring *ring, tecs_world *world, tecs_moment now);

/// The oldest is 0.
const tecs_kept_snapshot *tecs_rewind_ring_at(const tecs_rewind_ring *ring, uint32_t index);

/// Loads the newest snapshot that is no later than `frame`, and keeps them all.
tecs_result tecs_rewind_ring_restore(
    tecs_rewind_ring *ring, tecs_world *world, uint64_t frame, tecs_moment *restored);

#endif
