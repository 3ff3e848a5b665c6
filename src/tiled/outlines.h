/// Turns the edges of many shapes into the fewest segments that outline them all.
///
/// Edges are filed under the line that they lie on, where those of neighbours cancel and those that
/// meet end to end join. Adding or taking away a shape costs only the lines that it touches.
#ifndef TECS_TILED_OUTLINES_H
#define TECS_TILED_OUTLINES_H

#include "base/arena.h"
#include "base/array.h"
#include "base/map.h"
#include "tecs/physics.h"
#include "tecs/tiled.h"

/// Only edges of the same surface cancel or join.
typedef struct tecs_surface {
    uint32_t one_way;
    uint32_t is_sensor;
    uint32_t category_bits;
    tecs_tiled_object object; ///< Of a sensor that is an object; otherwise zeroed.
} tecs_surface;

/// Corners are rounded to this many steps a pixel, so that neighbours agree on them exactly.
#define TECS_OUTLINE_STEPS 256.0

typedef struct tecs_corner {
    int64_t x, y;
} tecs_corner;

typedef struct tecs_outline_segment {
    tecs_corner ends[2]; ///< Clockwise around what is solid.
    tecs_surface surface;
    bool is_touched; ///< It is new, or one of its neighbours has changed.
    bool has_ended;
    tecs_entity entity;
    struct tecs_outline_segment *next_at[2]; ///< The next that has the same end, for each end.
} tecs_outline_segment;

typedef struct tecs_outlines {
    tecs_map by_place;
    TECS_ARRAY(struct tecs_outline_line *) lines;
    TECS_ARRAY(struct tecs_outline_line *) changed;
    tecs_map joints; ///< The first segment that ends at each corner.
    TECS_ARRAY(tecs_outline_segment *) touched;
    TECS_ARRAY(tecs_entity) ended; ///< Of the segments that have gone.
    tecs_arena segment_memory;
    tecs_outline_segment *spare;

    /// The rest is for the one who makes entities of the segments.
    tecs_entity body;
    tecs_point scale;
    bool adopts; ///< The body may have segments already, from a snapshot or an earlier build.
    bool layer_collides[]; ///< For each layer of the map.
} tecs_outlines;

/// Null on failure.
tecs_outlines *tecs_outlines_create(uint32_t layer_count);
/// Null is ignored.
void tecs_outlines_free(tecs_outlines *outlines);

/// Adds a polygon of either winding or a polyline, or with a `weight` of -1 takes one away.
tecs_result tecs_outlines_add(tecs_outlines *outlines, const tecs_tmx_point *points, uint32_t count,
    bool is_closed, const tecs_surface *surface, int32_t weight);

/// Brings the segments up to date, and lists what changed in `touched` and `ended`. After a failure
/// the outlines can only be freed.
tecs_result tecs_outlines_merge(tecs_outlines *outlines);
tecs_result tecs_outlines_touch_all(tecs_outlines *outlines);

/// Where the outline goes on from one end of a segment, or that end itself if it stops there.
tecs_corner tecs_outlines_beyond(
    const tecs_outlines *outlines, const tecs_outline_segment *segment, uint32_t end);

#endif
