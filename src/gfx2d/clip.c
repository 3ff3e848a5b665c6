/// Keeps the clip regions.
#include "base/lock.h"
#include "gfx2d/settings.h"
#include "gfx2d/view.h"
#include "scene/describe.h"

#include <math.h>
#include <string.h>

typedef struct clip_region {
    bool is_bounded;
    tecs_bounds bounds;
    tecs_clip_pixels pixels;
} clip_region;

static tecs_lock lock = TECS_LOCK_INITIALIZER;
static clip_region regions[TECS_MAX_CLIPS + 1];

typedef tecs_rect tecs_described;
static const tecs_field fields[] = {
    TECS_FINITE_FIELD(x, "x"),
    TECS_FINITE_FIELD(y, "y"),
    TECS_RANGE_FIELD(width, "width", 0, FLT_MAX),
    TECS_RANGE_FIELD(height, "height", 0, FLT_MAX),
};
const tecs_struct tecs_rect_layout = TECS_LAYOUT(tecs_rect, "region", fields, NULL);

static tecs_result check_index(uint32_t index)
{
    if (index < 1 || index > TECS_MAX_CLIPS) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "there is no clip region %u; use 1 to %u", index, TECS_MAX_CLIPS);
    }
    return TECS_OK;
}

static tecs_result store(uint32_t index, clip_region region)
{
    TECS_TRY(check_index(index));
    tecs_lock_acquire(&lock);
    regions[index] = region;
    tecs_lock_release(&lock);
    return TECS_OK;
}

/// The first pixel whose centre is at or beyond the edge.
static uint16_t pixel_from(float edge)
{
    return (uint16_t)fminf(fmaxf(ceilf(edge - 0.5F), 0.0F), UINT16_MAX);
}

tecs_result tecs_clip_set_region(uint32_t index, tecs_rect region)
{
    TECS_TRY(tecs_struct_check(&tecs_rect_layout, &region));
    tecs_bounds bounds = {region.x, region.y, region.x + region.width, region.y + region.height};
    tecs_clip_pixels pixels = {pixel_from(bounds.left), pixel_from(bounds.top),
        pixel_from(bounds.right), pixel_from(bounds.bottom)};
    return store(index, (clip_region){true, bounds, pixels});
}

tecs_result tecs_clip_clear_region(uint32_t index)
{
    return store(index, (clip_region){0});
}

tecs_result tecs_clip_region_of(uint32_t index, tecs_bounds *bounds)
{
    static const tecs_bounds unbounded = {-INFINITY, -INFINITY, INFINITY, INFINITY};
    TECS_TRY(check_index(index));
    if (bounds == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "clip region %u: give a place for its edges", index);
    }
    tecs_lock_acquire(&lock);
    *bounds = regions[index].is_bounded ? regions[index].bounds : unbounded;
    tecs_lock_release(&lock);
    return TECS_OK;
}

void tecs_clips_fill_view(tecs_clip_pixels clips[TECS_MAX_CLIPS + 1])
{
    static const tecs_clip_pixels everything = {0, 0, UINT16_MAX, UINT16_MAX};
    tecs_lock_acquire(&lock);
    for (uint32_t index = 0; index <= TECS_MAX_CLIPS; index++) {
        clips[index] = regions[index].is_bounded ? regions[index].pixels : everything;
    }
    tecs_lock_release(&lock);
}

tecs_result tecs_clips_save(tecs_buffer *saved)
{
    tecs_lock_acquire(&lock);
    tecs_result result = tecs_buffer_append(saved, regions, sizeof regions);
    tecs_lock_release(&lock);
    return result;
}

void tecs_clips_restore(const tecs_buffer *saved)
{
    tecs_lock_acquire(&lock);
    memcpy(regions, saved->bytes, sizeof regions);
    tecs_lock_release(&lock);
}
