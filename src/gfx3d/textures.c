/// Checks and keeps the pixels of textures and of the environment.
#include "base/compiler.h"
#include "gfx3d/state.h"
#include "gfx3d/texels.h"
#include "scene/describe.h"

#include <string.h>

static const char *const wraps[] = {"repeat", "clamp", "mirror", NULL};
static const char *const filters[] = {"linear", "nearest", NULL};

#define tecs_described tecs_texture_desc
static const tecs_field fields[] = {
    TECS_FIELD(name),
    TECS_RANGE_FIELD(width, "width", 1, TECS_MAX_TEXTURE_SIDE),
    TECS_RANGE_FIELD(height, "height", 1, TECS_MAX_TEXTURE_SIDE),
    TECS_RANGE_FIELD(format, "format", TECS_TEXTURE_RGBA8, TECS_TEXTURE_BC3),
    TECS_FIELD_AS(level_count, "levelCount"),
    TECS_ENUM_FIELD(wrap_u, "wrapU", wraps),
    TECS_ENUM_FIELD(wrap_v, "wrapV", wraps),
    TECS_ENUM_FIELD(filter, "filter", filters),
};
#undef tecs_described

const tecs_struct tecs_texture_desc_layout =
    TECS_LAYOUT(tecs_texture_desc, "texture", fields, NULL);

static tecs_result check_texture(const tecs_texture_desc *desc, const char *name)
{
    TECS_TRY(tecs_struct_check(&tecs_texture_desc_layout, desc));
    uint32_t most_levels =
        desc->format == TECS_TEXTURE_BC3 ? tecs_full_level_count(desc->width, desc->height) : 1;
    if (desc->level_count > most_levels) {
        return tecs_fail(TECS_ERR_ARGUMENT, "texture '%s' has %u levels; it can have %u", name,
            desc->level_count, most_levels);
    }
    size_t size = 0;
    for (uint32_t level = 0; level < TECS_MAX(desc->level_count, 1U); level++) {
        size += tecs_level_size(desc, level);
    }
    if (desc->pixels == NULL || desc->size != size) {
        return tecs_fail(TECS_ERR_ARGUMENT,
            "texture '%s' is %u by %u, so it needs %zu bytes of pixels, not %zu", name, desc->width,
            desc->height, size, desc->pixels != NULL ? desc->size : 0);
    }
    return TECS_OK;
}

static void free_record(tecs_texture_record *record)
{
    tecs_free(record->desc.name);
    tecs_free(record->desc.pixels);
    tecs_free(record);
}

/// `name` is empty if it has none.
static tecs_result add_texture(tecs_meshes *meshes, const tecs_texture_desc *desc, const char *name)
{
    if (meshes->textures.count == TECS_MAX_TEXTURES) {
        return tecs_fail(TECS_ERR_LIMIT, "texture '%s' does not fit: there are %u already", name,
            TECS_MAX_TEXTURES);
    }
    tecs_texture_record *record = TECS_NEW(tecs_texture_record);
    if (record == NULL) {
        return TECS_ERR_MEMORY;
    }
    record->id = meshes->textures.count + 1;
    record->desc = *desc;
    record->desc.level_count = TECS_MAX(desc->level_count, 1U);
    record->desc.name = tecs_duplicate_string(name);
    record->desc.pixels = tecs_duplicate(desc->pixels, desc->size);
    if (record->desc.name == NULL || record->desc.pixels == NULL ||
        !tecs_array_make_room(&meshes->textures) ||
        (name[0] != '\0' &&
            !tecs_map_set_named(&meshes->textures_by_name, record->desc.name, record))) {
        free_record(record);
        return TECS_ERR_MEMORY;
    }
    tecs_array_append(&meshes->textures, record);
    return TECS_OK;
}

static tecs_result check_for_lanes(
    const tecs_meshes *meshes, const tecs_texture_desc *desc, const char *name)
{
    TECS_TRY(check_texture(desc, name));
    return tecs_meshes_need_lane(
        desc->format <= meshes->options.texture_format, "BC3 texture", name, "textureFormat");
}

