/// Answers questions about where text would be drawn.
#include "formats/characters.h"
#include "gfx2d/text/layout.h"

#include <math.h>
#include <string.h>

/// The glyphs that stand for some characters together, such as a ligature.
typedef struct cluster {
    uint32_t start, end;
    double from, to; ///< The edges at which reading it starts and ends.
} cluster;

/// On success, the fonts stay locked.
static tecs_result begin(const tecs_text *text, const void *answer, const tecs_text_layout **layout)
{
    if (text == NULL || answer == NULL) {
        (void)tecs_fail(TECS_ERR_ARGUMENT, "measuring needs a text and a place for the answer");
        return TECS_ERR_ARGUMENT;
    }
    TECS_TRY(tecs_text_check(text));
    tecs_fonts_lock();
    *layout = tecs_text_lay_out(text);
    if (*layout == NULL) {
        tecs_fonts_unlock();
        return TECS_ERR_MEMORY;
    }
    return TECS_OK;
}

tecs_result tecs_text_measure(const tecs_text *text, float wrap_width, tecs_text_metrics *metrics)
{
    tecs_text wrapped = text != NULL ? *text : (tecs_text){0};
    wrapped.wrap_width = wrap_width;
    const tecs_text_layout *layout;
    TECS_TRY(begin(text != NULL ? &wrapped : NULL, metrics, &layout));
    *metrics = layout->metrics;
    tecs_fonts_unlock();
    return TECS_OK;
}

/// Steps through the line's clusters, from `*index` = 0.
static bool next_cluster(
    const tecs_text_layout *layout, const tecs_text_line *line, uint32_t *index, cluster *found)
{
    if (*index == line->glyph_count) {
        return false;
    }
    const tecs_laid_glyph *glyphs = layout->glyphs.items + line->first_glyph;
    const tecs_laid_glyph *first = &glyphs[*index];
    double left = (double)first->pen;
    double right = left;
    for (; *index < line->glyph_count && glyphs[*index].start == first->start; ++*index) {
        right += glyphs[*index].advance;
    }
    bool is_leftward = first->level % 2 == 1;
    *found =
        (cluster){first->start, first->end, is_leftward ? right : left, is_leftward ? left : right};
    return true;
}

static uint32_t count_graphemes(const char *string, size_t start, size_t end)
{
    uint32_t count = 0;
    for (; start < end; count++) {
        start = tecs_grapheme_end(string, end, start);
    }
    return count;
}

/// The letters of a ligature share its width evenly.
static double position_within(const char *string, const cluster *within, size_t offset)
{
    double before = count_graphemes(string, within->start, offset);
    double all = count_graphemes(string, within->start, within->end);
    return within->from + (within->to - within->from) * before / all;
}

static double position_of(const tecs_text_layout *layout, const tecs_text_line *line, size_t offset)
{
    double position = (double)line->left;
    cluster next;
    for (uint32_t index = 0; next_cluster(layout, line, &index, &next);) {
        if (offset >= next.start && offset < next.end) {
            return position_within(layout->string, &next, offset);
        }
        position = next.end == line->end ? next.to : position;
    }
    return position;
}

tecs_result tecs_text_caret(const tecs_text *text, size_t offset, tecs_rect *caret)
{
    const tecs_text_layout *layout;
    TECS_TRY(begin(text, caret, &layout));
    offset = tecs_grapheme_start(layout->string, strlen(layout->string), offset);
    uint32_t row = layout->lines.count - 1;
    while (layout->lines.items[row].start > offset) {
        row--;
    }
    double height = layout->grid.line_height * layout->step;
    double x = position_of(layout, &layout->lines.items[row], offset) * layout->step;
    *caret = (tecs_rect){(float)x, (float)(row * height), 0.0F, (float)height};
    tecs_fonts_unlock();
    return TECS_OK;
}

static size_t nearest_offset(const tecs_text_layout *layout, const tecs_text_line *line, double x)
{
    size_t nearest = line->start;
    double least = INFINITY;
    cluster next;
    for (uint32_t index = 0; next_cluster(layout, line, &index, &next);) {
        // The end of a wrapped line is the start of the next, and a caret there would jump down.
        bool has_end = next.end == line->end && !line->is_wrapped;
        uint32_t stops = count_graphemes(layout->string, next.start, next.end);
        size_t offset = next.start;
        for (uint32_t stop = 0; stop < stops + has_end; stop++) {
            double distance = fabs(next.from + (next.to - next.from) * stop / stops - x);
            if (distance < least) {
                least = distance;
                nearest = offset;
            }
            offset = tecs_grapheme_end(layout->string, next.end, offset);
        }
    }
    return nearest;
}

tecs_result tecs_text_offset_at(const tecs_text *text, tecs_point point, size_t *offset)
{
    if (!isfinite(point.x) || !isfinite(point.y)) {
        return tecs_fail(TECS_ERR_ARGUMENT, "a point in a text must be finite, not %g, %g",
            (double)point.x, (double)point.y);
    }
    const tecs_text_layout *layout;
    TECS_TRY(begin(text, offset, &layout));
    double row = point.y / (layout->grid.line_height * layout->step);
    const tecs_text_line *line =
        &layout->lines.items[(uint32_t)fmin(fmax(row, 0.0), layout->lines.count - 1)];
    // Far enough away, every distance would round to the same number.
    double x = fmin(fmax(point.x / layout->step, -0x1p48), 0x1p48);
    *offset = nearest_offset(layout, line, x);
    tecs_fonts_unlock();
    return TECS_OK;
}

size_t tecs_text_next_offset(const char *string, size_t offset)
{
    return string != NULL ? tecs_grapheme_end(string, strlen(string), offset) : 0;
}

size_t tecs_text_previous_offset(const char *string, size_t offset)
{
    size_t size = string != NULL ? strlen(string) : 0;
    offset = offset < size ? offset : size;
    return offset > 0 ? tecs_grapheme_start(string, size, offset - 1) : 0;
}
