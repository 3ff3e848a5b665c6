/// Opens and checks a font file.
#include "formats/font/face.h"

#include <string.h>

enum {
    HEADER_SIZE = 12,
    TABLE_COUNT_OFFSET = 4,
    TABLE_ENTRY_SIZE = 16,
    TABLE_START_OFFSET = 8,
    TABLE_LENGTH_OFFSET = 12,
    TAG_SIZE = 4,
};

static uint32_t read_word(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static bool has_tag(const uint8_t *bytes, const char *tag)
{
    return memcmp(bytes, tag, TAG_SIZE) == 0;
}

static tecs_result cut_short(size_t size, uint64_t needed)
{
    return tecs_fail(TECS_ERR_FORMAT, "it is cut short: it has %zu bytes and needs at least %llu",
        size, (unsigned long long)needed);
}

/// FreeType passes over a table that the file has lost, and the font would then draw blanks.
static tecs_result check_tables(const uint8_t *bytes, size_t size, uint64_t header)
{
    if (header + HEADER_SIZE > size) {
        return cut_short(size, header + HEADER_SIZE);
    }
    uint64_t count = read_word(bytes + header + TABLE_COUNT_OFFSET) >> 16;
    uint64_t end = header + HEADER_SIZE + count * TABLE_ENTRY_SIZE;
    if (end > size) {
        return cut_short(size, end);
    }
    for (uint64_t entry = header + HEADER_SIZE; entry < end; entry += TABLE_ENTRY_SIZE) {
        uint64_t needed = (uint64_t)read_word(bytes + entry + TABLE_START_OFFSET) +
            read_word(bytes + entry + TABLE_LENGTH_OFFSET);
        if (needed > size) {
            return cut_short(size, needed);
        }
    }
    return TECS_OK;
}

static tecs_result check_file(const uint8_t *bytes, size_t size)
{
    if (size == 0) {
        return tecs_fail(TECS_ERR_FORMAT, "it is empty");
    }
    if (size > TECS_FACE_MAX_BYTES) {
        return tecs_fail(
            TECS_ERR_LIMIT, "it has %zu bytes; the limit is %u", size, TECS_FACE_MAX_BYTES);
    }
    if (size >= HEADER_SIZE + TAG_SIZE) {
        if (has_tag(bytes, "ttcf")) {
            return check_tables(bytes, size, read_word(bytes + HEADER_SIZE));
        }
        if (has_tag(bytes, "\0\1\0\0") || has_tag(bytes, "OTTO") || has_tag(bytes, "true")) {
            return check_tables(bytes, size, 0);
        }
        if (has_tag(bytes, "wOFF") || has_tag(bytes, "wOF2")) {
            return tecs_fail(TECS_ERR_FORMAT, "it is a WOFF file; convert it to TTF or OTF");
        }
    }
    return tecs_fail(TECS_ERR_FORMAT, "it is not a TrueType or OpenType file");
}

static tecs_result open_outlines(tecs_face *face, const void *bytes, size_t size)
{
    FT_Error error = FT_Init_FreeType(&face->library);
    if (error == 0) {
        error = FT_New_Memory_Face(face->library, bytes, (FT_Long)size, 0, &face->outlines);
    }
    if (error == FT_Err_Out_Of_Memory) {
        return tecs_fail(TECS_ERR_MEMORY, "out of memory");
    }
    if (error != 0) {
        return tecs_fail(
            TECS_ERR_FORMAT, "a table is missing or damaged (FreeType error 0x%02X)", error);
    }
    if (!FT_IS_SCALABLE(face->outlines) || face->outlines->units_per_EM == 0) {
        return tecs_fail(TECS_ERR_FORMAT, "it has no outlines; bitmap fonts are not supported");
    }
    return TECS_OK;
}

static tecs_result open_shaper(tecs_face *face, const void *bytes, size_t size)
{
    hb_blob_t *blob = hb_blob_create(bytes, (unsigned)size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *tables = hb_face_create(blob, 0);
    face->shaper = hb_font_create(tables);
    hb_face_destroy(tables);
    hb_blob_destroy(blob);
    face->buffer = hb_buffer_create();
    if (face->shaper == hb_font_get_empty() || !hb_buffer_allocation_successful(face->buffer)) {
        return tecs_fail(TECS_ERR_MEMORY, "out of memory");
    }
    hb_font_set_scale(face->shaper, face->outlines->units_per_EM, face->outlines->units_per_EM);
    return TECS_OK;
}

static tecs_face_metrics read_metrics(const tecs_face *face)
{
    FT_Face outlines = face->outlines;
    tecs_face_metrics metrics = {
        .units_per_em = outlines->units_per_EM,
        .ascent = outlines->ascender,
        .descent = -outlines->descender,
    };
    if (metrics.ascent + metrics.descent <= 0) {
        metrics.ascent = metrics.units_per_em;
        metrics.descent = 0;
    }
    int32_t gap = outlines->height - metrics.ascent - metrics.descent;
    metrics.line_gap = gap > 0 ? gap : 0;

    hb_codepoint_t space = 0;
    (void)hb_font_get_nominal_glyph(face->shaper, ' ', &space);
    metrics.space = hb_font_get_glyph_h_advance(face->shaper, space);
    return metrics;
}

static tecs_result open_face(tecs_face *face, const void *bytes, size_t size)
{
    TECS_TRY(check_file(bytes, size));
    TECS_TRY(open_outlines(face, bytes, size));
    TECS_TRY(open_shaper(face, bytes, size));
    face->metrics = read_metrics(face);
    return TECS_OK;
}

tecs_result tecs_face_open(const char *name, const void *bytes, size_t size, tecs_face **face)
{
    *face = TECS_NEW(tecs_face);
    tecs_result result = *face != NULL ? open_face(*face, bytes, size) : TECS_ERR_MEMORY;
    if (result != TECS_OK) {
        tecs_face_close(*face);
        *face = NULL;
        return tecs_fail(result, "cannot read font '%s': %s", name, tecs_last_error());
    }
    return TECS_OK;
}

void tecs_face_close(tecs_face *face)
{
    if (face == NULL) {
        return;
    }
    hb_buffer_destroy(face->buffer);
    hb_font_destroy(face->shaper);
    (void)FT_Done_FreeType(face->library);
    tecs_array_free(&face->characters);
    tecs_array_free(&face->traits);
    tecs_free(face);
}

tecs_result tecs_face_check(const char *name, const void *bytes, size_t size)
{
    tecs_face *face;
    TECS_TRY(tecs_face_open(name, bytes, size, &face));
    tecs_face_close(face);
    return TECS_OK;
}

tecs_face_metrics tecs_face_metrics_of(const tecs_face *face)
{
    return face->metrics;
}
