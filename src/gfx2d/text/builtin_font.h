/// The file of the built-in font, which the build embeds.
#ifndef TECS_GFX2D_TEXT_BUILTIN_FONT_H
#define TECS_GFX2D_TEXT_BUILTIN_FONT_H

#include <stddef.h>

extern const unsigned char tecs_builtin_font[];
extern const size_t tecs_builtin_font_size;

#endif
