/// Decodes the images that a map names or embeds, each once.
#include "base/checksum.h"
#include "base/path.h"
#include "formats/tmx/reader.h"
#include "tecs/data.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    ALPHA = 3,
    KEY_SIZE = 3,
    SUFFIX_CAPACITY = 32
};

typedef struct image_request {
    const tecs_element *element;
    const char *path;
    bool has_key;
    uint8_t key[KEY_SIZE];
    char name[TECS_PATH_CAPACITY + SUFFIX_CAPACITY];
} image_request;

static void clear_key(const tecs_bitmap *bitmap, const uint8_t *key)
{
    const uint8_t *end = bitmap->rgba + tecs_bitmap_size(bitmap);
    for (uint8_t *pixel = bitmap->rgba; pixel < end; pixel += TECS_BITMAP_PIXEL_SIZE) {
        if (memcmp(pixel, key, KEY_SIZE) == 0) {
            memset(pixel, 0, TECS_BITMAP_PIXEL_SIZE);
        }
    }
}

static void decode_embedded(tecs_tmx_reader *reader, const tecs_element *data, tecs_bitmap *bitmap)
{
    tecs_buffer *bytes = &reader->encoded;
    bytes->size = 0;
    if (tecs_tmx_check(reader, data, tecs_base64_decode(data->text, strlen(data->text), bytes))) {
        (void)tecs_tmx_check(
            reader, data, tecs_bitmap_decode("embedded", bytes->bytes, bytes->size, bitmap));
    }
}

static void decode(tecs_tmx_reader *reader, const image_request *request, tecs_bitmap *bitmap)
{
    const tecs_element *element = request->element;
    tecs_file_contents file;
    if (request->path[0] == '\0') {
        decode_embedded(reader, tecs_element_child(element, "data"), bitmap);
    } else if (tecs_tmx_read_file(reader, element, "image", request->path, &file)) {
        (void)tecs_tmx_check(
            reader, element, tecs_bitmap_decode(request->path, file.bytes, file.size, bitmap));
        tecs_free(file.bytes);
    }
    if (tecs_tmx_spend(reader, element, tecs_bitmap_size(bitmap)) && request->has_key) {
        clear_key(bitmap, request->key);
    }
}

static void read_sibling(tecs_tmx_reader *reader, const tecs_element *element,
    const tecs_tmx_image *image, const char *suffix, tecs_tmx_sibling *sibling)
{
    const char *dot = strrchr(tecs_path_name(image->path), '.');
    int stem = (int)(dot != NULL ? (size_t)(dot - image->path) : strlen(image->path));
    char path[TECS_PATH_CAPACITY + SUFFIX_CAPACITY];
    (void)snprintf(path, sizeof path, "%.*s%s", stem, image->path, suffix);
    tecs_file_contents file;
    tecs_result result = reader->files->read(path, true, &file, reader->files->user);
    if (result == TECS_ERR_NOT_FOUND || !tecs_tmx_check(reader, element, result)) {
        return;
    }
    tecs_bitmap *bitmap = &sibling->bitmap;
    sibling->path = tecs_tmx_keep(reader, element, path);
    result = tecs_bitmap_decode(path, file.bytes, file.size, bitmap);
    tecs_free(file.bytes);
    if (tecs_tmx_check(reader, element, result) &&
        (bitmap->width != image->width || bitmap->height != image->height)) {
        tecs_tmx_warn(reader, element,
            "'%s' is not the size of '%s', so it is not its material map", path, image->path);
        tecs_free(bitmap->rgba);
        *bitmap = (tecs_bitmap){0};
    }
    (void)tecs_tmx_spend(reader, element, tecs_bitmap_size(bitmap));
}

static void read_siblings(
    tecs_tmx_reader *reader, const tecs_element *element, tecs_tmx_picture *picture)
{
    static const char *const suffixes[TECS_TMX_SIBLINGS] = {"_n.png", "_e.png", "_orm.png"};
    for (uint32_t kind = 0; kind < TECS_TMX_SIBLINGS; kind++) {
        if (tecs_tmx_ok(reader) && picture->image->path[0] != '\0') {
            read_sibling(reader, element, picture->image, suffixes[kind], &picture->siblings[kind]);
        }
    }
}

