/// The process's fonts, as layout and drawing use them.
#ifndef TECS_GFX2D_TEXT_FONTS_H
#define TECS_GFX2D_TEXT_FONTS_H

#include "formats/font.h"
#include "gfx2d/text/glyph_atlas.h"
#include "tecs/gfx/font.h"

/// Layout counts in whole steps, so that no rounding error builds up along a line. A step is the
/// font's own unit, or for an alpha font a pixel.
typedef struct tecs_font_grid {
    double steps_per_em;
    double steps_per_unit;
    int32_t ascent; ///< From the top of a line.
    int32_t line_height;
    int32_t space;
} tecs_font_grid;

typedef struct tecs_font_record {
    const char *name;
    float size;
    tecs_font_raster raster;
    char *file;  ///< Null unless it was last made from a file.
    void *bytes; ///< What the face reads. Null for the built-in font.
    tecs_face *face;
    tecs_font_grid grid;
    uint64_t revision; ///< Differs for every face that any font has had.
    tecs_glyph_atlas atlas;
} tecs_font_record;

void tecs_fonts_lock(void);
void tecs_fonts_unlock(void);

/// Needs the lock, and lasts as long. An unknown id gives the built-in font. Null, with the error
/// set, if that cannot be opened.
tecs_font_record *tecs_font_record_of(tecs_font font);

/// How many ids there are, 0 included.
uint32_t tecs_font_count(void);

/// Rises whenever a font is replaced or added.
uint64_t tecs_fonts_version(void);

/// Makes the font from `desc`, which has been checked and has its name, size and bytes. `file`,
/// which may be null, is where those came from.
tecs_result tecs_font_adopt(const tecs_font_desc *desc, const char *file, tecs_font *font);

#endif
