/// Text: drawing it, measuring it and finding places in it. Only drawing needs a GPU.
///
///     TECS_SPAWN(world, TECS_VALUE(tecs_transform2d, tecs_transform2d_at(20, 20)),
///         TECS_VALUE(tecs_text, tecs_text_of("Hello", 32)));
///
/// Lengths are in the entity's units before scaling, from the top left of the block.
#ifndef TECS_GFX_TEXT_H
#define TECS_GFX_TEXT_H

#include "tecs/gfx/font.h"

TECS_BEGIN_DECLARATIONS

#define TECS_MAX_TEXT_SIZE 100000
#define TECS_MAX_TEXT_BYTES (16U << 20)

/// Where a line sits within the widest one.
typedef enum tecs_text_align {
    TECS_TEXT_LEFT,
    TECS_TEXT_CENTER,
    TECS_TEXT_RIGHT,
} tecs_text_align;

/// "Text": a block of UTF-8 in the entity's tint, with its top left at the position unless there is
/// a `Pivot`. It brings `Transform2D` and `Tint` along. Zeroes are not the default: start from
/// `tecs_text_of`.
typedef struct tecs_text {
    /// The component owns a copy, so change it with `TECS_SET`. Each invalid byte shows as U+FFFD.
    const char *text;
    tecs_font font; ///< Id 0 is the built-in one.
    float size;     ///< Units per em, by default 16.
    tecs_text_align align;
    float wrap_width;        ///< Lines break at blanks to stay within it. 0 does not wrap.
    float outline;           ///< Its thickness in units. It takes no room in the block.
    tecs_tint outline_color; ///< By default opaque black.
    /// The block's size, which the system "tecs.LayOutText" writes in `PreRender`.
    float width, height;
} tecs_text;

TECS_ENGINE_COMPONENT_(tecs_text);

static inline tecs_text tecs_text_of(const char *text, float size)
{
    tecs_text value = {
        text, {0}, size, TECS_TEXT_LEFT, 0.0F, 0.0F, {0.0F, 0.0F, 0.0F, 1.0F}, 0.0F, 0.0F};
    return value;
}

typedef struct tecs_text_metrics {
    float width;       ///< Of the widest line. Wrapping at this width adds no line.
    float height;      ///< Lines times the font's line height times the size.
    float widest_word; ///< The narrowest that wrapping can make the block.
    float baseline;    ///< Of the first line.
    uint32_t lines;    ///< Empty text has one.
} tecs_text_metrics;

/// Measures the text as if its wrap width were `wrap_width`. With 0, that is its natural size.
TECS_API tecs_result tecs_text_measure(
    const tecs_text *text, float wrap_width, tecs_text_metrics *metrics);

/// Where a caret before the byte at `offset` stands: as high as its line, with no width. An offset
/// inside a character means its start, and one past the end means the end.
TECS_API tecs_result tecs_text_caret(const tecs_text *text, size_t offset, tecs_rect *caret);

/// The byte offset of the caret position nearest to the point. It never parts a letter from its
/// combining marks.
TECS_API tecs_result tecs_text_offset_at(const tecs_text *text, tecs_point point, size_t *offset);

/// The caret position after `offset`, and the one before it, for the arrow and delete keys. They
/// stop at the ends of the string.
TECS_API size_t tecs_text_next_offset(const char *string, size_t offset);
TECS_API size_t tecs_text_previous_offset(const char *string, size_t offset);

/// Registers `Text` and adds its system. It needs no GPU. An application does this for its world.
TECS_API tecs_result tecs_text_install(tecs_world *world);

/// How many times the world's texts have been laid out. Unchanged ones add nothing.
TECS_API uint64_t tecs_text_layouts(const tecs_world *world);

TECS_END_DECLARATIONS

#endif
