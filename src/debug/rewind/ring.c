/// Keeps snapshots end to end in a block, and starts again at its front when it is full.
#include "debug/rewind/ring.h"

#include "base/compiler.h"
#include "base/memory.h"
#include "ecs/snapshot/resume.h"

#include <inttypes.h>
#include <string.h>

/// A world that cannot be saved is left alone for this many frames.
enum {
    INTERVAL_AFTER_FAILURE = 300
};

void tecs_rewind_ring_free(tecs_rewind_ring *ring)
{
    tecs_free(ring->bytes);
    tecs_free(ring->kept);
    tecs_buffer_free(&ring->scratch);
    *ring = (tecs_rewind_ring){.capacity = ring->capacity};
}

const tecs_kept_snapshot *tecs_rewind_ring_at(const tecs_rewind_ring *ring, uint32_t index)
{
    return &ring->kept[(ring->first + index) % TECS_MAX_REWIND_SNAPSHOTS];
}

static const tecs_kept_snapshot *newest(const tecs_rewind_ring *ring)
{
    return tecs_rewind_ring_at(ring, ring->count - 1);
}

/// Forgets the snapshots of `frame` and later ones.
static void forget_from(tecs_rewind_ring *ring, uint64_t frame)
{
    while (ring->count > 0 && newest(ring)->moment.frame >= frame) {
        ring->used -= newest(ring)->size;
        ring->count--;
    }
}

static void forget_oldest(tecs_rewind_ring *ring)
{
    ring->used -= ring->kept[ring->first].size;
    ring->first = (ring->first + 1) % TECS_MAX_REWIND_SNAPSHOTS;
    ring->count--;
}

static void forget_within(tecs_rewind_ring *ring, size_t start, size_t end)
{
    while (ring->count > 0 && ring->kept[ring->first].offset >= start &&
        ring->kept[ring->first].offset < end) {
        forget_oldest(ring);
    }
}

/// Returns where the next snapshot goes.
static size_t make_room(tecs_rewind_ring *ring, size_t size)
{
    if (ring->count == TECS_MAX_REWIND_SNAPSHOTS) {
        forget_oldest(ring);
    }
    size_t offset = ring->count > 0 ? newest(ring)->offset + newest(ring)->size : 0;
    if (size > ring->capacity - offset) {
        forget_within(ring, offset, ring->capacity);
        offset = 0;
    }
    forget_within(ring, offset, offset + size);
    return offset;
}

static tecs_result allocate(tecs_rewind_ring *ring)
{
    if (ring->kept == NULL) {
        ring->kept = tecs_allocate(TECS_MAX_REWIND_SNAPSHOTS * sizeof *ring->kept);
    }
    if (ring->bytes == NULL) {
        ring->bytes = tecs_allocate(ring->capacity);
    }
    return ring->kept != NULL && ring->bytes != NULL ? TECS_OK : TECS_ERR_MEMORY;
}

static tecs_result keep(tecs_rewind_ring *ring, tecs_world *world, tecs_moment now)
{
    TECS_TRY(tecs_snapshot_save(world, NULL, &ring->scratch));
    size_t size = ring->scratch.size;
    if (size > ring->capacity) {
        return tecs_fail(TECS_ERR_LIMIT, "a snapshot takes %zu bytes, and rewindBytes is %zu", size,
            ring->capacity);
    }
    TECS_TRY(allocate(ring));
    size_t offset = make_room(ring, size);
    memcpy(ring->bytes + offset, ring->scratch.bytes, size);
    uint32_t place = (ring->first + ring->count++) % TECS_MAX_REWIND_SNAPSHOTS;
    ring->kept[place] = (tecs_kept_snapshot){now, offset, size};
    ring->used += size;
    return TECS_OK;
}

tecs_result tecs_rewind_ring_offer(tecs_rewind_ring *ring, tecs_world *world, tecs_moment now)
{
    // Frames are counted while a game stands crashed, so after a rewind `now` may lie beyond the
    // future that was given up.
    forget_from(ring, TECS_MIN(now.frame, ring->last_tried + 1));
    if (now.frame - ring->last_tried < ring->interval) {
        return TECS_OK;
    }
    tecs_result result = keep(ring, world, now);
    ring->last_tried = now.frame;
    ring->interval = result == TECS_OK
        ? 1 + (uint32_t)(ring->scratch.size / TECS_REWIND_BYTES_PER_FRAME)
        : INTERVAL_AFTER_FAILURE;
    return result;
}

tecs_result tecs_rewind_ring_restore(
    tecs_rewind_ring *ring, tecs_world *world, uint64_t frame, tecs_moment *restored)
{
    if (ring->count == 0) {
        return tecs_fail(TECS_ERR_NOT_FOUND, "no frame is kept");
    }
    uint32_t index = ring->count - 1;
    while (index > 0 && tecs_rewind_ring_at(ring, index)->moment.frame > frame) {
        index--;
    }
    const tecs_kept_snapshot *kept = tecs_rewind_ring_at(ring, index);
    if (kept->moment.frame > frame) {
        return tecs_fail(TECS_ERR_NOT_FOUND,
            "frame %" PRIu64 " is no longer kept; the oldest is %" PRIu64, frame,
            kept->moment.frame);
    }
    TECS_TRY(tecs_snapshot_resume(world, ring->bytes + kept->offset, kept->size));
    ring->last_tried = kept->moment.frame;
    *restored = kept->moment;
    return TECS_OK;
}
