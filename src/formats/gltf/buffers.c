/// Finds the bytes of buffers and their views.
#include "base/path.h"
#include "formats/gltf/reader.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define LARGEST_FILE ((size_t)1 << 30)

enum {
    LEAST_STRIDE = 4,
    MOST_STRIDE = 252
};

tecs_result tecs_gltf_read_beside(const void *user, const char *path, tecs_file_contents *contents)
{
    tecs_path file;
    TECS_TRY(tecs_path_join(&file, "", user));
    (void)tecs_path_to_parent(&file);
    TECS_TRY(tecs_path_join(&file, file.text, path));
    return tecs_file_read(file.text, LARGEST_FILE, contents);
}

static tecs_result read_inline(const char *uri, tecs_file_contents *contents)
{
    static const char marker[] = ";base64";
    const char *comma = strchr(uri, ',');
    if (comma == NULL || (size_t)(comma - uri) < strlen(marker) ||
        strncasecmp(comma - strlen(marker), marker, strlen(marker)) != 0) {
        return tecs_fail(TECS_ERR_FORMAT, "inline data must be base64");
    }
    tecs_buffer bytes = {0};
    tecs_result result = tecs_base64_decode(comma + 1, strlen(comma + 1), &bytes);
    *contents = (tecs_file_contents){(char *)bytes.bytes, bytes.size};
    return result;
}

/// A percent sign that starts no escape stands for itself, since many exporters escape nothing.
static tecs_result unescape(const char *uri, tecs_path *path)
{
    size_t length = 0;
    for (const char *next = uri; *next != '\0'; next++) {
        char letter = *next;
        if (letter == '%' && isxdigit((unsigned char)next[1]) && isxdigit((unsigned char)next[2])) {
            const char digits[] = {next[1], next[2], '\0'};
            letter = (char)strtol(digits, NULL, 16);
            next += 2;
        }
        if (letter == '\0' || length + 1 == sizeof path->text) {
            return tecs_fail(TECS_ERR_FORMAT, "it is not the name of a file");
        }
        path->text[length++] = (char)(letter == '\\' ? '/' : letter);
    }
    path->text[length] = '\0';
    return TECS_OK;
}

static tecs_result read_file(
    const tecs_gltf_source *source, const char *uri, tecs_file_contents *contents)
{
    tecs_path path = {""};
    TECS_TRY(unescape(uri, &path));
    bool has_scheme = uri[strcspn(uri, ":/")] == ':';
    if (has_scheme || path.text[0] == '/' || path.text[0] == '\0') {
        return tecs_fail(TECS_ERR_FORMAT,
            "'%.200s' is neither a path from the model's folder nor inline data", uri);
    }
    return source->read(source->user, path.text, contents);
}

tecs_result tecs_gltf_read_uri(
    tecs_gltf_reader *reader, const tecs_gltf_value *owner, tecs_gltf_view *bytes)
{
    const char *uri = "";
    TECS_TRY(tecs_gltf_require(owner, "uri"));
    TECS_TRY(tecs_gltf_text(owner, "uri", &uri));
    if (!tecs_array_make_room(&reader->files)) {
        return TECS_ERR_MEMORY;
    }
    tecs_file_contents contents = {0};
    tecs_result result = strncasecmp(uri, "data:", strlen("data:")) == 0
        ? read_inline(uri, &contents)
        : read_file(reader->source, uri, &contents);
    tecs_array_append(&reader->files, contents.bytes);
    if (result == TECS_OK) {
        result = tecs_gltf_spend(reader, contents.size);
    }
    *bytes = (tecs_gltf_view){(const uint8_t *)contents.bytes, (uint32_t)contents.size, 0};
    return tecs_gltf_within(owner, "uri", result);
}

static tecs_result read_buffer(tecs_gltf_reader *reader, uint32_t index, tecs_gltf_view *bytes)
{
    tecs_gltf_value buffer = tecs_gltf_item(&reader->lists.buffers, index);
    uint32_t size = 0;
    TECS_TRY(tecs_gltf_require(&buffer, "byteLength"));
    TECS_TRY(tecs_gltf_whole(&buffer, "byteLength", 0, LARGEST_FILE, &size));
    if (index == 0 && reader->embedded.bytes != NULL && !tecs_gltf_has(&buffer, "uri")) {
        *bytes = reader->embedded;
    } else {
        TECS_TRY(tecs_gltf_read_uri(reader, &buffer, bytes));
    }
    if (bytes->size < size) {
        return tecs_gltf_refuse(
            &buffer, NULL, "its data is cut off at %u of %u bytes", bytes->size, size);
    }
    bytes->size = size;
    reader->buffer_size += size;
    return TECS_OK;
}

static tecs_result read_view(
    tecs_gltf_reader *reader, const tecs_gltf_view *buffers, uint32_t index)
{
    tecs_gltf_value value = tecs_gltf_item(&reader->lists.views, index);
    tecs_gltf_view *view = &reader->views[index];
    uint32_t buffer = 0;
    uint32_t offset = 0;
    TECS_TRY(tecs_gltf_require(&value, "buffer"));
    TECS_TRY(tecs_gltf_require(&value, "byteLength"));
    TECS_TRY(tecs_gltf_index(&value, "buffer", &reader->lists.buffers, &buffer));
    TECS_TRY(tecs_gltf_whole(&value, "byteOffset", 0, LARGEST_FILE, &offset));
    TECS_TRY(tecs_gltf_whole(&value, "byteLength", 1, LARGEST_FILE, &view->size));
    TECS_TRY(tecs_gltf_whole(&value, "byteStride", LEAST_STRIDE, MOST_STRIDE, &view->stride));
    if (offset + view->size > buffers[buffer].size) {
        return tecs_gltf_refuse(&value, NULL, "it ends at byte %u, and buffers[%u] has %u",
            offset + view->size, buffer, buffers[buffer].size);
    }
    view->bytes = buffers[buffer].bytes + offset;
    return TECS_OK;
}

tecs_result tecs_gltf_read_buffers(tecs_gltf_reader *reader)
{
    uint32_t buffer_count = tecs_gltf_length(&reader->lists.buffers);
    uint32_t view_count = tecs_gltf_length(&reader->lists.views);
    tecs_gltf_view *buffers = NULL;
    TECS_TRY(TECS_GLTF_TAKE(reader, &reader->memory, buffers, buffer_count));
    TECS_TRY(TECS_GLTF_TAKE(reader, &reader->memory, reader->views, view_count));
    for (uint32_t index = 0; index < buffer_count; index++) {
        TECS_TRY(read_buffer(reader, index, &buffers[index]));
    }
    for (uint32_t index = 0; index < view_count; index++) {
        TECS_TRY(read_view(reader, buffers, index));
    }
    return TECS_OK;
}
