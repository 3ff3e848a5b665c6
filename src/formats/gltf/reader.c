/// Opens a glTF or GLB file, and runs the steps that read it.
#include "formats/gltf/reader.h"

#include "formats/little_endian.h"

#include <stdio.h>
#include <string.h>

#define MOST_DECODED_BYTES ((uint64_t)4 << 30)

static const char *const known_extensions[] = {"KHR_materials_unlit",
    "KHR_materials_emissive_strength", "KHR_texture_transform", "KHR_mesh_quantization",
    TECS_GLTF_BC3_EXTENSION};

tecs_result tecs_gltf_spend(tecs_gltf_reader *reader, uint64_t size)
{
    if (size > MOST_DECODED_BYTES - reader->spent) {
        return tecs_fail(TECS_ERR_LIMIT, "it decodes to more than the limit of 4 GiB");
    }
    reader->spent += size;
    return TECS_OK;
}

tecs_result tecs_gltf_take(
    tecs_gltf_reader *reader, tecs_arena *arena, void *items, uint64_t count, size_t item_size)
{
    TECS_TRY(tecs_gltf_spend(reader, count * item_size));
    void *memory = tecs_arena_take(arena, count * item_size, _Alignof(max_align_t));
    if (memory == NULL) {
        return TECS_ERR_MEMORY;
    }
    memset(memory, 0, count * item_size);
    memcpy(items, (const void *)&memory, sizeof memory);
    return TECS_OK;
}

tecs_result tecs_gltf_name(const tecs_gltf_value *owner, tecs_arena *arena, const char **name)
{
    const char *text = NULL;
    TECS_TRY(tecs_gltf_text(owner, "name", &text));
    if (text == NULL) {
        return TECS_OK;
    }
    *name = tecs_arena_copy_string(arena, text);
    return *name != NULL ? TECS_OK : TECS_ERR_MEMORY;
}

tecs_result tecs_gltf_warn(
    tecs_gltf_reader *reader, const tecs_gltf_value *owner, const char *key, const char *message)
{
    tecs_model_data *data = reader->data;
    for (uint32_t index = 0; index < data->warnings.count; index++) {
        if (strstr(data->warnings.items[index], message) != NULL) {
            return TECS_OK;
        }
    }
    tecs_gltf_path path = tecs_gltf_path_of(owner, key);
    char line[2 * sizeof path];
    (void)snprintf(line, sizeof line, "%s: %s", path.text, message);
    const char *copy = tecs_arena_copy_string(&data->memory, line);
    return copy != NULL && tecs_array_push(&data->warnings, copy) ? TECS_OK : TECS_ERR_MEMORY;
}

/// Finds the JSON and the binary chunk. Chunks of other kinds are skipped, as glTF asks.
static tecs_result split_glb(
    const uint8_t *file, size_t size, tecs_gltf_view *json, tecs_gltf_view *binary)
{
    if (size < TECS_GLB_HEADER_SIZE) {
        return tecs_fail(TECS_ERR_FORMAT, "its GLB header is cut off");
    }
    if (tecs_load32(file + 4) != 2) {
        return tecs_fail(TECS_ERR_FORMAT, "it is GLB version %u, not 2", tecs_load32(file + 4));
    }
    size_t end = tecs_load32(file + 8);
    if (end > size) {
        return tecs_fail(TECS_ERR_FORMAT, "it is cut off at %zu of %zu bytes", size, end);
    }
    for (size_t at = TECS_GLB_HEADER_SIZE; at + TECS_GLB_CHUNK_HEADER_SIZE <= end;) {
        tecs_gltf_view chunk = {file + at + TECS_GLB_CHUNK_HEADER_SIZE, tecs_load32(file + at), 0};
        if (chunk.size > end - at - TECS_GLB_CHUNK_HEADER_SIZE) {
            return tecs_fail(TECS_ERR_FORMAT, "the GLB chunk at byte %zu is cut off", at);
        }
        uint32_t kind = tecs_load32(file + at + 4);
        if (kind == TECS_GLB_JSON && json->bytes == NULL) {
            *json = chunk;
        } else if (kind == TECS_GLB_BINARY && binary->bytes == NULL) {
            *binary = chunk;
        }
        at += TECS_GLB_CHUNK_HEADER_SIZE + (size_t)chunk.size;
    }
    // Some exporters pad with zeroes, not spaces.
    while (json->size > 0 && json->bytes[json->size - 1] == 0) {
        json->size--;
    }
    return json->size > 0 ? TECS_OK : tecs_fail(TECS_ERR_FORMAT, "the GLB has no JSON chunk");
}

static tecs_result parse(tecs_gltf_reader *reader)
{
    const uint8_t *text = reader->source->bytes;
    size_t size = reader->source->size;
    if (size >= 4 && tecs_load32(text) == TECS_GLB_MAGIC) {
        tecs_gltf_view json = {0};
        TECS_TRY(split_glb(text, size, &json, &reader->embedded));
        text = json.bytes;
        size = json.size;
    }
    reader->root.json = tecs_json_parse((const char *)text, size, NULL);
    return reader->root.json != NULL ? TECS_OK : tecs_last_result();
}

