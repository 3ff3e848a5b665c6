/// Maps made in Tiled: loading, drawing, colliding with and editing them.
///
///     tecs_tiled_map map = tecs_tiled_load("level.tmx");
///     tecs_tilemap tilemap = tecs_tilemap_of(map);
///     tilemap.collision = true;
///     tecs_entity level = tecs_tiled_spawn(world, &tilemap, NULL);
///     tecs_tiled_release(map);
///
/// Layers and tilesets count from 1, and cells and tile ids from 0. A map belongs to the thread
/// that loaded it. Only drawing needs a GPU.
#ifndef TECS_TILED_H
#define TECS_TILED_H

#include "tecs/gfx/tiles.h"

TECS_BEGIN_DECLARATIONS

// Maps

/// Id 0 is no map. An id is never used again, so a handle is safe to use after its last release.
typedef struct tecs_tiled_map {
    uint32_t id;
} tecs_tiled_map;

/// Waits (see tecs/io/wait.h) while a TMX asset is read with all that it names, and gives a hold on
/// it. Each call makes a map of its own, with no edits. A null handle on failure.
TECS_API tecs_tiled_map tecs_tiled_load(const char *path);

/// A `Tilemap` has a hold of its own.
TECS_API tecs_result tecs_tiled_retain(tecs_tiled_map map);
TECS_API void tecs_tiled_release(tecs_tiled_map map);

/// Reads the files again and waits, as the watcher does when one changes. Edits that still fit are
/// kept, and instances follow in their next update. A failure keeps the map as it was.
TECS_API tecs_result tecs_tiled_reload(tecs_tiled_map map);

/// 1 once it has loaded, and one more for each reload. 0 once it is released.
TECS_API uint32_t tecs_tiled_revision(tecs_tiled_map map);

/// What the map holds, until a reload or the last release. Null, with the error set, after that.
TECS_API const tecs_tmx *tecs_tiled_describe(tecs_tiled_map map);

/// The first layer of that name, or with that "group/name". 0 if there is none.
TECS_API uint32_t tecs_tiled_find_layer(tecs_tiled_map map, const char *name);

/// Takes constant time. An empty cell, or one outside the map, gives a zeroed tile.
TECS_API tecs_result tecs_tiled_get_tile(
    tecs_tiled_map map, uint32_t layer, int32_t x, int32_t y, tecs_tile *tile);

/// A zeroed tile clears the cell. Every instance shows it, and collides from the next fixed step.
TECS_API tecs_result tecs_tiled_set_tile(
    tecs_tiled_map map, uint32_t layer, int32_t x, int32_t y, tecs_tile tile);

/// The cell under a point, in the map's own pixels. It may be outside the map.
TECS_API tecs_result tecs_tiled_world_to_tile(
    tecs_tiled_map map, tecs_point point, int32_t *x, int32_t *y);

/// The top left of the box around a cell, in the map's own pixels.
TECS_API tecs_result tecs_tiled_tile_to_world(
    tecs_tiled_map map, int32_t x, int32_t y, tecs_point *point);

/// The box around its cells, widened by its layers' offsets: what Tiled exports as an image.
TECS_API tecs_result tecs_tiled_bounds(tecs_tiled_map map, tecs_bounds *bounds);

// Instances

/// "Tilemap": an instance of a map, with its top left at the position. Its tiles, outlines and
/// objects are its children. Removing it leaves only what factories made. Zeroes are not the
/// default: start from `tecs_tilemap_of`.
typedef struct tecs_tilemap {
    const char *path; ///< Loaded for this entity alone if `map` is null.
    bool collision;   ///< Makes static outlines from the collision shapes of tiles.
    /// Null, or the names of the only layers that collide, with a newline between them. Their
    /// objects, and their tiles that have no shapes, are solid too.
    const char *collision_layers;
    bool parallax; ///< Layers scroll by their factors; true.
    bool smooth;   ///< Tiles that are resized or turned are filtered, as in Tiled's exports.
    bool text;     ///< Text objects with no factory are drawn, in the built-in font.
    tecs_tiled_map map;
} tecs_tilemap;

static inline tecs_tilemap tecs_tilemap_of(tecs_tiled_map map)
{
    tecs_tilemap tilemap = {NULL, false, NULL, true, false, false, map};
    return tilemap;
}

/// "TileSource": which tile a sprite of a map shows. For an animation, that is the tile that has
/// it.
typedef struct tecs_tile_source {
    uint32_t local_id;
    const char *tileset_name;
    const char *class_name;
    uint32_t tileset;
    tecs_tiled_map map; ///< For `tecs_tiled_source_tile`.
} tecs_tile_source;

/// "TiledObject": on each entity that stands for an object, and on the outline of a sensor.
typedef struct tecs_tiled_object {
    uint32_t id;
    uint32_t layer;
} tecs_tiled_object;

TECS_ENGINE_COMPONENT_(tecs_tilemap);
TECS_ENGINE_COMPONENT_(tecs_tile_source);
TECS_ENGINE_COMPONENT_(tecs_tiled_object);

/// Has the world build each `Tilemap`, and save and load their edits.
TECS_API tecs_result tecs_tiled_install(tecs_world *world);

/// Installs, stages an entity with `tilemap` and all its children, and runs the factories.
/// A null `transform` is the origin of layer 1. Returns 0 on failure, and leaves nothing behind.
///
/// Map layer i is at z + i, so a graphics layer that is still as it was at first is sorted by z.
TECS_API tecs_entity tecs_tiled_spawn(
    tecs_world *world, const tecs_tilemap *tilemap, const tecs_transform2d *transform);

/// The map that the entity shows, which it holds. A null handle if it has none yet.
TECS_API tecs_tiled_map tecs_tiled_map_of(const tecs_world *world, tecs_entity entity);

/// The tile, with its properties and shapes. Null if the map has gone, or no longer has it.
TECS_API const tecs_tmx_tile *tecs_tiled_source_tile(const tecs_tile_source *source);

// Factories

typedef struct tecs_tiled_spawning {
    tecs_world *world;
    tecs_entity parent; ///< The one with the `Tilemap`.
    tecs_tiled_map map;
    uint32_t layer;
    const tecs_tmx_object *object;
} tecs_tiled_spawning;

typedef struct tecs_tiled_factory {
    const char *class_name;
    /// Spawns what stands for the object, or leaves `*entity` 0. The entity becomes a child of the
    /// map, at the object's centre and rotation. Null removes the class's factory.
    tecs_result (*spawn)(const tecs_tiled_spawning *spawning, tecs_entity *entity, void *user);
    void *user;
    tecs_release_fn release;
    /// Limits it to the worlds with this registry, where it wins over one that has none.
    const tecs_registry *registry;
} tecs_tiled_factory;

/// Sets the factory of a class, in place of any it had, for the maps spawned from now on.
TECS_API tecs_result tecs_tiled_register_object(const tecs_tiled_factory *factory);

/// Removes every factory with that registry.
TECS_API void tecs_tiled_forget_factories(const tecs_registry *registry);

TECS_END_DECLARATIONS

#endif
