/// Keeps fonts by name.
#include "gfx2d/text/fonts.h"

#include "base/compiler.h"
#include "base/lock.h"
#include "gfx2d/text/builtin_font.h"
#include "tecs/log.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

static tecs_lock lock = TECS_LOCK_INITIALIZER;
static tecs_font_record builtin = {.name = "", .size = TECS_DEFAULT_FONT_SIZE};
static TECS_ARRAY(tecs_font_record) records; ///< The first has id 1.
static tecs_map ids;                         ///< By name, each stored as a pointer.
static _Atomic uint64_t version;

void tecs_fonts_lock(void)
{
    tecs_lock_acquire(&lock);
}

void tecs_fonts_unlock(void)
{
    tecs_lock_release(&lock);
}

uint64_t tecs_fonts_version(void)
{
    return atomic_load(&version);
}

static tecs_font_grid grid_of(const tecs_font_record *record)
{
    tecs_face_metrics metrics = tecs_face_metrics_of(record->face);
    double per_em =
        record->raster == TECS_RASTER_ALPHA ? (double)record->size : (double)metrics.units_per_em;
    double per_unit = per_em / metrics.units_per_em;
    long height = lround((metrics.ascent + metrics.descent + metrics.line_gap) * per_unit);
    long space = lround(metrics.space * per_unit);
    return (tecs_font_grid){
        .steps_per_em = per_em,
        .steps_per_unit = per_unit,
        .ascent = (int32_t)lround((metrics.ascent + metrics.line_gap / 2.0) * per_unit),
        .line_height = (int32_t)TECS_MAX(height, 1),
        .space = (int32_t)TECS_MAX(space, 1),
    };
}

tecs_font_record *tecs_font_record_of(tecs_font font)
{
    if (font.id >= 1 && font.id <= records.count) {
        return &records.items[font.id - 1];
    }
    if (builtin.face == NULL) {
        if (tecs_face_open("built-in", tecs_builtin_font, tecs_builtin_font_size, &builtin.face) !=
            TECS_OK) {
            return NULL;
        }
        builtin.grid = grid_of(&builtin);
    }
    return &builtin;
}

uint32_t tecs_font_count(void)
{
    tecs_fonts_lock();
    uint32_t count = records.count + 1;
    tecs_fonts_unlock();
    return count;
}

/// The next two need the lock.
static uint32_t find_id(const char *name)
{
    return (uint32_t)(uintptr_t)tecs_map_get_named(&ids, name);
}

static tecs_result add_name(const char *name, uint32_t *id)
{
    if (records.count == TECS_MAX_FONTS) {
        return tecs_fail(
            TECS_ERR_LIMIT, "font '%s': there are %u names already", name, TECS_MAX_FONTS);
    }
    char *copy = tecs_duplicate_string(name);
    if (copy == NULL || !tecs_array_make_room(&records) ||
        !tecs_map_set_named(&ids, copy, (void *)(uintptr_t)(records.count + 1))) {
        tecs_free(copy);
        return TECS_ERR_MEMORY;
    }
    tecs_array_append(&records, (tecs_font_record){.name = copy});
    *id = records.count;
    return TECS_OK;
}

static tecs_result open_record(
    const tecs_font_desc *desc, const char *file, tecs_font_record *record)
{
    record->size = desc->size;
    record->raster = desc->raster;
    // One byte more, so that an empty file is refused as a font and not as an allocation.
    record->bytes = tecs_allocate(desc->byte_count + 1);
    record->file = file != NULL ? tecs_duplicate_string(file) : NULL;
    if (record->bytes == NULL || (file != NULL && record->file == NULL)) {
        return TECS_ERR_MEMORY;
    }
    memcpy(record->bytes, desc->bytes, desc->byte_count);
    TECS_TRY(tecs_face_open(desc->name, record->bytes, desc->byte_count, &record->face));
    record->grid = grid_of(record);
    return TECS_OK;
}

/// Leaves in `record` what the name had before.
static tecs_result swap_in(const char *name, tecs_font_record *record, tecs_font *font)
{
    font->id = find_id(name);
    if (font->id == 0) {
        TECS_TRY(add_name(name, &font->id));
    }
    tecs_font_record *place = &records.items[font->id - 1];
    tecs_font_record old = *place;
    *place = *record;
    place->name = old.name;
    place->atlas = old.atlas;
    place->revision = atomic_fetch_add(&version, 1) + 1;
    place->atlas.halvings = 0;
    place->atlas.ignores_zoom = false;
    tecs_glyph_atlas_clear(&place->atlas);
    *record = old;
    return TECS_OK;
}

tecs_result tecs_font_adopt(const tecs_font_desc *desc, const char *file, tecs_font *font)
{
    tecs_font_record record = {0};
    tecs_result result = open_record(desc, file, &record);
    if (result == TECS_OK) {
        tecs_fonts_lock();
        result = swap_in(desc->name, &record, font);
        tecs_fonts_unlock();
    }
    tecs_face_close(record.face);
    tecs_free(record.bytes);
    tecs_free(record.file);
    return result;
}

tecs_result tecs_font_find(const char *name, tecs_font *font)
{
    if (name == NULL || font == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "finding a font needs a name and a place for it");
    }
    tecs_fonts_lock();
    font->id = find_id(name);
    tecs_fonts_unlock();
    return font->id != 0 ? TECS_OK : tecs_fail(TECS_ERR_NOT_FOUND, "there is no font '%s'", name);
}

static tecs_font_info info_of(const tecs_font_record *record)
{
    const tecs_font_grid *grid = &record->grid;
    return (tecs_font_info){
        .name = record->name,
        .size = record->size,
        .raster = record->raster,
        .line_height = (float)(grid->line_height / grid->steps_per_em),
        .ascent = (float)(grid->ascent / grid->steps_per_em),
        .descent = (float)((grid->line_height - grid->ascent) / grid->steps_per_em),
        .atlas = record->atlas.image,
    };
}

tecs_result tecs_font_describe(tecs_font font, tecs_font_info *info)
{
    if (info == NULL || font.id >= tecs_font_count()) {
        return tecs_fail(TECS_ERR_ARGUMENT, "cannot describe font %u: %s", font.id,
            info == NULL ? "there is no place for the description" : "no font has that id");
    }
    tecs_fonts_lock();
    const tecs_font_record *record = tecs_font_record_of(font);
    if (record != NULL) {
        *info = info_of(record);
    }
    tecs_fonts_unlock();
    return record != NULL ? TECS_OK : tecs_last_result();
}

static const char *name_of(uint32_t id)
{
    tecs_fonts_lock();
    const char *name = id >= 1 && id <= records.count ? records.items[id - 1].name : NULL;
    tecs_fonts_unlock();
    return name;
}

static tecs_result id_of(const char *name, uint32_t *id)
{
    tecs_fonts_lock();
    *id = find_id(name);
    tecs_fonts_unlock();
    if (*id == 0) {
        tecs_log(tecs_logger_get("tecs.text"), TECS_LOG_WARN,
            "there is no font '%s', so the built-in one stands in", name);
    }
    return TECS_OK;
}

const tecs_name_table tecs_font_names = {"font", name_of, id_of};
