/// A save that is under way: its keyed data and the entities chosen for it.
///
/// The binary writer reads this, and so can a binding that offers another form.
#ifndef TECS_ECS_SNAPSHOT_SAVING_H
#define TECS_ECS_SNAPSHOT_SAVING_H

#include "ecs/storage/store.h"
#include "tecs/ecs/snapshot.h"

typedef struct tecs_saved_run {
    const tecs_archetype *archetype;
    uint32_t first;
    uint32_t count;
} tecs_saved_run;

/// Entities that are saved with the same components. They can come from several archetypes,
/// since transient components are left out.
typedef struct tecs_saved_group {
    const tecs_archetype *shape;
    uint32_t count;
    TECS_ARRAY(tecs_saved_run) runs;
    /// By column of `shape`, for a component with a `serialize` hook: its cells, as stored.
    tecs_buffer *serialized;
} tecs_saved_group;

struct tecs_saving {
    tecs_world *world;
    tecs_save_desc desc;
    bool open; ///< Observers may still add to it.
    bool holding;
    TECS_ARRAY(tecs_snapshot_data) data; ///< Without the random streams.
    tecs_term_list excluded;
    TECS_ARRAY(const char *) states; ///< The stack without its transient states, bottom first.
    TECS_ARRAY(tecs_saved_group *) groups; ///< In the order in which queries visit them.
    uint32_t entity_count;
    tecs_arena memory;
};

/// Commits, gathers the data and chooses the entities. Rows then stay as they are until
/// `tecs_saving_end`, which must be called even after a failure, and which returns `result`.
tecs_result tecs_saving_begin(tecs_saving *saving, tecs_world *world, const tecs_save_desc *desc);
tecs_result tecs_saving_end(tecs_saving *saving, tecs_result result);

static inline bool tecs_saving_is_exact(const tecs_saving *saving)
{
    return saving->desc.filter == NULL && !saving->desc.filter_layers;
}

/// Fills `groups` and `entity_count`.
tecs_result tecs_saving_select(tecs_saving *saving);

/// Adds rows to the group that `shape`, less what their hooks omit, calls for.
/// `groups` maps the ids of shapes to groups.
tecs_result tecs_saving_add_rows(
    tecs_saving *saving, tecs_map *groups, const tecs_archetype *shape, tecs_saved_run rows);

#endif
