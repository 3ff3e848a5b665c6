/// Base64 in the two alphabets of RFC 4648.
#include "tecs/data.h"

enum {
    BYTE_BITS = 8,
    DIGIT_BITS = 6,
    DIGIT_MASK = 63,
    GROUP_BYTES = 3,
    GROUP_DIGITS = 4,
    LETTER_COUNT = 26,
    NOT_A_DIGIT = -1,
};

#define SHARED_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

static tecs_result check_arguments(
    const void *input, size_t size, size_t byte_count, const tecs_buffer *output)
{
    if (output == NULL || (input == NULL && size > 0)) {
        return tecs_fail(TECS_ERR_ARGUMENT, "base64 needs an input and an output");
    }
    // Making room would move the input from under the loop.
    if (size > 0 && (uintptr_t)input - (uintptr_t)output->bytes < output->capacity) {
        return tecs_fail(TECS_ERR_ARGUMENT, "base64 cannot append to the buffer that it reads");
    }
    if (byte_count > TECS_MAX_BASE64_SIZE) {
        return tecs_fail(TECS_ERR_LIMIT, "base64 of %zu bytes is over the limit of %zu", byte_count,
            TECS_MAX_BASE64_SIZE);
    }
    return TECS_OK;
}

tecs_result tecs_base64_encode(
    const void *bytes, size_t size, tecs_base64_alphabet alphabet, tecs_buffer *output)
{
    TECS_TRY(check_arguments(bytes, size, size, output));
    if (alphabet != TECS_BASE64_STANDARD && alphabet != TECS_BASE64_URL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "%d is not a base64 alphabet", (int)alphabet);
    }
    TECS_TRY(tecs_buffer_reserve(output, (size / GROUP_BYTES + 1) * GROUP_DIGITS));

    const char *digits = alphabet == TECS_BASE64_URL ? SHARED_DIGITS "-_" : SHARED_DIGITS "+/";
    uint8_t *text = output->bytes + output->size;
    size_t length = 0;
    uint32_t bits = 0;
    uint32_t bit_count = 0;
    for (size_t i = 0; i < size; i++) {
        bits = bits << BYTE_BITS | ((const uint8_t *)bytes)[i];
        bit_count += BYTE_BITS;
        while (bit_count >= DIGIT_BITS) {
            bit_count -= DIGIT_BITS;
            text[length++] = (uint8_t)digits[bits >> bit_count & DIGIT_MASK];
        }
    }
    if (bit_count > 0) {
        text[length++] = (uint8_t)digits[bits << (DIGIT_BITS - bit_count) & DIGIT_MASK];
    }
    while (alphabet == TECS_BASE64_STANDARD && length % GROUP_DIGITS != 0) {
        text[length++] = '=';
    }
    output->size += length;
    return TECS_OK;
}

static int value_of(char digit)
{
    if (digit >= 'A' && digit <= 'Z') {
        return digit - 'A';
    }
    if (digit >= 'a' && digit <= 'z') {
        return digit - 'a' + LETTER_COUNT;
    }
    if (digit >= '0' && digit <= '9') {
        return digit - '0' + 2 * LETTER_COUNT;
    }
    if (digit == '+' || digit == '-') {
        return DIGIT_MASK - 1;
    }
    return digit == '/' || digit == '_' ? DIGIT_MASK : NOT_A_DIGIT;
}

static bool is_blank(char letter)
{
    return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
}

static tecs_result check_ending(size_t digit_count, size_t padding)
{
    size_t left_over = digit_count % GROUP_DIGITS;
    if (left_over == 1) {
        return tecs_fail(TECS_ERR_FORMAT, "cannot decode base64: it is cut off within a byte");
    }
    if (padding > 0 && padding != (GROUP_DIGITS - left_over) % GROUP_DIGITS) {
        return tecs_fail(TECS_ERR_FORMAT, "cannot decode base64: its padding has the wrong length");
    }
    return TECS_OK;
}

tecs_result tecs_base64_decode(const char *text, size_t size, tecs_buffer *output)
{
    size_t most = size / GROUP_DIGITS * GROUP_BYTES;
    // The last group may hold a single byte.
    TECS_TRY(check_arguments(text, size, most > 0 ? most - (GROUP_BYTES - 1) : 0, output));
    TECS_TRY(tecs_buffer_reserve(output, most + GROUP_BYTES));

    size_t end = output->size;
    size_t digit_count = 0;
    size_t padding = 0;
    uint32_t bits = 0;
    uint32_t bit_count = 0;
    for (size_t i = 0; i < size; i++) {
        int value = value_of(text[i]);
        if (value != NOT_A_DIGIT && padding == 0) {
            digit_count++;
            bits = bits << DIGIT_BITS | (uint32_t)value;
            bit_count += DIGIT_BITS;
        } else if (text[i] == '=') {
            padding++;
        } else if (!is_blank(text[i])) {
            return tecs_fail(TECS_ERR_FORMAT, "cannot decode base64: byte %zu (0x%02X) %s", i + 1,
                (unsigned char)text[i], padding > 0 ? "follows the padding" : "is not a digit");
        }
        if (bit_count >= BYTE_BITS) {
            bit_count -= BYTE_BITS;
            output->bytes[end++] = (uint8_t)(bits >> bit_count);
        }
    }
    TECS_TRY(check_ending(digit_count, padding));
    output->size = end;
    return TECS_OK;
}
