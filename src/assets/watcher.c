/// Schedules the watcher's polls, and hands each change to its handler.
#include "assets/watcher.h"

#include "assets/assets.h"
#include "assets/watched.h"
#include "base/array.h"
#include "base/lock.h"
#include "base/packaged.h"
#include "base/path.h"
#include "tecs/log.h"

#include <string.h>

enum {
    MOST_RELOADERS = 16,
    LONGEST_INTERVAL = 86400,
};

typedef tecs_result (*reload_fn)(const tecs_file_change *change);

typedef struct kind_handler {
    char *kind;
    tecs_change_fn run;
    void *user;
    tecs_release_fn release;
} kind_handler;

typedef TECS_ARRAY(kind_handler) handler_list;

static struct {
    bool installed;
    bool deferred;
    bool has_changes;
    double interval;
    double next_poll;
    handler_list handlers;
    handler_list set_aside;
} watcher;

static tecs_lock reloaders_lock = TECS_LOCK_INITIALIZER;
static reload_fn reloaders[MOST_RELOADERS + 1] = {tecs_assets_reload_file};

typedef tecs_watch_options tecs_described;

static const tecs_field option_fields[] = {
    TECS_RANGE_FIELD(interval, "interval", 0, LONGEST_INTERVAL),
    TECS_FIELD(settle),
    TECS_FIELD(root),
};

static const tecs_watch_options defaults = {.interval = 0.5, .settle = 1};

const tecs_struct tecs_watch_options_layout = {"watch", sizeof(tecs_watch_options),
    TECS_ALIGNOF(tecs_watch_options), option_fields, TECS_COUNT_OF(option_fields), &defaults};

tecs_watch_options tecs_watch_defaults(void)
{
    return defaults;
}

static tecs_result find_root(const char *given, tecs_path *root)
{
    tecs_path asset_root;
    TECS_TRY(tecs_asset_path(&asset_root, "."));
    TECS_TRY(tecs_path_make_absolute(root, given != NULL ? given : asset_root.text));
    if (given != NULL && tecs_path_kind_of(root->text) != TECS_PATH_FOLDER) {
        return tecs_fail(TECS_ERR_NOT_FOUND, "cannot watch '%s': it is not a directory", given);
    }
    return TECS_OK;
}

tecs_result tecs_watcher_install(const tecs_watch_options *options)
{
    if (tecs_is_packaged()) {
        return tecs_fail(TECS_ERR_STATE, "a packaged game does not watch its files");
    }
    options = options != NULL ? options : &defaults;
    TECS_TRY(tecs_struct_check(&tecs_watch_options_layout, options));
    tecs_path root;
    TECS_TRY(find_root(options->root, &root));
    tecs_watched_note_reads();
    tecs_watched_begin(&root, options->settle);
    watcher.installed = true;
    watcher.has_changes = false;
    watcher.interval = options->interval;
    watcher.next_poll = tecs_clock_seconds() + options->interval;
    return TECS_OK;
}

void tecs_watcher_uninstall(void)
{
    tecs_watched_end();
    watcher.installed = false;
    watcher.has_changes = false;
}

bool tecs_watcher_is_installed(void)
{
    return watcher.installed;
}

void tecs_watcher_defer_changes(void)
{
    watcher.deferred = true;
}

static uint32_t poll_now(void)
{
    uint32_t fired = tecs_watched_poll();
    watcher.has_changes = watcher.has_changes || fired > 0;
    watcher.next_poll = tecs_clock_seconds() + watcher.interval;
    return fired;
}

bool tecs_watcher_poll_if_due(void)
{
    if (watcher.installed && tecs_clock_seconds() >= watcher.next_poll) {
        (void)poll_now();
    }
    return watcher.has_changes;
}

tecs_result tecs_watcher_scan(uint32_t *fired)
{
    if (!watcher.installed) {
        return tecs_fail(TECS_ERR_STATE, "cannot scan: the watcher is not installed");
    }
    uint32_t count = poll_now();
    if (fired != NULL) {
        *fired = count;
    }
    return watcher.deferred ? TECS_OK : tecs_watcher_handle_changes();
}

/// The number of handlers if the kind has none.
static uint32_t find_handler(const char *kind)
{
    uint32_t index = 0;
    while (
        index < watcher.handlers.count && strcmp(watcher.handlers.items[index].kind, kind) != 0) {
        index++;
    }
    return index;
}

