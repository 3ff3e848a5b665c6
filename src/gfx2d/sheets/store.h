/// The process's sheets.
#ifndef TECS_GFX2D_SHEETS_STORE_H
#define TECS_GFX2D_SHEETS_STORE_H

#include "base/array.h"
#include "gfx2d/sheets/contents.h"

/// Where a sheet was loaded from. The texts last as long as the process.
typedef struct tecs_sheet_source {
    const char *path; ///< As the game gave it; null for a sheet that came from no file.
    const char *file; ///< The absolute path.
    tecs_image_filter filter;
    tecs_image_address address;
} tecs_sheet_source;

typedef struct tecs_sheet_record {
    const char *name;
    tecs_sheet_contents *contents; ///< Null once it has replaced the earlier sheet.
    tecs_sheet earlier;            ///< The one that had the name before it.
    tecs_sprite binding;
    tecs_sheet_source source;
    TECS_ARRAY(uint32_t) reported; ///< The unknown tags that have been logged.
} tecs_sheet_record;

/// Nothing changes until the matching unlock. The next four calls need the lock.
void tecs_sheets_lock(void);
void tecs_sheets_unlock(void);

/// Null for an unknown sheet. Otherwise it has contents.
tecs_sheet_record *tecs_sheets_get(tecs_sheet sheet);
/// Its own handle, where `tecs_sheets_get` also takes those of the sheets that replaced it.
tecs_sheet tecs_sheets_handle_of(const tecs_sheet_record *record);
/// The highest id.
uint32_t tecs_sheets_count(void);
/// Rises when a sheet is made, bound or replaced.
uint64_t tecs_sheets_version(void);

/// Takes the lock and finds the sheet. On failure it gives the lock back.
tecs_sheet_record *tecs_sheets_open(tecs_sheet sheet);

/// Makes a sheet of the description, bound to `image`. If one of that name came from the same
/// file, it replaces that one's contents instead.
tecs_sheet tecs_sheets_add_loaded(
    const tecs_sheet_desc *desc, const tecs_sheet_source *source, tecs_image image);

#endif
