/// Cancels and joins edges, line by line.
#include "tiled/outlines.h"

#include "base/checksum.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// An edge of a polygon runs with its line or against it, which tells the side that is solid.
typedef enum facing {
    FORWARD,
    BACKWARD,
    TWO_SIDED,
    NO_EDGE
} facing;

/// Where the number of edges on a line changes, for each facing.
typedef struct line_step {
    tecs_corner at;
    int32_t change[NO_EDGE];
} line_step;

typedef TECS_ARRAY(tecs_outline_segment *) segment_list;

typedef struct tecs_outline_line {
    tecs_surface surface;
    bool has_changed;
    TECS_ARRAY(line_step) steps; ///< This list and the next are in order along the line.
    segment_list segments;
} line;

static int compare(tecs_corner first, tecs_corner second)
{
    if (first.x != second.x) {
        return first.x < second.x ? -1 : 1;
    }
    return (first.y > second.y) - (first.y < second.y);
}

static uint64_t hash_of(int64_t first, int64_t second, uint64_t third, const tecs_surface *surface)
{
    const uint64_t words[] = {(uint64_t)first, (uint64_t)second, third,
        (uint64_t)surface->category_bits << 2 | surface->one_way << 1 | surface->is_sensor,
        (uint64_t)surface->object.layer << 32 | surface->object.id};
    return tecs_checksum(words, sizeof words);
}

static int64_t common_divisor(int64_t first, int64_t second)
{
    while (second != 0) {
        int64_t rest = first % second;
        first = second;
        second = rest;
    }
    return llabs(first);
}

/// The line through two corners, of which `from` comes first. Null on failure.
static line *line_through(
    tecs_outlines *outlines, tecs_corner from, tecs_corner to, const tecs_surface *surface)
{
    int64_t divisor = common_divisor(to.x - from.x, to.y - from.y);
    int64_t along_x = (to.x - from.x) / divisor;
    int64_t along_y = (to.y - from.y) / divisor;
    uint64_t offset = (uint64_t)along_x * (uint64_t)from.y - (uint64_t)along_y * (uint64_t)from.x;
    uint64_t key = hash_of(along_x, along_y, offset, surface);
    line *found = tecs_map_get(&outlines->by_place, key);
    if (found != NULL) {
        return found;
    }
    found = TECS_NEW(line);
    if (found == NULL || !tecs_array_make_room(&outlines->lines) ||
        !tecs_map_set(&outlines->by_place, key, found)) {
        tecs_free(found);
        return NULL;
    }
    found->surface = *surface;
    tecs_array_append(&outlines->lines, found);
    return found;
}

