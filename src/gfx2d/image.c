/// Keeps images by name.
#include "gfx2d/image.h"

#include "assets/file_key.h"
#include "base/lock.h"
#include "base/map.h"
#include "scene/describe.h"

#include <string.h>

_Static_assert(TECS_MAX_IMAGE_SIDE == TECS_BITMAP_MAX_SIDE, "whatever decodes can be uploaded");

static tecs_lock lock = TECS_LOCK_INITIALIZER;
static tecs_image_store store;
static tecs_map ids; ///< By name, each stored as a pointer.
static uint64_t last_turn;

static const char *const filter_names[] = {"nearest", "linear", NULL};
static const char *const address_names[] = {"clamp", "repeat", "mirror", NULL};

#define tecs_described tecs_image_options
static const tecs_field option_fields[] = {
    TECS_FIELD(name),
    TECS_ENUM_FIELD(filter, "filter", filter_names),
    TECS_ENUM_FIELD(address, "address", address_names),
};
#undef tecs_described

#define tecs_described tecs_image_desc
static const tecs_field desc_fields[] = {
    TECS_FIELD(name),
    TECS_RANGE_FIELD(width, "width", 1, TECS_MAX_IMAGE_SIDE),
    TECS_RANGE_FIELD(height, "height", 1, TECS_MAX_IMAGE_SIDE),
    TECS_ENUM_FIELD(filter, "filter", filter_names),
    TECS_ENUM_FIELD(address, "address", address_names),
};
#undef tecs_described

const tecs_struct tecs_image_options_layout =
    TECS_LAYOUT(tecs_image_options, "image", option_fields, NULL);
const tecs_struct tecs_image_desc_layout = TECS_LAYOUT(tecs_image_desc, "image", desc_fields, NULL);

const tecs_image_store *tecs_images_lock(void)
{
    tecs_lock_acquire(&lock);
    return &store;
}

void tecs_images_unlock(void)
{
    tecs_lock_release(&lock);
}

static tecs_result check_name(const char *name)
{
    if (name == NULL || name[0] == '\0') {
        return tecs_fail(TECS_ERR_ARGUMENT, "an image needs a name");
    }
    return TECS_OK;
}

/// The next four need the lock.
static uint32_t find_id(const char *name)
{
    return (uint32_t)(uintptr_t)tecs_map_get_named(&ids, name);
}

static uint32_t add_name(const char *name)
{
    if (store.records.count == TECS_MAX_IMAGES) {
        (void)tecs_fail(
            TECS_ERR_LIMIT, "image '%s': there are %u names already", name, TECS_MAX_IMAGES);
        return 0;
    }
    uint32_t id = store.records.count + 1;
    char *copy = tecs_duplicate_string(name);
    if (copy == NULL || !tecs_array_make_room(&store.records) ||
        !tecs_map_set_named(&ids, copy, (void *)(uintptr_t)id)) {
        tecs_free(copy);
        return 0;
    }
    tecs_array_append(
        &store.records, (tecs_image_record){.name = copy, .state = TECS_IMAGE_PENDING});
    return id;
}

static void replace_pixels(tecs_image_record *record, tecs_bitmap bitmap)
{
    tecs_free(record->bitmap.rgba);
    tecs_free(record->failure);
    tecs_free(record->patches);
    record->failure = NULL;
    record->patches = NULL;
    record->bitmap = bitmap;
    record->state = bitmap.rgba != NULL ? TECS_IMAGE_RESIDENT : TECS_IMAGE_RELEASED;
    record->version = ++store.version;
}

/// Loads that are under way then come too late, and a change to the file is not followed.
static void replace_pixels_by_hand(tecs_image_record *record, tecs_bitmap bitmap)
{
    replace_pixels(record, bitmap);
    tecs_free(record->file);
    record->file = NULL;
    record->source = (tecs_image_source){0};
    record->turn = ++last_turn;
}

tecs_image tecs_image_id(const char *name)
{
    name = tecs_asset_name_as_given(name);
    if (check_name(name) != TECS_OK) {
        return (tecs_image){0};
    }
    tecs_lock_acquire(&lock);
    uint32_t id = find_id(name);
    if (id == 0) {
        id = add_name(name);
    }
    tecs_lock_release(&lock);
    return (tecs_image){id};
}

