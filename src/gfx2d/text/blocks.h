/// What a world keeps of each `Text`, so that one which has not changed costs a comparison.
#ifndef TECS_GFX2D_TEXT_BLOCKS_H
#define TECS_GFX2D_TEXT_BLOCKS_H

#include "gfx2d/group_source.h"
#include "gfx2d/text/layout.h"

/// Where a glyph's pen is, in the text's units.
typedef struct tecs_placed_glyph {
    float x, y;
    uint32_t id;
} tecs_placed_glyph;

typedef struct tecs_text_block {
    /// What was laid out, with the size that came of it. Its string is `string`.
    tecs_text text;
    tecs_buffer string;
    uint64_t revision; ///< Of the font.
    bool is_laid_out;
    TECS_ARRAY(tecs_placed_glyph) glyphs;

    /// The rest is for drawing. It holds if `has_parts`, for these next two.
    bool has_parts;
    uint64_t clearings; ///< Of the font's atlas.
    float raster_size;
    TECS_ARRAY(tecs_part) parts;
    tecs_bounds bounds;
} tecs_text_block;

/// Brings the entity's block up to date with `text`, which may hold anything. It needs the fonts'
/// lock. Null, with the error set, on failure.
tecs_text_block *tecs_text_block_of(tecs_world *world, tecs_entity entity, const tecs_text *text);

/// Whether the world has any `Text`.
bool tecs_text_is_used(const tecs_world *world);

extern const tecs_group_source tecs_text_groups;

#endif
