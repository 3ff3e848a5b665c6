/// Reloads assets when their files change. It polls the files that the game has loaded, or tried
/// to, and never walks a directory. Call these from the main thread.
#ifndef TECS_ASSETS_WATCHER_H
#define TECS_ASSETS_WATCHER_H

#include "tecs/ecs/types.h"
#include "tecs/reflect.h"

TECS_BEGIN_DECLARATIONS

#define TECS_MAX_WATCHED_FILES 65536U

typedef struct tecs_watch_options {
    double interval; ///< Seconds between an application's polls.
    /// How many further polls must find a changed file the same before it fires.
    uint32_t settle;
    const char *root; ///< Only files under it are watched. Null is the asset root.
} tecs_watch_options;

/// Every half second, with one poll to settle.
TECS_API tecs_watch_options tecs_watch_defaults(void);

/// Starts to watch, or starts afresh. What it finds now is the baseline. `options` may be null.
TECS_API tecs_result tecs_watcher_install(const tecs_watch_options *options);
/// Drops the changes that are waiting, and keeps the handlers.
TECS_API void tecs_watcher_uninstall(void);
TECS_API bool tecs_watcher_is_installed(void);

/// Polls now. `fired`, which may be null, gets the number of changes. A running application handles
/// them in its next `Ingress`; with none, this does, and waits.
TECS_API tecs_result tecs_watcher_scan(uint32_t *fired);

typedef struct tecs_file_change {
    const char *path; ///< As it was first given to a loader.
    const char *kind;
    const char *file; ///< The absolute path.
} tecs_file_change;

/// A failure is logged.
typedef tecs_result (*tecs_change_fn)(const tecs_file_change *change, void *user);

/// Sets the one handler of a kind, which runs in place of `tecs_watcher_reload`. Null removes it.
/// `release`, which may be null, gets `user` once the handler is replaced or the application stops.
TECS_API tecs_result tecs_watcher_on(
    const char *kind, tecs_change_fn handler, void *user, tecs_release_fn release);

/// Reloads every handle and image that came from the file, and waits. Those that fail stay as they
/// were.
TECS_API tecs_result tecs_watcher_reload(const tecs_file_change *change);

TECS_API extern const tecs_struct tecs_watch_options_layout;

TECS_END_DECLARATIONS

#endif
