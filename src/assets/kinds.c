/// The kinds of asset, and how the builtin ones are decoded.
#include "assets/assets.h"

#include "assets/model_kinds.h"
#include "base/lock.h"
#include "base/memory.h"
#include "formats/font.h"
#include "formats/image.h"
#include "formats/sound.h"
#include "formats/text.h"

#include <string.h>

static void release_bytes(void *value)
{
    tecs_buffer_free(value);
    tecs_free(value);
}

static tecs_result decode_bytes(const char *path, const void *bytes, size_t size, void **value)
{
    tecs_buffer *buffer = TECS_NEW(tecs_buffer);
    if (buffer == NULL || tecs_buffer_append(buffer, bytes, size + 1) != TECS_OK) {
        tecs_free(buffer);
        return tecs_fail(TECS_ERR_MEMORY, "cannot load '%s': %s", path, tecs_last_error());
    }
    buffer->size = size;
    *value = buffer;
    return TECS_OK;
}

static tecs_result decode_document(const char *path, const void *bytes, size_t size, void **value)
{
    const char *text = bytes;
    if (tecs_text_begin(&text, &size) != TECS_OK) {
        return tecs_fail(TECS_ERR_FORMAT, "cannot read '%s' as text: %s", path, tecs_last_error());
    }
    return decode_bytes(path, text, size, value);
}

static tecs_result decode_font(const char *path, const void *bytes, size_t size, void **value)
{
    TECS_TRY(tecs_face_check(path, bytes, size));
    return decode_bytes(path, bytes, size, value);
}

static void release_image(void *value)
{
    tecs_free(((tecs_asset_image *)value)->pixels);
    tecs_free(value);
}

static tecs_result decode_image(const char *path, const void *bytes, size_t size, void **value)
{
    tecs_bitmap bitmap;
    TECS_TRY(tecs_bitmap_decode(path, bytes, size, &bitmap));
    tecs_asset_image image = {bitmap.width, bitmap.height, bitmap.rgba};
    *value = tecs_duplicate(&image, sizeof image);
    if (*value == NULL) {
        tecs_free(bitmap.rgba);
        return TECS_ERR_MEMORY;
    }
    return TECS_OK;
}

static void release_sound(void *value)
{
    tecs_free(((tecs_asset_sound *)value)->samples);
    tecs_free(value);
}

static tecs_result decode_sound(const char *path, const void *bytes, size_t size, void **value)
{
    TECS_TRY(tecs_sound_check_container(path, bytes, size));
    tecs_sound_reader *reader = tecs_sound_open(path, bytes, size);
    if (reader == NULL) {
        return tecs_last_result();
    }
    tecs_sound_format format = tecs_sound_format_of(reader);
    float *samples = NULL;
    tecs_result result = tecs_sound_read_all(reader, &samples, &format.frames);
    tecs_sound_close(reader);
    TECS_TRY(result);
    tecs_asset_sound sound = {format.frequency, format.channels, format.frames, samples};
    *value = tecs_duplicate(&sound, sizeof sound);
    if (*value == NULL) {
        tecs_free(samples);
        return TECS_ERR_MEMORY;
    }
    return TECS_OK;
}

static const tecs_asset_kind sound_kind = {"sound", decode_sound, release_sound};
static const tecs_asset_kind bytes_kind = {"bytes", decode_bytes, release_bytes};
static const tecs_asset_kind document_kind = {"document", decode_document, release_bytes};
static const tecs_asset_kind shader_kind = {"shader", decode_document, release_bytes};
static const tecs_asset_kind font_kind = {"font", decode_font, release_bytes};
static const tecs_asset_kind image_kind = {"image", decode_image, release_image};

static tecs_lock lock = TECS_LOCK_INITIALIZER;
static const tecs_asset_kind *kinds[TECS_MAX_ASSET_KINDS + 1] = {&bytes_kind, &document_kind,
    &image_kind, &sound_kind, &font_kind, &shader_kind, &tecs_model_kind, &tecs_texture_kind};

/// The kind's place, or the first that is free. Needs the lock.
static size_t place_of(const char *name)
{
    size_t place = 0;
    while (kinds[place] != NULL && strcmp(kinds[place]->name, name) != 0) {
        place++;
    }
    return place;
}

const tecs_asset_kind *tecs_assets_find_kind(const char *name)
{
    if (name == NULL) {
        tecs_fail(TECS_ERR_ARGUMENT, "an asset needs a kind, such as \"bytes\"");
        return NULL;
    }
    tecs_lock_acquire(&lock);
    const tecs_asset_kind *kind = kinds[place_of(name)];
    tecs_lock_release(&lock);
    if (kind == NULL) {
        tecs_fail(TECS_ERR_ARGUMENT,
            "no plugin loads assets of kind '%s'; the builtin kinds are bytes, document, font, "
            "image, model, shader, sound and texture",
            name);
    }
    return kind;
}

tecs_result tecs_assets_add_kind(const tecs_asset_kind *kind)
{
    if (kind == NULL || kind->name == NULL || kind->name[0] == '\0' || kind->decode == NULL ||
        kind->release == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "a kind of asset needs a name, decode and release");
    }
    tecs_result result = TECS_OK;
    tecs_lock_acquire(&lock);
    size_t place = place_of(kind->name);
    if (place == TECS_MAX_ASSET_KINDS) {
        result = tecs_fail(TECS_ERR_LIMIT, "there are %d kinds of asset", TECS_MAX_ASSET_KINDS);
    } else if (kinds[place] != NULL && kinds[place] != kind) {
        result = tecs_fail(TECS_ERR_EXISTS, "there is a kind of asset named '%s'", kind->name);
    } else {
        kinds[place] = kind;
    }
    tecs_lock_release(&lock);
    return result;
}
