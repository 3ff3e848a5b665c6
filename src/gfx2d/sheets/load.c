/// Makes sheets of Aseprite's exports, and follows their files.
#include "assets/assets.h"
#include "assets/watcher.h"
#include "base/path.h"
#include "formats/aseprite.h"
#include "gfx2d/image.h"
#include "gfx2d/sheets/labels.h"
#include "gfx2d/sheets/store.h"

#include <string.h>

typedef tecs_result (*start_fn)(tecs_assets *, const char *kind, const char *path, tecs_asset *);

tecs_sheet tecs_sheet_from_aseprite(const char *json, size_t size, const char *name)
{
    tecs_aseprite *exported =
        tecs_aseprite_read(json, size, name != NULL ? name : "Aseprite sheet");
    if (exported == NULL) {
        return (tecs_sheet){0};
    }
    tecs_sheet_desc desc = exported->sheet;
    desc.name = name != NULL ? name : exported->image;
    tecs_sheet sheet = tecs_sheet_create(&desc);
    tecs_aseprite_free(exported);
    return sheet;
}

static tecs_result decode(const char *path, const void *bytes, size_t size, void **value)
{
    *value = tecs_aseprite_read(bytes, size, tecs_path_name(path));
    return *value != NULL ? TECS_OK : tecs_last_result();
}

static void release(void *value)
{
    tecs_aseprite_free(value);
}

static const tecs_asset_kind sheet_kind = {"sheet", decode, release};

/// Exports often name the image from wherever Aseprite ran, so its folders count only if they are
/// there.
static tecs_result find_image(const char *sheet_path, const char *image, tecs_path *path)
{
    tecs_path folder;
    tecs_path file;
    TECS_TRY(tecs_path_join(&folder, "", sheet_path));
    (void)tecs_path_to_parent(&folder);
    if (image[0] != '/' && tecs_path_join(path, folder.text, image) == TECS_OK &&
        tecs_asset_path(&file, path->text) == TECS_OK &&
        tecs_path_kind_of(file.text) == TECS_PATH_FILE) {
        return TECS_OK;
    }
    const char *name = tecs_path_name(image);
    const char *backslash = strrchr(name, '\\');
    return tecs_path_join(path, folder.text, backslash != NULL ? backslash + 1 : name);
}

static tecs_result load_image(
    const tecs_aseprite *exported, const tecs_sheet_source *source, tecs_image *image)
{
    if (exported->image == NULL) {
        return tecs_fail(TECS_ERR_FORMAT, "meta.image is missing, so it names no image");
    }
    tecs_path path;
    TECS_TRY(find_image(source->path, exported->image, &path));
    *image =
        tecs_image_load(path.text, &(tecs_image_options){NULL, source->filter, source->address});
    return image->id != 0 ? TECS_OK : tecs_last_result();
}

static tecs_result keep(const char *text, const char **kept)
{
    uint32_t id = 0;
    TECS_TRY(tecs_label_intern(text, &id));
    *kept = tecs_label_text(id);
    return TECS_OK;
}

static tecs_result take(
    tecs_asset asset, const char *name, tecs_sheet_source source, tecs_sheet *sheet)
{
    TECS_TRY(tecs_asset_wait(asset));
    TECS_TRY(keep(source.path, &source.path));
    TECS_TRY(keep(tecs_asset_file_of(asset), &source.file));
    tecs_image image = {0};
    if (load_image(tecs_asset_value(asset), &source, &image) != TECS_OK) {
        return tecs_fail(tecs_last_result(), "sheet '%s': %s", source.path, tecs_last_error());
    }
    // The value is read afresh, since a reload may have swapped it during that wait.
    tecs_sheet_desc desc = ((const tecs_aseprite *)tecs_asset_value(asset))->sheet;
    desc.name = name;
    *sheet = tecs_sheets_add_loaded(&desc, &source, image);
    return sheet->id != 0 ? TECS_OK : tecs_last_result();
}

static tecs_sheet load(const char *name, tecs_sheet_source source, start_fn start)
{
    tecs_sheet sheet = {0};
    tecs_asset asset;
    if (start(tecs_assets_current(), sheet_kind.name, source.path, &asset) == TECS_OK) {
        (void)take(asset, name, source, &sheet);
        tecs_asset_release(asset);
    }
    return sheet;
}

/// Moves `sheet` to the next one that came from the file and still has its name.
static bool next_from(const char *file, tecs_sheet *sheet, tecs_sheet_record *found)
{
    for (;;) {
        tecs_sheets_lock();
        const tecs_sheet_record *record = tecs_sheets_get((tecs_sheet){++sheet->id});
        if (record != NULL) {
            *found = *record;
        }
        tecs_sheets_unlock();
        if (record == NULL) {
            return false;
        }
        if (found->source.file != NULL && strcmp(found->source.file, file) == 0 &&
            tecs_sheet_find(found->name).id == sheet->id) {
            return true;
        }
    }
}

static tecs_result reload_changed(const tecs_file_change *change)
{
    tecs_sheet sheet = {0};
    tecs_sheet_record record;
    while (strcmp(change->kind, sheet_kind.name) == 0 && next_from(change->file, &sheet, &record)) {
        if (load(record.name, record.source, tecs_assets_start_afresh).id == 0) {
            return tecs_last_result();
        }
    }
    return TECS_OK;
}

static tecs_result begin_load(const char *path, const tecs_image_options *options)
{
    if (path == NULL || path[0] == '\0') {
        return tecs_fail(TECS_ERR_ARGUMENT, "loading a sheet needs a path");
    }
    TECS_TRY(tecs_struct_check(&tecs_image_options_layout, options));
    TECS_TRY(tecs_assets_add_kind(&sheet_kind));
    return tecs_watcher_add_reloader(reload_changed);
}

tecs_sheet tecs_sheet_load(const char *path, const tecs_image_options *options)
{
    tecs_image_options chosen = options != NULL ? *options : (tecs_image_options){0};
    if (begin_load(path, &chosen) != TECS_OK) {
        return (tecs_sheet){0};
    }
    tecs_sheet_source source = {.path = path, .filter = chosen.filter, .address = chosen.address};
    return load(chosen.name != NULL ? chosen.name : path, source, tecs_assets_start);
}
