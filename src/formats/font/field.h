/// Distances to a shape whose edges are straight.
#ifndef TECS_FORMATS_FONT_FIELD_H
#define TECS_FORMATS_FONT_FIELD_H

#include "formats/font.h"

typedef struct tecs_edge {
    float x0, y0, x1, y1;
} tecs_edge;

typedef TECS_ARRAY(tecs_edge) tecs_edges;

/// Fills in the pixels of `picture`, whose place and size are set. The edges form closed contours,
/// which may overlap. A pixel holds 0.5 + (`thickness` + its depth inside them) / `range`.
tecs_result tecs_field_draw(
    const tecs_edges *edges, float thickness, float range, tecs_glyph_picture *picture);

#endif
