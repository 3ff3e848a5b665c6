/// Breaks text into lines and places its glyphs.
#ifndef TECS_GFX2D_TEXT_LAYOUT_H
#define TECS_GFX2D_TEXT_LAYOUT_H

#include "gfx2d/text/fonts.h"
#include "tecs/gfx/text.h"

/// Lengths are in steps of the font's grid.
typedef struct tecs_laid_glyph {
    int64_t pen; ///< From the left of the block.
    int32_t advance;
    int32_t x, y; ///< From the pen, on the baseline.
    uint32_t id;
    uint32_t start, end; ///< The bytes of its cluster.
    uint8_t level;       ///< Odd reads from right to left.
    bool is_blank;
} tecs_laid_glyph;

typedef struct tecs_text_line {
    uint32_t first_glyph, glyph_count; ///< They run from left to right.
    uint32_t start, end;               ///< Its bytes, without the line break.
    int64_t left;
    int64_t width; ///< Without trailing blanks.
    bool is_wrapped;
} tecs_text_line;

typedef struct tecs_text_layout {
    TECS_ARRAY(tecs_laid_glyph) glyphs;
    TECS_ARRAY(tecs_text_line) lines; ///< At least one.
    const char *string;
    tecs_font_grid grid;
    double step; ///< In the text's units.
    tecs_text_metrics metrics;
} tecs_text_layout;

/// Needs the fonts' lock, and lasts until the next call or the unlock. `text` has passed
/// `tecs_text_check`. Null, with the error set, on failure.
const tecs_text_layout *tecs_text_lay_out(const tecs_text *text);

/// Whether the fields are within their bounds, and the text is not too long.
tecs_result tecs_text_check(const tecs_text *text);

static inline const char *tecs_text_string(const tecs_text *text)
{
    return text->text != NULL ? text->text : "";
}

#endif
