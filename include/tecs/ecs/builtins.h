/// The components that every world knows.
#ifndef TECS_ECS_BUILTINS_H
#define TECS_ECS_BUILTINS_H

#include "tecs/ecs/component.h"

TECS_BEGIN_DECLARATIONS

/// "Name": a label, which need not be unique.
typedef struct tecs_name {
    const char *value;
} tecs_name;

/// "Key": a name that one entity holds at a time. A spawn or set claims it during the call.
typedef struct tecs_entity_key {
    const char *value;
} tecs_entity_key;

/// "ChildOf": exclusive, sparse and reverse-indexed. Children despawn with their parent.
typedef struct tecs_child_of {
    tecs_entity target;
} tecs_child_of;

/// "Transform2D": pixels from the top left, and radians clockwise. Every value is finite.
/// Zeroes are not the default: start from `tecs_transform2d_at`.
typedef struct tecs_transform2d {
    float x, y, z;
    int32_t layer; ///< From 1.
    float rotation;
    float scale_x, scale_y;
} tecs_transform2d;

/// "RelativeTransform2D": a pose within the `ChildOf` parent, from which a builtin system writes
/// `Transform2D`. Origins are fractions of size, which composition does not use.
typedef struct tecs_relative_transform2d {
    float x, y, z;
    float rotation;
    float scale_x, scale_y;
    float origin_x, origin_y;
} tecs_relative_transform2d;

/// "TTL": seconds of fixed time until the entity despawns. `starting_time >= remaining > 0`.
typedef struct tecs_ttl {
    double remaining;
    double starting_time;
} tecs_ttl;

/// On layer 1, unrotated, at scale 1.
static inline tecs_transform2d tecs_transform2d_at(float x, float y)
{
    tecs_transform2d transform = {x, y, 0.0F, 1, 0.0F, 1.0F, 1.0F};
    return transform;
}

static inline tecs_relative_transform2d tecs_relative_transform2d_at(float x, float y)
{
    tecs_relative_transform2d transform = {x, y, 0.0F, 0.0F, 1.0F, 1.0F, 0.0F, 0.0F};
    return transform;
}

static inline tecs_ttl tecs_ttl_of(double seconds)
{
    tecs_ttl ttl = {seconds, seconds};
    return ttl;
}

/// From 0 at the start to 1 at the end.
TECS_API double tecs_ttl_percent_complete(const tecs_ttl *ttl);

/// The entity that holds `key`, or 0. Staged claims count.
TECS_API tecs_entity tecs_by_key(const tecs_world *world, const char *key);

/// As `tecs_by_key`, but a missing key is a failure with a message.
TECS_API tecs_entity tecs_require_key(const tecs_world *world, const char *key);

// clang-format off
#define TECS_BUILTIN_(Type, id) \
    static inline tecs_component tecs_id_of_##Type(void) \
    { \
        return tecs_component_from_id(id); \
    } \
    struct tecs_takes_a_semicolon_
// clang-format on

TECS_BUILTIN_(tecs_name, 1);
TECS_BUILTIN_(tecs_entity_key, 2);
TECS_BUILTIN_(tecs_disabled, 3);  ///< Tag "Disabled": left out of queries, and so not drawn.
TECS_BUILTIN_(tecs_paused, 4);    ///< Tag "Paused": left out of logic queries.
TECS_BUILTIN_(tecs_stateless, 5); ///< Tag "Stateless": spawns without the current state's tag.
TECS_BUILTIN_(tecs_transient, 6); ///< Tag "Transient": not saved, nor are its descendants.
TECS_BUILTIN_(tecs_child_of, 7);
TECS_BUILTIN_(tecs_transform2d, 8);
TECS_BUILTIN_(tecs_relative_transform2d, 9);
TECS_BUILTIN_(tecs_ttl, 10);

TECS_END_DECLARATIONS

#endif
