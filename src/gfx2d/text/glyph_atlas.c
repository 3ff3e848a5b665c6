/// Packs glyphs on shelves, in an image that doubles as it fills.
#include "gfx2d/text/glyph_atlas.h"

#include "gfx2d/image.h"
#include "gfx2d/text/fonts.h"
#include "tecs/log.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    FIRST_SIDE = 256,
    LAST_SIDE = 4096,
    SHELF_ROUNDING = 8,
    MOST_HALVINGS = 4,
    /// Sizes and thicknesses are told apart to this fraction of a pixel.
    KEY_STEPS = 16,
};

static const char *name_of(const tecs_font_record *font)
{
    return font->name[0] != '\0' ? font->name : "built-in";
}

/// The image is the atlas's own, but a game can release or replace any image.
static void copy_old_pixels(const tecs_glyph_atlas *atlas, const tecs_bitmap *larger)
{
    const tecs_bitmap *old = &tecs_images_lock()->records.items[atlas->image.id - 1].bitmap;
    if (old->width == atlas->side && old->height == atlas->side) {
        size_t pitch = (size_t)old->width * TECS_BITMAP_PIXEL_SIZE;
        for (size_t row = 0; row < old->height; row++) {
            memcpy(larger->rgba + 2 * row * pitch, old->rgba + row * pitch, pitch);
        }
    }
    tecs_images_unlock();
}

static tecs_result grow(tecs_font_record *font)
{
    static uint32_t atlas_count;
    tecs_glyph_atlas *atlas = &font->atlas;
    uint32_t side = atlas->side == 0 ? FIRST_SIDE : 2 * atlas->side;
    tecs_bitmap larger = {
        side, side, tecs_allocate_zeroed((size_t)side * side, TECS_BITMAP_PIXEL_SIZE)};
    if (larger.rgba == NULL) {
        return TECS_ERR_MEMORY;
    }
    if (atlas->side != 0) {
        copy_old_pixels(atlas, &larger);
    }
    char new_name[sizeof "tecs.glyphs.4294967295"];
    (void)snprintf(new_name, sizeof new_name, "tecs.glyphs.%u", atlas_count + 1);
    tecs_image image = tecs_image_upload(&(tecs_image_desc){
        .name = atlas->image.id != 0 ? tecs_image_name_of(atlas->image) : new_name,
        .width = side,
        .height = side,
        .pixels = larger.rgba,
        .size = tecs_bitmap_size(&larger),
    });
    tecs_free(larger.rgba);
    if (image.id == 0) {
        return tecs_last_result();
    }
    atlas_count += atlas->image.id == 0;
    atlas->image = image;
    atlas->side = side;
    return TECS_OK;
}

/// Null if there is no room at this size. `shelves` has room for one more.
static tecs_glyph_shelf *find_shelf(tecs_glyph_atlas *atlas, uint32_t width, uint32_t height)
{
    height = (uint32_t)tecs_align_up(height, SHELF_ROUNDING);
    uint32_t top = 0;
    for (uint32_t index = 0; index < atlas->shelves.count; index++) {
        tecs_glyph_shelf *shelf = &atlas->shelves.items[index];
        bool is_snug = shelf->height >= height && shelf->height <= height + height / 4;
        if (is_snug && shelf->used + width <= atlas->side) {
            return shelf;
        }
        top = shelf->top + shelf->height;
    }
    if (top + height > atlas->side || width > atlas->side) {
        return NULL;
    }
    tecs_array_append(&atlas->shelves, (tecs_glyph_shelf){top, height, 0});
    return &atlas->shelves.items[atlas->shelves.count - 1];
}

static tecs_result copy_in(
    tecs_image image, const tecs_glyph_picture *picture, uint32_t x, uint32_t y)
{
    tecs_bitmap white = {picture->width, picture->height, NULL};
    size_t size = tecs_bitmap_size(&white);
    white.rgba = tecs_allocate(size);
    if (white.rgba == NULL) {
        return TECS_ERR_MEMORY;
    }
    memset(white.rgba, UINT8_MAX, size);
    for (size_t pixel = 0; pixel < size / TECS_BITMAP_PIXEL_SIZE; pixel++) {
        white.rgba[(pixel + 1) * TECS_BITMAP_PIXEL_SIZE - 1] = picture->pixels[pixel];
    }
    tecs_result result = tecs_image_patch(image, x, y, &white);
    tecs_free(white.rgba);
    return result;
}

