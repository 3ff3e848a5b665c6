/// Where each drawable entity lies in the GPU's streams.
///
/// An archetype's rows fill pages of slots, one page for each block of rows that the ECS tracks
/// changes in. So an archetype grows without moving any other, and a change costs one page.
#ifndef TECS_GFX3D_DRAW_INSTANCES_H
#define TECS_GFX3D_DRAW_INSTANCES_H

#include "gfx3d/state.h"
#include "tecs/ecs.h"

#define TECS_PAGE_WORD_BITS 32U

/// What an instance has beside its `Transform3D`.
typedef struct tecs_look {
    tecs_bounds3d bounds;
    uint8_t tint[4];
    uint16_t mesh, material;
} tecs_look;

typedef struct tecs_page {
    uint32_t index;
    uint32_t count; ///< Of the rows that the GPU has.
    uint32_t draws; ///< Runs of one mesh.
    uint32_t blended[TECS_PAGE_SLOTS / TECS_PAGE_WORD_BITS];
} tecs_page;

typedef struct tecs_mesh_run {
    uint32_t archetype_id;
    const tecs_archetype *archetype; ///< Null if this frame draws none of it.
    uint32_t count;
    uint32_t sent_count;
    TECS_ARRAY(tecs_page) pages;
} tecs_mesh_run;

typedef struct tecs_blended_instance {
    tecs_entity entity;
    uint32_t slot;
} tecs_blended_instance;

typedef struct tecs_mesh_instances {
    const tecs_world *world;
    tecs_query *query;
    TECS_ARRAY(tecs_mesh_run *) runs;
    tecs_map runs_by_archetype;
    TECS_ARRAY(uint32_t) free_pages;
    uint32_t pages_made;
    tecs_store page_table; ///< The pages in use, in drawing order.
    bool is_table_stale;
    tecs_marks marks; ///< Scratch, for one run.
    uint32_t count;
    uint32_t draws; ///< In each opaque list.

    tecs_store blended; ///< The slots of blended instances, by entity id.
    TECS_ARRAY(tecs_blended_instance) sorting;
    bool is_blended_stale;

    uint64_t since; ///< The write counter when the GPU was last brought up to date, or 0.
    /// Some instance named what was not registered, when `registrations` was this.
    bool has_unknown_names;
    uint32_t registrations;
} tecs_mesh_instances;

tecs_result tecs_mesh_instances_init(tecs_mesh_instances *instances, tecs_world *world);
void tecs_mesh_instances_free(tecs_mesh_instances *instances);

/// Gives every drawable archetype the pages for its rows, and counts those left out.
tecs_result tecs_mesh_instances_lay_out(
    tecs_mesh_instances *instances, uint32_t most, uint32_t *dropped);

/// Brings `page_table` and `blended` up to date with the pages.
tecs_result tecs_mesh_instances_list(tecs_mesh_instances *instances);

/// The words of an instance's locator: five with morphing, and then one with skinning.
uint32_t tecs_locator_words(const tecs_meshes_options *options);

/// These write the rows of one page, from `first`, in the form that the shaders read.
void tecs_mesh_pack_looks(tecs_mesh_instances *instances, const tecs_meshes *meshes,
    const tecs_mesh_run *run, uint32_t first, tecs_look *looks);
void tecs_mesh_pack_locators(tecs_mesh_instances *instances, const tecs_meshes *meshes,
    const tecs_mesh_run *run, uint32_t first, uint32_t *words);

#endif
