/// Rewrites a model with BC3 textures. All else in it is kept, and no index changes.
#include "formats/gltf/reader.h"
#include "formats/ktx2.h"
#include "formats/little_endian.h"
#include "tecs/path.h"

#include <ctype.h>
#include <jansson.h>
#include <stdio.h>
#include <string.h>

#define LARGEST_OUTPUT ((size_t)1 << 30)

typedef struct importer {
    tecs_gltf_reader reader;
    tecs_buffer *binary;
    bool *is_placed; ///< For each of the original views.
    uint32_t view_count;
} importer;

static tecs_json *edit(const tecs_json *owner, const char *key)
{
    return (tecs_json *)tecs_json_get(owner, key);
}

static void remove_member(const tecs_json *owner, const char *key)
{
    (void)json_object_del((json_t *)owner, key);
}

static tecs_result set_number(const tecs_json *owner, const char *key, size_t number)
{
    return tecs_json_set((tecs_json *)owner, key, tecs_json_new_number((double)number));
}

static tecs_result set_text(const tecs_json *owner, const char *key, const char *text)
{
    return tecs_json_set((tecs_json *)owner, key, tecs_json_new_string(text, strlen(text)));
}

static tecs_result ensure_member(
    const tecs_json *owner, const char *key, tecs_json *(*create)(void))
{
    return edit(owner, key) != NULL ? TECS_OK : tecs_json_set((tecs_json *)owner, key, create());
}

static tecs_result pad(tecs_buffer *buffer, size_t alignment, char filler)
{
    while (buffer->size % alignment != 0) {
        TECS_TRY(tecs_buffer_append(buffer, &filler, 1));
    }
    return TECS_OK;
}

static tecs_result place_view(importer *job, const tecs_json *view, const void *bytes, size_t size)
{
    if (job->binary->size + size > LARGEST_OUTPUT) {
        return tecs_fail(TECS_ERR_LIMIT, "the copy would be over the limit of 1 GiB");
    }
    TECS_TRY(set_number(view, "buffer", 0));
    TECS_TRY(set_number(view, "byteOffset", job->binary->size));
    TECS_TRY(set_number(view, "byteLength", size));
    TECS_TRY(tecs_buffer_append(job->binary, bytes, size));
    return pad(job->binary, 4, 0);
}

/// Takes over the image's own view, unless another image has.
static tecs_result embed(importer *job, const tecs_json *image, const void *bytes, size_t size)
{
    const tecs_json *root = job->reader.root.json;
    TECS_TRY(ensure_member(root, "bufferViews", tecs_json_new_array));
    tecs_json *views = edit(root, "bufferViews");
    size_t view = (size_t)tecs_json_number(edit(image, "bufferView"), job->view_count);
    if (view < job->view_count && !job->is_placed[view]) {
        job->is_placed[view] = true;
    } else {
        view = tecs_json_length(views);
        TECS_TRY(tecs_json_append(views, tecs_json_new_object()));
    }
    remove_member(image, "uri");
    TECS_TRY(set_number(image, "bufferView", view));
    return place_view(job, tecs_json_at(views, view), bytes, size);
}

static tecs_result embed_compressed(importer *job, const tecs_json *value, tecs_gltf_image *image)
{
    tecs_asset_texture *texture = &image->texture;
    if (!texture->is_bc3) {
        tecs_bitmap bitmap = {texture->width, texture->height, texture->pixels};
        tecs_result result = tecs_bc3_compress(&bitmap, image->is_color, texture);
        tecs_free(bitmap.rgba);
        TECS_TRY(result);
    }
    tecs_buffer file = {0};
    tecs_result result = tecs_ktx2_encode(texture, image->is_color, &file);
    if (result == TECS_OK) {
        result = embed(job, value, file.bytes, file.size);
    }
    tecs_buffer_free(&file);
    TECS_TRY(result);
    return set_text(value, "mimeType", "image/ktx2");
}

static const char *mime_type_of(const tecs_gltf_view *file)
{
    if (tecs_is_ktx2(file->bytes, file->size)) {
        return "image/ktx2";
    }
    if (file->bytes[0] == 'R') {
        return "image/webp";
    }
    return file->bytes[0] == UINT8_MAX ? "image/jpeg" : "image/png";
}

/// An image that the engine does not draw is embedded as it is.
static tecs_result convert_image(importer *job, uint32_t index)
{
    tecs_gltf_value value = tecs_gltf_item(&job->reader.lists.images, index);
    tecs_gltf_image *image = &job->reader.data->images[index];
    if (image->texture.pixels != NULL) {
        return embed_compressed(job, value.json, image);
    }
    tecs_gltf_view file;
    TECS_TRY(tecs_gltf_image_file(&job->reader, index, &file));
    if (file.size == 0) {
        return tecs_gltf_refuse(&value, NULL, "it is empty");
    }
    TECS_TRY(set_text(value.json, "mimeType", mime_type_of(&file)));
    return embed(job, value.json, file.bytes, file.size);
}

static tecs_result declare_extension(const tecs_json *root, const char *key)
{
    static const char name[] = TECS_GLTF_BC3_EXTENSION;
    TECS_TRY(ensure_member(root, key, tecs_json_new_array));
    tecs_json *list = edit(root, key);
    for (size_t index = 0; index < tecs_json_length(list); index++) {
        if (strcmp(tecs_json_string(tecs_json_at(list, index), ""), name) == 0) {
            return TECS_OK;
        }
    }
    return tecs_json_append(list, tecs_json_new_string(name, strlen(name)));
}