static tecs_result register_texture(
    tecs_meshes *meshes, const tecs_texture_desc *desc, tecs_texture *texture)
{
    TECS_TRY(tecs_meshes_check(meshes));
    if (desc == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "a texture needs a description");
    }
    const char *name = desc->name != NULL ? desc->name : "";
    TECS_TRY(check_for_lanes(meshes, desc, name));
    const tecs_texture_record *known = tecs_map_get_named(&meshes->textures_by_name, name);
    if (known == NULL) {
        TECS_TRY(add_texture(meshes, desc, name));
    }
    texture->id = known != NULL ? known->id : meshes->textures.count;
    return TECS_OK;
}

tecs_texture tecs_meshes_register_texture(tecs_meshes *meshes, const tecs_texture_desc *desc)
{
    tecs_texture texture = {0};
    (void)register_texture(meshes, desc, &texture);
    return texture;
}

tecs_texture_desc tecs_texture_describe_asset(const tecs_asset_texture *texture)
{
    return (tecs_texture_desc){.width = texture->width,
        .height = texture->height,
        .pixels = texture->pixels,
        .size = texture->size,
        .format = texture->is_bc3 ? TECS_TEXTURE_BC3 : TECS_TEXTURE_RGBA8,
        .level_count = texture->level_count};
}

tecs_result tecs_meshes_replace_pixels(
    const tecs_meshes *meshes, tecs_texture_record *record, const tecs_texture_desc *fresh)
{
    tecs_texture_desc *desc = &record->desc;
    TECS_TRY(check_for_lanes(meshes, fresh, desc->name));
    const void *pixels = tecs_duplicate(fresh->pixels, fresh->size);
    if (pixels == NULL) {
        return TECS_ERR_MEMORY;
    }
    tecs_free(desc->pixels);
    desc->pixels = pixels;
    desc->size = fresh->size;
    desc->width = fresh->width;
    desc->height = fresh->height;
    desc->format = fresh->format;
    desc->level_count = TECS_MAX(fresh->level_count, 1U);
    return TECS_OK;
}

static tecs_result check_faces(const tecs_texture_desc *faces, uint32_t side)
{
    static const char *const names[TECS_CUBE_FACES] = {
        "positiveX", "negativeX", "positiveY", "negativeY", "positiveZ", "negativeZ"};
    if (faces == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "the environment needs six faces");
    }
    for (uint32_t index = 0; index < TECS_CUBE_FACES; index++) {
        const tecs_texture_desc *face = &faces[index];
        if (face->width != side || face->height != side || face->format != TECS_TEXTURE_RGBA8) {
            return tecs_fail(TECS_ERR_ARGUMENT,
                "the environment's %s is %u by %u; it must be RGBA8, and %u by %u as "
                "meshes.environment.size says",
                names[index], face->width, face->height, side, side);
        }
        TECS_TRY(check_texture(face, names[index]));
    }
    return TECS_OK;
}

tecs_result tecs_meshes_register_environment(
    tecs_meshes *meshes, const tecs_texture_desc faces[TECS_CUBE_FACES])
{
    TECS_TRY(tecs_meshes_check(meshes));
    if (meshes->options.environment == NULL) {
        return tecs_fail(TECS_ERR_STATE, "an environment needs the option meshes.environment");
    }
    TECS_TRY(check_faces(faces, meshes->environment_size));
    size_t size = faces[0].size;
    if (meshes->environment_pixels == NULL) {
        meshes->environment_pixels = tecs_allocate(size * TECS_CUBE_FACES);
    }
    if (meshes->environment_pixels == NULL) {
        return TECS_ERR_MEMORY;
    }
    for (uint32_t index = 0; index < TECS_CUBE_FACES; index++) {
        memcpy(meshes->environment_pixels + index * size, faces[index].pixels, size);
    }
    meshes->environment_revision++;
    return TECS_OK;
}

void tecs_meshes_free_textures(tecs_meshes *meshes)
{
    for (uint32_t index = 0; index < meshes->textures.count; index++) {
        free_record(meshes->textures.items[index]);
    }
    tecs_array_free(&meshes->textures);
    tecs_array_free(&meshes->texture_uses);
    tecs_map_free(&meshes->textures_by_name);
    tecs_free(meshes->environment_pixels);
}
