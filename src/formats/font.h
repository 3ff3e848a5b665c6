/// TrueType and OpenType files: their metrics, the glyphs for some text, and pictures of those.
/// One thread at a time may use a face.
#ifndef TECS_FORMATS_FONT_H
#define TECS_FORMATS_FONT_H

#include "base/array.h"
#include "tecs/error.h"

#define TECS_FACE_MAX_BYTES (256U << 20)
#define TECS_GLYPH_MAX_SIDE 2048
/// How many texels a distance field reaches on each side of an edge.
#define TECS_GLYPH_SPREAD 4

typedef struct tecs_face tecs_face;

/// In the font's own units. `descent` is positive below the baseline.
typedef struct tecs_face_metrics {
    int32_t units_per_em;
    int32_t ascent, descent, line_gap;
    int32_t space; ///< The advance of one.
} tecs_face_metrics;

/// `bytes` must outlive the face. `name` is for messages.
tecs_result tecs_face_open(const char *name, const void *bytes, size_t size, tecs_face **face);
/// Null is ignored.
void tecs_face_close(tecs_face *face);
/// Fails as opening would.
tecs_result tecs_face_check(const char *name, const void *bytes, size_t size);

tecs_face_metrics tecs_face_metrics_of(const tecs_face *face);

/// In the font's units, with y down.
typedef struct tecs_shaped_glyph {
    uint32_t id;
    uint32_t cluster; ///< The byte offset of the first character that it stands for.
    int32_t advance;
    int32_t x, y;  ///< From the pen.
    uint8_t level; ///< Of nesting in text of mixed direction. Odd reads from right to left.
} tecs_shaped_glyph;

typedef TECS_ARRAY(tecs_shaped_glyph) tecs_shaped_glyphs;

/// Replaces `glyphs` with those of one paragraph of UTF-8. They are in reading order, and those of
/// one cluster run from left to right.
tecs_result tecs_face_shape(
    tecs_face *face, const char *text, uint32_t size, tecs_shaped_glyphs *glyphs);

typedef struct tecs_glyph_request {
    uint32_t id;
    float size;      ///< Pixels per em.
    float thickness; ///< Pixels to add all round.
    bool is_field;   ///< Distances, with 128 on the edge and more inside. Else hinted coverage.
} tecs_glyph_request;

/// One byte a pixel, top row first. A blank glyph has no pixels. Free them with `tecs_free`.
typedef struct tecs_glyph_picture {
    int32_t left, top; ///< From the pen, with y down.
    uint32_t width, height;
    uint8_t *pixels;
} tecs_glyph_picture;

tecs_result tecs_face_draw(
    tecs_face *face, const tecs_glyph_request *request, tecs_glyph_picture *picture);

#endif
