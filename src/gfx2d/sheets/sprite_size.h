/// The size at which the GPU draws an entity's sprite, for those who place it.
#ifndef TECS_GFX2D_SHEETS_SPRITE_SIZE_H
#define TECS_GFX2D_SHEETS_SPRITE_SIZE_H

#include "tecs/gfx/draw.h"

/// In pixels, at a scale of 1 and with no `Size2D`. A trimmed frame has its untrimmed size, and an
/// `Animation` that of its first frame. It is 0 by 0 without a sprite whose image is resident.
tecs_result tecs_sprite_size_of(tecs_world *world, tecs_entity entity, tecs_point *size);

/// Rises when an image or a sheet changes, and so when a size may have without a write.
uint64_t tecs_sprite_sizes_version(void);

#endif
