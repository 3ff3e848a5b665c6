/// Turns a paragraph into glyphs, one run of the same script and direction at a time.
#include "formats/characters.h"
#include "formats/font/face.h"

enum {
    ZERO_WIDTH_SPACE = 0x200B
};

static uint32_t shown_as(uint32_t character)
{
    if (character == '\r') {
        return ZERO_WIDTH_SPACE;
    }
    return character == '\t' ? ' ' : character;
}

static tecs_result decode(tecs_face *face, const char *text, uint32_t size)
{
    if (!tecs_array_reserve(&face->characters, size) || !tecs_array_reserve(&face->traits, size)) {
        return TECS_ERR_MEMORY;
    }
    face->characters.count = 0;
    face->traits.count = 0;
    for (size_t offset = 0; offset < size;) {
        tecs_array_append(&face->traits, (tecs_character_traits){.offset = (uint32_t)offset});
        tecs_array_append(&face->characters, shown_as(tecs_character_read(text, size, &offset)));
    }
    tecs_classify_characters(face->characters.items, face->traits.items, face->traits.count);
    return TECS_OK;
}

static tecs_result take_glyphs(const tecs_face *face, uint8_t level, tecs_shaped_glyphs *glyphs)
{
    unsigned count;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(face->buffer, &count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(face->buffer, NULL);
    if (!tecs_array_reserve(glyphs, (size_t)glyphs->count + count)) {
        return TECS_ERR_MEMORY;
    }
    for (unsigned index = 0; index < count; index++) {
        tecs_shaped_glyph glyph = {
            .id = infos[index].codepoint,
            .cluster = face->traits.items[infos[index].cluster].offset,
            .advance = positions[index].x_advance,
            .x = positions[index].x_offset,
            .y = -positions[index].y_offset,
            .level = level,
        };
        tecs_array_append(glyphs, glyph);
    }
    return TECS_OK;
}

static tecs_result shape_run(
    tecs_face *face, uint32_t first, uint32_t end, tecs_shaped_glyphs *glyphs)
{
    const tecs_character_traits *traits = &face->traits.items[first];
    bool is_leftward = traits->level % 2 == 1;
    hb_buffer_t *buffer = face->buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(
        buffer, face->characters.items, (int)face->characters.count, first, (int)(end - first));
    hb_buffer_set_script(buffer, traits->script);
    hb_buffer_set_direction(buffer, is_leftward ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    // No language is set, so that the player's locale cannot change a layout.
    if (!hb_shape_full(face->shaper, buffer, NULL, 0, NULL) ||
        !hb_buffer_allocation_successful(buffer)) {
        return tecs_fail(TECS_ERR_MEMORY, "out of memory while shaping text");
    }
    if (is_leftward) {
        hb_buffer_reverse_clusters(buffer);
    }
    return take_glyphs(face, traits->level, glyphs);
}

tecs_result tecs_face_shape(
    tecs_face *face, const char *text, uint32_t size, tecs_shaped_glyphs *glyphs)
{
    glyphs->count = 0;
    TECS_TRY(decode(face, text, size));
    const tecs_character_traits *traits = face->traits.items;
    uint32_t first = 0;
    for (uint32_t end = 1; end <= face->traits.count; end++) {
        if (end == face->traits.count || traits[end].script != traits[first].script ||
            traits[end].level != traits[first].level) {
            TECS_TRY(shape_run(face, first, end, glyphs));
            first = end;
        }
    }
    return TECS_OK;
}
