/// Gives images their pixels from files, by way of the assets.
#include "gfx2d/image.h"

#include "assets/assets.h"
#include "assets/watcher.h"
#include "base/path.h"

#include <string.h>

/// A load that is under way, with its hold on the asset.
typedef struct image_load {
    tecs_asset_listener listener; ///< First, so that it stands for the whole.
    tecs_asset asset;
    tecs_image image;
    tecs_image_source source;
} image_load;

static tecs_result reload_changed(const tecs_file_change *change);

static tecs_result check_load(const char *path, const tecs_image_options *options)
{
    if (path == NULL || path[0] == '\0') {
        return tecs_fail(TECS_ERR_ARGUMENT, "loading an image needs a path");
    }
    TECS_TRY(tecs_struct_check(&tecs_image_options_layout, options));
    return tecs_watcher_add_reloader(reload_changed);
}

typedef tecs_result (*start_fn)(tecs_assets *, const char *kind, const char *path, tecs_asset *);

static tecs_result begin(
    image_load *load, const char *path, const tecs_image_options *options, start_fn start)
{
    tecs_image_options chosen = options != NULL ? *options : (tecs_image_options){0};
    TECS_TRY(check_load(path, &chosen));
    load->image = tecs_image_id(chosen.name != NULL ? chosen.name : path);
    if (load->image.id == 0) {
        return tecs_last_result();
    }
    TECS_TRY(start(tecs_assets_current(), "image", path, &load->asset));
    load->source = (tecs_image_source){.filter = chosen.filter, .address = chosen.address};
    tecs_result result =
        tecs_image_begin_load(load->image, tecs_asset_file_of(load->asset), &load->source);
    if (result != TECS_OK) {
        tecs_asset_release(load->asset);
    }
    return result;
}

static tecs_result take_pixels(const image_load *load)
{
    tecs_asset_image *decoded = (tecs_asset_image *)tecs_asset_value(load->asset);
    tecs_bitmap bitmap = {decoded->width, decoded->height, decoded->pixels};
    if (tecs_asset_holds(load->asset) == 1) {
        decoded->pixels = NULL;
    } else {
        bitmap.rgba = tecs_duplicate(bitmap.rgba, tecs_bitmap_size(&bitmap));
    }
    if (bitmap.rgba == NULL) {
        return TECS_ERR_MEMORY;
    }
    tecs_image_end_load(load->image, &load->source, bitmap);
    return TECS_OK;
}

/// Takes how the asset's load ended.
static tecs_result end(const image_load *load, tecs_result result)
{
    if (result == TECS_OK) {
        result = take_pixels(load);
    }
    if (result != TECS_OK && result != TECS_ERR_CANCELLED) {
        tecs_image_fail_load(load->image, &load->source);
    }
    tecs_asset_release(load->asset);
    return result;
}

static tecs_image load_and_wait(const char *path, const tecs_image_options *options, start_fn start)
{
    image_load load = {0};
    bool loaded = begin(&load, path, options, start) == TECS_OK &&
        end(&load, tecs_asset_wait(load.asset)) == TECS_OK;
    return loaded ? load.image : (tecs_image){0};
}

tecs_image tecs_image_load(const char *path, const tecs_image_options *options)
{
    return load_and_wait(path, options, tecs_assets_start);
}

static void end_unawaited(tecs_asset_listener *listener)
{
    image_load *load = (image_load *)listener;
    const char *failure = tecs_asset_failure_of(load->asset);
    (void)end(load, failure != NULL ? tecs_fail(TECS_ERR_IO, "%s", failure) : TECS_OK);
    tecs_free(load);
}

tecs_image tecs_image_start_load(const char *path, const tecs_image_options *options)
{
    image_load *load = TECS_NEW(image_load);
    if (load == NULL || begin(load, path, options, tecs_assets_start) != TECS_OK) {
        tecs_free(load);
        return (tecs_image){0};
    }
    load->listener.ended = end_unawaited;
    tecs_asset_listen(load->asset, &load->listener);
    return load->image;
}

/// How the image was last asked for. The path is empty if it does not come from a file.
static tecs_image_options recall(tecs_image image, tecs_path *file)
{
    const tecs_image_record *record = &tecs_images_lock()->records.items[image.id - 1];
    tecs_image_options options = {record->name, record->source.filter, record->source.address};
    (void)tecs_path_join(file, "", record->file != NULL ? record->file : "");
    tecs_images_unlock();
    return options;
}

tecs_image tecs_image_need(const char *name)
{
    tecs_image image = tecs_image_id(name);
    if (image.id == 0 || tecs_image_state_of(image) == TECS_IMAGE_RESIDENT) {
        return image;
    }
    tecs_path file;
    tecs_image_options options = recall(image, &file);
    return tecs_image_load(file.text[0] != '\0' ? file.text : name, &options);
}

/// The first after `image` that comes from the file, or a null handle.
static tecs_image next_from(const char *file, tecs_image image)
{
    const tecs_image_store *store = tecs_images_lock();
    uint32_t index = image.id;
    while (index < store->records.count &&
        (store->records.items[index].file == NULL ||
            strcmp(store->records.items[index].file, file) != 0)) {
        index++;
    }
    image.id = index < store->records.count ? index + 1 : 0;
    tecs_images_unlock();
    return image;
}

static tecs_result reload_changed(const tecs_file_change *change)
{
    tecs_image image = {0};
    while (strcmp(change->kind, "image") == 0 && (image = next_from(change->file, image)).id != 0) {
        tecs_path file;
        tecs_image_options options = recall(image, &file);
        if (load_and_wait(change->file, &options, tecs_assets_start_afresh).id == 0) {
            return tecs_last_result();
        }
    }
    return TECS_OK;
}
