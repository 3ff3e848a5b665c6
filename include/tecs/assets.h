/// Assets: files that are read and decoded off the frame's thread, shared, and reloaded in place.
///
///     tecs_asset level;
///     TECS_TRY(tecs_assets_request(tecs_assets_current(), "document", "level.json", &level));
///     const tecs_buffer *text = tecs_asset_value(level);
///     ...
///     tecs_asset_release(level);
///
/// A handle belongs to the thread that asked for it. Paths start at the asset root.
#ifndef TECS_ASSETS_H
#define TECS_ASSETS_H

#include "tecs/assets/watcher.h"
#include "tecs/buffer.h"
#include "tecs/gfx/texture_data.h"

TECS_BEGIN_DECLARATIONS

#define TECS_MAX_ASSET_KINDS 64

/// Starts loads and keeps count of them.
typedef struct tecs_assets tecs_assets;

/// Id 0 is no asset. An id is never used again, so a handle is safe to use after its last release.
typedef struct tecs_asset {
    uint64_t id;
} tecs_asset;

typedef enum tecs_asset_state {
    TECS_ASSET_RELEASED,
    TECS_ASSET_LOADING,
    TECS_ASSET_RESIDENT,
    TECS_ASSET_FAILED,
} tecs_asset_state;

/// The value of an "image". That of "bytes" is a `tecs_buffer` with a zero byte after its end, and
/// that of a "document" or a "shader" is the same, checked to be UTF-8 and without a byte-order
/// mark.
typedef struct tecs_asset_image {
    uint32_t width, height;
    uint8_t *pixels; ///< RGBA8 with straight alpha, top row first.
} tecs_asset_image;

/// The value of a "sound": all of it, decoded. To play one, see `tecs_audio_load`.
typedef struct tecs_asset_sound {
    uint32_t frequency, channels, frames;
    const float *samples; ///< Interleaved, from -1 to 1.
} tecs_asset_sound;

/// Those of this thread's running application, or with none the thread's own.
TECS_API tecs_assets *tecs_assets_current(void);

/// Waits for the load, and gives a hold on it. Requests that overlap share the load and the handle.
/// On failure the handle is null.
TECS_API tecs_result tecs_assets_request(
    tecs_assets *assets, const char *kind, const char *path, tecs_asset *asset);

/// The same without the wait: the handle is loading, and has to be released however that ends.
TECS_API tecs_result tecs_assets_start(
    tecs_assets *assets, const char *kind, const char *path, tecs_asset *asset);

/// Reads the file again and waits, then swaps the value in place. A failure keeps the old value.
TECS_API tecs_result tecs_assets_reload(tecs_assets *assets, tecs_asset asset);

/// How many loads are under way.
TECS_API uint32_t tecs_assets_pending(const tecs_assets *assets);
/// Waits until none is.
TECS_API tecs_result tecs_assets_drain(tecs_assets *assets);

/// Waits until the asset is no longer loading. Unless it is then resident, fails with the cause.
TECS_API tecs_result tecs_asset_wait(tecs_asset asset);

/// Null unless the asset is resident. It lasts until a reload or the last release.
TECS_API const void *tecs_asset_value(tecs_asset asset);
TECS_API tecs_asset_state tecs_asset_state_of(tecs_asset asset);
/// Null unless the asset is in the failed state. It lasts as long as that state.
TECS_API const char *tecs_asset_failure_of(tecs_asset asset);
/// How many values the asset has had: 1 once it has loaded, and one more for each reload.
TECS_API uint32_t tecs_asset_revision(tecs_asset asset);

TECS_API uint32_t tecs_asset_holds(tecs_asset asset);
/// Fails once the last hold has gone.
TECS_API tecs_result tecs_asset_retain(tecs_asset asset);
/// The last release frees the value, or cancels its load. Further ones do nothing.
TECS_API void tecs_asset_release(tecs_asset asset);

typedef struct tecs_asset_kind {
    const char *name;
    /// Runs on a decoding thread, so it touches no world. A zero byte follows `bytes`, which last
    /// until it returns. On success `*value` is not null. `path` is for messages.
    tecs_result (*decode)(const char *path, const void *bytes, size_t size, void **value);
    void (*release)(void *value);
} tecs_asset_kind;

/// Adds a kind for the whole process, so `kind` must last as long. Adding it again does nothing.
TECS_API tecs_result tecs_assets_add_kind(const tecs_asset_kind *kind);

TECS_END_DECLARATIONS

#endif
