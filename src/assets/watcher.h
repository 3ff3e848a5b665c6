/// What an application and the plugins need of the watcher, beyond the public calls.
#ifndef TECS_ASSETS_INTERNAL_WATCHER_H
#define TECS_ASSETS_INTERNAL_WATCHER_H

#include "tecs/assets/watcher.h"

/// Has `tecs_watcher_reload` also reload what a plugin made from files. Any thread may call it, and
/// adding one again does nothing.
tecs_result tecs_watcher_add_reloader(tecs_result (*reload)(const tecs_file_change *change));

/// Leaves it to the caller of `tecs_watcher_handle_changes` to say when handlers run.
void tecs_watcher_defer_changes(void);

/// Polls if it is time to. Returns whether any change is waiting.
bool tecs_watcher_poll_if_due(void);

/// Runs the handlers and logs their failures, so it fails only if it is cancelled.
tecs_result tecs_watcher_handle_changes(void);

/// Uninstalls, stops deferring, and forgets the handlers and the files.
void tecs_watcher_reset(void);

/// Leaves no handler in force, until the next call.
void tecs_watcher_set_handlers_aside(void);
/// Drops those that were set aside, or with `bring_back` those that were added since.
void tecs_watcher_settle_handlers(bool bring_back);

#endif
