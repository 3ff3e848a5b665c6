/// What a world holds besides entities: resources, and the plugins installed in it.
#ifndef TECS_ECS_RESOURCE_H
#define TECS_ECS_RESOURCE_H

#include "tecs/ecs/types.h"

TECS_BEGIN_DECLARATIONS

/// Names a resource. Keys are shared by all worlds and last for the process.
typedef struct tecs_resource_key {
    uint32_t id;
} tecs_resource_key;

/// The same key for the same name. A null handle on failure.
TECS_API tecs_resource_key tecs_resource_key_intern(const char *name);
/// A null handle if no key has that name.
TECS_API tecs_resource_key tecs_resource_key_find(const char *name);
/// Ids count up from 1, so the first null name ends the list of keys.
TECS_API const char *tecs_resource_key_name(tecs_resource_key key);

/// Stores `value`; null removes. `release` runs when it is replaced or the world is destroyed,
/// newest resource first, while the world's queries still exist.
TECS_API tecs_result tecs_resource_set(
    tecs_world *world, tecs_resource_key key, void *value, tecs_release_fn release);
TECS_API void *tecs_resource_get(const tecs_world *world, tecs_resource_key key);

typedef struct tecs_plugin {
    const char *name;
    tecs_result (*install)(tecs_world *world, const void *options);
    /// Whether two sets of options mean the same; either may be null, for the defaults. Without
    /// it, their bytes are compared.
    bool (*same_options)(const void *first, const void *second);
    size_t options_size;
} tecs_plugin;

/// Installs a plugin once. A repeat with null or equal options does nothing; one with other
/// options fails.
TECS_API tecs_result tecs_plugin_install(
    tecs_world *world, const tecs_plugin *plugin, const void *options);

TECS_END_DECLARATIONS

#endif
