/// Defines the components of maps.
#include "ecs/snapshot/installers.h"
#include "scene/describe.h"
#include "tiled/instance.h"

#include <string.h>

/// A handle means nothing to another run, so snapshots go by the path.
#define MAP_FIELD TECS_TRANSIENT_FIELD(map.id, "mapId")

static void destroy_tilemap(void *value, void *user)
{
    (void)user;
    const tecs_tilemap *tilemap = value;
    tecs_free(tilemap->path);
    tecs_free(tilemap->collision_layers);
    tecs_tiled_release(tilemap->map);
}

static tecs_result copy_tilemap(void *to, const void *from, void *user)
{
    const tecs_tilemap *source = from;
    tecs_tilemap *copy = memcpy(to, from, sizeof *source);
    tecs_loaded_map *map = tecs_loaded_map_peek(source->map);
    const char *path = map != NULL ? map->path : source->path;
    const char *layers = source->collision_layers;
    if (map != NULL) {
        map->holds++;
    } else {
        copy->map.id = 0;
    }
    copy->path = path != NULL ? tecs_duplicate_string(path) : NULL;
    copy->collision_layers = layers != NULL ? tecs_duplicate_string(layers) : NULL;
    if ((path != NULL && copy->path == NULL) ||
        (layers != NULL && copy->collision_layers == NULL)) {
        destroy_tilemap(copy, user);
        return TECS_ERR_MEMORY;
    }
    return TECS_OK;
}

static tecs_result validate_tilemap(const void *value, void *user)
{
    (void)user;
    const tecs_tilemap *tilemap = value;
    if (tecs_loaded_map_peek(tilemap->map) != NULL ||
        (tilemap->path != NULL && tilemap->path[0] != '\0')) {
        return TECS_OK;
    }
    return tecs_fail(TECS_ERR_ARGUMENT, "Tilemap needs a path, or a map that is loaded");
}

static void configure_tilemap(tecs_component_desc *desc)
{
    TECS_REQUIRE(desc, TECS_DEFAULT(tecs_transform2d));
    desc->hooks.copy = copy_tilemap;
    desc->hooks.destroy = destroy_tilemap;
    desc->hooks.validate = validate_tilemap;
    // A snapshot with a map in it cannot be read before this component is known.
    static tecs_snapshot_installer installer = {
        .key = TECS_TILED_NAME, .install = tecs_tiled_install};
    tecs_snapshot_add_installer(&installer);
}

static const tecs_tilemap no_map = {.parallax = true};
TECS_DEFINE_COMPONENT(tecs_tilemap, "Tilemap", &no_map, configure_tilemap, TECS_FIELD(path),
    TECS_FIELD(collision), TECS_FIELD_AS(collision_layers, "collisionLayers"), TECS_FIELD(parallax),
    TECS_FIELD(smooth), TECS_FIELD(text), MAP_FIELD);

TECS_DEFINE_COMPONENT(tecs_tile_source, "TileSource", NULL, NULL,
    TECS_FIELD_AS(local_id, "localId"), TECS_FIELD_AS(tileset_name, "tilesetName"),
    TECS_FIELD_AS(class_name, "class"), TECS_FIELD(tileset), MAP_FIELD);

TECS_DEFINE_COMPONENT(
    tecs_tiled_object, "TiledObject", NULL, NULL, TECS_FIELD(id), TECS_FIELD(layer));

TECS_DEFINE_COMPONENT(tecs_tilemap_part, "TilemapPart", NULL, NULL, TECS_FIELD(role),
    TECS_FIELD(layer), TECS_FINITE_FIELD(x, "x"), TECS_FINITE_FIELD(y, "y"),
    TECS_FIELD_AS(cell_x, "cellX"), TECS_FIELD_AS(cell_y, "cellY"), TECS_FIELD(tileset));

TECS_DEFINE_COMPONENT(tecs_tilemap_objects, "TilemapObjects", NULL, NULL, TECS_FIELD(path),
    TECS_FIELD_AS(next_id, "nextId"));
