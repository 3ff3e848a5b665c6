/// Reads materials, and decodes the images that they use.
#include "formats/gltf/reader.h"
#include "formats/ktx2.h"

#include <string.h>

/// OpenGL's numbers.
enum {
    FILTER_NEAREST = 9728,
    WRAP_REPEAT = 10497,
    WRAP_CLAMP = 33071,
    WRAP_MIRROR = 33648,
};

enum {
    MODEL_UNLIT = 1
};

static const char *const alpha_names[] = {"OPAQUE", "MASK", "BLEND", NULL};

tecs_result tecs_gltf_image_file(tecs_gltf_reader *reader, uint32_t index, tecs_gltf_view *file)
{
    tecs_gltf_value image = tecs_gltf_item(&reader->lists.images, index);
    uint32_t view = TECS_GLTF_NONE;
    TECS_TRY(tecs_gltf_index(&image, "bufferView", &reader->lists.views, &view));
    if (view == TECS_GLTF_NONE) {
        return tecs_gltf_read_uri(reader, &image, file);
    }
    *file = reader->views[view];
    return TECS_OK;
}

static tecs_result decode(const char *name, const tecs_gltf_view *file, tecs_asset_texture *texture)
{
    if (tecs_is_ktx2(file->bytes, file->size)) {
        return tecs_ktx2_decode(name, file->bytes, file->size, texture);
    }
    tecs_bitmap bitmap;
    TECS_TRY(tecs_bitmap_decode(name, file->bytes, file->size, &bitmap));
    *texture = (tecs_asset_texture){.width = bitmap.width,
        .height = bitmap.height,
        .level_count = 1,
        .pixels = bitmap.rgba,
        .size = tecs_bitmap_size(&bitmap)};
    return TECS_OK;
}

static tecs_result read_image(tecs_gltf_reader *reader, uint32_t index)
{
    tecs_asset_texture *texture = &reader->data->images[index].texture;
    if (texture->pixels != NULL) {
        return TECS_OK;
    }
    tecs_gltf_view file;
    TECS_TRY(tecs_gltf_image_file(reader, index, &file));
    tecs_gltf_value image = tecs_gltf_item(&reader->lists.images, index);
    const char *name = tecs_json_string(tecs_json_get(image.json, "uri"), "data:");
    name = strncmp(name, "data:", strlen("data:")) == 0 ? "(embedded)" : name;
    TECS_TRY(tecs_gltf_within(&image, NULL, decode(name, &file, texture)));
    return tecs_gltf_within(&image, NULL, tecs_gltf_spend(reader, texture->size));
}

static tecs_result read_wrap(const tecs_gltf_value *sampler, const char *key, tecs_gltf_wrap *wrap)
{
    uint32_t number = WRAP_REPEAT;
    TECS_TRY(tecs_gltf_whole(sampler, key, 0, UINT16_MAX, &number));
    if (number == WRAP_CLAMP || number == WRAP_MIRROR) {
        *wrap = number == WRAP_CLAMP ? TECS_GLTF_CLAMP : TECS_GLTF_MIRROR;
    } else if (number != WRAP_REPEAT) {
        return tecs_gltf_refuse(sampler, key, "%u is not a wrap mode", number);
    }
    return TECS_OK;
}

static tecs_result read_sampler(
    const tecs_gltf_reader *reader, const tecs_gltf_value *texture, tecs_gltf_map *map)
{
    uint32_t index = TECS_GLTF_NONE;
    uint32_t filter = 0;
    TECS_TRY(tecs_gltf_index(texture, "sampler", &reader->lists.samplers, &index));
    tecs_gltf_value sampler = tecs_gltf_item(&reader->lists.samplers, index);
    TECS_TRY(tecs_gltf_whole(&sampler, "magFilter", 0, UINT16_MAX, &filter));
    map->is_nearest = filter == FILTER_NEAREST;
    TECS_TRY(read_wrap(&sampler, "wrapS", &map->wrap_u));
    return read_wrap(&sampler, "wrapT", &map->wrap_v);
}

