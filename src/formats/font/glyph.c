/// Draws one glyph from its outline.
#include "formats/font/face.h"
#include "formats/font/field.h"

#include FT_OUTLINE_H

#include <math.h>

enum {
    MOST_EDGES = 8192,
    MOST_PARTS_OF_CURVE = 64
};

/// FreeType counts in 64ths of a pixel.
static const float subpixels = 64.0F;
/// How far, in pixels, a straight edge may stray from its curve.
static const float tolerance = 0.02F;

typedef struct corner {
    float x, y;
} corner;

typedef struct tracer {
    tecs_edges edges;
    corner pen;
    float scale; ///< From the outline's units to pixels.
    tecs_result result;
} tracer;

static corner corner_of(const tracer *self, const FT_Vector *point)
{
    return (corner){(float)point->x * self->scale, (float)-point->y * self->scale};
}

static corner between(corner from, corner to, float along)
{
    return (corner){from.x * (1.0F - along) + to.x * along, from.y * (1.0F - along) + to.y * along};
}

static int add_edge(tracer *self, corner to)
{
    tecs_edge edge = {self->pen.x, self->pen.y, to.x, to.y};
    self->pen = to;
    if (self->edges.count == MOST_EDGES) {
        self->result = tecs_fail(TECS_ERR_LIMIT, "it has more than %d edges", MOST_EDGES);
    } else if (!tecs_array_push(&self->edges, edge)) {
        self->result = TECS_ERR_MEMORY;
    }
    return self->result != TECS_OK;
}

static float bend_at(corner before, corner at, corner after)
{
    return hypotf(before.x - 2.0F * at.x + after.x, before.y - 2.0F * at.y + after.y);
}

static int add_curve(tracer *self, corner first, corner second, corner to)
{
    corner from = self->pen;
    float bend = fmaxf(bend_at(from, first, second), bend_at(first, second, to));
    int parts = (int)fminf(sqrtf(0.75F * bend / tolerance) + 1.0F, MOST_PARTS_OF_CURVE);
    for (int part = 1; part < parts; part++) {
        float along = (float)part / (float)parts;
        corner middle = between(first, second, along);
        corner start = between(between(from, first, along), middle, along);
        corner end = between(middle, between(second, to, along), along);
        if (add_edge(self, between(start, end, along)) != 0) {
            return 1;
        }
    }
    return add_edge(self, to);
}

static int move_to(const FT_Vector *to, void *user)
{
    tracer *self = user;
    self->pen = corner_of(self, to);
    return 0;
}

static int line_to(const FT_Vector *to, void *user)
{
    return add_edge(user, corner_of(user, to));
}

static int conic_to(const FT_Vector *control, const FT_Vector *to, void *user)
{
    tracer *self = user;
    corner middle = corner_of(self, control);
    corner end = corner_of(self, to);
    return add_curve(
        self, between(middle, self->pen, 1.0F / 3.0F), between(middle, end, 1.0F / 3.0F), end);
}

static int cubic_to(
    const FT_Vector *first, const FT_Vector *second, const FT_Vector *to, void *user)
{
    return add_curve(user, corner_of(user, first), corner_of(user, second), corner_of(user, to));
}

static tecs_result damaged(FT_Error error)
{
    return tecs_fail(TECS_ERR_FORMAT, "its outline is damaged (FreeType error 0x%02X)", error);
}

static tecs_result draw_distances(
    FT_Outline *outline, float scale, float thickness, float range, tecs_glyph_picture *picture)
{
    static const FT_Outline_Funcs steps = {move_to, line_to, conic_to, cubic_to, 0, 0};
    tracer self = {.scale = scale};
    FT_Error error = FT_Outline_Decompose(outline, &steps, &self);
    if (self.result == TECS_OK) {
        self.result =
            error != 0 ? damaged(error) : tecs_field_draw(&self.edges, thickness, range, picture);
    }
    tecs_array_free(&self.edges);
    return self.result;
}

