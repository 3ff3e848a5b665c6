/// The records that place the parts of groups, in slots that last, and the GPU's copy of them.
#ifndef TECS_GFX2D_OWNERS_H
#define TECS_GFX2D_OWNERS_H

#include "gfx2d/streams.h"
#include "gfx2d/view.h"
#include "gfx2d/word_store.h"
#include "gpu/marks.h"

/// What all the parts of a group or batch share, as quad_group.glsl reads it.
typedef struct tecs_owner {
    tecs_transform2d transform;
    uint32_t first_word; ///< Of its data.
    tecs_pose2d previous;
    float caster_height;
    tecs_look look;
    tecs_point origin; ///< The point, in its own units, that sits at its position.
    tecs_point parallax;
} tecs_owner;

/// Zeroed is empty.
typedef struct tecs_owners {
    TECS_ARRAY(tecs_owner) slots;
    TECS_ARRAY(uint32_t) unused; ///< It always has room for every slot.
    tecs_marks changed;
    tecs_gpu_buffer buffer;
} tecs_owners;

tecs_result tecs_owners_take(tecs_owners *owners, uint32_t *slot);
void tecs_owners_give_back(tecs_owners *owners, uint32_t slot);

/// Does nothing if the slot holds that already.
void tecs_owners_set(tecs_owners *owners, uint32_t slot, const tecs_owner *owner);

tecs_result tecs_owners_send(tecs_owners *owners, const tecs_sender *sender);

void tecs_owners_clear(tecs_owners *owners);
void tecs_owners_free(SDL_GPUDevice *device, tecs_owners *owners);

/// Where something can be drawn during this fixed step.
typedef struct tecs_reach {
    tecs_bounds bounds;
    tecs_point parallax;
    int32_t layer; ///< From 1 to 16.
    bool casts;
} tecs_reach;

/// `local` is in the owner's own units.
tecs_reach tecs_reach_of(const tecs_owner *owner, tecs_bounds local);

/// Widens `reach` to hold `other`. False if the two do not move alike with the camera.
bool tecs_reach_join(tecs_reach *reach, const tecs_reach *other);

/// What decides which groups are in view.
typedef struct tecs_sight {
    tecs_layers_view layers;
    tecs_point target;
    float caster_margin; ///< In pixels.
} tecs_sight;

bool tecs_reach_is_seen(const tecs_reach *reach, const tecs_sight *sight);

#endif
