/// Starts, shares, repeats and cancels loads.
#include "assets/record.h"

#include "assets/watched.h"
#include "base/array.h"
#include "base/file.h"
#include "base/path.h"
#include "tecs/io/files.h"

#include <string.h>

static _Thread_local tecs_assets own_assets;
static _Thread_local tecs_assets *current_assets;

tecs_assets *tecs_assets_current(void)
{
    return current_assets != NULL ? current_assets : &own_assets;
}

void tecs_assets_set_current(tecs_assets *assets)
{
    current_assets = assets;
}

/// One job does both, so that files do not pile up in memory ahead of the decoders.
static tecs_result read_and_decode(void *user, const atomic_bool *cancelled)
{
    tecs_asset_record *record = user;
    // Nothing could cancel a read that never ends, and quitting would wait for it.
    if (tecs_path_is_special(record->location)) {
        return tecs_fail(TECS_ERR_IO, "cannot load '%s': it is a pipe or a device, not a file",
            record->location);
    }
    tecs_file_contents file;
    TECS_TRY(tecs_file_read(record->location, TECS_MAX_FILE_SIZE, &file));
    void *value = NULL;
    tecs_result result = atomic_load(cancelled)
        ? tecs_fail(TECS_ERR_CANCELLED, "the load was cancelled")
        : record->kind->decode(record->location, file.bytes, file.size, &value);
    tecs_free(file.bytes);
    record->decoded = result == TECS_OK ? value : NULL;
    return result;
}

static void stop_sharing(tecs_assets *assets, const tecs_asset_record *record)
{
    if (tecs_map_get_named(&assets->shared, record->key) == record) {
        tecs_map_remove_named(&assets->shared, record->key);
    }
    if (assets->shared.count == 0) {
        tecs_map_free(&assets->shared);
    }
}

void tecs_asset_record_end_load(tecs_asset_record *record)
{
    tecs_assets *assets = record->loader;
    record->loader = NULL;
    stop_sharing(assets, record);
    if (--assets->pending == 0) {
        tecs_wake(&assets->drainers);
    }
    tecs_job_cancel(&record->job);
    tecs_wake(&record->waiters);
    // The job counts as under way until this returns, so no listener can free the record.
    while (record->listeners != NULL) {
        tecs_asset_listener *listener = record->listeners;
        record->listeners = listener->next;
        listener->ended(listener);
    }
}

/// Not `TECS_ERR_CANCELLED`, which would tell those who wait that they were cancelled themselves.
static void abandon(tecs_asset_record *record)
{
    tecs_fail(TECS_ERR_STATE, "cannot load '%s': shutdown cancelled it", record->location);
    tecs_asset_record_set_failed(record);
    tecs_asset_record_end_load(record);
}

static void finish(tecs_job *job, tecs_result result)
{
    tecs_asset_record *record = job->user;
    if (record->loader == NULL) {
        if (record->decoded != NULL) {
            record->kind->release(record->decoded);
        }
    } else if (result == TECS_ERR_CANCELLED) {
        abandon(record);
    } else {
        if (result == TECS_OK) {
            tecs_asset_record_set_value(record, record->decoded, record->id);
        } else {
            tecs_asset_record_set_failed(record);
        }
        tecs_asset_record_end_load(record);
    }
    record->job_under_way = false;
    tecs_asset_record_free_if_unused(record);
}

static tecs_job_queue queue_of(const tecs_asset_kind *kind)
{
    bool is_plain = strcmp(kind->name, "bytes") == 0 || strcmp(kind->name, "document") == 0;
    return is_plain ? TECS_QUEUE_FILES : TECS_QUEUE_DECODING;
}

/// Later requests for the key join this load, which has the newest bytes.
static tecs_result begin_load(tecs_assets *assets, const tecs_asset_kind *kind,
    const char *location, const char *key, tecs_asset *asset)
{
    tecs_asset_record *record = tecs_asset_record_create(kind, location, key);
    if (record == NULL) {
        return TECS_ERR_MEMORY;
    }
    record->job = (tecs_job){.work = read_and_decode, .done = finish, .user = record};
    tecs_map_remove_named(&assets->shared, key);
    tecs_result result = tecs_map_set_named(&assets->shared, record->key, record)
        ? tecs_job_submit(queue_of(kind), &record->job)
        : TECS_ERR_MEMORY;
    if (result != TECS_OK) {
        stop_sharing(assets, record);
        tecs_asset_release((tecs_asset){record->id});
        return tecs_fail(result, "cannot load '%s': %s", location, tecs_last_error());
    }
    record->state = TECS_ASSET_LOADING;
    record->loader = assets;
    record->job_under_way = true;
    assets->pending++;
    *asset = (tecs_asset){record->id};
    return TECS_OK;
}

static tecs_result check_open(const tecs_assets *assets)
{
    if (assets == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "the assets are null; use tecs_assets_current()");
    }
    if (assets->closed) {
        return tecs_fail(TECS_ERR_STATE, "cannot load an asset: its application has stopped");
    }
    return tecs_check_cancelled();
}

