/// The 3D domain of a renderer.
#ifndef TECS_GFX3D_ATTACH_H
#define TECS_GFX3D_ATTACH_H

#include "tecs/gfx/renderer.h"

/// Makes the renderer draw its world's meshes, which `tecs_meshes_install` must have added. A world
/// can have one such renderer at a time.
tecs_result tecs_meshes_attach(tecs_renderer *renderer);

#endif
