/// Brings what is known of some groups up to date with their entities.
#ifndef TECS_GFX2D_GROUP_ROWS_H
#define TECS_GFX2D_GROUP_ROWS_H

#include "gfx2d/groups.h"

/// `rows` is within one block, and they have owners already.
tecs_result tecs_group_rows_update(
    tecs_groups *groups, const tecs_sender *sender, tecs_group_run *run, tecs_row_range rows);

#endif
