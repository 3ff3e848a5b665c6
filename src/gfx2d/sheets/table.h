/// Every sheet as the words that the GPU picks frames from.
#ifndef TECS_GFX2D_SHEETS_TABLE_H
#define TECS_GFX2D_SHEETS_TABLE_H

#include "gfx2d/frame_picker.h"
#include "tecs/gfx/sheet.h"

extern const tecs_frame_picker tecs_sheet_picker;

/// Where a tag's steps are in the table that the world's frame uses. 0 if there is no such sheet.
uint32_t tecs_table_place_of_tag(const tecs_world *world, tecs_sheet sheet, uint32_t tag);

/// Needs the sheets' lock. How much of its whole frame a plain sprite's region fills each way:
/// 1 by 1 unless that region is a trimmed frame.
tecs_result tecs_table_share_of_frame(tecs_world *world, tecs_sprite sprite, tecs_point *share);

#endif