static tecs_result place(
    tecs_font_record *font, const tecs_glyph_picture *picture, tecs_atlas_glyph *glyph)
{
    tecs_glyph_atlas *atlas = &font->atlas;
    if (!tecs_array_make_room(&atlas->shelves)) {
        return TECS_ERR_MEMORY;
    }
    tecs_glyph_shelf *shelf;
    while ((shelf = find_shelf(atlas, picture->width, picture->height)) == NULL) {
        if (atlas->side == LAST_SIDE) {
            atlas->has_overflowed = true;
            return TECS_OK;
        }
        TECS_TRY(grow(font));
    }
    TECS_TRY(copy_in(atlas->image, picture, shelf->used, shelf->top));
    *glyph = (tecs_atlas_glyph){picture->left, picture->top, (uint16_t)shelf->used,
        (uint16_t)shelf->top, (uint16_t)picture->width, (uint16_t)picture->height};
    shelf->used += picture->width;
    return TECS_OK;
}

static tecs_result draw(
    tecs_font_record *font, const tecs_glyph_request *request, tecs_atlas_glyph *glyph)
{
    tecs_glyph_picture picture;
    tecs_result result = tecs_face_draw(font->face, request, &picture);
    if (result != TECS_OK && result != TECS_ERR_MEMORY) {
        tecs_log(tecs_logger_get("tecs.text"), TECS_LOG_WARN, "font '%s': %s", name_of(font),
            tecs_last_error());
        return TECS_OK;
    }
    if (picture.pixels != NULL) {
        result = place(font, &picture, glyph);
        tecs_free(picture.pixels);
    }
    return result;
}

tecs_result tecs_glyph_atlas_find(
    tecs_font_record *font, const tecs_glyph_request *request, tecs_atlas_glyph *glyph)
{
    tecs_glyph_atlas *atlas = &font->atlas;
    uint64_t key = (uint64_t)lrintf(request->size * KEY_STEPS) << 48 |
        (uint64_t)lrintf(request->thickness * KEY_STEPS) << 32 | request->id;
    uintptr_t number = (uintptr_t)tecs_map_get(&atlas->places, key);
    *glyph = number != 0 ? atlas->glyphs.items[number - 1] : (tecs_atlas_glyph){0};
    if (number != 0 || atlas->has_overflowed) {
        return TECS_OK;
    }
    if (!tecs_array_make_room(&atlas->glyphs)) {
        return TECS_ERR_MEMORY;
    }
    TECS_TRY(draw(font, request, glyph));
    if (atlas->has_overflowed) {
        return TECS_OK;
    }
    tecs_array_append(&atlas->glyphs, *glyph);
    bool is_kept = tecs_map_set(&atlas->places, key, (void *)(uintptr_t)atlas->glyphs.count);
    return is_kept ? TECS_OK : TECS_ERR_MEMORY;
}

void tecs_glyph_atlas_clear(tecs_glyph_atlas *atlas)
{
    tecs_map_clear(&atlas->places);
    atlas->glyphs.count = 0;
    atlas->shelves.count = 0;
    atlas->side = 0;
    atlas->clearings++;
    atlas->is_zoomed = false;
    atlas->has_overflowed = false;
}

void tecs_glyph_atlas_tidy(tecs_font_record *font)
{
    tecs_glyph_atlas *atlas = &font->atlas;
    bool is_crowded = atlas->has_overflowed && atlas->is_fresh;
    bool can_shrink = font->raster == TECS_RASTER_SDF && atlas->halvings < MOST_HALVINGS;
    if (is_crowded) {
        tecs_log(tecs_logger_get("tecs.text"), TECS_LOG_WARN,
            "font '%s': the glyphs in use do not fit in %d by %d pixels, so %s", name_of(font),
            LAST_SIDE, LAST_SIDE, can_shrink ? "they lose detail" : "some are left out");
        // Text at its ordinary size must not pay for a zoom.
        atlas->halvings += can_shrink && !atlas->is_zoomed;
        atlas->ignores_zoom |= atlas->is_zoomed;
    }
    tecs_extent size = tecs_image_size_of(atlas->image);
    bool is_lost = atlas->side != 0 && (size.width != atlas->side || size.height != atlas->side);
    atlas->is_fresh = atlas->has_overflowed && (!is_crowded || can_shrink);
    atlas->has_overflowed = false;
    if (atlas->is_fresh || is_lost) {
        tecs_glyph_atlas_clear(atlas);
    }
}
