/// Checks that text is UTF-8, and finds places in it.
#include "formats/text.h"

#include "base/bytes.h"
#include "base/utf8.h"
#include "tecs/data.h"

#include <string.h>

enum {
    FIRST_NON_ASCII = 0x80,
    CONTINUATION_MASK = 0xC0,
    CONTINUATION = 0x80,
};

size_t tecs_utf8_valid_length(const char *text, size_t size)
{
    size_t valid = 0;
    while (text != NULL && valid < size) {
        size_t length = (unsigned char)text[valid] < FIRST_NON_ASCII
            ? 1
            : tecs_utf8_character_length(text + valid, size - valid);
        if (length == 0) {
            break;
        }
        valid += length;
    }
    return valid;
}

tecs_text_place tecs_text_place_of(const char *text, size_t offset)
{
    tecs_text_place place = {1, 1};
    for (size_t i = 0; i < offset; i++) {
        if (text[i] == '\n') {
            place = (tecs_text_place){place.line + 1, 1};
        } else if (((unsigned char)text[i] & CONTINUATION_MASK) != CONTINUATION) {
            place.column++;
        }
    }
    return place;
}

tecs_result tecs_text_begin(const char **text, size_t *size)
{
    static const char utf8_mark[] = "\xEF\xBB\xBF";

    if (tecs_bytes_start_with(*text, *size, "\xFF\xFE") ||
        tecs_bytes_start_with(*text, *size, "\xFE\xFF")) {
        return tecs_fail(TECS_ERR_FORMAT, "it is UTF-16; save it as UTF-8");
    }
    if (tecs_bytes_start_with(*text, *size, utf8_mark)) {
        *text += strlen(utf8_mark);
        *size -= strlen(utf8_mark);
    }
    size_t valid = tecs_utf8_valid_length(*text, *size);
    if (*text != NULL && valid < *size) {
        tecs_text_place place = tecs_text_place_of(*text, valid);
        return tecs_fail(TECS_ERR_FORMAT,
            "line %zu, column %zu: byte 0x%02X is not UTF-8; save the text as UTF-8", place.line,
            place.column, (unsigned char)(*text)[valid]);
    }
    return TECS_OK;
}
