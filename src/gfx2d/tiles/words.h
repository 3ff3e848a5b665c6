/// Where each thing is in the data of a group of tiles. GLSL includes this too.
#ifndef TECS_GFX2D_TILES_WORDS_H
#define TECS_GFX2D_TILES_WORDS_H

/// Each of these is two floats. The first three are in texels.
#define TECS_TILES_SOURCE_START 0U
#define TECS_TILES_SOURCE_STEP 2U
#define TECS_TILES_SOURCE_SIZE 4U
#define TECS_TILES_DRAWN_SIZE 6U
#define TECS_TILES_ANCHOR 8U ///< The bottom left of the first tile.
#define TECS_TILES_STEP_X 10U
#define TECS_TILES_STEP_Y 12U
#define TECS_TILES_SHIFT 14U

#define TECS_TILES_COLUMNS 16U
#define TECS_TILES_FLAGS 17U
#define TECS_TILES_FIRST 18U

#define TECS_TILES_SHIFTS_COLUMNS 1U
#define TECS_TILES_SHIFTS_EVEN 2U
#define TECS_TILES_HEXAGONAL 4U

#endif
