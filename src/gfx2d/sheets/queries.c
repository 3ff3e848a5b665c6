/// Answers a game's questions about a sheet.
#include "gfx2d/sheets/labels.h"
#include "gfx2d/sheets/store.h"
#include "tecs/log.h"

tecs_sheet_info tecs_sheet_describe(tecs_sheet sheet)
{
    tecs_sheet_info info = {0};
    tecs_sheets_lock();
    const tecs_sheet_record *record = tecs_sheets_get(sheet);
    if (record != NULL) {
        const tecs_sheet_contents *contents = record->contents;
        info = (tecs_sheet_info){record->name, contents->image_size, record->binding,
            contents->frame_count, contents->tag_count, contents->slice_count};
    }
    tecs_sheets_unlock();
    return info;
}

/// Like `tecs_sheets_open`, this and the next two keep the lock only if they succeed.
static const tecs_sheet_record *open_at_frame(tecs_sheet sheet, uint32_t frame)
{
    const tecs_sheet_record *record = tecs_sheets_open(sheet);
    if (record != NULL && (frame < 1 || frame > record->contents->frame_count)) {
        (void)tecs_fail(TECS_ERR_ARGUMENT, "sheet '%s' has no frame %u; they run from 1 to %u",
            record->name, frame, record->contents->frame_count);
        tecs_sheets_unlock();
        return NULL;
    }
    return record;
}

static const tecs_tag *open_tag(tecs_sheet sheet, uint32_t id, const tecs_sheet_contents **contents)
{
    const tecs_sheet_record *record = tecs_sheets_open(sheet);
    if (record == NULL) {
        return NULL;
    }
    *contents = record->contents;
    const tecs_tag *tag = tecs_contents_tag(record->contents, id);
    if (tag == NULL) {
        (void)tecs_fail(TECS_ERR_NOT_FOUND, "sheet '%s' has no tag with id %u", record->name, id);
        tecs_sheets_unlock();
    }
    return tag;
}

static const tecs_slice *open_slice(
    tecs_sheet sheet, uint32_t id, uint32_t frame, const tecs_sheet_contents **contents)
{
    const tecs_sheet_record *record = open_at_frame(sheet, frame);
    if (record == NULL) {
        return NULL;
    }
    *contents = record->contents;
    const tecs_slice *slice = tecs_contents_slice(record->contents, id);
    if (slice == NULL) {
        (void)tecs_fail(TECS_ERR_NOT_FOUND, "sheet '%s' has no slice with id %u", record->name, id);
        tecs_sheets_unlock();
    }
    return slice;
}

static tecs_result check_place(const void *place)
{
    return place != NULL ? TECS_OK
                         : tecs_fail(TECS_ERR_ARGUMENT, "a sheet needs a place for its answer");
}

tecs_result tecs_sheet_get_frame(tecs_sheet sheet, uint32_t frame, tecs_frame_info *info)
{
    TECS_TRY(check_place(info));
    const tecs_sheet_record *record = open_at_frame(sheet, frame);
    if (record == NULL) {
        return tecs_last_result();
    }
    *info = tecs_contents_frame(record->contents, record->binding, frame);
    tecs_sheets_unlock();
    return TECS_OK;
}

tecs_sprite tecs_sheet_sprite(tecs_sheet sheet, uint32_t frame)
{
    tecs_frame_info info = {.sprite = tecs_sprite_of((tecs_image){0})};
    (void)tecs_sheet_get_frame(sheet, frame, &info);
    return info.sprite;
}

bool tecs_sheet_has_tag(tecs_sheet sheet, const char *name)
{
    uint32_t id = tecs_label_find(name);
    tecs_sheets_lock();
    const tecs_sheet_record *record = tecs_sheets_get(sheet);
    bool found = id != 0 && record != NULL && tecs_contents_tag(record->contents, id) != NULL;
    tecs_sheets_unlock();
    return found;
}

static bool is_first_report(tecs_sheet_record *record, uint32_t id)
{
    for (uint32_t index = 0; index < record->reported.count; index++) {
        if (record->reported.items[index] == id) {
            return false;
        }
    }
    return tecs_array_push(&record->reported, id);
}

