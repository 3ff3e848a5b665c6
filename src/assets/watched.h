/// The files that the process has loaded, and which of them have changed. Any thread may call this.
#ifndef TECS_ASSETS_WATCHED_H
#define TECS_ASSETS_WATCHED_H

#include "assets/file_key.h"

/// Call it before reading, so that no edit can come between the read and the first look.
void tecs_watched_note(const char *key, const char *kind, const char *path);

/// Has `tecs_files_read` note its files from now on.
void tecs_watched_note_reads(void);

/// Takes a first look at each file under `root`, which is absolute.
void tecs_watched_begin(const tecs_path *root, uint32_t settle);
void tecs_watched_end(void);

/// Looks at each file again. Returns how many changes fired.
uint32_t tecs_watched_poll(void);

typedef struct tecs_watched_change {
    tecs_path path;
    tecs_path key; ///< With a zero byte in place of the colon.
} tecs_watched_change;

/// Takes the next change that has fired, from `*cursor` = 0. False after the last.
bool tecs_watched_take_change(uint32_t *cursor, tecs_watched_change *change);

/// Steps through every file, changed or not, in the same way.
bool tecs_watched_next(uint32_t *cursor, tecs_watched_change *change);

void tecs_watched_forget(void);

/// Watches a file of the game's code, wherever it is. No handler hears of its changes.
void tecs_watched_note_code(const char *path);
/// Whether a poll has seen a change to one settle since the last call.
bool tecs_watched_take_code_change(void);

#endif
