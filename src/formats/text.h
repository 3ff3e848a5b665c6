/// What the readers of text files have in common.
#ifndef TECS_FORMATS_TEXT_H
#define TECS_FORMATS_TEXT_H

#include "tecs/error.h"

/// Both count from 1, and the column in characters.
typedef struct tecs_text_place {
    size_t line, column;
} tecs_text_place;

tecs_text_place tecs_text_place_of(const char *text, size_t offset);

/// Steps over a byte-order mark, and refuses text that is not UTF-8, saying where.
tecs_result tecs_text_begin(const char **text, size_t *size);

#endif