static tecs_result check_version(tecs_gltf_reader *reader)
{
    tecs_gltf_value asset;
    const char *version = "";
    const char *least = "2.0";
    TECS_TRY(tecs_gltf_object(&reader->root, "asset", &asset));
    TECS_TRY(tecs_gltf_require(&asset, "version"));
    TECS_TRY(tecs_gltf_text(&asset, "version", &version));
    TECS_TRY(tecs_gltf_text(&asset, "minVersion", &least));
    if (strncmp(version, "2.", 2) != 0) {
        return tecs_gltf_refuse(&asset, "version", "it is '%.20s'; only glTF 2 is read", version);
    }
    if (strcmp(least, "2.0") != 0) {
        return tecs_gltf_refuse(&asset, "minVersion", "it is '%.20s'; only 2.0 is read", least);
    }
    return TECS_OK;
}

static tecs_result check_extensions(tecs_gltf_reader *reader)
{
    tecs_gltf_value required;
    TECS_TRY(tecs_gltf_list(&reader->root, "extensionsRequired", TECS_JSON_STRING, &required));
    for (uint32_t index = 0; index < tecs_gltf_length(&required); index++) {
        tecs_gltf_value item = tecs_gltf_item(&required, index);
        const char *name = tecs_json_string(item.json, "");
        bool is_known = false;
        for (size_t known = 0; known < TECS_COUNT_OF(known_extensions); known++) {
            is_known |= strcmp(name, known_extensions[known]) == 0;
        }
        if (!is_known) {
            return tecs_gltf_refuse(
                &item, NULL, "%.80s is not supported; export the model without it", name);
        }
    }
    return TECS_OK;
}

static tecs_result find_lists(tecs_gltf_reader *reader)
{
    const struct {
        const char *key;
        tecs_gltf_value *list;
    } lists[] = {{"buffers", &reader->lists.buffers}, {"bufferViews", &reader->lists.views},
        {"accessors", &reader->lists.accessors}, {"images", &reader->lists.images},
        {"samplers", &reader->lists.samplers}, {"textures", &reader->lists.textures},
        {"materials", &reader->lists.materials}, {"meshes", &reader->lists.meshes},
        {"nodes", &reader->lists.nodes}, {"skins", &reader->lists.skins},
        {"scenes", &reader->lists.scenes}, {"animations", &reader->lists.animations}};
    for (size_t index = 0; index < TECS_COUNT_OF(lists); index++) {
        TECS_TRY(
            tecs_gltf_list(&reader->root, lists[index].key, TECS_JSON_OBJECT, lists[index].list));
    }
    return TECS_OK;
}

static tecs_result create_data(tecs_gltf_reader *reader)
{
    tecs_model_data *data = TECS_NEW(tecs_model_data);
    if (data == NULL) {
        return TECS_ERR_MEMORY;
    }
    reader->data = data;
    atomic_init(&data->holds, 1);
    data->rig = TECS_NEW(tecs_rig);
    if (data->rig == NULL) {
        return TECS_ERR_MEMORY;
    }
    atomic_init(&data->rig->holds, 1);
    data->name = tecs_arena_copy_string(&data->memory, reader->source->name);
    return data->name != NULL ? TECS_OK : TECS_ERR_MEMORY;
}

tecs_result tecs_gltf_open(tecs_gltf_reader *reader, const tecs_gltf_source *source)
{
    static tecs_result (*const steps[])(tecs_gltf_reader *) = {parse, check_version,
        check_extensions, find_lists, create_data, tecs_gltf_read_buffers, tecs_gltf_read_accessors,
        tecs_gltf_read_nodes, tecs_gltf_read_skins, tecs_gltf_read_clips, tecs_gltf_read_materials,
        tecs_gltf_read_scene};
    *reader = (tecs_gltf_reader){.source = source};
    for (size_t index = 0; index < TECS_COUNT_OF(steps); index++) {
        tecs_result result = steps[index](reader);
        if (result != TECS_OK) {
            return tecs_fail(result, "cannot read model '%s': %s", source->name, tecs_last_error());
        }
    }
    return TECS_OK;
}

void tecs_gltf_close(tecs_gltf_reader *reader)
{
    for (uint32_t index = 0; index < reader->files.count; index++) {
        tecs_free(reader->files.items[index]);
    }
    tecs_array_free(&reader->files);
    tecs_arena_free(&reader->memory);
    tecs_arena_free(&reader->scratch);
    tecs_json_free((tecs_json *)reader->root.json);
    tecs_model_data_release(reader->data);
}

tecs_model_data *tecs_gltf_read(const tecs_gltf_source *source)
{
    tecs_gltf_reader reader;
    tecs_model_data *data =
        tecs_gltf_open(&reader, source) == TECS_OK ? tecs_model_data_retain(reader.data) : NULL;
    tecs_gltf_close(&reader);
    return data;
}
