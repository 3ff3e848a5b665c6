/// Makes images of a map's pictures.
#include "assets/watched.h"
#include "base/path.h"
#include "gfx2d/image.h"
#include "tiled/map.h"

#include <stdio.h>
#include <string.h>

/// Whether the image has these pixels already. It also gives how the game has it sampled.
static bool is_unchanged(tecs_image image, const tecs_bitmap *bitmap, tecs_image_source *source)
{
    const tecs_image_record *record = &tecs_images_lock()->records.items[image.id - 1];
    const tecs_bitmap *held = &record->bitmap;
    bool is_same = held->width == bitmap->width && held->height == bitmap->height &&
        memcmp(held->rgba, bitmap->rgba, tecs_bitmap_size(bitmap)) == 0;
    *source = (tecs_image_source){.filter = record->filter, .address = record->address};
    tecs_images_unlock();
    return is_same;
}

/// An image that is exactly its file is recorded as coming from it, like any that a game loads.
static tecs_result upload(
    const char *name, const char *path, tecs_bitmap *bitmap, tecs_image *image)
{
    tecs_image_source source;
    *image = tecs_image_id(name);
    if (image->id == 0) {
        return tecs_last_result();
    }
    if (is_unchanged(*image, bitmap, &source)) {
        tecs_free(bitmap->rgba);
    } else if (strcmp(name, path) == 0) {
        tecs_path location;
        tecs_path file;
        TECS_TRY(tecs_asset_path(&location, path));
        TECS_TRY(tecs_path_make_absolute(&file, location.text));
        TECS_TRY(tecs_image_begin_load(*image, file.text, &source));
        tecs_image_end_load(*image, &source, *bitmap);
    } else {
        tecs_image_desc desc = {name, bitmap->width, bitmap->height, bitmap->rgba,
            tecs_bitmap_size(bitmap), source.filter, source.address};
        if (tecs_image_upload(&desc).id == 0) {
            return tecs_last_result();
        }
        tecs_free(bitmap->rgba);
    }
    *bitmap = (tecs_bitmap){0};
    return TECS_OK;
}

static tecs_result upload_picture(tecs_tmx_picture *picture, tecs_image *image)
{
    TECS_TRY(upload(picture->image->name, picture->image->path, &picture->bitmap, image));
    tecs_material_maps maps = tecs_image_material_maps(*image);
    tecs_image *const slots[TECS_TMX_SIBLINGS] = {
        &maps.normal_map, &maps.emission_map, &maps.orm_map};
    bool has_any = false;
    for (uint32_t kind = 0; kind < TECS_TMX_SIBLINGS; kind++) {
        tecs_tmx_sibling *sibling = &picture->siblings[kind];
        if (sibling->bitmap.rgba != NULL) {
            TECS_TRY(upload(sibling->path, sibling->path, &sibling->bitmap, slots[kind]));
            has_any = true;
        }
    }
    return has_any ? tecs_image_set_material_maps(*image, &maps) : TECS_OK;
}

tecs_result tecs_map_art_upload(tecs_tmx_document *document, tecs_map_art **art)
{
    *art = tecs_allocate_zeroed(document->pictures.count + 1, sizeof **art);
    if (*art == NULL) {
        return TECS_ERR_MEMORY;
    }
    for (uint32_t index = 0; index < document->pictures.count; index++) {
        TECS_TRY(upload_picture(
            &document->pictures.items[index], &(*art)[index].images[TECS_SAMPLE_PLAIN]));
    }
    return TECS_OK;
}

/// A null handle on failure.
static tecs_image copy_image(tecs_image plain, tecs_sampling sampling)
{
    bool is_smooth = sampling == TECS_SAMPLE_SMOOTH;
    char name[2 * TECS_PATH_CAPACITY];
    const tecs_image_record *record = &tecs_images_lock()->records.items[plain.id - 1];
    (void)snprintf(name, sizeof name, "%s#%s", record->name, is_smooth ? "smooth" : "repeated");
    size_t size = tecs_bitmap_size(&record->bitmap);
    tecs_image_desc desc = {name, record->bitmap.width, record->bitmap.height,
        size > 0 ? tecs_duplicate(record->bitmap.rgba, size) : NULL, size,
        is_smooth ? TECS_FILTER_LINEAR : record->filter,
        is_smooth ? TECS_ADDRESS_CLAMP : TECS_ADDRESS_REPEAT};
    tecs_images_unlock();
    tecs_image copy = desc.pixels != NULL ? tecs_image_upload(&desc) : (tecs_image){0};
    tecs_free(desc.pixels);
    tecs_material_maps maps = tecs_image_material_maps(plain);
    if (copy.id != 0) {
        (void)tecs_image_set_material_maps(copy, &maps);
    }
    return copy;
}

tecs_image tecs_map_art_image(
    const tecs_loaded_map *map, const tecs_tmx_image *image, tecs_sampling sampling)
{
    tecs_image *images = map->art[image->index].images;
    if (images[sampling].id == 0) {
        images[sampling] = copy_image(images[TECS_SAMPLE_PLAIN], sampling);
    }
    return images[sampling].id != 0 ? images[sampling] : images[TECS_SAMPLE_PLAIN];
}
