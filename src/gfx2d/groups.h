/// The GPU's copy of a world's groups, which stays there from frame to frame.
#ifndef TECS_GFX2D_GROUPS_H
#define TECS_GFX2D_GROUPS_H

#include "gfx2d/group_source.h"
#include "gfx2d/owners.h"
#include "gfx2d/view.h"

/// What is known of one entity's group.
typedef struct tecs_group_row {
    tecs_reach reach;
    uint32_t count; ///< Of parts; 0 if it is hidden.
    uint32_t spawn_order;
    uint32_t owner; ///< Its slot.
    uint32_t content;
    uint32_t word_count;
    tecs_word_room room;
    uint64_t checksum; ///< Of its data.
    uint64_t family;
} tecs_group_row;

/// Lets a block of rows that is out of view be passed over.
typedef struct tecs_group_block {
    tecs_reach reach;
    bool has_reach;
} tecs_group_block;

/// The groups of one source in one archetype.
typedef struct tecs_group_run {
    const tecs_group_source *source;
    uint32_t archetype_id;
    tecs_archetype *archetype; ///< Null while it is empty or gone.
    TECS_ARRAY(tecs_group_row) rows;
    TECS_ARRAY(tecs_group_block) blocks;
} tecs_group_run;

typedef struct tecs_group_query {
    const tecs_group_source *source;
    tecs_query *query;
    uint64_t version; ///< The source's.
} tecs_group_query;

typedef struct tecs_groups {
    tecs_world *world;
    TECS_ARRAY(tecs_group_query) queries;
    TECS_ARRAY(tecs_group_run) runs;
    tecs_owners owners;
    tecs_word_store store;
    uint32_t most_words; ///< That the store may hold.
    uint64_t word_count; ///< Of all groups.
    uint32_t count;
    uint64_t since;               ///< The world's write counter at the last extraction.
    uint64_t version;             ///< Rises when any group may have changed.
    float zooms[TECS_MAX_LAYERS]; ///< See `tecs_group`.
    bool has_new_zooms;
    bool is_store_full;
    tecs_marks marks; ///< Scratch.
} tecs_groups;

/// `groups` is zeroed, and `sources` ends with null. Free it after a failure too.
tecs_result tecs_groups_init(tecs_groups *groups, tecs_world *world,
    const tecs_group_source *const *sources, uint32_t most_bytes);

/// Before an extraction, takes the most pixels that a unit of each layer covers.
void tecs_groups_set_zooms(tecs_groups *groups, const float zooms[TECS_MAX_LAYERS]);

/// Follows what was written since the last call. When all groups do not fit the store, they are
/// left out of it until `tecs_groups_store` is called for them. After a failure, forget.
tecs_result tecs_groups_extract(tecs_groups *groups, const tecs_sender *sender);

/// Puts one group's data in the store, if there is room.
tecs_result tecs_groups_store(
    tecs_groups *groups, const tecs_sender *sender, tecs_group_run *run, uint32_t row);

/// Stages what the two calls above left.
tecs_result tecs_groups_send(tecs_groups *groups, const tecs_sender *sender);

const void *tecs_group_value(const tecs_group_run *run, uint32_t row);

/// The feature bit by which the shader knows the source's groups.
uint32_t tecs_group_feature(const tecs_group_source *source);

/// Makes the next extraction send everything.
void tecs_groups_forget(tecs_groups *groups);

void tecs_groups_free(SDL_GPUDevice *device, tecs_groups *groups);

#endif
