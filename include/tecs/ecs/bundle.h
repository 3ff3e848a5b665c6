/// Bundles: named lists of components to spawn with.
#ifndef TECS_ECS_BUNDLE_H
#define TECS_ECS_BUNDLE_H

#include "tecs/ecs/types.h"

TECS_BEGIN_DECLARATIONS

typedef struct tecs_bundle tecs_bundle;

/// A component that the bundle supplies.
typedef struct tecs_bundle_part {
    tecs_component component;
    /// Runs for each spawn, on a value that holds the described defaults. The spawn then copies
    /// the value as it copies any other. Without this, the entity gets the component's default.
    tecs_result (*make)(tecs_world *world, void *value, void *user);
    void *user;
} tecs_bundle_part;

/// No component may be listed twice.
typedef struct tecs_bundle_desc {
    const char *name;               ///< Unique in the world.
    const tecs_component *required; ///< What each spawn must give, in order.
    uint32_t required_count;
    const tecs_bundle_part *with;
    uint32_t with_count;
    void *user; ///< Only for `release`, which runs when the world is destroyed.
    tecs_release_fn release;
} tecs_bundle_desc;

/// Copies the description. The world owns the bundle. Returns null on failure.
TECS_API tecs_bundle *tecs_bundle_create(tecs_world *world, const tecs_bundle_desc *desc);

/// Null if the world has no such bundle.
TECS_API tecs_bundle *tecs_bundle_find(const tecs_world *world, const char *name);

/// The world's bundles, oldest first. Null past the end.
TECS_API tecs_bundle *tecs_bundle_at(const tecs_world *world, uint32_t index);

TECS_API const tecs_bundle_desc *tecs_bundle_describe(const tecs_bundle *bundle);

/// As `tecs_spawn`. `values` are exactly the required components, in order.
TECS_API tecs_entity tecs_bundle_spawn(
    tecs_bundle *bundle, const tecs_value *values, uint32_t count);

TECS_END_DECLARATIONS

#endif
