#include "formats/ktx2.h"

#include "base/compiler.h"
#include "base/memory.h"
#include "formats/levels.h"
#include "formats/little_endian.h"

#include <string.h>
#include <zstd.h>

static const uint8_t identifier[] = {
    0xAB, 'K', 'T', 'X', ' ', '2', '0', 0xBB, '\r', '\n', 0x1A, '\n'};

/// Where the header keeps each field.
enum {
    FORMAT_AT = 12,
    WIDTH_AT = 20,
    HEIGHT_AT = 24,
    DEPTH_AT = 28,
    LAYERS_AT = 32,
    FACES_AT = 36,
    LEVELS_AT = 40,
    SCHEME_AT = 44,
    HEADER_SIZE = 80,
    LEVEL_ENTRY_SIZE = 24,
};

/// Vulkan's numbers.
enum {
    FORMAT_UNDEFINED = 0,
    FORMAT_RGBA8_UNORM = 37,
    FORMAT_RGBA8_SRGB = 43,
    FORMAT_BC3_UNORM = 137,
    FORMAT_BC3_SRGB = 138,
};

enum {
    SCHEME_NONE = 0,
    SCHEME_ZSTD = 2,
};

static size_t level_size(const tecs_asset_texture *texture, uint32_t level)
{
    uint32_t width = tecs_level_side(texture->width, level);
    uint32_t height = tecs_level_side(texture->height, level);
    return tecs_texels_size(width, height, texture->is_bc3);
}

size_t tecs_ktx2_level_offset(const tecs_asset_texture *texture, uint32_t level)
{
    size_t offset = 0;
    for (uint32_t before = 0; before < level; before++) {
        offset += level_size(texture, before);
    }
    return offset;
}

bool tecs_is_ktx2(const void *bytes, size_t size)
{
    return size >= sizeof identifier && memcmp(bytes, identifier, sizeof identifier) == 0;
}

static tecs_result check_kind(const uint8_t *file)
{
    uint32_t format = tecs_load32(file + FORMAT_AT);
    uint32_t scheme = tecs_load32(file + SCHEME_AT);
    if (format == FORMAT_UNDEFINED) {
        return tecs_fail(TECS_ERR_FORMAT, "it is Basis Universal; only BC3 and RGBA8 are read");
    }
    if (format != FORMAT_BC3_UNORM && format != FORMAT_BC3_SRGB && format != FORMAT_RGBA8_UNORM &&
        format != FORMAT_RGBA8_SRGB) {
        return tecs_fail(
            TECS_ERR_FORMAT, "its vkFormat is %u; only BC3 and RGBA8 are read", format);
    }
    if (scheme != SCHEME_NONE && scheme != SCHEME_ZSTD) {
        return tecs_fail(
            TECS_ERR_FORMAT, "its supercompressionScheme is %u; only Zstandard is read", scheme);
    }
    if (tecs_load32(file + LAYERS_AT) > 1) {
        return tecs_fail(TECS_ERR_FORMAT, "it is an array of %u layers, not one flat texture",
            tecs_load32(file + LAYERS_AT));
    }
    if (tecs_load32(file + FACES_AT) != 1) {
        return tecs_fail(TECS_ERR_FORMAT, "it has %u faces, and is not one flat texture",
            tecs_load32(file + FACES_AT));
    }
    if (tecs_load32(file + DEPTH_AT) != 0) {
        return tecs_fail(TECS_ERR_FORMAT, "it is a volume, not one flat texture");
    }
    return TECS_OK;
}

static tecs_result read_header(const uint8_t *file, size_t size, tecs_asset_texture *texture)
{
    if (!tecs_is_ktx2(file, size)) {
        return tecs_fail(TECS_ERR_FORMAT, size == 0 ? "it is empty" : "it is not KTX2");
    }
    if (size < HEADER_SIZE) {
        return tecs_fail(TECS_ERR_FORMAT, "its header is cut off");
    }
    TECS_TRY(check_kind(file));
    texture->is_bc3 = tecs_load32(file + FORMAT_AT) >= FORMAT_BC3_UNORM;
    texture->width = tecs_load32(file + WIDTH_AT);
    texture->height = tecs_load32(file + HEIGHT_AT);
    texture->level_count = TECS_MAX(tecs_load32(file + LEVELS_AT), 1U);
    if (TECS_MIN(texture->width, texture->height) == 0 ||
        TECS_MAX(texture->width, texture->height) > TECS_BITMAP_MAX_SIDE) {
        return tecs_fail(TECS_ERR_LIMIT, "it is %u by %u pixels; a side must be from 1 to %u",
            texture->width, texture->height, TECS_BITMAP_MAX_SIDE);
    }
    if (texture->level_count > tecs_full_level_count(texture->width, texture->height)) {
        return tecs_fail(TECS_ERR_FORMAT, "it has %u levels, too many for %u by %u pixels",
            texture->level_count, texture->width, texture->height);
    }
    if (size < HEADER_SIZE + (size_t)texture->level_count * LEVEL_ENTRY_SIZE) {
        return tecs_fail(TECS_ERR_FORMAT, "its index of levels is cut off");
    }
    return TECS_OK;
}

typedef struct level_entry {
    uint64_t offset, stored_size, size;
} level_entry;

static level_entry entry_of(const uint8_t *file, uint32_t level)
{
    const uint8_t *entry = file + HEADER_SIZE + (size_t)level * LEVEL_ENTRY_SIZE;
    level_entry found = {tecs_load64(entry), tecs_load64(entry + 8), tecs_load64(entry + 16)};
    if (tecs_load32(file + SCHEME_AT) == SCHEME_NONE) {
        found.size = found.stored_size;
    }
    return found;
}

