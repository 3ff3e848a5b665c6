/// Installs maps in a world, and keeps each `Tilemap` up to date.
#include "base/error.h"
#include "gfx2d/tiles/sources.h"
#include "scene/describe.h"
#include "tecs/gfx.h"
#include "tiled/collision.h"

#include <stdatomic.h>

static const char plugin_name[] = TECS_TILED_NAME;

/// Null unless it is installed.
static tecs_tiled_plugin *plugin_of(const tecs_world *world)
{
    tecs_resource_key key = tecs_resource_key_find(plugin_name);
    return world != NULL && key.id != 0 ? tecs_resource_get(world, key) : NULL;
}

static tecs_result remove_instance(tecs_map_instance *instance)
{
    bool has_children = !tecs_world_is_loading(instance->world) &&
        tecs_is_alive(instance->world, instance->entity) &&
        !tecs_is_despawning(instance->world, instance->entity);
    tecs_result result = has_children ? tecs_parts_despawn(instance, TECS_EVERY_ROLE) : TECS_OK;
    tecs_instance_close(instance);
    return result;
}

static tecs_result on_removed(tecs_rows *rows)
{
    const tecs_tiled_plugin *plugin = rows->user;
    for (uint32_t row = 0; row < rows->count; row++) {
        tecs_map_instance *instance = tecs_map_get(&plugin->by_entity, rows->entities[row]);
        if (instance != NULL && rows->other != NULL) {
            TECS_TRY(remove_instance(instance));
        } else if (instance != NULL) {
            tecs_instance_close(instance);
        }
    }
    return TECS_OK;
}

/// One that was spawned and ended between two barriers was never in the query.
static tecs_result sweep(tecs_tiled_plugin *plugin)
{
    for (uint32_t index = plugin->instances.count; index-- > 0;) {
        tecs_map_instance *instance = plugin->instances.items[index];
        if (!instance->is_closed && !TECS_HAS(plugin->world, instance->entity, tecs_tilemap)) {
            TECS_TRY(remove_instance(instance));
        }
        if (instance->is_closed) {
            tecs_free(instance);
            tecs_array_remove(&plugin->instances, index);
        }
    }
    return TECS_OK;
}

static tecs_result find_newcomers(tecs_tiled_plugin *plugin)
{
    tecs_rows rows = tecs_query_rows(plugin->tilemaps);
    while (tecs_rows_next(&rows)) {
        for (uint32_t row = 0; row < rows.count; row++) {
            if (tecs_map_get(&plugin->by_entity, rows.entities[row]) == NULL &&
                tecs_instance_create(plugin, rows.entities[row]) == NULL) {
                return TECS_ERR_MEMORY;
            }
        }
    }
    return TECS_OK;
}

typedef tecs_result (*instance_step)(tecs_map_instance *instance, double dt);

static tecs_result update_each(tecs_tiled_plugin *plugin, instance_step step, double dt)
{
    // A factory may itself update the world, or wait while it is updated.
    if (plugin->spawning > 0) {
        return TECS_OK;
    }
    TECS_TRY(sweep(plugin));
    TECS_TRY(find_newcomers(plugin));
    for (uint32_t index = 0; index < plugin->instances.count; index++) {
        tecs_map_instance *instance = plugin->instances.items[index];
        TECS_TRY(tecs_instance_sync(instance));
        if (tecs_instance_is_current(instance)) {
            TECS_TRY(tecs_parts_follow(instance));
            TECS_TRY(step(instance, dt));
        }
    }
    return TECS_OK;
}

static tecs_result show(tecs_map_instance *instance, double dt)
{
    if (!instance->is_disabled && !TECS_HAS(instance->world, instance->entity, tecs_paused)) {
        tecs_tile_sprites_animate(instance, dt);
    }
    tecs_image_layers_follow(instance);
    return TECS_OK;
}

static tecs_result collide(tecs_map_instance *instance, double dt)
{
    (void)dt;
    return tecs_collision_update(instance);
}

static tecs_result show_each(tecs_world *world, double dt, void *user)
{
    (void)world;
    return update_each(user, show, dt);
}

static tecs_result collide_each(tecs_world *world, double dt, void *user)
{
    (void)world;
    return update_each(user, collide, dt);
}

