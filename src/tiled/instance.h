/// One entity's showing of a map, and the plugin that keeps a world's instances.
#ifndef TECS_TILED_INSTANCE_H
#define TECS_TILED_INSTANCE_H

#include "tecs/ecs.h"
#include "tiled/placement.h"

/// Of the plugin, and of its data in a snapshot.
#define TECS_TILED_NAME "tecs.tiled"

/// Snapshots store these numbers.
typedef enum tecs_part_role {
    TECS_ROLE_SCENERY,     ///< Tiles, images and text, which each build spawns afresh.
    TECS_ROLE_TILE_OBJECT, ///< The sprite of a tile object that has no factory.
    TECS_ROLE_BODY,        ///< What the outlines belong to.
} tecs_part_role;

/// "TilemapPart": a child that goes when its parent's `Tilemap` does.
typedef struct tecs_tilemap_part {
    uint32_t role;
    uint32_t layer;         ///< From 0.
    float x, y;             ///< In the map, before parallax.
    int32_t cell_x, cell_y; ///< Of a tile's sprite, or of any cell in a chunk.
    uint32_t tileset;       ///< Of that cell, from 1.
} tecs_tilemap_part;

/// "TilemapObjects": which objects have had their turn with the factories. It outlasts `Tilemap`,
/// as what they made does.
typedef struct tecs_tilemap_objects {
    const char *path;
    uint32_t next_id; ///< Tiled gives a new object a higher id than any before it.
} tecs_tilemap_objects;

tecs_component tecs_id_of_tecs_tilemap_part(void);
tecs_component tecs_id_of_tecs_tilemap_objects(void);

/// What a snapshot keeps of a shown layer, since that depends on the order of its edits.
typedef uint8_t tecs_layer_state;

enum {
    TECS_LAYER_OVERLAPS = 1,
    TECS_LAYER_BLENDS = 2,
};

typedef struct tecs_shown_layer {
    tecs_map chunks;  ///< Entities, by tileset and block.
    tecs_map sprites; ///< Entities, by cell.
    uint32_t family;  ///< 0 unless its tiles may overlap.
    /// Opaque content is drawn before blended, so what overlaps must be all one or the other.
    bool is_blended;
    tecs_entity backdrop; ///< Of an image layer that repeats.
} tecs_shown_layer;

typedef struct tecs_tiled_plugin tecs_tiled_plugin;

typedef struct tecs_map_instance {
    tecs_tiled_plugin *plugin;
    tecs_world *world;
    tecs_entity entity;
    tecs_loaded_map *map; ///< Held. Null if it failed to load, and once it is closed.
    tecs_tilemap options; ///< What it was built with. It owns the strings.
    uint32_t revision;    ///< Of the map, when it was built; 0 if it has to be built again.
    uint32_t built_from;  ///< The revision that its tile objects come from.
    bool is_closed;
    bool is_disabled;
    tecs_transform2d pose; ///< Where its children were last put.
    double clock;          ///< Seconds of animation.
    tecs_shown_layer *layers;
    uint32_t layer_count;
    bool has_backdrops;
    tecs_map animation_of_tile;
    TECS_ARRAY(struct tecs_tile_animation *) animations;
    struct tecs_outlines *outlines; ///< Null without collision.
} tecs_map_instance;

struct tecs_tiled_plugin {
    tecs_world *world;
    uint64_t serial;
    uint32_t spawning; ///< Calls of `tecs_tiled_spawn` that are under way.
    tecs_query *tilemaps;
    tecs_map by_entity;
    /// Closed ones stay until the next update, so that game code cannot free one that is in use.
    TECS_ARRAY(tecs_map_instance *) instances;
    tecs_entity_list children; ///< Reused by `tecs_instance_children`.
    struct tecs_tiled_saved *restoring;
};

// instance.c

/// It has no map and no children yet. Null on failure.
tecs_map_instance *tecs_instance_create(tecs_tiled_plugin *plugin, tecs_entity entity);
/// Takes a hold on `map`, and writes it into the entity's `Tilemap`.
tecs_result tecs_instance_attach(tecs_map_instance *instance, tecs_loaded_map *map);
/// Spawns the children afresh. With `keeps_objects`, tile objects that exist are taken over.
tecs_result tecs_instance_build(tecs_map_instance *instance, bool keeps_objects);
/// Takes over the children that a snapshot brought back, in place of a build. They must come from
/// the map as it is now. `saved` has an entry for each layer.
tecs_result tecs_instance_resume(tecs_map_instance *instance, const tecs_layer_state *saved);
/// Loads and builds whatever differs from the entity's `Tilemap`, and runs the factories.
tecs_result tecs_instance_sync(tecs_map_instance *instance);
/// Frees all but the struct, and leaves the world alone.
void tecs_instance_close(tecs_map_instance *instance);
/// Whether it is built from the map as that is now.
bool tecs_instance_is_current(const tecs_map_instance *instance);

