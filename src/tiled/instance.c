/// Builds an instance from its `Tilemap`, and again when that or the map changes.
#include "base/compiler.h"
#include "tecs/gfx.h"
#include "tiled/collision.h"

#include <string.h>

tecs_map_instance *tecs_instance_create(tecs_tiled_plugin *plugin, tecs_entity entity)
{
    tecs_map_instance *instance = TECS_NEW(tecs_map_instance);
    if (instance == NULL || !tecs_array_make_room(&plugin->instances) ||
        !tecs_map_set(&plugin->by_entity, entity, instance)) {
        tecs_free(instance);
        return NULL;
    }
    const tecs_transform2d *pose = TECS_GET(plugin->world, entity, tecs_transform2d);
    *instance = (tecs_map_instance){.plugin = plugin, .world = plugin->world, .entity = entity};
    instance->pose = pose != NULL ? *pose : tecs_transform2d_at(0, 0);
    tecs_array_append(&plugin->instances, instance);
    return instance;
}

static void forget_children(tecs_map_instance *instance)
{
    for (uint32_t index = 0; index < instance->layer_count; index++) {
        tecs_map_free(&instance->layers[index].chunks);
        tecs_map_free(&instance->layers[index].sprites);
    }
    tecs_free(instance->layers);
    instance->layers = NULL;
    instance->layer_count = 0;
    instance->has_backdrops = false;
    instance->revision = 0;
    tecs_tile_sprites_free(instance);
    tecs_outlines_free(instance->outlines);
    instance->outlines = NULL;
}

static void detach(tecs_map_instance *instance)
{
    forget_children(instance);
    tecs_loaded_map *map = instance->map;
    if (map == NULL) {
        return;
    }
    uint32_t index = 0;
    while (map->instances.items[index] != instance) {
        index++;
    }
    tecs_array_remove(&map->instances, index);
    instance->map = NULL;
    tecs_tiled_release(map->handle);
}

static void forget_options(tecs_map_instance *instance)
{
    tecs_free(instance->options.path);
    tecs_free(instance->options.collision_layers);
    instance->options = (tecs_tilemap){0};
}

void tecs_instance_close(tecs_map_instance *instance)
{
    if (!instance->is_closed) {
        instance->is_closed = true;
        tecs_map_remove(&instance->plugin->by_entity, instance->entity);
        detach(instance);
        forget_options(instance);
    }
}

/// Null if the entity has none, or is on its way out.
static const tecs_tilemap *wanted_by(const tecs_map_instance *instance)
{
    bool is_gone = instance->is_closed || tecs_is_despawning(instance->world, instance->entity);
    return is_gone ? NULL : TECS_GET(instance->world, instance->entity, tecs_tilemap);
}

bool tecs_instance_is_current(const tecs_map_instance *instance)
{
    return instance->map != NULL && instance->revision == instance->map->revision &&
        wanted_by(instance) != NULL;
}

static tecs_result take_options(tecs_map_instance *instance, const tecs_tilemap *wanted)
{
    const char *layers = wanted->collision_layers;
    forget_options(instance);
    instance->options = *wanted;
    instance->options.path = tecs_duplicate_string(wanted->path != NULL ? wanted->path : "");
    instance->options.collision_layers = layers != NULL ? tecs_duplicate_string(layers) : NULL;
    bool is_whole = instance->options.path != NULL &&
        (layers == NULL || instance->options.collision_layers != NULL);
    return is_whole ? TECS_OK : TECS_ERR_MEMORY;
}

tecs_result tecs_instance_attach(tecs_map_instance *instance, tecs_loaded_map *map)
{
    if (!tecs_array_push(&map->instances, instance)) {
        return TECS_ERR_MEMORY;
    }
    map->holds++;
    map->last_user = instance->plugin->serial;
    instance->map = map;
    // Written in place, as its copy hook would have, since a set may have to wait for a barrier.
    tecs_tilemap *stored = TECS_GET_MUT(instance->world, instance->entity, tecs_tilemap);
    map->holds++;
    tecs_tiled_release(stored->map);
    stored->map = map->handle;
    return take_options(instance, stored);
}

