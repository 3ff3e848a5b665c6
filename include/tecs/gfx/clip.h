/// The rectangles, in target pixels, that `Clip` components name. They belong to the process.
#ifndef TECS_GFX_CLIP_H
#define TECS_GFX_CLIP_H

#include "tecs/gfx/types.h"

TECS_BEGIN_DECLARATIONS

/// Regions are numbered from 1 to this.
#define TECS_MAX_CLIPS 255U

/// A pixel is drawn if its centre is in the rectangle, whose sizes are at least 0.
TECS_API tecs_result tecs_clip_set_region(uint32_t index, tecs_rect region);

/// Makes the region unbounded, as it is at first.
TECS_API tecs_result tecs_clip_clear_region(uint32_t index);

/// The edges of an unbounded region are infinite.
TECS_API tecs_result tecs_clip_region_of(uint32_t index, tecs_bounds *bounds);

TECS_API extern const tecs_struct tecs_rect_layout;

TECS_END_DECLARATIONS

#endif
