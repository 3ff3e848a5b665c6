/// Resources as the library itself uses them.
#ifndef TECS_ECS_RESOURCES_H
#define TECS_ECS_RESOURCES_H

#include "tecs/ecs/resource.h"

/// Releases every resource, newest first, and forgets the plugins.
void tecs_resources_destroy(tecs_world *world);

bool tecs_plugin_is_installed(const tecs_world *world, const char *name);

/// The parts of a world that are made on first use. They have no key, so games never see them,
/// and they are released after every resource.
typedef enum tecs_world_part {
    TECS_PART_BUNDLES,
    TECS_PART_STATES,
    TECS_PART_RANDOM,
    TECS_PART_COUNT,
} tecs_world_part;

/// Null until the part is made.
void *tecs_part_get(const tecs_world *world, tecs_world_part part);

/// The part, made of `size` zeroed bytes if it is new. Null on failure. When the world ends,
/// `clear` frees what the part points to.
void *tecs_part_require(
    tecs_world *world, tecs_world_part part, size_t size, tecs_release_fn clear);

#endif
