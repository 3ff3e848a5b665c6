/// Turns a block's glyphs into quads for the renderer.
#include "gfx2d/text/blocks.h"
#include "tecs/ecs.h"
#include "tecs/log.h"

#include <math.h>

enum {
    FIELD_RANGE = 2 * TECS_GLYPH_SPREAD
};

/// A field that is enlarged by more than this starts to show round corners.
static const float most_enlargement = 1.5F;
/// In pixels. Larger fields are slow to make, and a zoom asks for those of every text at once.
static const float largest_zoomed_size = 288.0F;
static const float thickest_outline = 0.5F; ///< In ems.

/// One pass over the glyphs: their outlines, or the glyphs themselves.
typedef struct coat {
    tecs_glyph_request request;
    float texel; ///< In the text's units.
    tecs_part part;
} coat;

static float raster_size(const tecs_font_record *font, float drawn_size)
{
    float size = font->size;
    while (font->raster == TECS_RASTER_SDF && drawn_size > most_enlargement * size &&
        2.0F * size <= TECS_MAX_FONT_SIZE) {
        size *= 2.0F;
    }
    return ldexpf(size, -(int)font->atlas.halvings);
}

static coat fill_coat(const tecs_font_record *font, const tecs_text *text, float size)
{
    return (coat){
        .request = {.size = size, .is_field = font->raster == TECS_RASTER_SDF},
        .texel = text->size / size,
        .part = {.color = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX}, .edge = UINT16_MAX / 2 + 1},
    };
}

static uint8_t byte_of(float channel)
{
    return (uint8_t)lrintf(fminf(fmaxf(channel, 0.0F), 1.0F) * UINT8_MAX);
}

/// An outline is a fatter glyph of its own, so the spread does not limit it. That glyph is fatter
/// by whole texels, and a field's edge takes back the rest, so few are made as an outline grows.
static coat outline_coat(const tecs_font_record *font, const tecs_text *text, float size)
{
    coat self = fill_coat(font, text, size);
    float thickness = fminf(text->outline / text->size, thickest_outline) * self.request.size;
    self.request.thickness = ceilf(thickness);
    float edge = 0.5F + (self.request.thickness - thickness) / FIELD_RANGE;
    const tecs_tint *color = &text->outline_color;
    self.part = (tecs_part){
        .color = {byte_of(color->r), byte_of(color->g), byte_of(color->b), byte_of(color->a)},
        .edge = (uint16_t)lrintf(edge * UINT16_MAX),
        .has_own_color = 1,
    };
    return self;
}

static void add_part(
    tecs_text_block *block, const coat *self, tecs_placed_glyph pen, tecs_atlas_glyph glyph)
{
    tecs_part part = self->part;
    part.x = pen.x + (float)glyph.left * self->texel;
    part.y = pen.y + (float)glyph.top * self->texel;
    part.width = (float)glyph.width * self->texel;
    part.height = (float)glyph.height * self->texel;
    part.left = glyph.x;
    part.top = glyph.y;
    part.right = (uint16_t)(glyph.x + glyph.width);
    part.bottom = (uint16_t)(glyph.y + glyph.height);
    tecs_array_append(&block->parts, part);

    tecs_bounds *bounds = &block->bounds;
    *bounds = (tecs_bounds){fminf(bounds->left, part.x), fminf(bounds->top, part.y),
        fmaxf(bounds->right, part.x + part.width), fmaxf(bounds->bottom, part.y + part.height)};
}

static tecs_result add_coat(
    tecs_text_block *block, tecs_font_record *font, coat self, uint32_t glyph_count)
{
    if (!tecs_array_reserve(&block->parts, block->parts.count + glyph_count)) {
        return TECS_ERR_MEMORY;
    }
    for (uint32_t index = 0; index < glyph_count; index++) {
        self.request.id = block->glyphs.items[index].id;
        tecs_atlas_glyph glyph;
        TECS_TRY(tecs_glyph_atlas_find(font, &self.request, &glyph));
        if (glyph.width != 0) {
            add_part(block, &self, block->glyphs.items[index], glyph);
        }
    }
    return TECS_OK;
}

