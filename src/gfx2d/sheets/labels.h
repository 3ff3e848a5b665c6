/// Numbers for the names of tags and slices, shared by every sheet.
#ifndef TECS_GFX2D_SHEETS_LABELS_H
#define TECS_GFX2D_SHEETS_LABELS_H

#include "tecs/error.h"

#define TECS_MAX_LABELS 0x100000U

/// Gives the text an id above 0, for good.
tecs_result tecs_label_intern(const char *text, uint32_t *id);

/// 0 if the text, which may be null, has no id.
uint32_t tecs_label_find(const char *text);

/// Null for an unknown id.
const char *tecs_label_text(uint32_t id);

#endif
