/// Recognises well-formed UTF-8: no overlong forms, surrogates or values past Unicode.
#include "base/utf8.h"

size_t tecs_utf8_character_length(const char *text, size_t size)
{
    static const uint32_t smallest_by_length[] = {0, 0, 0x80, 0x800, 0x10000};

    if (size == 0) {
        return 0;
    }
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80) {
        return 1;
    }
    size_t length = 2U + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8 || length > size) {
        return 0;
    }
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0U) != 0x80) {
            return 0;
        }
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= smallest_by_length[length] && code <= 0x10FFFF && !surrogate ? length : 0;
}