static void destroy(void *value)
{
    tecs_tiled_plugin *plugin = value;
    for (uint32_t index = 0; index < plugin->instances.count; index++) {
        tecs_instance_close(plugin->instances.items[index]);
        tecs_free(plugin->instances.items[index]);
    }
    tecs_tiled_drop_restoring(plugin);
    tecs_query_destroy(plugin->tilemaps);
    tecs_array_free(&plugin->instances);
    tecs_map_free(&plugin->by_entity);
    tecs_entity_list_free(&plugin->children);
    tecs_free(plugin);
}

static tecs_result add_systems(tecs_tiled_plugin *plugin)
{
    static const char *const hierarchy[] = {"RelativeTransform2D", NULL};
    plugin->tilemaps = tecs_query_create(plugin->world,
        &(tecs_query_desc){.name = "tecs.Tilemaps",
            .read = {TECS_ID(tecs_tilemap)},
            .type = TECS_QUERY_UNFILTERED,
            .on_removed = on_removed,
            .user = plugin});
    if (plugin->tilemaps == NULL) {
        return tecs_last_result();
    }
    TECS_TRY(tecs_system_add(plugin->world,
        &(tecs_system_desc){.name = "tecs.TilemapCollision",
            .phase = TECS_PHASE_FIXED_FIRST,
            .tick = collide_each,
            .user = plugin}));
    TECS_TRY(tecs_system_add(plugin->world,
        &(tecs_system_desc){.name = "tecs.Tilemaps",
            .phase = TECS_PHASE_POST_UPDATE,
            .tick = show_each,
            .before = hierarchy,
            .user = plugin}));
    return tecs_tiled_add_snapshot_handler(plugin);
}

static tecs_result install(tecs_world *world, const void *options)
{
    static atomic_uint_fast64_t last_serial;
    (void)options;
    TECS_TRY(tecs_gfx_install(world));
    const tecs_component components[] = {TECS_ID(tecs_tilemap), TECS_ID(tecs_tile_source),
        TECS_ID(tecs_tiled_object), TECS_ID(tecs_tilemap_part), TECS_ID(tecs_tilemap_objects),
        TECS_ID(tecs_body), TECS_ID(tecs_collider), TECS_ID(tecs_collider_points),
        TECS_ID(tecs_collider_of), TECS_ID(tecs_lone_tile)};
    TECS_TRY(tecs_check_registered(components, TECS_COUNT_OF(components)));
    tecs_tiled_plugin *plugin = TECS_NEW(tecs_tiled_plugin);
    if (plugin == NULL) {
        return TECS_ERR_MEMORY;
    }
    *plugin = (tecs_tiled_plugin){.world = world, .serial = ++last_serial};
    if (tecs_resource_set(world, tecs_resource_key_intern(plugin_name), plugin, destroy) !=
        TECS_OK) {
        tecs_free(plugin);
        return tecs_last_result();
    }
    return add_systems(plugin);
}

tecs_result tecs_tiled_install(tecs_world *world)
{
    static const tecs_plugin plugin = {.name = plugin_name, .install = install};
    return tecs_plugin_install(world, &plugin, NULL);
}

tecs_entity tecs_tiled_spawn(
    tecs_world *world, const tecs_tilemap *tilemap, const tecs_transform2d *transform)
{
    if (tilemap == NULL) {
        tecs_fail(TECS_ERR_ARGUMENT, "spawning a map needs a Tilemap");
        return 0;
    }
    if (tecs_tiled_install(world) != TECS_OK) {
        return 0;
    }
    tecs_entity entity = TECS_SPAWN(world, tecs_value_of(TECS_ID(tecs_tilemap), tilemap),
        tecs_value_of(TECS_ID(tecs_transform2d), transform));
    if (entity == 0) {
        return 0;
    }
    tecs_tiled_plugin *plugin = plugin_of(world);
    tecs_map_instance *instance = tecs_instance_create(plugin, entity);
    plugin->spawning++;
    tecs_result result = instance != NULL ? tecs_instance_sync(instance) : TECS_ERR_MEMORY;
    plugin->spawning--;
    if (result == TECS_OK) {
        return entity;
    }
    tecs_error failure;
    tecs_error_keep(&failure, result);
    (void)tecs_despawn(world, entity);
    (void)tecs_error_raise(&failure);
    return 0;
}

tecs_tiled_map tecs_tiled_map_of(const tecs_world *world, tecs_entity entity)
{
    const tecs_tilemap *tilemap = world != NULL ? TECS_GET(world, entity, tecs_tilemap) : NULL;
    return tilemap != NULL ? tilemap->map : (tecs_tiled_map){0};
}