static tecs_result draw_coverage(tecs_face *face, FT_Outline *outline, tecs_glyph_picture *picture)
{
    FT_Bitmap bitmap = {
        .rows = picture->height,
        .width = picture->width,
        .pitch = (int)picture->width,
        .buffer = picture->pixels,
        .num_grays = UINT8_MAX + 1,
        .pixel_mode = FT_PIXEL_MODE_GRAY,
    };
    FT_Pos bottom = picture->top + (FT_Pos)picture->height;
    FT_Outline_Translate(outline, -picture->left * (FT_Pos)subpixels, bottom * (FT_Pos)subpixels);
    FT_Error error = FT_Outline_Get_Bitmap(face->library, outline, &bitmap);
    return error != 0 ? damaged(error) : TECS_OK;
}

static tecs_result make_room(
    const FT_Outline *outline, float scale, float margin, tecs_glyph_picture *picture)
{
    FT_BBox box;
    FT_Outline_Get_CBox(outline, &box);
    float left = floorf((float)box.xMin * scale - margin);
    float top = floorf((float)-box.yMax * scale - margin);
    float width = fmaxf(ceilf((float)box.xMax * scale + margin) - left, 1.0F);
    float height = fmaxf(ceilf((float)-box.yMin * scale + margin) - top, 1.0F);
    if (fmaxf(width, height) > TECS_GLYPH_MAX_SIDE || fmaxf(fabsf(left), fabsf(top)) > INT16_MAX) {
        return tecs_fail(
            TECS_ERR_LIMIT, "it reaches over more than %d pixels", TECS_GLYPH_MAX_SIDE);
    }
    *picture =
        (tecs_glyph_picture){(int32_t)left, (int32_t)top, (uint32_t)width, (uint32_t)height, NULL};
    picture->pixels = tecs_allocate_zeroed(picture->width, picture->height);
    return picture->pixels != NULL ? TECS_OK : TECS_ERR_MEMORY;
}

/// A field is drawn at every size, so it takes the design as it is, with no hinting.
static FT_Error load_outline(FT_Face outlines, const tecs_glyph_request *request)
{
    if (request->is_field) {
        return FT_Load_Glyph(outlines, request->id, FT_LOAD_NO_SCALE);
    }
    FT_Error error = FT_Set_Char_Size(outlines, 0, lroundf(request->size * subpixels), 0, 0);
    if (error != 0) {
        return error;
    }
    return FT_Load_Glyph(outlines, request->id, FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT);
}

static tecs_result draw(
    tecs_face *face, const tecs_glyph_request *request, tecs_glyph_picture *picture)
{
    FT_Error error = load_outline(face->outlines, request);
    if (error != 0) {
        return damaged(error);
    }
    FT_Outline *outline = &face->outlines->glyph->outline;
    if (outline->n_contours == 0) {
        return TECS_OK;
    }
    float scale =
        request->is_field ? request->size / (float)face->metrics.units_per_em : 1.0F / subpixels;
    // A field that spans one pixel is coverage.
    float range = request->is_field ? 2.0F * TECS_GLYPH_SPREAD : 1.0F;
    TECS_TRY(make_room(outline, scale, request->thickness + range / 2.0F + 0.5F, picture));
    if (request->is_field || request->thickness > 0.0F) {
        return draw_distances(outline, scale, request->thickness, range, picture);
    }
    return draw_coverage(face, outline, picture);
}

tecs_result tecs_face_draw(
    tecs_face *face, const tecs_glyph_request *request, tecs_glyph_picture *picture)
{
    *picture = (tecs_glyph_picture){0};
    tecs_result result = draw(face, request, picture);
    if (result != TECS_OK) {
        tecs_free(picture->pixels);
        *picture = (tecs_glyph_picture){0};
        return tecs_fail(result, "cannot draw glyph %u: %s", request->id, tecs_last_error());
    }
    return TECS_OK;
}
