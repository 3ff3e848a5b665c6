/// What the parts of the font reader share.
#ifndef TECS_FORMATS_FONT_FACE_H
#define TECS_FORMATS_FONT_FACE_H

#include "formats/font.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include <hb.h>

/// What shaping needs to know of a character.
typedef struct tecs_character_traits {
    uint32_t offset;
    hb_script_t script;
    uint8_t direction;
    uint8_t level;
} tecs_character_traits;

struct tecs_face {
    FT_Library library; ///< Its own, so that faces need no lock between them.
    FT_Face outlines;
    hb_font_t *shaper;
    hb_buffer_t *buffer;
    tecs_face_metrics metrics;
    /// Of the paragraph being shaped.
    TECS_ARRAY(uint32_t) characters;
    TECS_ARRAY(tecs_character_traits) traits;
};

/// Sets each character's script and level.
void tecs_classify_characters(
    const uint32_t *characters, tecs_character_traits *traits, uint32_t count);

#endif
