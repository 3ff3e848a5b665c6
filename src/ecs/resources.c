/// What a world holds besides entities: resources, installed plugins and its lazy parts.
#include "ecs/resources.h"

#include "base/array.h"
#include "ecs/arguments.h"
#include "ecs/world.h"

#include <string.h>

typedef struct resource {
    void *value;
    tecs_release_fn release;
    uint64_t age; ///< Higher for one that was set later.
} resource;

typedef struct installation {
    char *name;
    void *options; ///< Null for the defaults.
} installation;

struct tecs_resources {
    TECS_ARRAY(resource) by_key;
    uint64_t sets;
    TECS_ARRAY(installation) plugins;
    resource parts[TECS_PART_COUNT];
};

static tecs_resources *require_resources(tecs_world *world)
{
    if (world->resources == NULL) {
        world->resources = TECS_NEW(tecs_resources);
    }
    return world->resources;
}

static void release_resource(tecs_world *world, resource ended)
{
    if (ended.value != NULL) {
        world->busy++;
        tecs_release(ended.release, ended.value);
        world->busy--;
    }
}

tecs_result tecs_resource_set(
    tecs_world *world, tecs_resource_key key, void *value, tecs_release_fn release)
{
    TECS_TRY(tecs_check_changeable(world, "set a resource"));
    if (tecs_resource_key_name(key) == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "%u is not a resource key", key.id);
    }
    if (value == NULL && tecs_resource_get(world, key) == NULL) {
        return TECS_OK;
    }
    tecs_resources *resources = require_resources(world);
    if (resources == NULL || !tecs_array_reserve(&resources->by_key, key.id + 1)) {
        return TECS_ERR_MEMORY;
    }
    while (resources->by_key.count <= key.id) {
        tecs_array_append(&resources->by_key, (resource){0});
    }
    resource replaced = resources->by_key.items[key.id];
    resources->by_key.items[key.id] = (resource){value, release, ++resources->sets};
    if (replaced.value != value) {
        release_resource(world, replaced);
    }
    return TECS_OK;
}

void *tecs_resource_get(const tecs_world *world, tecs_resource_key key)
{
    if (world == NULL || world->resources == NULL || key.id >= world->resources->by_key.count) {
        return NULL;
    }
    return world->resources->by_key.items[key.id].value;
}

void *tecs_part_get(const tecs_world *world, tecs_world_part part)
{
    return world != NULL && world->resources != NULL ? world->resources->parts[part].value : NULL;
}

void *tecs_part_require(tecs_world *world, tecs_world_part part, size_t size, tecs_release_fn clear)
{
    tecs_resources *resources = require_resources(world);
    if (resources == NULL) {
        return NULL;
    }
    if (resources->parts[part].value == NULL) {
        resources->parts[part] = (resource){tecs_allocate_zeroed(1, size), clear, 0};
    }
    return resources->parts[part].value;
}

/// `plugins.count` if it is not installed.
static uint32_t find_plugin(const tecs_resources *resources, const char *name)
{
    uint32_t index = 0;
    while (index < resources->plugins.count &&
        strcmp(resources->plugins.items[index].name, name) != 0) {
        index++;
    }
    return index;
}

bool tecs_plugin_is_installed(const tecs_world *world, const char *name)
{
    const tecs_resources *resources = world->resources;
    return resources != NULL && find_plugin(resources, name) < resources->plugins.count;
}

static bool same_options(const tecs_plugin *plugin, const uint8_t *first, const uint8_t *second)
{
    if (plugin->same_options != NULL) {
        return plugin->same_options(first, second);
    }
    // No options are the same as zeroed ones.
    for (size_t index = 0; index < plugin->options_size; index++) {
        if ((first != NULL ? first[index] : 0) != second[index]) {
            return false;
        }
    }
    return true;
}

static void free_installation(installation plugin)
{
    tecs_free(plugin.name);
    tecs_free(plugin.options);
}

/// It is listed before it installs, so plugins that install each other come to an end.
static tecs_result install(tecs_world *world, const tecs_plugin *plugin, const void *options)
{
    tecs_resources *resources = world->resources;
    bool keeps_options = options != NULL && plugin->options_size > 0;
    installation added = {
        .name = tecs_duplicate_string(plugin->name),
        .options = keeps_options ? tecs_duplicate(options, plugin->options_size) : NULL,
    };
    if (added.name == NULL || (keeps_options && added.options == NULL) ||
        !tecs_array_push(&resources->plugins, added)) {
        free_installation(added);
        return TECS_ERR_MEMORY;
    }
    world->busy++;
    tecs_result result = plugin->install(world, options);
    world->busy--;
    if (result != TECS_OK) {
        tecs_array_remove(&resources->plugins, find_plugin(resources, added.name));
        free_installation(added);
    }
    return result;
}

tecs_result tecs_plugin_install(tecs_world *world, const tecs_plugin *plugin, const void *options)
{
    TECS_TRY(tecs_check_changeable(world, "install a plugin"));
    if (plugin == NULL || !tecs_is_name(plugin->name) || plugin->install == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "a plugin needs a name and an install function");
    }
    const tecs_resources *resources = require_resources(world);
    if (resources == NULL) {
        return TECS_ERR_MEMORY;
    }
    uint32_t index = find_plugin(resources, plugin->name);
    if (index == resources->plugins.count) {
        return install(world, plugin, options);
    }
    if (options != NULL &&
        !same_options(plugin, resources->plugins.items[index].options, options)) {
        return tecs_fail(TECS_ERR_EXISTS, "plugin '%s' is already installed with different options",
            plugin->name);
    }
    return TECS_OK;
}

static resource *newest_resource(tecs_resources *resources)
{
    resource *newest = NULL;
    for (uint32_t id = 0; id < resources->by_key.count; id++) {
        resource *candidate = &resources->by_key.items[id];
        if (candidate->value != NULL && (newest == NULL || candidate->age > newest->age)) {
            newest = candidate;
        }
    }
    return newest;
}

/// Returns false once nothing is left. It looks afresh each time, as a `release` may set more.
static bool release_next(tecs_world *world)
{
    resource *next = newest_resource(world->resources);
    bool is_part = next == NULL;
    for (int part = 0; next == NULL && part < TECS_PART_COUNT; part++) {
        if (world->resources->parts[part].value != NULL) {
            next = &world->resources->parts[part];
        }
    }
    if (next == NULL) {
        return false;
    }
    resource ended = *next;
    next->value = NULL;
    release_resource(world, ended);
    if (is_part) {
        tecs_free(ended.value);
    }
    return true;
}

void tecs_resources_destroy(tecs_world *world)
{
    tecs_resources *resources = world->resources;
    if (resources == NULL) {
        return;
    }
    while (release_next(world)) {
    }
    for (uint32_t index = 0; index < resources->plugins.count; index++) {
        free_installation(resources->plugins.items[index]);
    }
    tecs_array_free(&resources->plugins);
    tecs_array_free(&resources->by_key);
    tecs_free(resources);
    world->resources = NULL;
}
