/// Finds where characters and graphemes begin.
#include "formats/characters.h"

#include "base/utf8.h"

#include <hb.h>

enum {
    LONGEST_CHARACTER = 4,
    ZERO_WIDTH_JOINER = 0x200D,
    REPLACEMENT = 0xFFFD,
    FIRST_SKIN_TONE = 0x1F3FB,
    LAST_SKIN_TONE = 0x1F3FF,
};

uint32_t tecs_character_read(const char *text, size_t size, size_t *offset)
{
    const uint8_t *bytes = (const uint8_t *)text + *offset;
    size_t length = tecs_utf8_character_length(text + *offset, size - *offset);
    if (length <= 1) {
        *offset += 1;
        return length == 1 ? bytes[0] : REPLACEMENT;
    }
    uint32_t character = bytes[0] & (0x7FU >> length);
    for (size_t index = 1; index < length; index++) {
        character = character << 6 | (bytes[index] & 0x3FU);
    }
    *offset += length;
    return character;
}

static size_t character_start(const char *text, size_t size, size_t offset)
{
    for (size_t back = 1; back < LONGEST_CHARACTER && back <= offset; back++) {
        if (tecs_utf8_character_length(text + offset - back, size - offset + back) > back) {
            return offset - back;
        }
    }
    return offset;
}

static bool is_mark(uint32_t character)
{
    hb_unicode_general_category_t category =
        hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
    return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
        category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
        category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK ||
        (character >= FIRST_SKIN_TONE && character <= LAST_SKIN_TONE);
}

/// Whether the character that starts at `offset`, above 0, belongs with the one before it.
static bool continues(const char *text, size_t size, size_t offset)
{
    size_t before = character_start(text, size, offset - 1);
    uint32_t first = tecs_character_read(text, size, &before);
    uint32_t second = tecs_character_read(text, size, &offset);
    if (first < ' ' || second < ' ') {
        return first == '\r' && second == '\n';
    }
    return first == ZERO_WIDTH_JOINER || second == ZERO_WIDTH_JOINER || is_mark(second);
}

size_t tecs_grapheme_end(const char *text, size_t size, size_t offset)
{
    if (offset >= size) {
        return size;
    }
    offset = character_start(text, size, offset);
    do {
        (void)tecs_character_read(text, size, &offset);
    } while (offset < size && continues(text, size, offset));
    return offset;
}

size_t tecs_grapheme_start(const char *text, size_t size, size_t offset)
{
    if (offset >= size) {
        return size;
    }
    offset = character_start(text, size, offset);
    while (offset > 0 && continues(text, size, offset)) {
        offset = character_start(text, size, offset - 1);
    }
    return offset;
}