static tecs_result convert_texture(const tecs_gltf_reader *reader, uint32_t index)
{
    tecs_gltf_value texture = tecs_gltf_item(&reader->lists.textures, index);
    uint32_t image = TECS_GLTF_NONE;
    TECS_TRY(tecs_gltf_index(&texture, "source", &reader->lists.images, &image));
    if (image == TECS_GLTF_NONE || !reader->data->images[image].texture.is_bc3) {
        return TECS_OK;
    }
    remove_member(texture.json, "source");
    TECS_TRY(ensure_member(texture.json, "extensions", tecs_json_new_object));
    tecs_json *extensions = edit(texture.json, "extensions");
    TECS_TRY(tecs_json_set(extensions, TECS_GLTF_BC3_EXTENSION, tecs_json_new_object()));
    TECS_TRY(set_number(edit(extensions, TECS_GLTF_BC3_EXTENSION), "source", image));
    TECS_TRY(declare_extension(reader->root.json, "extensionsUsed"));
    return declare_extension(reader->root.json, "extensionsRequired");
}

static tecs_result set_uri(const tecs_json *buffer, const char *name)
{
    char uri[3 * TECS_PATH_CAPACITY] = "";
    size_t length = 0;
    for (const unsigned char *next = (const void *)name; *next != 0 && length + 4 < sizeof uri;
         next++) {
        bool is_plain = *next < 128 && (isalnum(*next) || strchr("-._~", *next) != NULL);
        length += (size_t)snprintf(uri + length, 4, is_plain ? "%c" : "%%%02X", *next);
    }
    return set_text(buffer, "uri", uri);
}

static tecs_result describe_buffer(const importer *job, const char *name)
{
    const tecs_json *root = job->reader.root.json;
    remove_member(root, "buffers");
    if (job->binary->size == 0) {
        return TECS_OK;
    }
    TECS_TRY(ensure_member(root, "buffers", tecs_json_new_array));
    TECS_TRY(tecs_json_append(edit(root, "buffers"), tecs_json_new_object()));
    const tecs_json *buffer = tecs_json_at(edit(root, "buffers"), 0);
    TECS_TRY(set_number(buffer, "byteLength", job->binary->size));
    return name != NULL ? set_uri(buffer, name) : TECS_OK;
}

static tecs_result convert(importer *job)
{
    tecs_gltf_reader *reader = &job->reader;
    job->view_count = tecs_gltf_length(&reader->lists.views);
    TECS_TRY(TECS_GLTF_TAKE(reader, &reader->memory, job->is_placed, job->view_count));
    for (uint32_t index = 0; index < reader->data->image_count; index++) {
        tecs_gltf_value image = tecs_gltf_item(&reader->lists.images, index);
        uint32_t view = 0;
        TECS_TRY(tecs_gltf_index(&image, "bufferView", &reader->lists.views, &view));
    }
    for (uint32_t index = 0; index < reader->data->image_count; index++) {
        TECS_TRY(convert_image(job, index));
    }
    for (uint32_t index = 0; index < job->view_count; index++) {
        if (!job->is_placed[index]) {
            TECS_TRY(place_view(job, tecs_json_at(reader->lists.views.json, index),
                reader->views[index].bytes, reader->views[index].size));
        }
    }
    for (uint32_t index = 0; index < tecs_gltf_length(&reader->lists.textures); index++) {
        TECS_TRY(convert_texture(reader, index));
    }
    return TECS_OK;
}

static tecs_result append_chunk(tecs_buffer *glb, uint32_t kind, const tecs_buffer *chunk)
{
    const uint32_t header[] = {(uint32_t)chunk->size, kind};
    TECS_TRY(tecs_append_words(glb, header, TECS_COUNT_OF(header)));
    return tecs_buffer_append(glb, chunk->bytes, chunk->size);
}

static tecs_result write_glb(const importer *job, tecs_buffer *json, tecs_buffer *glb)
{
    TECS_TRY(tecs_json_write(job->reader.root.json, 0, json));
    TECS_TRY(pad(json, 4, ' '));
    size_t size = TECS_GLB_HEADER_SIZE + TECS_GLB_CHUNK_HEADER_SIZE + json->size;
    size += job->binary->size > 0 ? TECS_GLB_CHUNK_HEADER_SIZE + job->binary->size : 0;
    const uint32_t header[] = {TECS_GLB_MAGIC, 2, (uint32_t)size};
    TECS_TRY(tecs_append_words(glb, header, TECS_COUNT_OF(header)));
    TECS_TRY(append_chunk(glb, TECS_GLB_JSON, json));
    return job->binary->size > 0 ? append_chunk(glb, TECS_GLB_BINARY, job->binary) : TECS_OK;
}

static tecs_result rewrite(importer *job, const char *binary_name, tecs_buffer *document)
{
    TECS_TRY(convert(job));
    TECS_TRY(describe_buffer(job, binary_name));
    if (binary_name != NULL) {
        return tecs_json_write(job->reader.root.json, 2, document);
    }
    tecs_buffer json = {0};
    tecs_result result = write_glb(job, &json, document);
    tecs_buffer_free(&json);
    return result;
}

tecs_result tecs_gltf_import(const tecs_gltf_source *source, const char *binary_name,
    tecs_buffer *document, tecs_buffer *binary)
{
    importer job = {.binary = binary};
    tecs_result result = tecs_gltf_open(&job.reader, source);
    if (result == TECS_OK) {
        result = rewrite(&job, binary_name, document);
        if (result != TECS_OK) {
            tecs_fail(result, "cannot import '%s': %s", source->name, tecs_last_error());
        }
    }
    tecs_gltf_close(&job.reader);
    return result;
}
