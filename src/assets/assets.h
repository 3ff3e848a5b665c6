/// What the rest of the engine needs of assets, beyond the public calls.
#ifndef TECS_ASSETS_INTERNAL_ASSETS_H
#define TECS_ASSETS_INTERNAL_ASSETS_H

#include "base/map.h"
#include "io/wait.h"
#include "tecs/assets.h"

/// Zeroed is ready for use. It holds no memory while nothing is pending.
struct tecs_assets {
    tecs_map shared; ///< The loads that a request may join, by kind and file.
    uint32_t pending;
    tecs_waiters drainers;
    bool closed;
};

/// Null goes back to the thread's own.
void tecs_assets_set_current(tecs_assets *assets);

/// Cancels the loads and refuses later ones. Resident assets stay, and `assets` may be freed.
void tecs_assets_close(tecs_assets *assets);

/// Null, with the error set, if nothing loads that kind.
const tecs_asset_kind *tecs_assets_find_kind(const char *name);

/// Null once it is released.
const tecs_asset_kind *tecs_asset_kind_of(tecs_asset asset);

/// As `tecs_assets_start`, but it joins no load, which may have read the file before it changed.
tecs_result tecs_assets_start_afresh(
    tecs_assets *assets, const char *kind, const char *path, tecs_asset *asset);

/// The absolute path that it was loaded from. Null once it is released.
const char *tecs_asset_file_of(tecs_asset asset);

typedef struct tecs_asset_listener {
    /// Runs once, as the load ends, perhaps as a callback of the I/O loop. It may release.
    void (*ended)(struct tecs_asset_listener *listener);
    struct tecs_asset_listener *next;
} tecs_asset_listener;

/// For an asset that is loading. The listener needs a hold on it until then.
void tecs_asset_listen(tecs_asset asset, tecs_asset_listener *listener);

/// Reloads each of this thread's handles that came from the file.
tecs_result tecs_assets_reload_file(const tecs_file_change *change);

#endif
