/// Numbers in files, at any alignment and on any processor.
#ifndef TECS_FORMATS_LITTLE_ENDIAN_H
#define TECS_FORMATS_LITTLE_ENDIAN_H

#include "tecs/buffer.h"

static inline uint16_t tecs_load16(const uint8_t *bytes)
{
    return (uint16_t)(bytes[0] | bytes[1] << 8);
}

static inline uint32_t tecs_load32(const uint8_t *bytes)
{
    return tecs_load16(bytes) | (uint32_t)tecs_load16(bytes + 2) << 16;
}

static inline uint64_t tecs_load64(const uint8_t *bytes)
{
    return tecs_load32(bytes) | (uint64_t)tecs_load32(bytes + 4) << 32;
}

static inline tecs_result tecs_append_words(
    tecs_buffer *output, const uint32_t *words, size_t count)
{
    TECS_TRY(tecs_buffer_reserve(output, count * sizeof *words));
    for (size_t index = 0; index < count * sizeof *words; index++) {
        output->bytes[output->size++] = (uint8_t)(words[index / 4] >> (index % 4 * 8));
    }
    return TECS_OK;
}

#endif
