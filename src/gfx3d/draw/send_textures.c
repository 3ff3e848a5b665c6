/// Puts textures in their arrays and the environment in its cube, and builds their mips.
#include "base/compiler.h"
#include "gfx3d/draw/domain.h"
#include "gfx3d/texels.h"

#include <string.h>

/// The arrays that the textures now need, in the order of their first use.
typedef struct arrangement {
    tecs_texture_array arrays[TECS_TEXTURE_ARRAYS];
    bool is_new[TECS_TEXTURE_ARRAYS];
} arrangement;

static bool is_compressed(const tecs_array_shape *shape)
{
    return shape->format == SDL_GPU_TEXTUREFORMAT_BC3_RGBA_UNORM ||
        shape->format == SDL_GPU_TEXTUREFORMAT_BC3_RGBA_UNORM_SRGB;
}

static tecs_texture_place take_layer(tecs_texture_array *arrays, const tecs_array_shape *shape)
{
    uint32_t index = 0;
    while (arrays[index].capacity > 0 && memcmp(&arrays[index].shape, shape, sizeof *shape) != 0) {
        index++;
    }
    arrays[index].shape = *shape;
    return (tecs_texture_place){
        index, arrays[index].capacity++, !is_compressed(shape) && shape->level_count > 1};
}

static tecs_result fit_array(tecs_mesh_domain *domain, arrangement *wanted, uint32_t index)
{
    tecs_texture_array *held = &domain->surfaces.arrays[index];
    tecs_texture_array needed = wanted->arrays[index];
    bool is_alike = memcmp(&held->shape, &needed.shape, sizeof needed.shape) == 0;
    if (is_alike && needed.capacity <= held->capacity) {
        return TECS_OK;
    }
    // One that has grown once may well grow again.
    needed.capacity =
        TECS_MIN(needed.capacity + (is_alike ? held->capacity / 2 : 0), TECS_MAX_TEXTURES);
    bool builds_mips = !is_compressed(&needed.shape) && needed.shape.level_count > 1;
    SDL_GPUTextureCreateInfo info = {.type = SDL_GPU_TEXTURETYPE_2D_ARRAY,
        .format = needed.shape.format,
        .usage = builds_mips ? SDL_GPU_TEXTUREUSAGE_COLOR_TARGET : 0,
        .width = needed.shape.width,
        .height = needed.shape.height,
        .layer_count_or_depth = needed.capacity,
        .num_levels = needed.shape.level_count};
    if (needed.capacity == 0) {
        tecs_mesh_free_texture(domain, index);
    } else {
        TECS_TRY(tecs_mesh_make_texture(domain, index, info));
    }
    *held = needed;
    wanted->is_new[index] = true;
    return TECS_OK;
}

static tecs_result stage_layer(const tecs_mesh_domain *domain, tecs_staging *staging,
    const tecs_texture_desc *desc, tecs_texture_place place)
{
    const tecs_array_shape *shape = &domain->surfaces.arrays[place.array].shape;
    tecs_texture_desc sent = {.width = shape->width,
        .height = shape->height,
        .format = is_compressed(shape) ? TECS_TEXTURE_BC3 : TECS_TEXTURE_RGBA8};
    bool is_stretched =
        sent.width != desc->width || sent.height != desc->height || sent.format != desc->format;
    const uint8_t *pixels = desc->pixels;
    for (uint32_t level = 0; level < (is_stretched ? 1 : desc->level_count); level++) {
        SDL_GPUTextureRegion region = {.texture = domain->textures[place.array],
            .mip_level = level,
            .layer = place.layer,
            .w = tecs_level_side(sent.width, level),
            .h = tecs_level_side(sent.height, level),
            .d = 1};
        size_t size = tecs_level_size(&sent, level);
        uint8_t *staged = tecs_staging_for_texture(staging, &region, size);
        if (staged == NULL) {
            return tecs_last_result();
        }
        if (is_stretched) {
            tecs_texels_stretch(desc, sent.width, staged);
        } else {
            memcpy(staged, pixels, size);
            pixels += size;
        }
    }
    return TECS_OK;
}

static tecs_result arrange(
    tecs_mesh_domain *domain, tecs_staging *staging, const tecs_array_shape *shapes)
{
    tecs_surfaces *surfaces = &domain->surfaces;
    uint32_t count = domain->meshes->texture_uses.count;
    arrangement wanted = {0};
    for (uint32_t use = 0; use < count; use++) {
        (void)take_layer(wanted.arrays, &shapes[use]);
    }
    for (uint32_t index = 0; index < TECS_TEXTURE_ARRAYS; index++) {
        TECS_TRY(fit_array(domain, &wanted, index));
        wanted.arrays[index].capacity = 0;
    }
    for (uint32_t use = 0; use < count; use++) {
        tecs_texture_place place = take_layer(wanted.arrays, &shapes[use]);
        tecs_texture_place *held = &surfaces->places.items[use];
        if (use >= surfaces->places.count || wanted.is_new[place.array] ||
            held->array != place.array || held->layer != place.layer) {
            TECS_TRY(
                stage_layer(domain, staging, domain->meshes->texture_uses.items[use].desc, place));
            *held = place;
            surfaces->needs_mips |= place.needs_mips;
        }
    }
    surfaces->places.count = count;
    return TECS_OK;
}