static void remove_handler(uint32_t index)
{
    kind_handler removed = watcher.handlers.items[index];
    tecs_array_remove(&watcher.handlers, index);
    if (watcher.handlers.count == 0) {
        tecs_array_free(&watcher.handlers);
    }
    tecs_free(removed.kind);
    if (removed.release != NULL) {
        removed.release(removed.user);
    }
}

tecs_result tecs_watcher_on(
    const char *kind, tecs_change_fn handler, void *user, tecs_release_fn release)
{
    if (kind == NULL || kind[0] == '\0') {
        return tecs_fail(TECS_ERR_ARGUMENT, "a handler of changes needs the name of a kind");
    }
    uint32_t index = find_handler(kind);
    bool replaces = index < watcher.handlers.count;
    if (handler != NULL) {
        kind_handler added = {tecs_duplicate_string(kind), handler, user, release};
        if (added.kind == NULL || !tecs_array_push(&watcher.handlers, added)) {
            tecs_free(added.kind);
            return TECS_ERR_MEMORY;
        }
    }
    if (replaces) {
        remove_handler(index);
    }
    return TECS_OK;
}

tecs_result tecs_watcher_add_reloader(reload_fn reload)
{
    tecs_lock_acquire(&reloaders_lock);
    size_t place = 0;
    while (reloaders[place] != NULL && reloaders[place] != reload) {
        place++;
    }
    if (place < MOST_RELOADERS) {
        reloaders[place] = reload;
    }
    tecs_lock_release(&reloaders_lock);
    return place < MOST_RELOADERS
        ? TECS_OK
        : tecs_fail(TECS_ERR_LIMIT, "the watcher has %d reloaders already", MOST_RELOADERS);
}

tecs_result tecs_watcher_reload(const tecs_file_change *change)
{
    if (change == NULL || change->kind == NULL || change->file == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "reloading needs a change with a kind and a file");
    }
    reload_fn known[MOST_RELOADERS + 1];
    tecs_lock_acquire(&reloaders_lock);
    memcpy((void *)known, (const void *)reloaders, sizeof known);
    tecs_lock_release(&reloaders_lock);
    for (size_t place = 0; known[place] != NULL; place++) {
        TECS_TRY(known[place](change));
    }
    return TECS_OK;
}

static tecs_result handle(const tecs_file_change *change)
{
    tecs_logger *logger = tecs_logger_get("tecs.watcher");
    tecs_log(logger, TECS_LOG_INFO, "%s '%s' changed", change->kind, change->path);
    uint32_t index = find_handler(change->kind);
    tecs_result result = index < watcher.handlers.count
        ? watcher.handlers.items[index].run(change, watcher.handlers.items[index].user)
        : tecs_watcher_reload(change);
    TECS_TRY(tecs_check_cancelled());
    if (result != TECS_OK) {
        tecs_log(
            logger, TECS_LOG_ERROR, "'%s' stays as it was: %s", change->path, tecs_last_error());
    }
    return TECS_OK;
}

tecs_result tecs_watcher_handle_changes(void)
{
    if (!watcher.has_changes) {
        return TECS_OK;
    }
    watcher.has_changes = false;
    tecs_watched_change taken;
    for (uint32_t cursor = 0; tecs_watched_take_change(&cursor, &taken);) {
        const char *kind = taken.key.text;
        TECS_TRY(handle(&(tecs_file_change){taken.path.text, kind, kind + strlen(kind) + 1}));
    }
    return TECS_OK;
}

static void remove_handlers(void)
{
    while (watcher.handlers.count > 0) {
        remove_handler(watcher.handlers.count - 1);
    }
}

void tecs_watcher_set_handlers_aside(void)
{
    watcher.set_aside = watcher.handlers;
    watcher.handlers = (handler_list){0};
}

void tecs_watcher_settle_handlers(bool bring_back)
{
    handler_list staying = bring_back ? watcher.set_aside : watcher.handlers;
    watcher.handlers = bring_back ? watcher.handlers : watcher.set_aside;
    watcher.set_aside = (handler_list){0};
    remove_handlers();
    watcher.handlers = staying;
}

void tecs_watcher_reset(void)
{
    tecs_watcher_uninstall();
    tecs_watched_forget();
    remove_handlers();
    watcher.deferred = false;
}
