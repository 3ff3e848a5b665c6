/// Keeps the factories of classes, and runs them for a map's objects.
#include "base/compiler.h"
#include "base/lock.h"
#include "tiled/instance.h"

#include <string.h>

typedef struct kept_factory {
    tecs_tiled_factory factory; ///< It owns its name.
    uint32_t holds;             ///< The list's, and one for each call that is under way.
} kept_factory;

static tecs_lock lock = TECS_LOCK_INITIALIZER;
static TECS_ARRAY(kept_factory *) factories;

/// The count if there is none. A null name matches any. Needs the lock.
static uint32_t index_of(const tecs_registry *registry, const char *name)
{
    uint32_t index = 0;
    for (; index < factories.count; index++) {
        const tecs_tiled_factory *factory = &factories.items[index]->factory;
        if (factory->registry == registry &&
            (name == NULL || strcmp(factory->class_name, name) == 0)) {
            break;
        }
    }
    return index;
}

/// Null is ignored.
static void let_go(kept_factory *kept)
{
    tecs_lock_acquire(&lock);
    bool is_last = kept != NULL && --kept->holds == 0;
    tecs_lock_release(&lock);
    if (is_last) {
        if (kept->factory.release != NULL) {
            kept->factory.release(kept->factory.user);
        }
        tecs_free(kept->factory.class_name);
        tecs_free(kept);
    }
}

/// Needs the lock.
static kept_factory *unlist(uint32_t index)
{
    kept_factory *kept = index < factories.count ? factories.items[index] : NULL;
    if (kept != NULL) {
        tecs_array_remove(&factories, index);
    }
    if (factories.count == 0) {
        tecs_array_free(&factories);
    }
    return kept;
}

/// Null on failure.
static kept_factory *copy_factory(const tecs_tiled_factory *factory)
{
    kept_factory *kept = TECS_NEW(kept_factory);
    char *name = tecs_duplicate_string(factory->class_name);
    if (kept == NULL || name == NULL) {
        tecs_free(kept);
        tecs_free(name);
        return NULL;
    }
    *kept = (kept_factory){*factory, 1};
    kept->factory.class_name = name;
    return kept;
}

tecs_result tecs_tiled_register_object(const tecs_tiled_factory *factory)
{
    if (factory == NULL || factory->class_name == NULL || factory->class_name[0] == '\0') {
        return tecs_fail(TECS_ERR_ARGUMENT, "a factory of objects needs the name of a class");
    }
    kept_factory *added = factory->spawn != NULL ? copy_factory(factory) : NULL;
    if (factory->spawn != NULL && added == NULL) {
        return TECS_ERR_MEMORY;
    }
    tecs_lock_acquire(&lock);
    uint32_t index = index_of(factory->registry, factory->class_name);
    bool replaces = index < factories.count;
    bool is_listed = added == NULL || tecs_array_push(&factories, added);
    kept_factory *dropped = is_listed && replaces ? unlist(index) : NULL;
    tecs_lock_release(&lock);
    if (!is_listed) {
        added->factory.release = NULL;
        dropped = added;
    }
    let_go(dropped);
    return is_listed ? TECS_OK : TECS_ERR_MEMORY;
}

void tecs_tiled_forget_factories(const tecs_registry *registry)
{
    for (bool has_more = true; has_more;) {
        tecs_lock_acquire(&lock);
        kept_factory *kept = unlist(index_of(registry, NULL));
        tecs_lock_release(&lock);
        has_more = kept != NULL;
        let_go(kept);
    }
}

/// Held, or null.
static kept_factory *find_factory(const tecs_world *world, const tecs_tmx_object *object)
{
    tecs_lock_acquire(&lock);
    uint32_t index = index_of(tecs_world_options(world)->registry, object->class_name);
    index = index < factories.count ? index : index_of(NULL, object->class_name);
    kept_factory *kept = index < factories.count ? factories.items[index] : NULL;
    if (kept != NULL) {
        kept->holds++;
    }
    tecs_lock_release(&lock);
    return kept;
}

bool tecs_object_has_factory(const tecs_world *world, const tecs_tmx_object *object)
{
    kept_factory *kept = find_factory(world, object);
    bool is_found = kept != NULL;
    let_go(kept);
    return is_found;
}