tecs_result tecs_mesh_send_textures(tecs_mesh_domain *domain, const tecs_frame *frame)
{
    tecs_surfaces *surfaces = &domain->surfaces;
    uint32_t count = domain->meshes->texture_uses.count;
    if (domain->must_resend) {
        surfaces->places.count = 0;
    }
    if (surfaces->places.count == count) {
        return TECS_OK;
    }
    tecs_array_shape *shapes = tecs_allocate_zeroed(count, sizeof *shapes);
    tecs_result result = shapes != NULL && tecs_array_reserve(&surfaces->places, count)
        ? tecs_mesh_choose_shapes(domain->meshes, shapes)
        : TECS_ERR_MEMORY;
    if (result == TECS_OK) {
        result = arrange(domain, frame->staging, shapes);
    }
    tecs_free(shapes);
    return result;
}

tecs_result tecs_mesh_send_environment(tecs_mesh_domain *domain, const tecs_frame *frame)
{
    // Z is turned round on the way to a cube map, so those two faces change places.
    static const uint32_t layers[TECS_CUBE_FACES] = {0, 1, 2, 3, 5, 4};
    const tecs_meshes *meshes = domain->meshes;
    tecs_surfaces *surfaces = &domain->surfaces;
    if (meshes->environment_pixels == NULL ||
        (!domain->must_resend && surfaces->environment_revision == meshes->environment_revision)) {
        return TECS_OK;
    }
    uint32_t side = meshes->environment_size;
    if (domain->textures[TECS_SAMPLED_ENVIRONMENT] == NULL) {
        SDL_GPUTextureCreateInfo info = {.type = SDL_GPU_TEXTURETYPE_CUBE,
            .format = SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM_SRGB,
            .usage = SDL_GPU_TEXTUREUSAGE_COLOR_TARGET,
            .width = side,
            .height = side,
            .layer_count_or_depth = TECS_CUBE_FACES,
            .num_levels = tecs_full_level_count(side, side)};
        TECS_TRY(tecs_mesh_make_texture(domain, TECS_SAMPLED_ENVIRONMENT, info));
    }
    size_t pitch = (size_t)side * 4;
    for (uint32_t face = 0; face < TECS_CUBE_FACES; face++) {
        SDL_GPUTextureRegion region = {.texture = domain->textures[TECS_SAMPLED_ENVIRONMENT],
            .layer = layers[face],
            .w = side,
            .h = side,
            .d = 1};
        TECS_TRY(tecs_staging_write_texture(
            frame->staging, &region, meshes->environment_pixels + pitch * side * face, pitch));
    }
    surfaces->environment_revision = meshes->environment_revision;
    surfaces->environment_needs_mips = true;
    return TECS_OK;
}

static void build_chain(SDL_GPUCommandBuffer *commands, SDL_GPUBlitRegion first_level)
{
    SDL_GPUBlitInfo blit = {.destination = first_level,
        .load_op = SDL_GPU_LOADOP_DONT_CARE,
        .filter = SDL_GPU_FILTER_LINEAR};
    while (blit.destination.w > 1 || blit.destination.h > 1) {
        blit.source = blit.destination;
        blit.destination.mip_level++;
        blit.destination.w = tecs_level_side(blit.source.w, 1);
        blit.destination.h = tecs_level_side(blit.source.h, 1);
        SDL_BlitGPUTexture(commands, &blit);
    }
}

void tecs_mesh_build_mips(tecs_mesh_domain *domain, SDL_GPUCommandBuffer *commands)
{
    tecs_surfaces *surfaces = &domain->surfaces;
    for (uint32_t use = 0; surfaces->needs_mips && use < surfaces->places.count; use++) {
        tecs_texture_place *place = &surfaces->places.items[use];
        const tecs_array_shape *shape = &surfaces->arrays[place->array].shape;
        if (place->needs_mips) {
            build_chain(commands,
                (SDL_GPUBlitRegion){.texture = domain->textures[place->array],
                    .layer_or_depth_plane = place->layer,
                    .w = shape->width,
                    .h = shape->height});
        }
        place->needs_mips = false;
    }
    uint32_t side = domain->meshes->environment_size;
    for (uint32_t face = 0; surfaces->environment_needs_mips && face < TECS_CUBE_FACES; face++) {
        build_chain(commands,
            (SDL_GPUBlitRegion){.texture = domain->textures[TECS_SAMPLED_ENVIRONMENT],
                .layer_or_depth_plane = face,
                .w = side,
                .h = side});
    }
    surfaces->needs_mips = false;
    surfaces->environment_needs_mips = false;
}
