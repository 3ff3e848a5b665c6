/// The image that holds one font's glyphs, each drawn when it is first needed.
#ifndef TECS_GFX2D_TEXT_GLYPH_ATLAS_H
#define TECS_GFX2D_TEXT_GLYPH_ATLAS_H

#include "base/map.h"
#include "formats/font.h"
#include "tecs/gfx/image.h"

typedef struct tecs_atlas_glyph {
    int32_t left, top;            ///< From the pen.
    uint16_t x, y, width, height; ///< In the image. The width is 0 if there is nothing to draw.
} tecs_atlas_glyph;

/// A row of glyphs of about one height.
typedef struct tecs_glyph_shelf {
    uint32_t top, height, used;
} tecs_glyph_shelf;

/// Zeroed is empty.
typedef struct tecs_glyph_atlas {
    tecs_image image;
    uint32_t side;
    tecs_map places; ///< By request: an index into `glyphs`, from 1, stored as a pointer.
    TECS_ARRAY(tecs_atlas_glyph) glyphs;
    TECS_ARRAY(tecs_glyph_shelf) shelves;
    uint64_t clearings;  ///< Places found before one of these are no longer good.
    bool has_overflowed; ///< A glyph was left out for lack of room.
    bool is_fresh;       ///< It was cleared for that reason at the start of this frame.
    bool is_zoomed;      ///< Since it was cleared, a zoom has asked for larger fields.
    bool ignores_zoom;   ///< Those did not fit.
    /// How many times the size of its fields has been halved, because what was in use did not fit.
    uint32_t halvings;
} tecs_glyph_atlas;

struct tecs_font_record;

/// Draws the glyph unless the font's atlas has it. A damaged one is logged, and is blank.
tecs_result tecs_glyph_atlas_find(
    struct tecs_font_record *font, const tecs_glyph_request *request, tecs_atlas_glyph *glyph);

/// Forgets the glyphs.
void tecs_glyph_atlas_clear(tecs_glyph_atlas *atlas);

/// Between frames, makes room in an atlas that overflowed.
void tecs_glyph_atlas_tidy(struct tecs_font_record *font);

#endif