uint32_t tecs_sheet_tag_id(tecs_sheet sheet, const char *name)
{
    uint32_t id = 0;
    if (name == NULL || tecs_label_intern(name, &id) != TECS_OK) {
        return 0;
    }
    tecs_sheet_record *record = tecs_sheets_open(sheet);
    if (record == NULL) {
        return 0;
    }
    bool found = tecs_contents_tag(record->contents, id) != NULL;
    const char *to_report = !found && is_first_report(record, id) ? record->name : NULL;
    tecs_sheets_unlock();
    if (to_report != NULL) {
        tecs_log(tecs_logger_get("tecs.gfx"), TECS_LOG_WARN,
            "sheet '%s' has no tag '%s'; the whole sheet stands in for it", to_report, name);
    }
    return found ? id : 0;
}

bool tecs_sheet_tag_at(tecs_sheet sheet, uint32_t index, tecs_sheet_tag *tag)
{
    tecs_sheets_lock();
    const tecs_sheet_record *record = tecs_sheets_get(sheet);
    bool found = tag != NULL && record != NULL && index < record->contents->tag_count;
    if (found) {
        *tag = record->contents->tags[index].given;
    }
    tecs_sheets_unlock();
    return found;
}

double tecs_sheet_cycle(tecs_sheet sheet, uint32_t tag)
{
    const tecs_sheet_contents *contents = NULL;
    const tecs_tag *found = open_tag(sheet, tag, &contents);
    if (found == NULL) {
        return 0.0;
    }
    double cycle = found->cycle;
    tecs_sheets_unlock();
    return cycle;
}

uint32_t tecs_sheet_frame_at(tecs_sheet sheet, uint32_t tag, double time)
{
    const tecs_sheet_contents *contents = NULL;
    const tecs_tag *found = open_tag(sheet, tag, &contents);
    if (found == NULL) {
        return 0;
    }
    uint32_t frame = tecs_tag_frame_at(contents, found, tecs_phase_of_time(found, time));
    tecs_sheets_unlock();
    return frame;
}

uint32_t tecs_sheet_slice_id(tecs_sheet sheet, const char *name)
{
    uint32_t id = tecs_label_find(name);
    tecs_sheets_lock();
    const tecs_sheet_record *record = tecs_sheets_get(sheet);
    bool found = record != NULL && tecs_contents_slice(record->contents, id) != NULL;
    tecs_sheets_unlock();
    return found ? id : 0;
}

bool tecs_sheet_slice_at(tecs_sheet sheet, uint32_t index, tecs_sheet_slice *slice)
{
    tecs_sheets_lock();
    const tecs_sheet_record *record = tecs_sheets_get(sheet);
    bool found = slice != NULL && record != NULL && index < record->contents->slice_count;
    if (found) {
        const tecs_sheet_slice *given = &record->contents->slices[index].given;
        *slice = (tecs_sheet_slice){.name = given->name, .data = given->data};
    }
    tecs_sheets_unlock();
    return found;
}

tecs_result tecs_sheet_slice_key_at(
    tecs_sheet sheet, uint32_t slice, uint32_t frame, tecs_slice_key *key)
{
    TECS_TRY(check_place(key));
    const tecs_sheet_contents *contents = NULL;
    const tecs_slice *found = open_slice(sheet, slice, frame, &contents);
    if (found == NULL) {
        return tecs_last_result();
    }
    *key = *tecs_slice_key_in_force(found, frame);
    tecs_sheets_unlock();
    return TECS_OK;
}

tecs_result tecs_sheet_pivot_of(tecs_sheet sheet, uint32_t slice, uint32_t frame, tecs_pivot *pivot)
{
    TECS_TRY(check_place(pivot));
    const tecs_sheet_contents *contents = NULL;
    const tecs_slice *found = open_slice(sheet, slice, frame, &contents);
    if (found == NULL) {
        return tecs_last_result();
    }
    tecs_point point = tecs_slice_key_pivot(tecs_slice_key_in_force(found, frame));
    const tecs_sheet_frame *at = &contents->frames[frame - 1];
    *pivot =
        (tecs_pivot){point.x / (float)at->source_width, point.y / (float)at->source_height, slice};
    tecs_sheets_unlock();
    return TECS_OK;
}