/// With the first sort of a layer, height would outweigh the z that orders a map's layers.
static tecs_result sort_by_z(int32_t layer)
{
    tecs_layer_desc desc;
    layer = TECS_MAX(TECS_MIN(layer, TECS_MAX_LAYERS), 1);
    TECS_TRY(tecs_layer_describe(layer, &desc));
    bool is_untouched = desc.sort == TECS_SORT_TOPDOWN && desc.parallax == 1 &&
        !desc.screen_space && !desc.virtual_coords && !desc.ignore_zoom && !desc.unlit &&
        !desc.overlay;
    desc.sort = TECS_SORT_Z;
    return is_untouched ? tecs_layer_configure(layer, &desc) : TECS_OK;
}

static tecs_result adopt_scenery(
    tecs_map_instance *instance, tecs_entity child, tecs_tilemap_part part)
{
    switch (instance->map->tmx->layers[part.layer].kind) {
    case TECS_TMX_TILE_LAYER:
        return tecs_tile_layer_adopt(instance, child, part);
    case TECS_TMX_IMAGE_LAYER:
        tecs_image_layer_adopt(instance, part.layer, child);
        return TECS_OK;
    default:
        return tecs_text_install(instance->world);
    }
}

static tecs_result adopt_children(tecs_map_instance *instance, bool has_scenery)
{
    const tecs_entity_list *children = tecs_instance_children(instance);
    for (uint32_t index = 0; children != NULL && index < children->count; index++) {
        tecs_entity child = children->items[index];
        const tecs_tilemap_part *part = TECS_GET(instance->world, child, tecs_tilemap_part);
        if (part != NULL && part->role == TECS_ROLE_TILE_OBJECT) {
            TECS_TRY(tecs_tile_sprite_adopt(instance, child, (tecs_map_edit){0}));
        } else if (has_scenery && part != NULL && part->role == TECS_ROLE_SCENERY &&
            part->layer < instance->layer_count) {
            TECS_TRY(adopt_scenery(instance, child, *part));
        }
    }
    return children != NULL ? TECS_OK : tecs_last_result();
}

static tecs_result allocate_layers(tecs_map_instance *instance)
{
    uint32_t count = instance->map->tmx->layer_count;
    instance->layers = tecs_allocate_zeroed(count + 1, sizeof *instance->layers);
    instance->layer_count = instance->layers != NULL ? count : 0;
    return instance->layers != NULL ? TECS_OK : TECS_ERR_MEMORY;
}

static tecs_result show_layers(tecs_map_instance *instance, bool keeps_objects)
{
    const tecs_tmx *tmx = instance->map->tmx;
    TECS_TRY(allocate_layers(instance));
    for (uint32_t index = 0; index < tmx->layer_count; index++) {
        const tecs_tmx_layer *layer = &tmx->layers[index];
        if (layer->visible && layer->kind == TECS_TMX_TILE_LAYER) {
            TECS_TRY(tecs_tile_layer_show(instance, index));
        } else if (layer->visible && layer->kind == TECS_TMX_IMAGE_LAYER) {
            TECS_TRY(tecs_image_layer_show(instance, index));
        } else if (layer->visible) {
            TECS_TRY(tecs_object_layer_show(instance, index, !keeps_objects));
        }
    }
    return keeps_objects ? adopt_children(instance, false) : TECS_OK;
}

static tecs_result spawn_children(tecs_map_instance *instance, bool keeps_objects)
{
    TECS_TRY(sort_by_z(instance->pose.layer));
    TECS_TRY(tecs_parts_despawn(instance,
        1U << TECS_ROLE_SCENERY | (keeps_objects ? 0 : 1U << TECS_ROLE_TILE_OBJECT) |
            (instance->options.collision ? 0 : 1U << TECS_ROLE_BODY)));
    TECS_TRY(show_layers(instance, keeps_objects));
    return instance->options.collision ? tecs_collision_build(instance) : TECS_OK;
}

tecs_result tecs_instance_build(tecs_map_instance *instance, bool keeps_objects)
{
    forget_children(instance);
    instance->built_from = instance->map->revision;
    instance->map->readers++;
    tecs_result result = spawn_children(instance, keeps_objects);
    instance->map->readers--;
    // After a failure too, which is then reported once and not in every update.
    instance->revision = instance->layers != NULL ? instance->map->revision : 0;
    return result;
}

