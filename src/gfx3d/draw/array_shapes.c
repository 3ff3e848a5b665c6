/// Chooses the texture arrays. Each size and format has its own while there are enough; after that
/// the smallest textures are stretched to a few square sizes, which always fit.
#include "base/compiler.h"
#include "base/sort.h"
#include "gfx3d/draw/domain.h"
#include "gfx3d/texels.h"

#include <string.h>

static const uint32_t square_sides[] = {256, 1024, 2048, 4096, TECS_MAX_TEXTURE_SIDE};

_Static_assert(2 * TECS_COUNT_OF(square_sides) <= TECS_TEXTURE_ARRAYS, "colour and data both fit");

/// The textures of one shape.
typedef struct group {
    tecs_array_shape shape;
    uint32_t square; ///< Twice its place in `square_sides`, and one more for colour.
    uint64_t cost;   ///< Of stretching them all.
} group;

static tecs_array_shape plain_shape(
    const tecs_meshes *meshes, uint32_t width, uint32_t height, bool is_color)
{
    return (tecs_array_shape){width, height,
        meshes->options.mipmaps ? tecs_full_level_count(width, height) : 1,
        is_color ? SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM_SRGB
                 : SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM};
}

static group group_of(const tecs_meshes *meshes, tecs_texture_use use)
{
    const tecs_texture_desc *desc = use.desc;
    uint32_t size = 0;
    while (square_sides[size] < TECS_MAX(desc->width, desc->height)) {
        size++;
    }
    group own = {plain_shape(meshes, desc->width, desc->height, use.is_color),
        2 * size + use.is_color, (uint64_t)square_sides[size] * square_sides[size]};
    if (desc->format == TECS_TEXTURE_BC3) {
        own.shape.level_count = desc->level_count;
        own.shape.format = use.is_color ? SDL_GPU_TEXTUREFORMAT_BC3_RGBA_UNORM_SRGB
                                        : SDL_GPU_TEXTUREFORMAT_BC3_RGBA_UNORM;
        own.cost *= 4;
    }
    return own;
}

/// `count` if there is none.
static uint32_t find_group(const group *groups, uint32_t count, const tecs_array_shape *shape)
{
    uint32_t index = 0;
    while (index < count && memcmp(&groups[index].shape, shape, sizeof *shape) != 0) {
        index++;
    }
    return index;
}

static bool costs_more(const void *first, const void *second)
{
    return ((const group *)first)->cost > ((const group *)second)->cost;
}

/// How many of the groups, from the first, can keep their own shape.
static uint32_t count_kept(const group *groups, uint32_t count)
{
    uint32_t squares = 0;
    uint32_t square_count = 0;
    uint32_t kept = count;
    while (kept + square_count > TECS_TEXTURE_ARRAYS) {
        uint32_t bit = 1U << groups[--kept].square;
        square_count += !(squares & bit);
        squares |= bit;
    }
    return kept;
}

tecs_result tecs_mesh_choose_shapes(const tecs_meshes *meshes, tecs_array_shape *shapes)
{
    const tecs_texture_use *uses = meshes->texture_uses.items;
    group *groups = tecs_allocate_zeroed(meshes->texture_uses.count, sizeof *groups);
    if (groups == NULL) {
        return TECS_ERR_MEMORY;
    }
    uint32_t count = 0;
    for (uint32_t index = 0; index < meshes->texture_uses.count; index++) {
        group own = group_of(meshes, uses[index]);
        uint32_t place = find_group(groups, count, &own.shape);
        own.cost += groups[place].cost;
        groups[place] = own;
        count += place == count;
    }
    tecs_sort(groups, count, sizeof *groups, costs_more);
    uint32_t kept = count_kept(groups, count);
    for (uint32_t index = 0; index < meshes->texture_uses.count; index++) {
        group own = group_of(meshes, uses[index]);
        uint32_t side = square_sides[own.square / 2];
        shapes[index] = find_group(groups, kept, &own.shape) < kept
            ? own.shape
            : plain_shape(meshes, side, side, uses[index].is_color);
    }
    tecs_free(groups);
    return TECS_OK;
}
