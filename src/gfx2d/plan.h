/// A frame's places: the entities' draw order, with the parts of the groups in view and the slots
/// of fed batches put in at their spawn orders. Culling, sorting and drawing then treat all alike.
#ifndef TECS_GFX2D_PLAN_H
#define TECS_GFX2D_PLAN_H

#include "gfx2d/feeder.h"
#include "gfx2d/groups.h"
#include "gfx2d/instances.h"
#include "gfx2d/sweeps.h"

/// A batch in the plan's buffer, which starts with them.
typedef struct tecs_planned_batch {
    tecs_owner owner;
    uint32_t words[12];
} tecs_planned_batch;

typedef struct tecs_seen_group {
    tecs_group_run *run;
    uint32_t row;
    bool is_planned;
} tecs_seen_group;

/// Zeroed is empty.
typedef struct tecs_quad_plan {
    tecs_gpu_buffer buffer;
    uint32_t first_span; ///< In the buffer.
    uint32_t place_count;
    tecs_sweeps sweeps[TECS_SWEEPER_COUNT];
    tecs_contents contents;
    uint32_t dropped; ///< Groups and batches for which there was no room.

    TECS_ARRAY(tecs_seen_group) seen;
    TECS_ARRAY(tecs_planned_batch) batches;
    TECS_ARRAY(tecs_span) spans; ///< None if the places are just the entities' draw order.
    tecs_contents group_contents;
    /// Scratch. The first two hold a spawn order or a rank, above an index.
    tecs_order_entries turns, ranked, spare;
    TECS_ARRAY(uint32_t) ranks;
    TECS_ARRAY(tecs_span) members;

    /// What it was made from.
    uint64_t sights_digest;
    uint64_t groups_version;
    uint64_t seen_digest;
    uint64_t digest;
    bool is_made; ///< False makes the next update start afresh.
} tecs_quad_plan;

typedef struct tecs_quad_plan_inputs {
    tecs_instances *instances;
    tecs_groups *groups;
    const tecs_feed *feed;
    const tecs_sight *sights; ///< One for each view.
    uint32_t sight_count;
} tecs_quad_plan_inputs;

/// Stages a new plan, unless the same groups are in view among the same entities and batches.
tecs_result tecs_quad_plan_update(
    tecs_quad_plan *plan, const tecs_sender *sender, const tecs_quad_plan_inputs *inputs);

/// The step of that which makes the spans.
tecs_result tecs_quad_plan_lay_out(tecs_quad_plan *plan, const tecs_quad_plan_inputs *inputs);

void tecs_quad_plan_free(SDL_GPUDevice *device, tecs_quad_plan *plan);

#endif
