/// Shapes each paragraph, fills lines with its words, and aligns them.
#include "gfx2d/text/layout.h"

#include "base/compiler.h"

#include <math.h>
#include <string.h>

enum {
    SPACES_PER_TAB = 4,
    DEEPEST_LEVEL = 2
};

/// Both are reused, so that text which changes every frame allocates nothing here.
static tecs_text_layout layout;
static tecs_shaped_glyphs shaped;

static float length_of(int64_t steps)
{
    return (float)((double)steps * layout.step);
}

static int32_t steps_of(int32_t units)
{
    return (int32_t)lrint(units * layout.grid.steps_per_unit);
}

/// Appends the glyphs of the bytes from `start` to `end`, in reading order.
static tecs_result shape_paragraph(tecs_face *face, uint32_t start, uint32_t end)
{
    TECS_TRY(tecs_face_shape(face, layout.string + start, end - start, &shaped));
    if (!tecs_array_reserve(&layout.glyphs, (size_t)layout.glyphs.count + shaped.count)) {
        return TECS_ERR_MEMORY;
    }
    uint32_t cluster_start = end;
    for (uint32_t index = shaped.count; index-- > 0;) {
        const tecs_shaped_glyph *glyph = &shaped.items[index];
        if (start + glyph->cluster < cluster_start) {
            end = cluster_start;
            cluster_start = start + glyph->cluster;
        }
        char first = layout.string[cluster_start];
        layout.glyphs.items[layout.glyphs.count + index] = (tecs_laid_glyph){
            .advance = steps_of(glyph->advance),
            .x = steps_of(glyph->x),
            .y = steps_of(glyph->y),
            .id = glyph->id,
            .start = cluster_start,
            .end = end,
            .level = glyph->level,
            .is_blank = (first == ' ' || first == '\t') && end == cluster_start + 1,
        };
    }
    layout.glyphs.count += shaped.count;
    return TECS_OK;
}

/// Moves `*index` past the word there, and returns its width.
static int64_t pass_word(uint32_t *index)
{
    int64_t width = 0;
    for (; *index < layout.glyphs.count && !layout.glyphs.items[*index].is_blank; ++*index) {
        width += layout.glyphs.items[*index].advance;
    }
    return width;
}

/// Moves `*index` past the blanks there, and returns where they leave the pen.
static int64_t pass_blanks(uint32_t *index, int64_t pen)
{
    int64_t tab = (int64_t)layout.grid.space * SPACES_PER_TAB;
    for (; *index < layout.glyphs.count && layout.glyphs.items[*index].is_blank; ++*index) {
        tecs_laid_glyph *blank = &layout.glyphs.items[*index];
        if (layout.string[blank->start] == '\t') {
            blank->advance = (int32_t)(tab - pen % tab);
        }
        pen += blank->advance;
    }
    return pen;
}

/// Gives the line as many words as fit, and at least one, each with the blanks after it.
static void fill_line(tecs_text_line *line, float wrap_width)
{
    uint32_t index = line->first_glyph;
    int64_t pen = pass_blanks(&index, 0);
    bool has_word = false;
    while (index < layout.glyphs.count) {
        uint32_t word_end = index;
        int64_t word = pass_word(&word_end);
        if (has_word && wrap_width > 0.0F && length_of(pen + word) > wrap_width) {
            line->is_wrapped = true;
            line->end = layout.glyphs.items[index].start;
            break;
        }
        // An indent cannot be parted from the first word.
        float unbroken = length_of(has_word ? word : pen + word);
        layout.metrics.widest_word = fmaxf(layout.metrics.widest_word, unbroken);
        has_word = true;
        line->width = TECS_MAX(line->width, pen + word);
        index = word_end;
        pen = pass_blanks(&index, pen + word);
    }
    line->glyph_count = index - line->first_glyph;
}

static tecs_result add_paragraph(tecs_face *face, uint32_t start, uint32_t end, float wrap_width)
{
    tecs_text_line line = {.first_glyph = layout.glyphs.count, .start = start, .end = end};
    TECS_TRY(shape_paragraph(face, start, end));
    for (;;) {
        fill_line(&line, wrap_width);
        if (!tecs_array_push(&layout.lines, line)) {
            return TECS_ERR_MEMORY;
        }
        if (!line.is_wrapped) {
            return TECS_OK;
        }
        line = (tecs_text_line){
            .first_glyph = line.first_glyph + line.glyph_count, .start = line.end, .end = end};
    }
}

