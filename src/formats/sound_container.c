/// Recognises sound files, and finds those that are cut short or corrupted.
#include "formats/sound.h"

#include <string.h>

enum {
    CHUNK_HEADER_SIZE = 8,
    FILE_HEADER_SIZE = 12,

    OGG_FLAGS_OFFSET = 5,
    OGG_CHECKSUM_OFFSET = 22,
    OGG_HEADER_SIZE = 27,
    OGG_LAST_PAGE = 4,

    ID3_SIZE_OFFSET = 6,
    ID3_HEADER_SIZE = 10,
    MP3_LAST_TAG_OFFSET = 38,
};

/// A writer that cannot seek leaves a size of about 2 or 4 GiB.
static const uint32_t unknown_size = 0x7F000000;

static bool has_tag(const uint8_t *bytes, size_t size, size_t at, const char *tag)
{
    return size >= at + strlen(tag) && memcmp(bytes + at, tag, strlen(tag)) == 0;
}

static uint32_t word_at(const uint8_t *bytes, bool big_endian)
{
    uint32_t word = 0;
    for (int i = 0; i < 4; i++) {
        word = word << 8 | bytes[big_endian ? i : 3 - i];
    }
    return word;
}

static tecs_result check_chunks(
    const char *path, const uint8_t *bytes, size_t size, const char *samples_tag, bool big_endian)
{
    for (size_t at = FILE_HEADER_SIZE; at + CHUNK_HEADER_SIZE <= size;) {
        uint32_t length = word_at(bytes + at + 4, big_endian);
        size_t left = size - at - CHUNK_HEADER_SIZE;
        if (has_tag(bytes, size, at, samples_tag) && length > left && length < unknown_size) {
            return tecs_fail(TECS_ERR_FORMAT,
                "cannot read sound '%s': it is cut short, with %zu of its %u bytes of samples",
                path, left, length);
        }
        if (has_tag(bytes, size, at, samples_tag) || length > left) {
            break;
        }
        at += CHUNK_HEADER_SIZE + (size_t)length + length % 2;
    }
    return TECS_OK;
}

static void fill_checksum_table(uint32_t table[256])
{
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t value = byte << 24;
        for (int bit = 0; bit < 8; bit++) {
            value = value << 1 ^ (value >> 31 != 0 ? 0x04C11DB7U : 0);
        }
        table[byte] = value;
    }
}

static uint32_t page_checksum(const uint32_t *table, const uint8_t *page, size_t length)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < length; i++) {
        bool is_own_field = i >= OGG_CHECKSUM_OFFSET && i < OGG_CHECKSUM_OFFSET + 4;
        sum = sum << 8 ^ table[sum >> 24 ^ (is_own_field ? 0 : page[i])];
    }
    return sum;
}

/// 0 unless all of it is there.
static size_t page_length(const uint8_t *page, size_t left)
{
    if (left < OGG_HEADER_SIZE || left - OGG_HEADER_SIZE < page[OGG_HEADER_SIZE - 1]) {
        return 0;
    }
    uint8_t segments = page[OGG_HEADER_SIZE - 1];
    size_t length = (size_t)OGG_HEADER_SIZE + segments;
    for (uint32_t i = 0; i < segments; i++) {
        length += page[OGG_HEADER_SIZE + i];
    }
    return length <= left ? length : 0;
}

static tecs_result check_pages(const char *path, const uint8_t *bytes, size_t size)
{
    uint32_t table[256];
    fill_checksum_table(table);
    // Some encoders never mark their last page, so a file may also end where a page does.
    for (size_t at = 0; at < size;) {
        const uint8_t *page = bytes + at;
        size_t length = page_length(page, size - at);
        if (length == 0 ||
            page_checksum(table, page, length) != word_at(page + OGG_CHECKSUM_OFFSET, false)) {
            return tecs_fail(TECS_ERR_FORMAT, "cannot read sound '%s': the page at byte %zu is %s",
                path, at, length == 0 ? "cut short" : "damaged");
        }
        if ((page[OGG_FLAGS_OFFSET] & OGG_LAST_PAGE) != 0) {
            break;
        }
        at += length;
    }
    return TECS_OK;
}

bool tecs_mp3_states_length(const uint8_t *bytes, size_t size)
{
    size_t frame = 0;
    if (has_tag(bytes, size, 0, "ID3") && size >= ID3_HEADER_SIZE) {
        for (int i = ID3_SIZE_OFFSET; i < ID3_HEADER_SIZE; i++) {
            frame = frame << 7 | (bytes[i] & 0x7FU);
        }
        frame += ID3_HEADER_SIZE;
    }
    for (size_t at = frame; at <= frame + MP3_LAST_TAG_OFFSET; at++) {
        if (has_tag(bytes, size, at, "Xing") || has_tag(bytes, size, at, "Info")) {
            return true;
        }
    }
    return false;
}

tecs_result tecs_sound_check_container(const char *path, const uint8_t *bytes, size_t size)
{
    if (has_tag(bytes, size, 0, "RIFF")) {
        return check_chunks(path, bytes, size, "data", false);
    }
    if (has_tag(bytes, size, 0, "FORM")) {
        return check_chunks(path, bytes, size, "SSND", true);
    }
    if (has_tag(bytes, size, 0, "OggS")) {
        return check_pages(path, bytes, size);
    }
    bool is_mp3_frame = size >= 2 && bytes[0] == 0xFF && bytes[1] >= 0xE0;
    if (has_tag(bytes, size, 0, "fLaC") || has_tag(bytes, size, 0, "ID3") || is_mp3_frame) {
        return TECS_OK;
    }
    return tecs_fail(TECS_ERR_FORMAT, "cannot read sound '%s': %s", path,
        size == 0 ? "the file is empty" : "it is not WAV, AIFF, FLAC, Ogg Vorbis, Opus or MP3");
}
