/// Reads the JSON that Aseprite exports beside a sprite sheet.
#ifndef TECS_FORMATS_ASEPRITE_H
#define TECS_FORMATS_ASEPRITE_H

#include "base/arena.h"
#include "tecs/gfx/sheet.h"

typedef struct tecs_aseprite {
    /// It has no name, and its frames count from 1. Making the sheet checks that its parts agree.
    tecs_sheet_desc sheet;
    const char *image; ///< As the export names it, or null.
    tecs_arena memory;
} tecs_aseprite;

/// Null on failure. `name` is for the message.
tecs_aseprite *tecs_aseprite_read(const char *text, size_t size, const char *name);
void tecs_aseprite_free(tecs_aseprite *exported);

#endif
