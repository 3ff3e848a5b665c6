/// Keeps each thread's assets, and counts the holds on them.
#include "assets/record.h"

#include "base/memory.h"

#include <string.h>

static atomic_uint_fast64_t last_id;

/// By id. It holds no memory while it is empty, so a thread has nothing to clean up.
static _Thread_local tecs_map records;

tecs_asset_record *tecs_asset_record_create(
    const tecs_asset_kind *kind, const char *location, const char *key)
{
    tecs_asset_record *record = TECS_NEW(tecs_asset_record);
    if (record == NULL) {
        return NULL;
    }
    record->id = atomic_fetch_add(&last_id, 1) + 1;
    record->kind = kind;
    record->location = tecs_duplicate_string(location);
    record->key = tecs_duplicate_string(key);
    if (record->location == NULL || record->key == NULL ||
        !tecs_map_set(&records, record->id, record)) {
        tecs_asset_record_free_if_unused(record);
        return NULL;
    }
    record->file = record->key + strlen(kind->name) + 1;
    record->holds = 1;
    return record;
}

tecs_asset_record *tecs_asset_record_find(tecs_asset asset)
{
    return tecs_map_get(&records, asset.id);
}

tecs_asset_record *tecs_asset_record_next(uint32_t *cursor)
{
    return tecs_map_next(&records, cursor);
}

static void drop_outcome(tecs_asset_record *record)
{
    if (record->value != NULL) {
        record->kind->release(record->value);
    }
    tecs_free(record->failure);
    record->value = NULL;
    record->failure = NULL;
}

void tecs_asset_record_free_if_unused(tecs_asset_record *record)
{
    if (record->holds == 0 && !record->job_under_way) {
        drop_outcome(record);
        tecs_free(record->location);
        tecs_free(record->key);
        tecs_free(record);
    }
}

void tecs_asset_record_set_value(tecs_asset_record *record, void *value, uint64_t loaded_by)
{
    drop_outcome(record);
    record->state = TECS_ASSET_RESIDENT;
    record->value = value;
    record->loaded_by = loaded_by;
    record->revision++;
}

void tecs_asset_record_set_failed(tecs_asset_record *record)
{
    drop_outcome(record);
    record->state = TECS_ASSET_FAILED;
    record->result = tecs_last_result();
    record->failure = tecs_duplicate_string(tecs_last_error());
}

static tecs_result fail_released(void)
{
    return tecs_fail(TECS_ERR_STATE, "the asset has been released");
}

tecs_result tecs_asset_retain(tecs_asset asset)
{
    tecs_asset_record *record = tecs_asset_record_find(asset);
    if (record == NULL) {
        return fail_released();
    }
    if (record->holds == UINT32_MAX) {
        return tecs_fail(TECS_ERR_LIMIT, "'%s' has too many holds", record->location);
    }
    record->holds++;
    return TECS_OK;
}

void tecs_asset_release(tecs_asset asset)
{
    tecs_asset_record *record = tecs_asset_record_find(asset);
    if (record == NULL || --record->holds > 0) {
        return;
    }
    tecs_map_remove(&records, asset.id);
    if (records.count == 0) {
        tecs_map_free(&records);
    }
    tecs_waiters_close(&record->waiters);
    if (record->loader != NULL) {
        tecs_asset_record_end_load(record);
    } else {
        tecs_asset_record_free_if_unused(record);
    }
}

tecs_result tecs_asset_wait(tecs_asset asset)
{
    TECS_TRY(tecs_check_cancelled());
    while (tecs_asset_state_of(asset) == TECS_ASSET_LOADING) {
        tecs_result result = tecs_wait(&tecs_asset_record_find(asset)->waiters, TECS_NO_DEADLINE);
        if (result == TECS_ERR_CANCELLED ||
            (result != TECS_OK && tecs_asset_record_find(asset) != NULL)) {
            return result;
        }
    }
    const tecs_asset_record *record = tecs_asset_record_find(asset);
    if (record == NULL) {
        return fail_released();
    }
    return record->state == TECS_ASSET_FAILED
        ? tecs_fail(record->result, "%s", tecs_asset_failure_of(asset))
        : TECS_OK;
}

void tecs_asset_listen(tecs_asset asset, tecs_asset_listener *listener)
{
    tecs_asset_record *record = tecs_asset_record_find(asset);
    listener->next = record->listeners;
    record->listeners = listener;
}

/// For reading: a released asset is all zeroes.
static const tecs_asset_record *look_at(tecs_asset asset)
{
    static const tecs_asset_record released;
    const tecs_asset_record *record = tecs_asset_record_find(asset);
    return record != NULL ? record : &released;
}

const void *tecs_asset_value(tecs_asset asset)
{
    return look_at(asset)->value;
}

tecs_asset_state tecs_asset_state_of(tecs_asset asset)
{
    return look_at(asset)->state;
}

const char *tecs_asset_failure_of(tecs_asset asset)
{
    const tecs_asset_record *record = look_at(asset);
    bool lost = record->state == TECS_ASSET_FAILED && record->failure == NULL;
    return lost ? "out of memory" : record->failure;
}

uint32_t tecs_asset_revision(tecs_asset asset)
{
    return look_at(asset)->revision;
}

uint32_t tecs_asset_holds(tecs_asset asset)
{
    return look_at(asset)->holds;
}

const tecs_asset_kind *tecs_asset_kind_of(tecs_asset asset)
{
    return look_at(asset)->kind;
}

const char *tecs_asset_file_of(tecs_asset asset)
{
    return look_at(asset)->file;
}
