/// What stands behind an asset's handle.
#ifndef TECS_ASSETS_RECORD_H
#define TECS_ASSETS_RECORD_H

#include "assets/assets.h"
#include "io/jobs.h"

/// It is freed once it has no holds and its job has ended.
typedef struct tecs_asset_record {
    uint64_t id;
    const tecs_asset_kind *kind;
    char *location;   ///< What is opened.
    char *key;        ///< The kind and the file.
    const char *file; ///< Within `key`.
    uint32_t holds;

    tecs_asset_state state;
    void *value;
    uint32_t revision;
    uint64_t loaded_by; ///< The id of the load that gave `value`. A later load has a higher one.
    tecs_result result;
    char *failure;

    tecs_assets *loader; ///< Null unless it is loading.
    tecs_job job;
    bool job_under_way;
    void *decoded; ///< The job's, until it is done.
    tecs_waiters waiters;
    tecs_asset_listener *listeners;
} tecs_asset_record;

/// A record with one hold, on this thread. Null on failure.
tecs_asset_record *tecs_asset_record_create(
    const tecs_asset_kind *kind, const char *location, const char *key);

/// Null once it is released.
tecs_asset_record *tecs_asset_record_find(tecs_asset asset);

/// Steps through this thread's records as `tecs_map_next` does.
tecs_asset_record *tecs_asset_record_next(uint32_t *cursor);

void tecs_asset_record_free_if_unused(tecs_asset_record *record);

/// Takes the value, in place of any it had.
void tecs_asset_record_set_value(tecs_asset_record *record, void *value, uint64_t loaded_by);

/// Keeps the thread's last error.
void tecs_asset_record_set_failed(tecs_asset_record *record);

/// Takes a record out of its loader's count, cancels its job and tells whoever waits for it.
void tecs_asset_record_end_load(tecs_asset_record *record);

#endif