static tecs_result start(
    tecs_assets *assets, const char *kind_name, const char *path, bool may_join, tecs_asset *asset)
{
    if (asset == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "loading an asset needs a place for its handle");
    }
    *asset = (tecs_asset){0};
    TECS_TRY(check_open(assets));
    const tecs_asset_kind *kind = tecs_assets_find_kind(kind_name);
    if (kind == NULL) {
        return TECS_ERR_ARGUMENT;
    }
    if (path == NULL || path[0] == '\0') {
        return tecs_fail(TECS_ERR_ARGUMENT, "loading an asset needs a path");
    }
    tecs_path location;
    tecs_path key;
    TECS_TRY(tecs_asset_path(&location, path));
    TECS_TRY(tecs_file_key(&key, kind->name, location.text));
    tecs_watched_note(key.text, kind->name, path);

    const tecs_asset_record *shared = tecs_map_get_named(&assets->shared, key.text);
    if (shared == NULL || !may_join) {
        return begin_load(assets, kind, location.text, key.text, asset);
    }
    TECS_TRY(tecs_asset_retain((tecs_asset){shared->id}));
    *asset = (tecs_asset){shared->id};
    return TECS_OK;
}

tecs_result tecs_assets_start(
    tecs_assets *assets, const char *kind, const char *path, tecs_asset *asset)
{
    return start(assets, kind, path, true, asset);
}

tecs_result tecs_assets_start_afresh(
    tecs_assets *assets, const char *kind, const char *path, tecs_asset *asset)
{
    return start(assets, kind, path, false, asset);
}

tecs_result tecs_assets_request(
    tecs_assets *assets, const char *kind, const char *path, tecs_asset *asset)
{
    TECS_TRY(tecs_assets_start(assets, kind, path, asset));
    tecs_result result = tecs_asset_wait(*asset);
    if (result != TECS_OK) {
        tecs_asset_release(*asset);
        *asset = (tecs_asset){0};
    }
    return result;
}

/// Moves the outcome of `fresh`, which nobody else holds, to `asset`.
static tecs_result take_outcome(tecs_asset asset, tecs_asset fresh)
{
    tecs_result result = tecs_asset_wait(fresh);
    tecs_asset_record *record = tecs_asset_record_find(asset);
    if (result == TECS_ERR_CANCELLED) {
        return result;
    }
    if (record == NULL) {
        return tecs_fail(TECS_ERR_STATE, "cannot reload an asset that has been released");
    }
    if (result != TECS_OK && record->state == TECS_ASSET_FAILED) {
        tecs_asset_record_set_failed(record);
    }
    // A reload that began later may have ended sooner.
    if (result == TECS_OK && record->loaded_by < fresh.id) {
        tecs_asset_record *source = tecs_asset_record_find(fresh);
        tecs_asset_record_set_value(record, source->value, fresh.id);
        source->value = NULL;
    }
    return result;
}

tecs_result tecs_assets_reload(tecs_assets *assets, tecs_asset asset)
{
    TECS_TRY(check_open(assets));
    tecs_result waited = tecs_asset_wait(asset);
    if (waited == TECS_ERR_CANCELLED || tecs_asset_state_of(asset) == TECS_ASSET_LOADING) {
        return waited;
    }
    const tecs_asset_record *record = tecs_asset_record_find(asset);
    if (record == NULL) {
        return tecs_fail(TECS_ERR_STATE, "cannot reload an asset that has been released");
    }
    TECS_TRY(check_open(assets));
    tecs_asset fresh = {0};
    TECS_TRY(begin_load(assets, record->kind, record->location, record->key, &fresh));
    stop_sharing(assets, tecs_asset_record_find(fresh));
    tecs_result result = take_outcome(asset, fresh);
    tecs_asset_release(fresh);
    return result;
}

tecs_result tecs_assets_reload_file(const tecs_file_change *change)
{
    // Listed first, since handles may come and go during each wait.
    TECS_ARRAY(tecs_asset) found = {0};
    tecs_result result = TECS_OK;
    uint32_t cursor = 0;
    for (const tecs_asset_record *record; (record = tecs_asset_record_next(&cursor)) != NULL;) {
        if (strcmp(record->kind->name, change->kind) == 0 &&
            strcmp(record->file, change->file) == 0 &&
            !tecs_array_push(&found, (tecs_asset){record->id})) {
            result = TECS_ERR_MEMORY;
        }
    }
    for (uint32_t i = 0; i < found.count && result == TECS_OK; i++) {
        result = tecs_assets_reload(tecs_assets_current(), found.items[i]);
        if (result != TECS_ERR_CANCELLED && tecs_asset_holds(found.items[i]) == 0) {
            result = TECS_OK;
        }
    }
    tecs_array_free(&found);
    return result;
}

uint32_t tecs_assets_pending(const tecs_assets *assets)
{
    return assets != NULL ? assets->pending : 0;
}

tecs_result tecs_assets_drain(tecs_assets *assets)
{
    TECS_TRY(tecs_check_cancelled());
    while (tecs_assets_pending(assets) > 0) {
        TECS_TRY(tecs_wait(&assets->drainers, TECS_NO_DEADLINE));
    }
    return TECS_OK;
}

void tecs_assets_close(tecs_assets *assets)
{
    assets->closed = true;
    tecs_waiters_close(&assets->drainers);
    // From the start each time, since a listener may release any record.
    while (assets->pending > 0) {
        uint32_t cursor = 0;
        tecs_asset_record *record = tecs_asset_record_next(&cursor);
        while (record->loader != assets) {
            record = tecs_asset_record_next(&cursor);
        }
        abandon(record);
    }
    if (current_assets == assets) {
        current_assets = NULL;
    }
}
