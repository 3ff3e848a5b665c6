/// Keeps sheets by name, and replaces their contents.
#include "gfx2d/sheets/store.h"

#include "base/lock.h"
#include "base/map.h"
#include "gfx2d/sheets/labels.h"
#include "tecs/log.h"

static tecs_lock lock = TECS_LOCK_INITIALIZER;
static TECS_ARRAY(tecs_sheet_record) records;
static tecs_map ids; ///< By name, each stored as a pointer.
static uint64_t version;

void tecs_sheets_lock(void)
{
    tecs_lock_acquire(&lock);
}

void tecs_sheets_unlock(void)
{
    tecs_lock_release(&lock);
}

tecs_sheet_record *tecs_sheets_get(tecs_sheet sheet)
{
    while (sheet.id > 0 && sheet.id <= records.count) {
        tecs_sheet_record *record = &records.items[sheet.id - 1];
        if (record->contents != NULL) {
            return record;
        }
        sheet = record->earlier;
    }
    return NULL;
}

uint32_t tecs_sheets_count(void)
{
    return records.count;
}

uint64_t tecs_sheets_version(void)
{
    return version;
}

tecs_sheet_record *tecs_sheets_open(tecs_sheet sheet)
{
    tecs_sheets_lock();
    tecs_sheet_record *record = tecs_sheets_get(sheet);
    if (record == NULL) {
        tecs_sheets_unlock();
        (void)tecs_fail(TECS_ERR_NOT_FOUND, "no sheet has the id %u", sheet.id);
    }
    return record;
}

tecs_sheet tecs_sheets_handle_of(const tecs_sheet_record *record)
{
    return (tecs_sheet){(uint32_t)(record - records.items) + 1};
}

static tecs_sheet find(const char *name)
{
    return (tecs_sheet){(uint32_t)(uintptr_t)tecs_map_get_named(&ids, name)};
}

static bool give_name(const char *name, tecs_sheet sheet)
{
    return tecs_map_set_named(&ids, name, (void *)(uintptr_t)sheet.id);
}

/// Fills in a record that is not in the store yet.
static tecs_result prepare(const tecs_sheet_desc *desc, tecs_sheet_record *record)
{
    if (desc == NULL || desc->name == NULL || desc->name[0] == '\0') {
        return tecs_fail(TECS_ERR_ARGUMENT, "a sheet needs a name");
    }
    uint32_t label = 0;
    TECS_TRY(tecs_label_intern(desc->name, &label));
    record->name = tecs_label_text(label);
    record->contents = tecs_sheet_contents_create(desc);
    if (record->contents == NULL) {
        return tecs_fail(tecs_last_result(), "sheet '%s': %s", desc->name, tecs_last_error());
    }
    return TECS_OK;
}

/// Takes the record's contents, even on failure.
static tecs_sheet add(tecs_sheet_record record)
{
    record.earlier = find(record.name);
    tecs_sheet sheet = {records.count + 1};
    if (records.count == TECS_MAX_SHEETS) {
        (void)tecs_fail(
            TECS_ERR_LIMIT, "sheet '%s': there are %u already", record.name, TECS_MAX_SHEETS);
    } else if (tecs_array_make_room(&records) && give_name(record.name, sheet)) {
        tecs_array_append(&records, record);
        version++;
        return sheet;
    }
    tecs_sheet_contents_free(record.contents);
    return (tecs_sheet){0};
}

tecs_sheet tecs_sheet_create(const tecs_sheet_desc *desc)
{
    tecs_sheet_record record = {.binding = tecs_sprite_of((tecs_image){0})};
    if (prepare(desc, &record) != TECS_OK) {
        return (tecs_sheet){0};
    }
    tecs_sheets_lock();
    tecs_sheet sheet = add(record);
    tecs_sheets_unlock();
    return sheet;
}

static tecs_result refuse_loss(const tecs_sheet_record *record, const char *what, const char *name)
{
    return tecs_fail(TECS_ERR_STATE,
        "sheet '%s' cannot be replaced: its %s '%s' would be lost, and that id may be in use",
        record->name, what, name);
}

