/// Remembers loaded files, and decides when a change to one has settled.
#include "assets/watched.h"

#include "base/array.h"
#include "base/lock.h"
#include "base/map.h"
#include "base/path.h"
#include "io/files.h"
#include "io/loop.h"
#include "tecs/assets/watcher.h"
#include "tecs/log.h"

#include <stdio.h>
#include <string.h>

/// Zeroed for a file that is missing, empty or a directory, as it is halfway through a save.
typedef struct stamp {
    uint64_t size;
    uint64_t inode; ///< Tells of a replacement that kept the size and the time.
    int64_t seconds, nanoseconds;
} stamp;

typedef struct watched_file {
    char *key;
    char *path;
    size_t kind_length;
    bool under_root;
    bool fired;
    stamp baseline;
    stamp candidate;
    uint32_t repeats; ///< How many further polls have seen `candidate`.
} watched_file;

static tecs_lock lock = TECS_LOCK_INITIALIZER;
static TECS_ARRAY(watched_file *) files;
static tecs_map files_by_key;
static tecs_path root; ///< Empty while nothing is watched.
static uint32_t settle;
static bool warned;
static bool code_changed;

/// No asset has this kind, since theirs are not empty.
static const char code_kind[] = "";

static const char *file_of(const watched_file *file)
{
    return file->key + file->kind_length + 1;
}

static stamp look_at(const watched_file *file)
{
    uv_fs_t request;
    stamp seen = {0};
    const uv_stat_t *status = &request.statbuf;
    if (uv_fs_stat(NULL, &request, file_of(file), NULL) == 0 && status->st_size > 0 &&
        (status->st_mode & S_IFMT) == S_IFREG) {
        seen = (stamp){
            status->st_size, status->st_ino, status->st_mtim.tv_sec, status->st_mtim.tv_nsec};
    }
    uv_fs_req_cleanup(&request);
    return seen;
}

static bool is_same(const stamp *first, const stamp *second)
{
    return memcmp(first, second, sizeof *first) == 0;
}

static bool is_under_root(const char *file)
{
    size_t length = strlen(root.text);
    return length > 0 && strncmp(file, root.text, length) == 0 &&
        (length == 1 || file[length] == '/');
}

static bool is_code(const watched_file *file)
{
    return file->kind_length == 0;
}

static void take_first_look(watched_file *file)
{
    file->under_root = is_code(file) ? root.text[0] != '\0' : is_under_root(file_of(file));
    file->fired = false;
    file->candidate = (stamp){0};
    file->baseline = file->under_root ? look_at(file) : (stamp){0};
}

static void free_file(watched_file *file)
{
    tecs_free(file->key);
    tecs_free(file->path);
    tecs_free(file);
}

static bool add_file(const char *key, const char *kind, const char *path)
{
    watched_file *file = files.count < TECS_MAX_WATCHED_FILES ? TECS_NEW(watched_file) : NULL;
    if (file == NULL) {
        return false;
    }
    file->key = tecs_duplicate_string(key);
    file->path = tecs_duplicate_string(path);
    file->kind_length = strlen(kind);
    if (file->key == NULL || file->path == NULL || !tecs_array_make_room(&files) ||
        !tecs_map_set_named(&files_by_key, file->key, file)) {
        free_file(file);
        return false;
    }
    tecs_array_append(&files, file);
    take_first_look(file);
    return true;
}

void tecs_watched_note(const char *key, const char *kind, const char *path)
{
    tecs_lock_acquire(&lock);
    bool known = tecs_map_get_named(&files_by_key, key) != NULL || add_file(key, kind, path);
    bool warns = !known && !warned && root.text[0] != '\0';
    warned = warned || warns;
    tecs_lock_release(&lock);
    if (warns) {
        tecs_log(tecs_logger_get("tecs.watcher"), TECS_LOG_WARN,
            "there is no room to watch '%s'; the limit is %u files", path, TECS_MAX_WATCHED_FILES);
    }
}

static void note_read(const char *path, const char *kind)
{
    kind = kind != NULL ? kind : "document";
    tecs_path key;
    if (tecs_file_key(&key, kind, path) == TECS_OK) {
        tecs_watched_note(key.text, kind, path);
    }
}

void tecs_watched_note_code(const char *path)
{
    note_read(path, code_kind);
}

bool tecs_watched_take_code_change(void)
{
    tecs_lock_acquire(&lock);
    bool changed = code_changed;
    code_changed = false;
    tecs_lock_release(&lock);
    return changed;
}

void tecs_watched_note_reads(void)
{
    tecs_files_set_read_hook(note_read);
}

void tecs_watched_begin(const tecs_path *new_root, uint32_t new_settle)
{
    tecs_lock_acquire(&lock);
    root = *new_root;
    settle = new_settle;
    for (uint32_t i = 0; i < files.count; i++) {
        take_first_look(files.items[i]);
    }
    tecs_lock_release(&lock);
}

void tecs_watched_end(void)
{
    tecs_watched_begin(&(tecs_path){""}, 0);
}

/// Returns whether a change fired.
static bool poll_file(watched_file *file)
{
    stamp seen = look_at(file);
    if (seen.size == 0 || is_same(&seen, &file->baseline)) {
        file->candidate = (stamp){0};
        return false;
    }
    file->repeats = is_same(&seen, &file->candidate) ? file->repeats + 1 : 0;
    file->candidate = seen;
    if (file->repeats < settle) {
        return false;
    }
    file->baseline = seen;
    file->candidate = (stamp){0};
    code_changed = code_changed || is_code(file);
    file->fired = !is_code(file);
    return file->fired;
}

uint32_t tecs_watched_poll(void)
{
    uint32_t fired = 0;
    tecs_lock_acquire(&lock);
    for (uint32_t i = 0; i < files.count; i++) {
        fired += files.items[i]->under_root && poll_file(files.items[i]);
    }
    tecs_lock_release(&lock);
    return fired;
}

static bool find_next(uint32_t *cursor, tecs_watched_change *change, bool takes_change)
{
    bool found = false;
    tecs_lock_acquire(&lock);
    for (; *cursor < files.count && !found; ++*cursor) {
        watched_file *file = files.items[*cursor];
        found = file->fired || !takes_change;
        if (found) {
            file->fired = file->fired && !takes_change;
            (void)snprintf(change->path.text, sizeof change->path.text, "%s", file->path);
            (void)snprintf(change->key.text, sizeof change->key.text, "%s", file->key);
            change->key.text[file->kind_length] = '\0';
        }
    }
    tecs_lock_release(&lock);
    return found;
}

bool tecs_watched_take_change(uint32_t *cursor, tecs_watched_change *change)
{
    return find_next(cursor, change, true);
}

bool tecs_watched_next(uint32_t *cursor, tecs_watched_change *change)
{
    return find_next(cursor, change, false);
}

void tecs_watched_forget(void)
{
    tecs_lock_acquire(&lock);
    for (uint32_t i = 0; i < files.count; i++) {
        free_file(files.items[i]);
    }
    tecs_array_free(&files);
    tecs_map_free(&files_by_key);
    warned = false;
    code_changed = false;
    tecs_lock_release(&lock);
}