/// All outlines go first, so that none covers a neighbouring glyph.
static tecs_result make_parts(tecs_text_block *block, tecs_font_record *font, float size)
{
    const tecs_text *text = &block->text;
    bool has_outline = text->outline > 0.0F;
    uint32_t count = block->glyphs.count;
    uint32_t most = has_outline ? TECS_MOST_GROUP_PARTS / 2 : TECS_MOST_GROUP_PARTS;
    if (count > most) {
        tecs_log(tecs_logger_get("tecs.text"), TECS_LOG_WARN,
            "a Text has %u glyphs, and only its first %u are drawn; split it", count, most);
        count = most;
    }
    block->has_parts = false;
    block->parts.count = 0;
    block->bounds = (tecs_bounds){0};
    if (has_outline && count != 0) {
        TECS_TRY(add_coat(block, font, outline_coat(font, text, size), count));
    }
    TECS_TRY(add_coat(block, font, fill_coat(font, text, size), count));
    block->has_parts = true;
    block->raster_size = size;
    block->clearings = font->atlas.clearings;
    return TECS_OK;
}

/// A change of outline needs new parts, but no layout.
static void follow_outline(tecs_text_block *block, const tecs_text *text)
{
    const tecs_tint *old = &block->text.outline_color;
    const tecs_tint *color = &text->outline_color;
    block->has_parts = block->has_parts && block->text.outline == text->outline &&
        old->r == color->r && old->g == color->g && old->b == color->b && old->a == color->a;
    block->text.outline = text->outline;
    block->text.outline_color = *color;
}

static tecs_result describe_locked(
    tecs_world *world, tecs_entity entity, const tecs_text *text, tecs_group *group)
{
    tecs_text_block *block = tecs_text_block_of(world, entity, text);
    if (block == NULL) {
        return tecs_last_result();
    }
    tecs_font_record *font = tecs_font_record_of(text->font);
    follow_outline(block, text);
    const tecs_transform2d *at = TECS_GET(world, entity, tecs_transform2d);
    float scaled_size = text->size * fmaxf(fabsf(at->scale_x), fabsf(at->scale_y));
    float zoomed_size = fmaxf(fminf(scaled_size * group->zoom, largest_zoomed_size), scaled_size);
    float size = raster_size(font, font->atlas.ignores_zoom ? scaled_size : zoomed_size);
    font->atlas.is_zoomed |= size != raster_size(font, scaled_size);
    if (!block->has_parts || block->clearings != font->atlas.clearings ||
        block->raster_size != size) {
        TECS_TRY(make_parts(block, font, size));
    }
    *group = (tecs_group){
        .data = block->parts.items,
        .size = block->parts.count * (uint32_t)sizeof(tecs_part),
        .count = block->parts.count,
        .left = block->bounds.left,
        .top = block->bounds.top,
        .right = block->bounds.right,
        .bottom = block->bounds.bottom,
        .width = block->text.width,
        .height = block->text.height,
        .image = font->atlas.image,
        .shading = font->raster == TECS_RASTER_SDF ? TECS_PART_FIELD : TECS_PART_ALPHA,
        .field_range = FIELD_RANGE,
        .is_blended = true,
    };
    return TECS_OK;
}

static tecs_result describe(
    tecs_world *world, tecs_entity entity, const void *value, tecs_group *group)
{
    tecs_fonts_lock();
    tecs_result result = describe_locked(world, entity, value, group);
    tecs_fonts_unlock();
    return result;
}

/// Replacing a font clears its atlas, so this covers that too.
static uint64_t count_clearings(tecs_world *world)
{
    uint32_t font_count = tecs_text_is_used(world) ? tecs_font_count() : 0;
    uint64_t clearings = 0;
    for (uint32_t id = 0; id < font_count; id++) {
        tecs_fonts_lock();
        tecs_font_record *font = tecs_font_record_of((tecs_font){id});
        if (font != NULL) {
            tecs_glyph_atlas_tidy(font);
            clearings += font->atlas.clearings;
        }
        tecs_fonts_unlock();
    }
    return clearings;
}

const tecs_group_source tecs_text_groups = {
    .kind = TECS_GROUP_LIST,
    .component = tecs_id_of_tecs_text,
    .describe = describe,
    .version = count_clearings,
    .follows_zoom = true,
};