static tecs_result read_texture(tecs_gltf_reader *reader, uint32_t index, tecs_gltf_map *map)
{
    tecs_gltf_value texture = tecs_gltf_item(&reader->lists.textures, index);
    tecs_gltf_value extensions = tecs_gltf_member(&texture, "extensions");
    tecs_gltf_value compressed = tecs_gltf_member(&extensions, TECS_GLTF_BC3_EXTENSION);
    TECS_TRY(read_sampler(reader, &texture, map));
    TECS_TRY(tecs_gltf_index(&texture, "source", &reader->lists.images, &map->image));
    TECS_TRY(tecs_gltf_index(&compressed, "source", &reader->lists.images, &map->image));
    return map->image != TECS_GLTF_NONE
        ? read_image(reader, map->image)
        : tecs_gltf_warn(reader, &texture, NULL, "a texture with no source is skipped");
}

static tecs_result read_transform(const tecs_gltf_value *use, tecs_gltf_map *map, uint32_t *uv_set)
{
    tecs_gltf_value extensions = tecs_gltf_member(use, "extensions");
    tecs_gltf_value transform = tecs_gltf_member(&extensions, "KHR_texture_transform");
    TECS_TRY(tecs_gltf_numbers(&transform, "offset", 2, map->offset));
    TECS_TRY(tecs_gltf_number(&transform, "rotation", &map->rotation));
    TECS_TRY(tecs_gltf_numbers(&transform, "scale", 2, map->scale));
    return tecs_gltf_whole(&transform, "texCoord", 0, UINT16_MAX, uv_set);
}

static tecs_result read_map(
    tecs_gltf_reader *reader, const tecs_gltf_value *use, bool is_color, tecs_gltf_map *map)
{
    *map = (tecs_gltf_map){.image = TECS_GLTF_NONE, .scale = {1, 1}};
    if (use->json == NULL) {
        return TECS_OK;
    }
    uint32_t texture = 0;
    uint32_t uv_set = 0;
    TECS_TRY(tecs_gltf_require(use, "index"));
    TECS_TRY(tecs_gltf_index(use, "index", &reader->lists.textures, &texture));
    TECS_TRY(tecs_gltf_whole(use, "texCoord", 0, UINT16_MAX, &uv_set));
    TECS_TRY(read_transform(use, map, &uv_set));
    if (uv_set != 0) {
        return tecs_gltf_warn(reader, use, NULL, "a texture on a second UV set is skipped");
    }
    TECS_TRY(read_texture(reader, texture, map));
    if (map->image != TECS_GLTF_NONE) {
        reader->data->images[map->image].is_color |= is_color;
    }
    return TECS_OK;
}

static tecs_result read_maps(tecs_gltf_reader *reader, const tecs_gltf_value *value,
    const tecs_gltf_value *surface, tecs_gltf_material *material)
{
    const tecs_gltf_value uses[TECS_GLTF_MAP_COUNT] = {
        [TECS_GLTF_BASE_COLOR] = tecs_gltf_member(surface, "baseColorTexture"),
        [TECS_GLTF_EMISSIVE] = tecs_gltf_member(value, "emissiveTexture"),
        [TECS_GLTF_NORMAL] = tecs_gltf_member(value, "normalTexture"),
        [TECS_GLTF_METALLIC_ROUGHNESS] = tecs_gltf_member(surface, "metallicRoughnessTexture"),
        [TECS_GLTF_OCCLUSION] = tecs_gltf_member(value, "occlusionTexture"),
    };
    for (size_t slot = 0; slot < TECS_GLTF_MAP_COUNT; slot++) {
        TECS_TRY(read_map(reader, &uses[slot], slot <= TECS_GLTF_EMISSIVE, &material->maps[slot]));
    }
    TECS_TRY(tecs_gltf_number(&uses[TECS_GLTF_NORMAL], "scale", &material->normal_scale));
    return tecs_gltf_number(&uses[TECS_GLTF_OCCLUSION], "strength", &material->occlusion_strength);
}