tecs_result tecs_instance_check_edit(const tecs_map_instance *instance, const tecs_map_edit *edit);
/// If that fails, the instance is built again in the next update.
void tecs_instance_apply_edit(
    tecs_map_instance *instance, const tecs_map_edit *edit, tecs_cell old);

// parts.c

typedef struct tecs_part_desc {
    tecs_part_role role;
    uint32_t layer;
    tecs_placement placement; ///< Its size is not used.
    tecs_tint tint;           ///< Multiplied by the layer's.
    bool is_blended;
    const tecs_map_edit *cell; ///< Null unless it shows a tile layer.
} tecs_part_desc;

#define TECS_WHITE ((tecs_tint){1, 1, 1, 1})

/// Spawns a child that draws, with at most four `values` of its own. 0 on failure.
tecs_entity tecs_part_spawn(const tecs_map_instance *instance, const tecs_part_desc *desc,
    const tecs_value *values, uint32_t count);
/// Puts the part at a point of the map, if it is not there already.
void tecs_part_move(const tecs_map_instance *instance, tecs_entity entity, tecs_tmx_point point);
/// Despawns the parts whose role has its bit in `roles`.
tecs_result tecs_parts_despawn(const tecs_map_instance *instance, uint32_t roles);
#define TECS_EVERY_ROLE UINT32_MAX

tecs_result tecs_parts_count(
    const tecs_map_instance *instance, tecs_part_role role, uint32_t *count);

/// The list lasts until the next call for this world. Null on failure.
const tecs_entity_list *tecs_instance_children(const tecs_map_instance *instance);
/// Brings the children into line with the entity's transform, and with its being disabled.
tecs_result tecs_parts_follow(tecs_map_instance *instance);

/// A `tecs_map` holds entities in place of pointers.
static inline void *tecs_entity_as_value(tecs_entity entity)
{
    _Static_assert(sizeof(void *) >= sizeof entity, "an entity must fit a pointer");
    return (void *)(uintptr_t)entity;
}

// tile_layers.c

tecs_result tecs_tile_layer_show(tecs_map_instance *instance, uint32_t layer);
/// The same in every run, since it is saved and hashed.
uint32_t tecs_tile_layer_family(const tecs_map_instance *instance, uint32_t layer);
tecs_result tecs_tile_layer_adopt(
    tecs_map_instance *instance, tecs_entity entity, tecs_tilemap_part part);
tecs_result tecs_tile_layer_edit(
    tecs_map_instance *instance, const tecs_map_edit *edit, tecs_cell old);

// tile_sprites.c

/// Whether the tile, or any frame of it, has to be blended.
bool tecs_tile_is_soft(const tecs_tmx *tmx, tecs_tile tile);
bool tecs_placement_is_smoothed(
    const tecs_map_instance *instance, const tecs_placement *placement, const tecs_tmx_tile *shown);
/// These two return 0 on failure.
tecs_entity tecs_tile_sprite_for_cell(tecs_map_instance *instance, const tecs_map_edit *cell);
tecs_entity tecs_tile_sprite_for_object(
    tecs_map_instance *instance, uint32_t layer, const tecs_tmx_object *object);
/// Takes over a sprite that an earlier build or a snapshot left. `cell` is zeroed for an object.
tecs_result tecs_tile_sprite_adopt(
    tecs_map_instance *instance, tecs_entity entity, tecs_map_edit cell);
/// Writes the sprites whose frame has changed.
void tecs_tile_sprites_animate(tecs_map_instance *instance, double dt);
void tecs_tile_sprites_free(tecs_map_instance *instance);

// image_layers.c

tecs_result tecs_image_layer_show(tecs_map_instance *instance, uint32_t index);
void tecs_image_layer_adopt(tecs_map_instance *instance, uint32_t index, tecs_entity entity);
/// Keeps the repeating ones under the camera.
void tecs_image_layers_follow(const tecs_map_instance *instance);

// object_layers.c

tecs_result tecs_object_layer_show(tecs_map_instance *instance, uint32_t layer, bool has_sprites);

// factories.c

bool tecs_object_has_factory(const tecs_world *world, const tecs_tmx_object *object);
/// Runs the factories of the objects that have not had their turn.
tecs_result tecs_factories_run(const tecs_map_instance *instance);

// restoring.c

tecs_result tecs_tiled_add_snapshot_handler(tecs_tiled_plugin *plugin);
void tecs_tiled_drop_restoring(tecs_tiled_plugin *plugin);

#endif
