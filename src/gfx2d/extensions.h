/// What the 2D domain draws besides one quad for each entity.
#ifndef TECS_GFX2D_EXTENSIONS_H
#define TECS_GFX2D_EXTENSIONS_H

#include "gfx2d/feeder.h"
#include "gfx2d/frame_picker.h"
#include "gfx2d/group_source.h"

/// It ends with null.
extern const tecs_group_source *const tecs_group_sources[];

extern const tecs_frame_picker *const tecs_sprite_frame_picker;
extern const tecs_feeder *const tecs_quad_feeder;

#endif