/// Takes the bitmap, even on failure.
static tecs_image adopt(const tecs_image_options *options, tecs_bitmap bitmap)
{
    tecs_image image = tecs_image_id(options->name);
    if (image.id == 0) {
        tecs_free(bitmap.rgba);
        return image;
    }
    tecs_lock_acquire(&lock);
    tecs_image_record *record = &store.records.items[image.id - 1];
    replace_pixels_by_hand(record, bitmap);
    record->filter = options->filter;
    record->address = options->address;
    tecs_lock_release(&lock);
    return image;
}

static tecs_result check_desc(const tecs_image_desc *desc)
{
    TECS_TRY(check_name(desc != NULL ? desc->name : NULL));
    if (tecs_struct_check(&tecs_image_desc_layout, desc) != TECS_OK) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "cannot upload '%s': %s", desc->name, tecs_last_error());
    }
    size_t needed = tecs_bitmap_size(&(tecs_bitmap){desc->width, desc->height, NULL});
    size_t given = desc->pixels != NULL ? desc->size : 0;
    if (given != needed) {
        return tecs_fail(TECS_ERR_ARGUMENT,
            "cannot upload '%s': %u by %u RGBA pixels are %zu bytes, not %zu", desc->name,
            desc->width, desc->height, needed, given);
    }
    return TECS_OK;
}

tecs_image tecs_image_upload(const tecs_image_desc *desc)
{
    uint8_t *rgba = check_desc(desc) == TECS_OK ? tecs_duplicate(desc->pixels, desc->size) : NULL;
    if (rgba == NULL) {
        return (tecs_image){0};
    }
    return adopt(&(tecs_image_options){desc->name, desc->filter, desc->address},
        (tecs_bitmap){desc->width, desc->height, rgba});
}

/// Needs the lock.
static tecs_result patch(
    tecs_image_record *record, uint32_t x, uint32_t y, const tecs_bitmap *pixels)
{
    const tecs_bitmap *whole = &record->bitmap;
    if (whole->rgba == NULL || (uint64_t)x + pixels->width > whole->width ||
        (uint64_t)y + pixels->height > whole->height) {
        return tecs_fail(TECS_ERR_ARGUMENT, "image '%s' has no %u by %u pixels at %u, %u",
            record->name, pixels->width, pixels->height, x, y);
    }
    if (record->patches == NULL) {
        size_t bands = whole->height / TECS_PATCH_ROWS + 1;
        record->patches = tecs_allocate_zeroed(bands, sizeof *record->patches);
    }
    if (record->patches == NULL) {
        return TECS_ERR_MEMORY;
    }
    store.version++;
    size_t pitch = (size_t)pixels->width * TECS_BITMAP_PIXEL_SIZE;
    for (uint32_t row = 0; pitch > 0 && row < pixels->height; row++) {
        size_t first = (size_t)(y + row) * whole->width + x;
        memcpy(whole->rgba + first * TECS_BITMAP_PIXEL_SIZE, pixels->rgba + row * pitch, pitch);
        record->patches[(y + row) / TECS_PATCH_ROWS] = store.version;
    }
    return TECS_OK;
}

tecs_result tecs_image_patch(tecs_image image, uint32_t x, uint32_t y, const tecs_bitmap *pixels)
{
    tecs_lock_acquire(&lock);
    tecs_result result = image.id >= 1 && image.id <= store.records.count
        ? patch(&store.records.items[image.id - 1], x, y, pixels)
        : tecs_fail(TECS_ERR_NOT_FOUND, "there is no image %u", image.id);
    tecs_lock_release(&lock);
    return result;
}

void tecs_image_attach_maps(tecs_image image, tecs_material_maps maps)
{
    tecs_image_record *record = &store.records.items[image.id - 1];
    if (memcmp(&record->maps, &maps, sizeof maps) != 0) {
        record->maps = maps;
        record->version = ++store.version;
    }
}

tecs_result tecs_image_begin_load(tecs_image image, const char *file, tecs_image_source *source)
{
    char *copy = tecs_duplicate_string(file);
    if (copy == NULL) {
        return TECS_ERR_MEMORY;
    }
    tecs_lock_acquire(&lock);
    tecs_image_record *record = &store.records.items[image.id - 1];
    source->turn = ++last_turn;
    record->source = *source;
    tecs_free(record->file);
    record->file = copy;
    if (record->state != TECS_IMAGE_RESIDENT) {
        record->state = TECS_IMAGE_PENDING;
        tecs_free(record->failure);
        record->failure = NULL;
    }
    tecs_lock_release(&lock);
    return TECS_OK;
}

