/// The fonts that `Text` draws with. They belong to the process, last as long, and need no GPU.
/// Any thread may call these functions.
#ifndef TECS_GFX_FONT_H
#define TECS_GFX_FONT_H

#include "tecs/gfx/image.h"

TECS_BEGIN_DECLARATIONS

/// How many names there may be.
#define TECS_MAX_FONTS 1024U
#define TECS_MAX_FONT_SIZE 512
#define TECS_DEFAULT_FONT_SIZE 48

/// A name keeps its id for good. Id 0 is the built-in font, DejaVu Sans.
typedef struct tecs_font {
    uint32_t id;
} tecs_font;

typedef enum tecs_font_raster {
    TECS_RASTER_SDF,   ///< Distance fields, which scale freely.
    TECS_RASTER_ALPHA, ///< Hinted coverage on whole pixels, for text drawn at the font's size.
} tecs_font_raster;

/// Give either `source` or `bytes`.
typedef struct tecs_font_desc {
    const char *source; ///< The path of a TrueType or OpenType asset.
    const char *name;   ///< What snapshots store. The default is `source`.
    float size;         ///< Pixels per em at which glyphs are rasterised. 0 means 48.
    tecs_font_raster raster;
    const void *bytes; ///< The file's contents. Copied.
    size_t byte_count;
} tecs_font_desc;

/// Lengths are in ems: multiply by a text's size.
typedef struct tecs_font_info {
    const char *name; ///< Empty for the built-in font.
    float size;
    tecs_font_raster raster;
    float line_height;
    float ascent;     ///< From the top of a line to its baseline.
    float descent;    ///< From the baseline to the bottom of the line.
    tecs_image atlas; ///< The glyphs drawn so far. Id 0 until there is one.
} tecs_font_info;

/// Gives the name this font, in place of any it had. With `source` it waits (see tecs/io/wait.h),
/// and the watcher then follows the file. A failure changes nothing.
TECS_API tecs_result tecs_font_create(const tecs_font_desc *desc, tecs_font *font);

/// Fails with `TECS_ERR_NOT_FOUND` if no font has the name.
TECS_API tecs_result tecs_font_find(const char *name, tecs_font *font);

TECS_API tecs_result tecs_font_describe(tecs_font font, tecs_font_info *info);

/// For a `TECS_NAMED_FIELD` of your own that holds a font. An unknown name gives id 0.
TECS_API extern const tecs_name_table tecs_font_names;
/// Every field but `bytes` and `byte_count`.
TECS_API extern const tecs_struct tecs_font_desc_layout;

TECS_END_DECLARATIONS

#endif
