/// What a snapshot holds of a world's maps.
///
/// Scenery is saved like any other entity, since spawning it again would take other ids. It is
/// built afresh only if the map's files have changed, or a filter left some of it out.
///
/// The data is little-endian: a version; the maps, each a path and its edits; the instances, each
/// a `tecs_saved_instance`; then the states of their layers, a byte each.
#ifndef TECS_TILED_SAVING_H
#define TECS_TILED_SAVING_H

#include "tiled/instance.h"

enum {
    TECS_TILED_SAVED_VERSION = 1
};

/// In place of a clock.
#define TECS_TILED_NOT_BUILT (-1.0)

typedef struct tecs_saved_instance {
    tecs_entity entity;
    double clock;
    tecs_transform2d pose;
    uint32_t map;
    uint64_t digest; ///< Of the files that its scenery shows.
    uint32_t scenery_count;
    uint32_t layer_count; ///< 0 if it was waiting to be built again.
} tecs_saved_instance;

_Static_assert(sizeof(tecs_saved_instance) == 64, "it is saved as it lies, with no padding");

typedef struct tecs_saved_map {
    tecs_loaded_map *map; ///< Held while it is being restored.
    tecs_map_edit_list edits;
} tecs_saved_map;

typedef struct tecs_tiled_saved {
    TECS_ARRAY(tecs_saved_map) maps;
    TECS_ARRAY(tecs_saved_instance) instances;
    TECS_ARRAY(tecs_layer_state) layers;
} tecs_tiled_saved;

void tecs_tiled_free_saved(tecs_tiled_saved *state);

/// The count of the maps if it is not among them.
uint32_t tecs_tiled_saved_index(const tecs_tiled_saved *state, const tecs_loaded_map *map);

/// The `save` of the snapshot handler, whose `user` is the plugin.
tecs_result tecs_tiled_save(tecs_world *world, tecs_buffer *out, void *user);

#endif
