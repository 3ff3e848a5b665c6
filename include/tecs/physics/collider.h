/// The shapes of a body. They are in the body's own frame, and ignore the transform's scale.
#ifndef TECS_PHYSICS_COLLIDER_H
#define TECS_PHYSICS_COLLIDER_H

#include "tecs/physics/world.h"

TECS_BEGIN_DECLARATIONS

#define TECS_MAX_POLYGON_POINTS 8
/// The least half size, radius, or length of a segment, in pixels.
#define TECS_PHYSICS_MIN_SIZE 0.01

/// Snapshots store these numbers.
typedef enum tecs_shape_kind {
    TECS_SHAPE_BOX,
    TECS_SHAPE_CIRCLE,
    TECS_SHAPE_CAPSULE, ///< Vertical.
    TECS_SHAPE_SEGMENT, ///< Needs `ColliderPoints`. It blocks from both sides.
    TECS_SHAPE_POLYGON, ///< Convex. Needs `ColliderPoints`.
} tecs_shape_kind;

/// "Collider": a shape of the entity's own `Body`, or of the one that `ColliderOf` names.
/// Zeroes are not the default: start from a `tecs_shape_*` function.
typedef struct tecs_collider {
    uint32_t shape;                ///< A `tecs_shape_kind`.
    float half_width, half_height; ///< Of a box; 8.
    float radius;                  ///< Of a circle or capsule. It thickens a segment.
    float length;                  ///< Between the centres of a capsule's caps.
    float offset_x, offset_y;
    float density;     ///< Kilograms a square metre; 1.
    float friction;    ///< A pair uses the geometric mean; 0.6.
    float restitution; ///< A pair uses the greater.
    /// Two shapes interact only if each mask includes the other's category; 1, and all bits.
    uint32_t category_bits, mask_bits;
    bool is_sensor; ///< Reports overlaps and exerts no force.
    bool one_way;   ///< Blocks only what comes from above.
} tecs_collider;

/// "ColliderPoints": the 3 to 8 corners of a polygon in either winding, or the 2 ends of a segment.
///
/// A segment in a chain has 4: its ends, then the point before the first end and the point after
/// the second. Nothing snags where it meets those neighbours. At an open end, repeat that end.
typedef struct tecs_collider_points {
    uint32_t count;
    float xy[2 * TECS_MAX_POLYGON_POINTS];
} tecs_collider_points;

/// "ColliderOf": exclusive, sparse and reverse-indexed. The collider despawns with its body.
typedef struct tecs_collider_of {
    tecs_entity target;
} tecs_collider_of;

/// "ColliderShape": comes with `Collider`, belongs to the engine and is never saved.
typedef struct tecs_collider_shape {
    bool live; ///< The simulation holds this shape.
} tecs_collider_shape;

TECS_ENGINE_COMPONENT_(tecs_collider);
TECS_ENGINE_COMPONENT_(tecs_collider_points);
TECS_ENGINE_COMPONENT_(tecs_collider_of);
TECS_ENGINE_COMPONENT_(tecs_collider_shape);

/// A collider with its points, as the attach calls take it.
typedef struct tecs_shape {
    tecs_collider collider;
    tecs_collider_points points;
} tecs_shape;

/// Each has the default material and filter. The attach calls check the values.
TECS_API tecs_shape tecs_shape_box(float half_width, float half_height);
TECS_API tecs_shape tecs_shape_circle(float radius);
TECS_API tecs_shape tecs_shape_capsule(float radius, float length);
TECS_API tecs_shape tecs_shape_segment(tecs_point from, tecs_point to);
/// A segment that continues from `before` and on to `after`.
TECS_API tecs_shape tecs_shape_chain_segment(
    tecs_point before, tecs_point from, tecs_point to, tecs_point after);
TECS_API tecs_shape tecs_shape_polygon(const tecs_point *points, uint32_t count);

/// Makes `entity` an extra shape of `body`. It waits until that has a `Body`, and despawns with it.
/// A null `shape` is the default box.
TECS_API tecs_result tecs_physics_attach_collider(
    tecs_world *world, tecs_entity entity, tecs_entity body, const tecs_shape *shape);

typedef struct tecs_chain_desc {
    const tecs_point *points;
    uint32_t count;                ///< At least 2, or 3 if closed.
    bool closed;                   ///< Joins the last point to the first.
    const tecs_collider *collider; ///< The material, filter and flags. May be null.
} tecs_chain_desc;

/// Spawns an extra shape of `body` for each segment of an outline. If `segments` is given, their
/// ids are appended to it.
TECS_API tecs_result tecs_physics_attach_chain(
    tecs_world *world, tecs_entity body, const tecs_chain_desc *chain, tecs_entity_list *segments);

TECS_API extern const tecs_struct tecs_collider_layout;

TECS_END_DECLARATIONS

#endif