tecs_result tecs_instance_resume(tecs_map_instance *instance, const tecs_layer_state *saved)
{
    TECS_TRY(sort_by_z(instance->pose.layer));
    TECS_TRY(allocate_layers(instance));
    for (uint32_t index = 0; index < instance->layer_count; index++) {
        bool overlaps = (saved[index] & TECS_LAYER_OVERLAPS) != 0;
        instance->layers[index].family = overlaps ? tecs_tile_layer_family(instance, index) : 0;
        instance->layers[index].is_blended = (saved[index] & TECS_LAYER_BLENDS) != 0;
    }
    TECS_TRY(adopt_children(instance, true));
    instance->built_from = instance->map->revision;
    instance->revision = instance->map->revision;
    return instance->options.collision ? tecs_collision_build(instance) : TECS_OK;
}

static bool is_same_text(const char *first, const char *second)
{
    return first == NULL || second == NULL ? first == second : strcmp(first, second) == 0;
}

static tecs_result change_map(tecs_map_instance *instance, const tecs_tilemap *wanted)
{
    detach(instance);
    TECS_TRY(take_options(instance, wanted));
    tecs_loaded_map *map = tecs_loaded_map_peek(wanted->map);
    if (map != NULL) {
        return tecs_instance_attach(instance, map);
    }
    // The systems block, so that an update which finds a new map always ends with it built.
    map = tecs_loaded_map_load(instance->options.path, instance->plugin->spawning > 0);
    if (map == NULL) {
        return tecs_last_result();
    }
    tecs_result result =
        wanted_by(instance) != NULL ? tecs_instance_attach(instance, map) : TECS_OK;
    tecs_tiled_release(map->handle);
    return result;
}

static tecs_result rebuild(tecs_map_instance *instance, bool keeps_objects)
{
    TECS_TRY(tecs_parts_follow(instance));
    TECS_TRY(tecs_instance_build(instance, keeps_objects));
    return tecs_collision_update(instance);
}

tecs_result tecs_instance_sync(tecs_map_instance *instance)
{
    const tecs_tilemap *wanted = wanted_by(instance);
    const tecs_tilemap *built = &instance->options;
    if (wanted == NULL) {
        return TECS_OK;
    }
    bool is_same_map = wanted->map.id == built->map.id &&
        is_same_text(wanted->path != NULL ? wanted->path : "", built->path);
    bool looks_same = wanted->parallax == built->parallax && wanted->smooth == built->smooth;
    bool acts_same = wanted->collision == built->collision && wanted->text == built->text &&
        is_same_text(wanted->collision_layers, built->collision_layers);
    if (!is_same_map) {
        TECS_TRY(change_map(instance, wanted));
    } else if (!looks_same || !acts_same) {
        TECS_TRY(take_options(instance, wanted));
        instance->revision = 0;
    }
    if (instance->map == NULL || instance->revision == instance->map->revision) {
        return TECS_OK;
    }
    bool is_reload =
        is_same_map && instance->built_from != 0 && instance->built_from != instance->map->revision;
    tecs_result result =
        rebuild(instance, is_same_map && looks_same && !is_reload && instance->built_from != 0);
    // A slip in the editor should not end the game that is being watched.
    if (result != TECS_OK && is_reload) {
        tecs_log(tecs_tiled_logger(), TECS_LOG_ERROR, "%s", tecs_last_error());
        return TECS_OK;
    }
    TECS_TRY(result);
    return tecs_factories_run(instance);
}

tecs_result tecs_instance_check_edit(const tecs_map_instance *instance, const tecs_map_edit *edit)
{
    return tecs_instance_is_current(instance) ? tecs_collision_check_edit(instance, edit) : TECS_OK;
}

void tecs_instance_apply_edit(tecs_map_instance *instance, const tecs_map_edit *edit, tecs_cell old)
{
    bool is_shown = instance->map->tmx->layers[edit->layer].visible;
    if (!tecs_instance_is_current(instance) ||
        (is_shown && tecs_tile_layer_edit(instance, edit, old) != TECS_OK) ||
        tecs_collision_edit(instance, edit, old) != TECS_OK) {
        instance->revision = 0;
    }
}
