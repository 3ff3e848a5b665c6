/// Recognising UTF-8.
#ifndef TECS_BASE_UTF8_H
#define TECS_BASE_UTF8_H

#include "tecs/api.h"

/// The length of the well-formed character that starts `text`, or 0 if there is none.
size_t tecs_utf8_character_length(const char *text, size_t size);

#endif
