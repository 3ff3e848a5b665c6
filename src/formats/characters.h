/// Stepping through UTF-8 that may be invalid. Each bad byte is a character of its own.
#ifndef TECS_FORMATS_CHARACTERS_H
#define TECS_FORMATS_CHARACTERS_H

#include "tecs/api.h"

/// The character at `*offset`, which is below `size` and moves past it. A bad byte is U+FFFD.
uint32_t tecs_character_read(const char *text, size_t size, size_t *offset);

/// A grapheme is what a reader sees as one character, such as a letter with its marks. These give
/// the end of the one at `offset`, and the start of the one that holds it.
size_t tecs_grapheme_end(const char *text, size_t size, size_t offset);
size_t tecs_grapheme_start(const char *text, size_t size, size_t offset);

#endif
