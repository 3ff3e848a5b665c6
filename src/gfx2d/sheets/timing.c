/// Works out which frame a tag shows when.
#include "gfx2d/sheets/contents.h"

#include <math.h>

static const double milliseconds_per_second = 1000.0;

static uint32_t length_of(const tecs_tag *tag)
{
    return tag->given.to - tag->given.from + 1;
}

static bool starts_at_end(const tecs_tag *tag)
{
    return tag->given.direction == TECS_TAG_REVERSE ||
        tag->given.direction == TECS_TAG_PINGPONG_REVERSE;
}

/// The milliseconds of the first `count` frames, from the end at which the tag starts.
static double first_leg(const tecs_sheet_contents *contents, const tecs_tag *tag, uint32_t count)
{
    uint32_t before = starts_at_end(tag) ? tag->given.to - count : tag->given.from - 1;
    return contents->ends[before + count] - contents->ends[before];
}

static double time_of_steps(
    const tecs_sheet_contents *contents, const tecs_tag *tag, uint32_t count)
{
    uint32_t length = length_of(tag);
    if (count <= length) {
        return first_leg(contents, tag, count);
    }
    double way_back =
        first_leg(contents, tag, length - 1) - first_leg(contents, tag, 2 * length - 1 - count);
    return first_leg(contents, tag, length) + way_back;
}

void tecs_tag_measure(const tecs_sheet_contents *contents, tecs_tag *tag)
{
    uint32_t length = length_of(tag);
    bool returns = tag->given.direction == TECS_TAG_PINGPONG ||
        tag->given.direction == TECS_TAG_PINGPONG_REVERSE;
    tag->step_count = returns && length > 1 ? 2 * length - 2 : length;
    tag->cycle = time_of_steps(contents, tag, tag->step_count) / milliseconds_per_second;
}

uint32_t tecs_tag_frame(const tecs_tag *tag, uint32_t step)
{
    uint32_t length = length_of(tag);
    uint32_t distance = step < length ? step : 2 * length - 2 - step;
    return starts_at_end(tag) ? tag->given.to - distance : tag->given.from + distance;
}

uint32_t tecs_tag_step_start(
    const tecs_sheet_contents *contents, const tecs_tag *tag, uint32_t step)
{
    double seconds = time_of_steps(contents, tag, step) / milliseconds_per_second;
    return (uint32_t)fmin(seconds / tag->cycle * TECS_PHASE_UNITS, UINT32_MAX);
}

uint32_t tecs_tag_frame_at(const tecs_sheet_contents *contents, const tecs_tag *tag, uint32_t phase)
{
    uint32_t first = 0;
    uint32_t end = tag->step_count;
    while (end - first > 1) {
        uint32_t middle = (first + end) / 2;
        if (tecs_tag_step_start(contents, tag, middle) <= phase) {
            first = middle;
        } else {
            end = middle;
        }
    }
    return tecs_tag_frame(tag, first);
}

uint32_t tecs_phase_of_time(const tecs_tag *tag, double seconds)
{
    double cycles = seconds / tag->cycle + TECS_CYCLE_SLACK;
    double fraction = cycles - floor(cycles);
    return fraction >= 0.0 && fraction < 1.0 ? (uint32_t)(fraction * TECS_PHASE_UNITS) : 0;
}
