/// The 2D domain of a renderer.
#ifndef TECS_GFX2D_SPRITES_H
#define TECS_GFX2D_SPRITES_H

#include "tecs/gfx/renderer.h"

/// Makes `renderer` draw its world's quads, and runs `tecs_gfx_install` on that world. The renderer
/// owns what this creates.
tecs_result tecs_sprites_attach(tecs_renderer *renderer);

#endif
