/// Lists the 2D domain's extensions.
#include "gfx2d/extensions.h"
#include "gfx2d/particles/simulator.h"
#include "gfx2d/sheets/table.h"
#include "gfx2d/text/blocks.h"
#include "gfx2d/tiles/sources.h"

const tecs_group_source *const tecs_group_sources[] = {
    &tecs_text_groups,
    &tecs_tile_chunk_source,
    &tecs_lone_tile_source,
    NULL,
};

const tecs_frame_picker *const tecs_sprite_frame_picker = &tecs_sheet_picker;

const tecs_feeder *const tecs_quad_feeder = &tecs_particle_feeder;