static tecs_result check_levels(const uint8_t *file, size_t size, const tecs_asset_texture *texture)
{
    for (uint32_t level = 0; level < texture->level_count; level++) {
        level_entry entry = entry_of(file, level);
        if (entry.offset > size || entry.stored_size > size - entry.offset) {
            return tecs_fail(TECS_ERR_FORMAT, "level %u is cut off", level);
        }
        if (entry.size != level_size(texture, level)) {
            return tecs_fail(TECS_ERR_FORMAT, "level %u has %llu bytes, and should have %zu", level,
                (unsigned long long)entry.size, level_size(texture, level));
        }
    }
    return TECS_OK;
}

static tecs_result decode(const uint8_t *file, size_t size, tecs_asset_texture *texture)
{
    TECS_TRY(read_header(file, size, texture));
    TECS_TRY(check_levels(file, size, texture));
    // The GPU makes the mips of RGBA8.
    texture->level_count = texture->is_bc3 ? texture->level_count : 1;
    texture->size = tecs_ktx2_level_offset(texture, texture->level_count);
    texture->pixels = tecs_allocate(texture->size);
    if (texture->pixels == NULL) {
        return TECS_ERR_MEMORY;
    }
    for (uint32_t level = 0; level < texture->level_count; level++) {
        level_entry entry = entry_of(file, level);
        uint8_t *to = texture->pixels + tecs_ktx2_level_offset(texture, level);
        if (tecs_load32(file + SCHEME_AT) == SCHEME_NONE) {
            memcpy(to, file + entry.offset, entry.size);
        } else if (ZSTD_decompress(to, entry.size, file + entry.offset, entry.stored_size) !=
            entry.size) {
            return tecs_fail(TECS_ERR_FORMAT, "the Zstandard data of level %u is damaged", level);
        }
    }
    return TECS_OK;
}

tecs_result tecs_ktx2_decode(
    const char *name, const void *bytes, size_t size, tecs_asset_texture *texture)
{
    *texture = (tecs_asset_texture){0};
    tecs_result result = decode(bytes, size, texture);
    if (result == TECS_OK) {
        return TECS_OK;
    }
    tecs_free(texture->pixels);
    *texture = (tecs_asset_texture){0};
    return tecs_fail(result, "cannot decode texture '%s': %s", name, tecs_last_error());
}

enum {
    DESCRIPTOR_WORDS = 15,
};

/// Khronos's data format descriptor: one basic block, with a sample for alpha and one for colour.
static tecs_result append_descriptor(bool is_srgb, tecs_buffer *output)
{
    const uint32_t model_bc3 = 130;
    const uint32_t primaries_bt709 = 1;
    const uint32_t transfer = is_srgb ? 2 : 1;
    const uint32_t alpha_channel = is_srgb ? 0x1F : 0x0F; // 0x10 marks it as linear.
    const uint32_t half_block = 63U << 16;
    const uint32_t words[DESCRIPTOR_WORDS] = {DESCRIPTOR_WORDS * 4, 0,
        2 | (DESCRIPTOR_WORDS - 1) * 4 << 16, model_bc3 | primaries_bt709 << 8 | transfer << 16,
        (TECS_BC3_BLOCK_SIDE - 1) | (TECS_BC3_BLOCK_SIDE - 1) << 8, TECS_BC3_BLOCK_SIZE, 0,
        half_block | alpha_channel << 24, 0, 0, UINT32_MAX, 64 | half_block, 0, 0, UINT32_MAX};
    return tecs_append_words(output, words, DESCRIPTOR_WORDS);
}

tecs_result tecs_ktx2_encode(const tecs_asset_texture *texture, bool is_srgb, tecs_buffer *output)
{
    static const uint8_t padding[TECS_BC3_BLOCK_SIZE] = {0};
    uint32_t descriptor_at = HEADER_SIZE + texture->level_count * LEVEL_ENTRY_SIZE;
    uint32_t descriptor_end = descriptor_at + DESCRIPTOR_WORDS * 4;
    size_t levels_at = tecs_align_up(descriptor_end, TECS_BC3_BLOCK_SIZE);
    const uint32_t header[(HEADER_SIZE - FORMAT_AT) / 4] = {
        is_srgb ? FORMAT_BC3_SRGB : FORMAT_BC3_UNORM, 1, texture->width, texture->height, 0, 0, 1,
        texture->level_count, SCHEME_NONE, descriptor_at, DESCRIPTOR_WORDS * 4};
    TECS_TRY(tecs_buffer_append(output, identifier, sizeof identifier));
    TECS_TRY(tecs_append_words(output, header, TECS_COUNT_OF(header)));

    // The index starts with the largest level, and the data with the smallest.
    for (uint32_t level = 0; level < texture->level_count; level++) {
        size_t offset = levels_at + texture->size - tecs_ktx2_level_offset(texture, level + 1);
        uint32_t size = (uint32_t)level_size(texture, level);
        const uint32_t entry[] = {(uint32_t)offset, 0, size, 0, size, 0};
        TECS_TRY(tecs_append_words(output, entry, TECS_COUNT_OF(entry)));
    }
    TECS_TRY(append_descriptor(is_srgb, output));
    TECS_TRY(tecs_buffer_append(output, padding, levels_at - descriptor_end));
    for (uint32_t level = texture->level_count; level-- > 0;) {
        TECS_TRY(tecs_buffer_append(output,
            texture->pixels + tecs_ktx2_level_offset(texture, level), level_size(texture, level)));
    }
    return TECS_OK;
}