/// The line must have room for another step.
static void add_step(line *on, tecs_corner at, facing side, int32_t change)
{
    line_step *steps = on->steps.items;
    uint32_t low = 0;
    for (uint32_t high = on->steps.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (compare(steps[middle].at, at) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low == on->steps.count || compare(steps[low].at, at) != 0) {
        memmove(&steps[low + 1], &steps[low], (on->steps.count++ - low) * sizeof *steps);
        steps[low] = (line_step){.at = at};
    }
    int32_t *changes = steps[low].change;
    changes[side] += change;
    if (changes[FORWARD] == 0 && changes[BACKWARD] == 0 && changes[TWO_SIDED] == 0) {
        tecs_array_remove(&on->steps, low);
    }
}

static tecs_result add_edge(tecs_outlines *outlines, const tecs_corner ends[2], facing side,
    const tecs_surface *surface, int32_t weight)
{
    int order = compare(ends[0], ends[1]);
    if (order == 0) {
        return TECS_OK;
    }
    tecs_corner from = ends[order > 0];
    tecs_corner to = ends[order < 0];
    side = order > 0 && side != TWO_SIDED ? (facing)(BACKWARD - side) : side;
    line *on = line_through(outlines, from, to, surface);
    if (on == NULL || !tecs_array_reserve(&on->steps, (size_t)on->steps.count + 2) ||
        (!on->has_changed && !tecs_array_push(&outlines->changed, on))) {
        return TECS_ERR_MEMORY;
    }
    on->has_changed = true;
    add_step(on, from, side, weight);
    add_step(on, to, side, -weight);
    return TECS_OK;
}

static facing facing_of(const tecs_tmx_point *points, uint32_t count)
{
    double area = 0;
    for (uint32_t index = 2; index < count; index++) {
        area += (points[index - 1].x - points[0].x) * (points[index].y - points[0].y) -
            (points[index].x - points[0].x) * (points[index - 1].y - points[0].y);
    }
    if (fabs(area) < 1 / TECS_OUTLINE_STEPS) {
        return TWO_SIDED;
    }
    return area > 0 ? FORWARD : BACKWARD;
}

static tecs_corner corner_of(tecs_tmx_point point)
{
    return (tecs_corner){
        llround(point.x * TECS_OUTLINE_STEPS), llround(point.y * TECS_OUTLINE_STEPS)};
}

tecs_result tecs_outlines_add(tecs_outlines *outlines, const tecs_tmx_point *points, uint32_t count,
    bool is_closed, const tecs_surface *surface, int32_t weight)
{
    facing side = is_closed ? facing_of(points, count) : TWO_SIDED;
    for (uint32_t index = is_closed ? 0 : 1; index < count; index++) {
        const tecs_corner ends[] = {
            corner_of(points[(index > 0 ? index : count) - 1]), corner_of(points[index])};
        TECS_TRY(add_edge(outlines, ends, side, surface, weight));
    }
    return TECS_OK;
}

static uint64_t joint_key(const tecs_outline_segment *segment, uint32_t end)
{
    return hash_of(segment->ends[end].x, segment->ends[end].y, 0, &segment->surface);
}

/// Which end of `other` is at the corner.
static uint32_t end_at(const tecs_outline_segment *other, tecs_corner corner)
{
    return compare(other->ends[0], corner) != 0;
}

static tecs_result touch(tecs_outlines *outlines, tecs_outline_segment *segment)
{
    if (!segment->is_touched && !tecs_array_push(&outlines->touched, segment)) {
        return TECS_ERR_MEMORY;
    }
    segment->is_touched = true;
    return TECS_OK;
}

/// Adds the segment to those that meet at one of its ends, or takes it away, and touches them all.
static tecs_result join(
    tecs_outlines *outlines, tecs_outline_segment *segment, uint32_t end, bool is_joining)
{
    uint64_t key = joint_key(segment, end);
    tecs_corner corner = segment->ends[end];
    tecs_outline_segment *first = tecs_map_get(&outlines->joints, key);
    tecs_outline_segment **link = &first;
    while (*link != NULL) {
        if (*link == segment) {
            *link = segment->next_at[end];
        } else {
            TECS_TRY(touch(outlines, *link));
            link = &(*link)->next_at[end_at(*link, corner)];
        }
    }
    *link = is_joining ? segment : NULL;
    if (first == NULL) {
        tecs_map_remove(&outlines->joints, key);
    }
    return first == NULL || tecs_map_set(&outlines->joints, key, first) ? TECS_OK : TECS_ERR_MEMORY;
}

/// It stays in `touched`, for `drop_ended` to reuse once nothing can reach it.
static tecs_result end_segment(tecs_outlines *outlines, tecs_outline_segment *segment)
{
    TECS_TRY(join(outlines, segment, 0, false));
    TECS_TRY(join(outlines, segment, 1, false));
    TECS_TRY(touch(outlines, segment));
    if (!tecs_array_push(&outlines->ended, segment->entity)) {
        return TECS_ERR_MEMORY;
    }
    segment->has_ended = true;
    return TECS_OK;
}

/// Compares a line's new runs with its old segments, so that those which are the same stay.
typedef struct line_merge {
    tecs_outlines *outlines;
    const line *on;
    uint32_t next_old;
    segment_list merged;
} line_merge;

static tecs_outline_segment *new_segment(tecs_outlines *outlines)
{
    tecs_outline_segment *segment = outlines->spare;
    if (segment == NULL) {
        return TECS_ARENA_NEW(&outlines->segment_memory, tecs_outline_segment, 1);
    }
    outlines->spare = segment->next_at[0];
    return segment;
}

static tecs_corner first_end(const tecs_outline_segment *segment)
{
    return segment->ends[compare(segment->ends[0], segment->ends[1]) > 0];
}

static tecs_result add_run(line_merge *merge, tecs_corner from, tecs_corner to, facing side)
{
    tecs_outline_segment run = {.surface = merge->on->surface};
    run.ends[side == BACKWARD] = from;
    run.ends[side != BACKWARD] = to;
    while (merge->next_old < merge->on->segments.count) {
        tecs_outline_segment *old = merge->on->segments.items[merge->next_old];
        if (compare(first_end(old), from) > 0) {
            break;
        }
        merge->next_old++;
        if (memcmp(old->ends, run.ends, sizeof run.ends) == 0) {
            tecs_array_append(&merge->merged, old);
            return TECS_OK;
        }
        TECS_TRY(end_segment(merge->outlines, old));
    }
    tecs_outline_segment *segment = new_segment(merge->outlines);
    if (segment == NULL) {
        return TECS_ERR_MEMORY;
    }
    *segment = run;
    tecs_array_append(&merge->merged, segment);
    TECS_TRY(join(merge->outlines, segment, 0, true));
    TECS_TRY(join(merge->outlines, segment, 1, true));
    return touch(merge->outlines, segment);
}

/// Where solids lie on both sides there is no edge, however many they are.
static facing facing_with(const int32_t counts[NO_EDGE])
{
    if ((counts[FORWARD] > 0) != (counts[BACKWARD] > 0)) {
        return counts[FORWARD] > 0 ? FORWARD : BACKWARD;
    }
    return counts[TWO_SIDED] > 0 && counts[FORWARD] <= 0 ? TWO_SIDED : NO_EDGE;
}

static tecs_result merge_line(line_merge *merge)
{
    const line *on = merge->on;
    if (!tecs_array_reserve(&merge->merged, on->steps.count)) {
        return TECS_ERR_MEMORY;
    }
    int32_t counts[NO_EDGE] = {0};
    facing side = NO_EDGE;
    tecs_corner from = {0};
    for (uint32_t index = 0; index < on->steps.count; index++) {
        const line_step *step = &on->steps.items[index];
        for (facing each = FORWARD; each < NO_EDGE; each++) {
            counts[each] += step->change[each];
        }
        facing next = facing_with(counts);
        if (next != side && side != NO_EDGE) {
            TECS_TRY(add_run(merge, from, step->at, side));
        }
        from = next != side ? step->at : from;
        side = next;
    }
    while (merge->next_old < on->segments.count) {
        TECS_TRY(end_segment(merge->outlines, on->segments.items[merge->next_old++]));
    }
    return TECS_OK;
}

/// Takes the segments that have ended out of `touched`, and keeps them for reuse.
static void drop_ended(tecs_outlines *outlines)
{
    uint32_t kept = 0;
    for (uint32_t index = 0; index < outlines->touched.count; index++) {
        tecs_outline_segment *segment = outlines->touched.items[index];
        if (segment->has_ended) {
            segment->next_at[0] = outlines->spare;
            outlines->spare = segment;
        } else {
            outlines->touched.items[kept++] = segment;
        }
    }
    outlines->touched.count = kept;
}

tecs_result tecs_outlines_merge(tecs_outlines *outlines)
{
    for (uint32_t index = 0; index < outlines->changed.count; index++) {
        line *on = outlines->changed.items[index];
        line_merge merge = {.outlines = outlines, .on = on};
        tecs_result result = merge_line(&merge);
        tecs_array_free(&on->segments);
        on->segments = merge.merged;
        on->has_changed = false;
        TECS_TRY(result);
    }
    outlines->changed.count = 0;
    drop_ended(outlines);
    return TECS_OK;
}

tecs_result tecs_outlines_touch_all(tecs_outlines *outlines)
{
    for (uint32_t index = 0; index < outlines->lines.count; index++) {
        const segment_list *segments = &outlines->lines.items[index]->segments;
        for (uint32_t number = 0; number < segments->count; number++) {
            TECS_TRY(touch(outlines, segments->items[number]));
        }
    }
    return TECS_OK;
}

tecs_corner tecs_outlines_beyond(
    const tecs_outlines *outlines, const tecs_outline_segment *segment, uint32_t end)
{
    tecs_corner corner = segment->ends[end];
    tecs_corner back = segment->ends[1 - end];
    tecs_corner best = corner;
    double sharpest = -INFINITY;
    // Where two solids touch at a corner, the sharpest turn inwards stays with this one.
    for (const tecs_outline_segment *other =
             tecs_map_get(&outlines->joints, joint_key(segment, end));
         other != NULL; other = other->next_at[end_at(other, corner)]) {
        tecs_corner far = other->ends[1 - end_at(other, corner)];
        tecs_tmx_point in = {(double)(corner.x - back.x), (double)(corner.y - back.y)};
        tecs_tmx_point out = {(double)(far.x - corner.x), (double)(far.y - corner.y)};
        double turn = atan2(in.x * out.y - in.y * out.x, in.x * out.x + in.y * out.y);
        turn = end == 1 ? turn : -turn;
        if (other != segment && turn > sharpest) {
            sharpest = turn;
            best = far;
        }
    }
    return best;
}

tecs_outlines *tecs_outlines_create(uint32_t layer_count)
{
    return tecs_allocate_zeroed(1, sizeof(tecs_outlines) + layer_count * sizeof(bool));
}

void tecs_outlines_free(tecs_outlines *outlines)
{
    if (outlines == NULL) {
        return;
    }
    for (uint32_t index = 0; index < outlines->lines.count; index++) {
        line *on = outlines->lines.items[index];
        tecs_array_free(&on->steps);
        tecs_array_free(&on->segments);
        tecs_free(on);
    }
    tecs_array_free(&outlines->lines);
    tecs_array_free(&outlines->changed);
    tecs_array_free(&outlines->touched);
    tecs_array_free(&outlines->ended);
    tecs_map_free(&outlines->by_place);
    tecs_map_free(&outlines->joints);
    tecs_arena_free(&outlines->segment_memory);
    tecs_free(outlines);
}