static const tecs_tmx_image *add_image(tecs_tmx_reader *reader, const image_request *request)
{
    const tecs_element *element = request->element;
    tecs_tmx_document *document = reader->document;
    tecs_tmx_image *image = TECS_TMX_NEW(reader, element, tecs_tmx_image, 1);
    if (image == NULL) {
        return NULL;
    }
    *image = (tecs_tmx_image){.path = request->path, .index = document->pictures.count};
    image->name = tecs_tmx_keep(reader, element, request->name);
    if (!tecs_array_push(&document->pictures, (tecs_tmx_picture){.image = image}) ||
        !tecs_map_set_named(&reader->images, image->name, image)) {
        (void)tecs_tmx_check(reader, element, TECS_ERR_MEMORY);
        return NULL;
    }
    tecs_bitmap *bitmap = &document->pictures.items[image->index].bitmap;
    decode(reader, request, bitmap);
    image->width = bitmap->width;
    image->height = bitmap->height;
    read_siblings(reader, element, &document->pictures.items[image->index]);
    return tecs_tmx_ok(reader) ? image : NULL;
}

/// Maps that use a file alike share its image, so the name says all that affects the pixels.
static void name_image(image_request *request)
{
    const tecs_element *data = tecs_element_child(request->element, "data");
    int length = request->path[0] != '\0'
        ? snprintf(request->name, TECS_PATH_CAPACITY, "%s", request->path)
        : snprintf(request->name, TECS_PATH_CAPACITY, "#embedded-%016llx",
              (unsigned long long)tecs_checksum(data->text, strlen(data->text)));
    if (request->has_key) {
        (void)snprintf(request->name + length, SUFFIX_CAPACITY, "#%02x%02x%02x", request->key[0],
            request->key[1], request->key[2]);
    }
}

const tecs_tmx_image *tecs_tmx_read_image(tecs_tmx_reader *reader, const tecs_element *owner)
{
    const tecs_element *element = tecs_element_child(owner, "image");
    const char *source = element != NULL ? tecs_element_attribute(element, "source") : NULL;
    bool has_source = source != NULL && source[0] != '\0';
    if (element == NULL || (!has_source && tecs_element_child(element, "data") == NULL)) {
        return NULL;
    }
    tecs_tmx_color key = tecs_tmx_color_of(reader, element, "trans", (tecs_tmx_color){0});
    image_request request = {
        .element = element,
        .path = has_source ? tecs_tmx_resolve(reader, element, source) : "",
        .has_key = key.a > 0,
        .key = {(uint8_t)lroundf(key.r * UINT8_MAX), (uint8_t)lroundf(key.g * UINT8_MAX),
            (uint8_t)lroundf(key.b * UINT8_MAX)},
    };
    if (has_source && request.path[0] == '\0') {
        tecs_tmx_fail(reader, element, TECS_ERR_FORMAT, "the image \"%.100s\" is a folder", source);
    }
    if (!tecs_tmx_ok(reader)) {
        return NULL;
    }
    name_image(&request);
    const tecs_tmx_image *known = tecs_map_get_named(&reader->images, request.name);
    return known != NULL ? known : add_image(reader, &request);
}

bool tecs_tmx_is_soft(tecs_tmx_reader *reader, const tecs_tmx_tile *tile)
{
    // Many tiles may show one large image. Past the budget, blending is right and only slower.
    reader->pixels_examined += (uint64_t)tile->width * tile->height;
    if (reader->pixels_examined > TECS_TMX_MAX_MEMORY / TECS_BITMAP_PIXEL_SIZE) {
        return true;
    }
    const tecs_bitmap *bitmap = &reader->document->pictures.items[tile->image->index].bitmap;
    bool is_soft = false;
    for (size_t y = tile->y; y < tile->y + tile->height && !is_soft; y++) {
        const uint8_t *row = bitmap->rgba + (y * bitmap->width + tile->x) * TECS_BITMAP_PIXEL_SIZE;
        for (size_t x = 0; x < tile->width; x++) {
            uint8_t alpha = row[x * TECS_BITMAP_PIXEL_SIZE + ALPHA];
            is_soft |= alpha != 0 && alpha != UINT8_MAX;
        }
    }
    return is_soft;
}
