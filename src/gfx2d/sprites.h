/// The 2D domain of a renderer.
#ifndef TECS_GFX2D_SPRITES_H
#define TECS_GFX2D_SPRITES_H

#include "gfx2d/group_source.h"
#include "tecs/gfx/renderer.h"

/// Makes `renderer` draw its world's quads, and runs `tecs_gfx_install` on that world. The renderer
/// owns what this creates.
tecs_result tecs_sprites_attach(tecs_renderer *renderer);

typedef struct tecs_sprites_options {
    const tecs_group_source *const *sources; ///< It ends with null.
    uint32_t most_group_bytes;               ///< Of data on the GPU; 0 is as many as can be bound.
} tecs_sprites_options;

/// As `tecs_sprites_attach`, with other sources of groups than the engine's.
tecs_result tecs_sprites_attach_with(tecs_renderer *renderer, const tecs_sprites_options *options);

#endif