static tecs_result place_result(
    const tecs_map_instance *instance, const tecs_tiled_spawning *spawning, tecs_entity entity)
{
    tecs_world *world = instance->world;
    const tecs_loaded_map *map = instance->map;
    tecs_placement placement =
        tecs_place_object(map, &map->tmx->layers[spawning->layer - 1], spawning->object);
    float rotation = (float)(spawning->object->rotation * TECS_RADIANS_PER_DEGREE);
    tecs_tmx_point at = tecs_pose_apply(&instance->pose, placement.centre);
    const tecs_transform2d *own = TECS_GET(world, entity, tecs_transform2d);
    tecs_transform2d pose = own != NULL ? *own : tecs_transform2d_at(0, 0);
    pose.x = (float)at.x;
    pose.y = (float)at.y;
    pose.z += instance->pose.z + (float)spawning->layer;
    pose.layer = pose.layer == 1 ? instance->pose.layer : pose.layer;
    pose.rotation = instance->pose.rotation + rotation;
    TECS_TRY(TECS_SET(world, entity, tecs_transform2d, pose));
    TECS_TRY(TECS_SET(world, entity, tecs_child_of, {instance->entity}));
    tecs_relative_transform2d *relative = TECS_GET_MUT(world, entity, tecs_relative_transform2d);
    if (relative != NULL) {
        relative->x = (float)placement.centre.x;
        relative->y = (float)placement.centre.y;
        relative->z += (float)spawning->layer;
        relative->rotation = rotation;
    }
    return TECS_SET(world, entity, tecs_tiled_object, {spawning->object->id, spawning->layer});
}

static tecs_result run_factory(
    const tecs_map_instance *instance, const tecs_tiled_spawning *spawning)
{
    const tecs_tmx_object *object = spawning->object;
    kept_factory *kept = find_factory(instance->world, object);
    if (kept == NULL) {
        return TECS_OK;
    }
    tecs_entity entity = 0;
    tecs_result result = kept->factory.spawn(spawning, &entity, kept->factory.user);
    let_go(kept);
    if (result != TECS_OK || entity == 0 || !tecs_instance_is_current(instance)) {
        return result;
    }
    if (place_result(instance, spawning, entity) != TECS_OK) {
        return tecs_fail(tecs_last_result(),
            "%s:%u: cannot place what the factory of '%s' made: %s", object->file, object->line,
            object->class_name, tecs_last_error());
    }
    return TECS_OK;
}

/// Marks every object as having had its turn, and gives the lowest id that had not.
static tecs_result take_turn(const tecs_map_instance *instance, uint32_t *first_id)
{
    const tecs_loaded_map *map = instance->map;
    const tecs_tilemap_objects *had =
        TECS_GET(instance->world, instance->entity, tecs_tilemap_objects);
    bool is_same = had != NULL && had->path != NULL && strcmp(had->path, map->path) == 0;
    *first_id = is_same ? had->next_id : 0;
    uint32_t next_id = *first_id;
    for (uint32_t layer = 0; layer < map->tmx->layer_count; layer++) {
        for (uint32_t index = 0; index < map->tmx->layers[layer].object_count; index++) {
            next_id = TECS_MAX(next_id, map->tmx->layers[layer].objects[index].id + 1);
        }
    }
    return TECS_SET(instance->world, instance->entity, tecs_tilemap_objects, {map->path, next_id});
}

static tecs_result run_each(const tecs_map_instance *instance, const tecs_loaded_map *map)
{
    uint32_t first_id = 0;
    TECS_TRY(take_turn(instance, &first_id));
    tecs_tiled_spawning spawning = {instance->world, instance->entity, map->handle, 0, NULL};
    while (spawning.layer < map->tmx->layer_count) {
        const tecs_tmx_layer *layer = &map->tmx->layers[spawning.layer++];
        for (uint32_t index = 0; index < layer->object_count; index++) {
            spawning.object = &layer->objects[index];
            if (spawning.object->id >= first_id && tecs_instance_is_current(instance)) {
                TECS_TRY(run_factory(instance, &spawning));
            }
        }
    }
    return TECS_OK;
}

tecs_result tecs_factories_run(const tecs_map_instance *instance)
{
    if (!tecs_instance_is_current(instance)) {
        return TECS_OK;
    }
    // A factory may despawn the map, or try to reload it.
    tecs_loaded_map *map = instance->map;
    map->holds++;
    map->readers++;
    tecs_result result = run_each(instance, map);
    map->readers--;
    tecs_tiled_release(map->handle);
    return result;
}
