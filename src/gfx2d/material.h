/// How the public ids of materials, which are in name order, relate to the shaders' own.
#ifndef TECS_GFX2D_MATERIAL_H
#define TECS_GFX2D_MATERIAL_H

#include "tecs/gfx/material.h"

/// It never changes, and lasts as long as the process.
typedef struct tecs_material_numbering {
    uint32_t count;
    const char *names[TECS_MAX_MATERIALS];
    uint8_t shader_ids[TECS_MAX_MATERIALS];
    const struct tecs_material_numbering *earlier;
} tecs_material_numbering;

const tecs_material_numbering *tecs_material_numbering_now(void);

bool tecs_material_is_builtin(const char *name);

/// Numbers the builtin materials and these, which the shaders number in the order given.
tecs_result tecs_material_numbering_replace(const char *const *names, uint32_t count);

/// Has the ids in `world` follow changes of numbering.
tecs_result tecs_material_worlds_add(tecs_world *world);

/// Publishes what is staged in this thread's worlds, so that all their ids are in columns.
tecs_result tecs_material_worlds_commit(void);

/// Takes those ids from `old` to the present numbering.
void tecs_material_worlds_renumber(const tecs_material_numbering *old);

#endif