void tecs_image_end_load(tecs_image image, const tecs_image_source *source, tecs_bitmap bitmap)
{
    tecs_lock_acquire(&lock);
    tecs_image_record *record = &store.records.items[image.id - 1];
    if (source->turn > record->turn) {
        replace_pixels(record, bitmap);
        record->filter = source->filter;
        record->address = source->address;
        record->turn = source->turn;
    } else {
        tecs_free(bitmap.rgba);
    }
    tecs_lock_release(&lock);
}

void tecs_image_fail_load(tecs_image image, const tecs_image_source *source)
{
    char *failure = tecs_duplicate_string(tecs_last_error());
    tecs_lock_acquire(&lock);
    tecs_image_record *record = &store.records.items[image.id - 1];
    if (source->turn > record->turn && record->state != TECS_IMAGE_RESIDENT) {
        tecs_free(record->failure);
        record->failure = failure;
        record->state = TECS_IMAGE_FAILED;
    } else {
        tecs_free(failure);
    }
    tecs_lock_release(&lock);
}

tecs_result tecs_image_release(const char *name)
{
    TECS_TRY(check_name(name));
    const char *kept_name = tecs_asset_name_as_given(name);
    tecs_lock_acquire(&lock);
    uint32_t id = find_id(kept_name);
    bool has_pixels = id != 0 && store.records.items[id - 1].state == TECS_IMAGE_RESIDENT;
    if (has_pixels) {
        replace_pixels_by_hand(&store.records.items[id - 1], (tecs_bitmap){0});
    }
    tecs_lock_release(&lock);
    return has_pixels ? TECS_OK
                      : tecs_fail(TECS_ERR_NOT_FOUND, "image '%s' has no pixels to release", name);
}

/// Zeroed for an unknown id.
static tecs_image_record record_of(tecs_image image)
{
    tecs_image_record record = {0};
    tecs_lock_acquire(&lock);
    if (image.id >= 1 && image.id <= store.records.count) {
        record = store.records.items[image.id - 1];
    }
    tecs_lock_release(&lock);
    return record;
}

tecs_image_state tecs_image_state_of(tecs_image image)
{
    return record_of(image).state;
}

const char *tecs_image_failure_of(tecs_image image)
{
    return record_of(image).failure;
}

tecs_extent tecs_image_size_of(tecs_image image)
{
    tecs_bitmap bitmap = record_of(image).bitmap;
    return (tecs_extent){bitmap.width, bitmap.height};
}

tecs_material_maps tecs_image_material_maps(tecs_image image)
{
    return record_of(image).maps;
}

const char *tecs_image_name_of(tecs_image image)
{
    return record_of(image).name;
}

static const char *name_of(uint32_t id)
{
    return tecs_image_name_of((tecs_image){id});
}

/// An image that failed is left out, or a game that loads on every frame would retry as often.
static bool lacks_pixels(const tecs_image_record *record)
{
    return record->state == TECS_IMAGE_RELEASED || record->state == TECS_IMAGE_PENDING;
}

tecs_image tecs_image_take_wanted(tecs_image image)
{
    tecs_image found = {0};
    tecs_lock_acquire(&lock);
    for (uint32_t index = image.id; found.id == 0 && index < store.records.count; index++) {
        tecs_image_record *record = &store.records.items[index];
        if (record->is_wanted && lacks_pixels(record)) {
            found.id = index + 1;
        }
        record->is_wanted = false;
    }
    tecs_lock_release(&lock);
    return found;
}

static tecs_result id_of(const char *name, uint32_t *id)
{
    *id = tecs_image_id(name).id;
    if (*id == 0) {
        return tecs_last_result();
    }
    tecs_lock_acquire(&lock);
    tecs_image_record *record = &store.records.items[*id - 1];
    record->is_wanted = lacks_pixels(record);
    tecs_lock_release(&lock);
    return TECS_OK;
}

const tecs_name_table tecs_image_names = {"image", name_of, id_of};
