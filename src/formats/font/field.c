/// Measures exact distances to the visible edges of a glyph.
#include "formats/font/field.h"

#include "base/compiler.h"

#include <math.h>

/// How far to each side of an edge to look, in pixels, to learn whether it is buried.
static const float probe = 1.0F / 128.0F;
/// Crossings nearer than this fraction of an edge count as one.
static const float shortest_part = 1e-3F;

typedef struct field {
    const tecs_edges *edges;
    const tecs_glyph_picture *picture;
    float reach;
    float *squares; ///< Of each pixel's distance.
} field;

/// 1 or -1 if the edge crosses the height `y`, and then `*x` is where. Otherwise 0.
static int crossing_of(const tecs_edge *edge, float y, float *x)
{
    if ((edge->y0 <= y) == (edge->y1 <= y)) {
        return 0;
    }
    *x = edge->x0 + (y - edge->y0) / (edge->y1 - edge->y0) * (edge->x1 - edge->x0);
    return edge->y0 < edge->y1 ? 1 : -1;
}

static bool is_inside(const tecs_edges *edges, float x, float y)
{
    int winding = 0;
    for (uint32_t index = 0; index < edges->count; index++) {
        float crossed_at = 0.0F;
        int turn = crossing_of(&edges->items[index], y, &crossed_at);
        winding += crossed_at < x ? turn : 0;
    }
    return winding != 0;
}

/// The fraction of the edge, beyond `from`, at which another next meets it. 1 if none does.
static float next_meeting(const tecs_edges *edges, const tecs_edge *edge, float from)
{
    float nearest = 1.0F;
    float dx = edge->x1 - edge->x0;
    float dy = edge->y1 - edge->y0;
    for (uint32_t index = 0; index < edges->count; index++) {
        const tecs_edge *other = &edges->items[index];
        float start_side = dx * (other->y0 - edge->y0) - dy * (other->x0 - edge->x0);
        float end_side = dx * (other->y1 - edge->y0) - dy * (other->x1 - edge->x0);
        if (start_side * end_side > 0.0F || start_side == end_side) {
            continue;
        }
        float along_other = start_side / (start_side - end_side);
        float x = other->x0 + along_other * (other->x1 - other->x0) - edge->x0;
        float y = other->y0 + along_other * (other->y1 - other->y0) - edge->y0;
        float along = (x * dx + y * dy) / (dx * dx + dy * dy);
        if (along > from + shortest_part && along < nearest) {
            nearest = along;
        }
    }
    return nearest;
}

/// Where contours overlap, as in most variable fonts, a buried edge would show as a seam.
static bool is_buried(const tecs_edges *edges, const tecs_edge *edge)
{
    float dx = edge->x1 - edge->x0;
    float dy = edge->y1 - edge->y0;
    float scale = probe / hypotf(dx, dy);
    float x = edge->x0 + dx / 2.0F;
    float y = edge->y0 + dy / 2.0F;
    return is_inside(edges, x + dy * scale, y - dx * scale) &&
        is_inside(edges, x - dy * scale, y + dx * scale);
}

/// The first pixel whose centre is at or after `position`, from 0 to `count`.
static uint32_t pixel_from(float position, int32_t start, uint32_t count)
{
    return (uint32_t)fminf(fmaxf(ceilf(position - (float)start - 0.5F), 0.0F), (float)count);
}

static void measure_edge(const field *self, const tecs_edge *edge)
{
    const tecs_glyph_picture *picture = self->picture;
    float reach = self->reach;
    uint32_t left = pixel_from(fminf(edge->x0, edge->x1) - reach, picture->left, picture->width);
    uint32_t right = pixel_from(fmaxf(edge->x0, edge->x1) + reach, picture->left, picture->width);
    uint32_t top = pixel_from(fminf(edge->y0, edge->y1) - reach, picture->top, picture->height);
    uint32_t bottom = pixel_from(fmaxf(edge->y0, edge->y1) + reach, picture->top, picture->height);
    float dx = edge->x1 - edge->x0;
    float dy = edge->y1 - edge->y0;
    float inverse_square = 1.0F / (dx * dx + dy * dy);

    for (uint32_t row = top; row < bottom; row++) {
        float y = (float)picture->top + (float)row + 0.5F - edge->y0;
        float *squares = self->squares + (size_t)row * picture->width;
        for (uint32_t column = left; column < right; column++) {
            float x = (float)picture->left + (float)column + 0.5F - edge->x0;
            float along = (x * dx + y * dy) * inverse_square;
            along = TECS_MIN(TECS_MAX(along, 0.0F), 1.0F);
            float away_x = x - along * dx;
            float away_y = y - along * dy;
            float square = away_x * away_x + away_y * away_y;
            squares[column] = TECS_MIN(squares[column], square);
        }
    }
}

static void measure_visible_parts(const field *self, const tecs_edge *edge)
{
    float dx = edge->x1 - edge->x0;
    float dy = edge->y1 - edge->y0;
    float from = 0.0F;
    while (from < 1.0F - shortest_part) {
        float to = next_meeting(self->edges, edge, from);
        tecs_edge part = {
            edge->x0 + from * dx, edge->y0 + from * dy, edge->x0 + to * dx, edge->y0 + to * dy};
        bool has_length = part.x0 != part.x1 || part.y0 != part.y1;
        if (has_length && !is_buried(self->edges, &part)) {
            measure_edge(self, &part);
        }
        from = to;
    }
}

/// `turns` gets the change in winding at each pixel of the row, and has one more place.
static void count_turns(const field *self, uint32_t row, int32_t *turns)
{
    const tecs_glyph_picture *picture = self->picture;
    for (uint32_t column = 0; column <= picture->width; column++) {
        turns[column] = 0;
    }
    for (uint32_t index = 0; index < self->edges->count; index++) {
        float x;
        float y = (float)picture->top + (float)row + 0.5F;
        int turn = crossing_of(&self->edges->items[index], y, &x);
        if (turn != 0) {
            turns[pixel_from(x, picture->left, picture->width)] += turn;
        }
    }
}

static void write_row(const field *self, uint32_t row, float thickness, float range)
{
    int32_t turns[TECS_GLYPH_MAX_SIDE + 1];
    count_turns(self, row, turns);
    size_t start = (size_t)row * self->picture->width;
    int32_t winding = 0;
    for (uint32_t column = 0; column < self->picture->width; column++) {
        winding += turns[column];
        float distance = sqrtf(self->squares[start + column]);
        float value = 0.5F + (thickness + (winding != 0 ? distance : -distance)) / range;
        value = TECS_MIN(TECS_MAX(value, 0.0F), 1.0F);
        self->picture->pixels[start + column] = (uint8_t)lrintf(value * UINT8_MAX);
    }
}

tecs_result tecs_field_draw(
    const tecs_edges *edges, float thickness, float range, tecs_glyph_picture *picture)
{
    size_t count = (size_t)picture->width * picture->height;
    field self = {edges, picture, thickness + range / 2.0F, tecs_allocate(count * sizeof(float))};
    if (self.squares == NULL) {
        return TECS_ERR_MEMORY;
    }
    for (size_t index = 0; index < count; index++) {
        self.squares[index] = self.reach * self.reach;
    }
    for (uint32_t index = 0; index < edges->count; index++) {
        measure_visible_parts(&self, &edges->items[index]);
    }
    for (uint32_t row = 0; row < picture->height; row++) {
        write_row(&self, row, thickness, range);
    }
    tecs_free(self.squares);
    return TECS_OK;
}
