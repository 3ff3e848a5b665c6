/// Makes fonts from bytes and from assets, and again when their files change.
#include "assets/assets.h"
#include "assets/watcher.h"
#include "gfx2d/text/fonts.h"
#include "scene/describe.h"

#include <string.h>

static const char *const raster_names[] = {"sdf", "alpha", NULL};

#define tecs_described tecs_font_desc
static const tecs_field desc_fields[] = {
    TECS_FIELD(source),
    TECS_FIELD(name),
    TECS_RANGE_FIELD(size, "size", 1, TECS_MAX_FONT_SIZE),
    TECS_ENUM_FIELD(raster, "raster", raster_names),
};
#undef tecs_described

static const tecs_font_desc defaults = {.size = TECS_DEFAULT_FONT_SIZE};
const tecs_struct tecs_font_desc_layout =
    TECS_LAYOUT(tecs_font_desc, "font", desc_fields, &defaults);

/// Waits for the asset, and releases it.
static tecs_result adopt_asset(tecs_font_desc desc, tecs_asset asset, tecs_font *font)
{
    tecs_result result = tecs_asset_wait(asset);
    if (result == TECS_OK) {
        const tecs_buffer *file = tecs_asset_value(asset);
        desc.bytes = file->bytes;
        desc.byte_count = file->size;
        result = tecs_font_adopt(&desc, tecs_asset_file_of(asset), font);
    }
    tecs_asset_release(asset);
    return result;
}

/// How the font was made, if that was from the file. Otherwise the name is null.
static tecs_font_desc recall(tecs_font font, const char *file)
{
    tecs_font_desc desc = {0};
    tecs_fonts_lock();
    const tecs_font_record *record = tecs_font_record_of(font);
    if (record->file != NULL && strcmp(record->file, file) == 0) {
        desc =
            (tecs_font_desc){.name = record->name, .size = record->size, .raster = record->raster};
    }
    tecs_fonts_unlock();
    return desc;
}

static tecs_result reload_changed(const tecs_file_change *change)
{
    if (strcmp(change->kind, "font") != 0) {
        return TECS_OK;
    }
    for (uint32_t id = 1; id < tecs_font_count(); id++) {
        tecs_font font = {id};
        tecs_font_desc desc = recall(font, change->file);
        if (desc.name != NULL) {
            tecs_asset asset;
            TECS_TRY(tecs_assets_start_afresh(tecs_assets_current(), "font", change->file, &asset));
            TECS_TRY(adopt_asset(desc, asset, &font));
        }
    }
    return TECS_OK;
}

/// Fills in the defaults too.
static tecs_result check_desc(tecs_font_desc *desc)
{
    if ((desc->source != NULL) == (desc->bytes != NULL)) {
        return tecs_fail(TECS_ERR_ARGUMENT, "a font needs either a source or bytes");
    }
    desc->name = desc->name != NULL ? desc->name : desc->source;
    if (desc->name == NULL || desc->name[0] == '\0') {
        return tecs_fail(TECS_ERR_ARGUMENT, "a font needs a name, by which snapshots refer to it");
    }
    if (desc->byte_count > TECS_FACE_MAX_BYTES) {
        return tecs_fail(TECS_ERR_LIMIT, "font '%s' has %zu bytes; the limit is %u", desc->name,
            desc->byte_count, TECS_FACE_MAX_BYTES);
    }
    desc->size = desc->size != 0.0F ? desc->size : defaults.size;
    return tecs_struct_check(&tecs_font_desc_layout, desc);
}

tecs_result tecs_font_create(const tecs_font_desc *desc, tecs_font *font)
{
    if (desc == NULL || font == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "making a font needs a description and a place for it");
    }
    *font = (tecs_font){0};
    tecs_font_desc chosen = *desc;
    TECS_TRY(check_desc(&chosen));
    if (chosen.bytes != NULL) {
        return tecs_font_adopt(&chosen, NULL, font);
    }
    TECS_TRY(tecs_watcher_add_reloader(reload_changed));
    tecs_asset asset;
    TECS_TRY(tecs_assets_start(tecs_assets_current(), "font", chosen.source, &asset));
    return adopt_asset(chosen, asset, font);
}