static tecs_result add_paragraphs(tecs_face *face, float wrap_width)
{
    const char *string = layout.string;
    for (uint32_t start = 0;;) {
        uint32_t end = start + (uint32_t)strcspn(string + start, "\n");
        bool has_return = end > start && string[end] == '\n' && string[end - 1] == '\r';
        TECS_TRY(add_paragraph(face, start, has_return ? end - 1 : end, wrap_width));
        if (string[end] == '\0') {
            return TECS_OK;
        }
        start = end + 1;
    }
}

static void reverse(tecs_laid_glyph *glyphs, uint32_t first, uint32_t end)
{
    for (; first + 1 < end; first++, end--) {
        tecs_laid_glyph swapped = glyphs[first];
        glyphs[first] = glyphs[end - 1];
        glyphs[end - 1] = swapped;
    }
}

/// Reverses the order of the clusters, and not of the glyphs within each.
static void reverse_clusters(tecs_laid_glyph *glyphs, uint32_t first, uint32_t end)
{
    reverse(glyphs, first, end);
    for (uint32_t index = first + 1; index <= end; index++) {
        if (index == end || glyphs[index].start != glyphs[first].start) {
            reverse(glyphs, first, index);
            first = index;
        }
    }
}

/// Puts glyphs from reading order into the order in which they stand.
static void reorder(tecs_laid_glyph *glyphs, uint32_t count)
{
    for (uint8_t level = DEEPEST_LEVEL; level >= 1; level--) {
        uint32_t first = 0;
        for (uint32_t index = 0; index <= count; index++) {
            if (index == count || glyphs[index].level < level) {
                reverse_clusters(glyphs, first, index);
                first = index + 1;
            }
        }
    }
}

static void place_line(tecs_text_line *line, int64_t block_width, tecs_text_align align)
{
    int64_t spare = align == TECS_TEXT_LEFT ? 0 : block_width - line->width;
    line->left = align == TECS_TEXT_CENTER ? spare / 2 : spare;
    if (line->glyph_count == 0) {
        return;
    }
    // Trailing blanks hang off the right, where they move nothing that shows.
    tecs_laid_glyph *glyphs = layout.glyphs.items + line->first_glyph;
    for (uint32_t index = line->glyph_count; index > 0 && glyphs[index - 1].is_blank; index--) {
        glyphs[index - 1].level = 0;
    }
    reorder(glyphs, line->glyph_count);
    int64_t pen = line->left;
    for (uint32_t index = 0; index < line->glyph_count; index++) {
        glyphs[index].pen = pen;
        pen += glyphs[index].advance;
    }
}

static void place_lines(tecs_text_align align)
{
    int64_t width = 0;
    for (uint32_t index = 0; index < layout.lines.count; index++) {
        width = TECS_MAX(width, layout.lines.items[index].width);
    }
    for (uint32_t index = 0; index < layout.lines.count; index++) {
        place_line(&layout.lines.items[index], width, align);
    }
    layout.metrics.width = length_of(width);
    layout.metrics.height = length_of((int64_t)layout.lines.count * layout.grid.line_height);
    layout.metrics.baseline = length_of(layout.grid.ascent);
    layout.metrics.lines = layout.lines.count;
}

const tecs_text_layout *tecs_text_lay_out(const tecs_text *text)
{
    const tecs_font_record *font = tecs_font_record_of(text->font);
    if (font == NULL) {
        return NULL;
    }
    layout.glyphs.count = 0;
    layout.lines.count = 0;
    layout.string = tecs_text_string(text);
    layout.grid = font->grid;
    layout.step = text->size / font->grid.steps_per_em;
    layout.metrics = (tecs_text_metrics){0};
    if (add_paragraphs(font->face, text->wrap_width) != TECS_OK) {
        return NULL;
    }
    place_lines(text->align);
    return &layout;
}
