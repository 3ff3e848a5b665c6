/// Asking what is where, as of the last step. An extra shape reports its own entity.
#ifndef TECS_PHYSICS_QUERY_H
#define TECS_PHYSICS_QUERY_H

#include "tecs/physics/world.h"

TECS_BEGIN_DECLARATIONS

/// A null filter has all bits and leaves sensors out.
typedef struct tecs_physics_filter {
    uint32_t category_bits, mask_bits;
    bool sensors;
} tecs_physics_filter;

typedef struct tecs_ray_hit {
    tecs_entity entity; ///< 0 for a miss.
    float x, y;
    float normal_x, normal_y;
    float fraction; ///< Of the way along the ray.
} tecs_ray_hit;

/// The nearest hit. A shape that holds `from` is passed over.
TECS_API tecs_result tecs_physics_raycast(tecs_world *world, tecs_point from, tecs_point to,
    const tecs_physics_filter *filter, tecs_ray_hit *hit);

/// Each fills `found` by ascending id.
TECS_API tecs_result tecs_physics_overlap_point(tecs_world *world, tecs_point point,
    const tecs_physics_filter *filter, tecs_entity_list *found);
TECS_API tecs_result tecs_physics_overlap_circle(tecs_world *world, tecs_point center, float radius,
    const tecs_physics_filter *filter, tecs_entity_list *found);
/// Between two opposite corners.
TECS_API tecs_result tecs_physics_overlap_box(tecs_world *world, tecs_point corner,
    tecs_point opposite, const tecs_physics_filter *filter, tecs_entity_list *found);

TECS_API extern const tecs_struct tecs_physics_filter_layout;
TECS_API extern const tecs_struct tecs_ray_hit_layout;

TECS_END_DECLARATIONS

#endif
