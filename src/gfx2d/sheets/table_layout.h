/// The words of the frame table, on which C and the shaders agree. GLSL includes this too.
#ifndef TECS_GFX2D_SHEETS_TABLE_LAYOUT_H
#define TECS_GFX2D_SHEETS_TABLE_LAYOUT_H

/// The table starts with the place and the mask of a hash table of trimmed frames.
#define TECS_TABLE_TRIMS 0U
#define TECS_TABLE_TRIM_MASK 1U
#define TECS_TABLE_HEADER_WORDS 2U
#define TECS_TRIM_HASH_FACTOR 0x9E3779B1U

/// A frame. Its image and region are the key of that hash table.
#define TECS_FRAME_IMAGE 0U
#define TECS_FRAME_REGION 1U
#define TECS_FRAME_KEY_WORDS 5U
#define TECS_FRAME_TRIM 5U
#define TECS_FRAME_SOURCE_SIZE 9U
#define TECS_FRAME_WORDS 11U

/// A tag is a count of steps, each a starting phase and the place of a frame.
#define TECS_STEP_WORDS 2U
/// A slice is a count of keys, each the place of its first frame, and a pivot in pixels.
#define TECS_KEY_WORDS 3U

#endif