static tecs_result read_extensions(const tecs_gltf_value *value, tecs_gltf_material *material)
{
    tecs_gltf_value extensions = tecs_gltf_member(value, "extensions");
    tecs_gltf_value emission = tecs_gltf_member(&extensions, "KHR_materials_emissive_strength");
    float strength = 1;
    TECS_TRY(tecs_gltf_number(&emission, "emissiveStrength", &strength));
    glm_vec3_clamp(material->emissive, 0, 1);
    glm_vec3_scale(material->emissive, fmaxf(strength, 0), material->emissive);
    material->editable.model = tecs_gltf_has(&extensions, "KHR_materials_unlit") ? MODEL_UNLIT : 0;
    return TECS_OK;
}

/// Exporters often write a factor that is a little out of range.
static void clamp_factors(tecs_gltf_material *material)
{
    float *const factors[] = {&material->base[0], &material->base[1], &material->base[2],
        &material->base[3], &material->editable.metallic, &material->editable.roughness,
        &material->occlusion_strength, &material->alpha_cutoff};
    for (size_t index = 0; index < TECS_COUNT_OF(factors); index++) {
        *factors[index] = glm_clamp_zo(*factors[index]);
    }
}

/// An absent value gives glTF's default material.
static tecs_result read_material(
    tecs_gltf_reader *reader, const tecs_gltf_value *value, tecs_gltf_material *material)
{
    *material = (tecs_gltf_material){.editable = {.metallic = 1, .roughness = 1},
        .alpha_cutoff = 0.5F,
        .base = {1, 1, 1, 1},
        .normal_scale = 1,
        .occlusion_strength = 1};
    tecs_gltf_value surface;
    uint32_t alpha_mode = TECS_GLTF_OPAQUE;
    TECS_TRY(tecs_gltf_name(value, &reader->data->memory, &material->editable.name));
    TECS_TRY(tecs_gltf_object(value, "pbrMetallicRoughness", &surface));
    TECS_TRY(tecs_gltf_numbers(&surface, "baseColorFactor", 4, material->base));
    TECS_TRY(tecs_gltf_number(&surface, "metallicFactor", &material->editable.metallic));
    TECS_TRY(tecs_gltf_number(&surface, "roughnessFactor", &material->editable.roughness));
    TECS_TRY(tecs_gltf_numbers(value, "emissiveFactor", 3, material->emissive));
    TECS_TRY(tecs_gltf_choice(value, "alphaMode", alpha_names, &alpha_mode));
    TECS_TRY(tecs_gltf_number(value, "alphaCutoff", &material->alpha_cutoff));
    TECS_TRY(tecs_gltf_flag(value, "doubleSided", &material->double_sided));
    material->alpha_mode = (tecs_gltf_alpha)alpha_mode;
    TECS_TRY(read_extensions(value, material));
    TECS_TRY(read_maps(reader, value, &surface, material));
    clamp_factors(material);
    return TECS_OK;
}

tecs_result tecs_gltf_read_materials(tecs_gltf_reader *reader)
{
    tecs_model_data *data = reader->data;
    uint32_t image_count = tecs_gltf_length(&reader->lists.images);
    TECS_TRY(TECS_GLTF_TAKE(reader, &data->memory, data->images, image_count));
    data->image_count = image_count;
    data->material_count = tecs_gltf_length(&reader->lists.materials);
    TECS_TRY(TECS_GLTF_TAKE(reader, &data->memory, data->materials, data->material_count + 1));
    for (uint32_t index = 0; index <= data->material_count; index++) {
        tecs_gltf_value value = tecs_gltf_item(&reader->lists.materials, index);
        TECS_TRY(read_material(reader, &value, &data->materials[index]));
    }
    return TECS_OK;
}