/// On success `rebuilt` is left with no contents.
static tecs_result take_contents(tecs_sheet_record *record, tecs_sheet_record *rebuilt)
{
    const tecs_sheet_contents *old = record->contents;
    for (uint32_t index = 0; index < old->tag_count; index++) {
        if (tecs_contents_tag(rebuilt->contents, old->tags[index].id) == NULL) {
            return refuse_loss(record, "tag", old->tags[index].given.name);
        }
    }
    for (uint32_t index = 0; index < old->slice_count; index++) {
        if (tecs_contents_slice(rebuilt->contents, old->slices[index].id) == NULL) {
            return refuse_loss(record, "slice", old->slices[index].given.name);
        }
    }
    tecs_sheet_contents_free(record->contents);
    record->contents = rebuilt->contents;
    rebuilt->contents = NULL;
    if (rebuilt->binding.image.id != 0) {
        record->binding = rebuilt->binding;
    }
    if (rebuilt->source.path != NULL) {
        record->source = rebuilt->source;
    }
    version++;
    return TECS_OK;
}

tecs_sheet tecs_sheets_add_loaded(
    const tecs_sheet_desc *desc, const tecs_sheet_source *source, tecs_image image)
{
    tecs_sheet_record loaded = {.binding = tecs_sprite_of(image), .source = *source};
    if (prepare(desc, &loaded) != TECS_OK) {
        return (tecs_sheet){0};
    }
    tecs_sheets_lock();
    tecs_sheet sheet = find(loaded.name);
    tecs_sheet_record *record = tecs_sheets_get(sheet);
    if (record == NULL || record->source.file != source->file) {
        sheet = add(loaded);
    } else if (take_contents(record, &loaded) != TECS_OK) {
        tecs_sheet_contents_free(loaded.contents);
        sheet.id = 0;
    }
    tecs_sheets_unlock();
    return sheet;
}

static tecs_result replace(tecs_sheet_record *rebuilt, tecs_sheet *sheet)
{
    tecs_sheet_record *record = tecs_sheets_get(rebuilt->earlier);
    if (record == NULL) {
        return tecs_fail(
            TECS_ERR_NOT_FOUND, "there is no earlier sheet named '%s' to replace", rebuilt->name);
    }
    if (!give_name(record->name, tecs_sheets_handle_of(record))) {
        return TECS_ERR_MEMORY;
    }
    TECS_TRY(take_contents(record, rebuilt));
    if (sheet != NULL) {
        *sheet = tecs_sheets_handle_of(record);
    }
    return TECS_OK;
}

tecs_result tecs_sheet_replace(tecs_sheet rebuilt, tecs_sheet *sheet)
{
    tecs_sheet_record *record = tecs_sheets_open(rebuilt);
    if (record == NULL) {
        return TECS_ERR_NOT_FOUND;
    }
    tecs_result result = replace(record, sheet);
    tecs_sheets_unlock();
    return result;
}

tecs_sheet tecs_sheet_find(const char *name)
{
    tecs_sheets_lock();
    tecs_sheet sheet = name != NULL ? find(name) : (tecs_sheet){0};
    tecs_sheets_unlock();
    return sheet;
}

tecs_result tecs_sheet_bind(tecs_sheet sheet, tecs_sprite region)
{
    TECS_TRY(tecs_struct_check(&tecs_component_describe(TECS_ID(tecs_sprite))->layout, &region));
    if (region.image.id != 0 && tecs_image_name_of(region.image) == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "bind: no image has the id %u", region.image.id);
    }
    tecs_sheet_record *record = tecs_sheets_open(sheet);
    if (record == NULL) {
        return TECS_ERR_NOT_FOUND;
    }
    record->binding = region;
    version++;
    tecs_sheets_unlock();
    return TECS_OK;
}

static const char *name_of(uint32_t id)
{
    return tecs_sheet_describe((tecs_sheet){id}).name;
}

static tecs_result id_of(const char *name, uint32_t *id)
{
    *id = tecs_sheet_find(name).id;
    if (*id == 0) {
        tecs_log(tecs_logger_get("tecs.gfx"), TECS_LOG_WARN,
            "there is no sheet '%s', so its animations show no frames; make it before loading",
            name);
    }
    return TECS_OK;
}

const tecs_name_table tecs_sheet_names = {"sheet", name_of, id_of};
