/// Wrapping, mips, compression and the sharing of texture arrays.
#include "gfx3d/support.h"

#include <stdio.h>
#include <string.h>

static tecs_mesh_material_desc textured(const char *name, tecs_texture_desc texture)
{
    tecs_mesh_material_desc desc = unlit(name);
    desc.base_color.texture = tecs_meshes_register_texture(meshes, &texture);
    assert_string_equal(error_if(desc.base_color.texture.id == 0), "");
    return desc;
}

/// Red and then green, twice across a square at the height `y`.
static void spawn_wrapped(const char *name, tecs_texture_wrap wrap, float y)
{
    static const uint8_t texels[] = {255, 0, 0, 255, 0, 255, 0, 0};
    tecs_mesh_material_desc desc = textured(name,
        (tecs_texture_desc){.width = 2,
            .height = 1,
            .pixels = texels,
            .size = sizeof texels,
            .wrap_u = wrap,
            .filter = TECS_TEXTURE_NEAREST});
    desc.base_color.transform.scale_u = 2;
    desc.alpha_mode = y < -2 ? TECS_ALPHA_MASK : TECS_ALPHA_OPAQUE;
    spawn_square(add_material(desc), pose_at(0, y, 0, 2), WHITE);
}

/// Three levels of one block each: red, green and blue.
static tecs_mesh_material compressed_chain(void)
{
    static const uint8_t blocks[3][16] = {
        {255, 255, [9] = 0xF8}, {255, 255, [8] = 0xE0, 0x07}, {255, 255, [8] = 0x1F}};
    return add_material(textured("chain",
        (tecs_texture_desc){.width = 4,
            .height = 4,
            .pixels = blocks,
            .size = sizeof blocks,
            .format = TECS_TEXTURE_BC3,
            .level_count = 3}));
}

static void check_many_sizes(void)
{
    static uint8_t texels[16 * 3][4];
    for (uint32_t index = 0; index < 16; index++) {
        char name[16];
        (void)snprintf(name, sizeof name, "size %u", index);
        for (size_t texel = 0; texel < TECS_COUNT_OF(texels); texel++) {
            memcpy(texels[texel], (uint8_t[]){(uint8_t)(index * 16), 90, 200, 255}, 4);
        }
        tecs_texture_desc texture = {
            .width = index + 1, .height = 3, .pixels = texels, .size = (size_t)(index + 1) * 12};
        spawn_square(
            add_material(textured(name, texture)), pose_at((float)index - 7.5F, 5, 0, 1), WHITE);
    }
    draw_meshes();
    for (uint32_t index = 0; index < 16; index++) {
        assert_point(index - 7.5, 5, index * 16 << 16 | 90 << 8 | 200);
    }
    assert_point(4, 0, RED);
    assert_point(0.25, 2, RED);
}

TEST(textures_wrap_filter_and_share_arrays)
{
    open_meshes((tecs_meshes_options){.mipmaps = true, .texture_format = TECS_TEXTURE_BC3});
    spawn_wrapped("repeat", TECS_WRAP_REPEAT, 2);
    spawn_wrapped("clamp", TECS_WRAP_CLAMP, 0);
    spawn_wrapped("mirror", TECS_WRAP_MIRROR, -2);
    spawn_wrapped("masked", TECS_WRAP_REPEAT, -4);
    spawn_square(compressed_chain(), pose_at(4, 0, 0, 2), WHITE);
    spawn_square(compressed_chain(), pose_at(6.0625F, -0.0625F, 0, 0.125F), WHITE);
    static const uint32_t checks[] = {0xFFFFFFFF, 0xFF000000, 0xFF000000, 0xFFFFFFFF};
    tecs_mesh_material_desc fine = textured("fine",
        (tecs_texture_desc){.width = 2, .height = 2, .pixels = checks, .size = sizeof checks});
    fine.base_color.transform.scale_u = 77;
    spawn_square(add_material(fine), pose_at(-4, 0, 0, 2), WHITE);
    draw_meshes();

    static const uint32_t rows[4][4] = {{RED, GREEN, RED, GREEN}, {RED, GREEN, GREEN, GREEN},
        {RED, GREEN, GREEN, RED}, {RED, BLACK, RED, BLACK}};
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 4; column++) {
            assert_point(column * 0.5 - 0.75, 2 - 2 * row, rows[row][column]);
        }
    }
    assert_point(4, 0, RED);
    assert_point(6, 0, BLUE);
    assert_point(-4, 0, encoded(0.5, 0.5, 0.5));
    check_many_sizes();
}

enum {
    MIXED_COUNT = 14,
    WIDEST = 8192
};

static void spawn_mixed(tecs_texture_desc texture, uint32_t index, float y)
{
    char name[32];
    (void)snprintf(name, sizeof name, "mixed %u %u", (uint32_t)texture.format, index);
    texture.filter = TECS_TEXTURE_NEAREST;
    tecs_mesh_material_desc desc = textured(name, texture);
    desc.alpha_mode = TECS_ALPHA_MASK;
    spawn_square(add_material(desc), pose_at((float)index - 7.5F, y, 0, 1), WHITE);
}

/// The left half is one of the four colours from red to blue. The right is green at the top, and
/// clear at the bottom.
static void spawn_compressed(uint32_t index)
{
    uint8_t codes = (uint8_t)(index % 4 * 0x55);
    const uint8_t halves[2][16] = {{255, 255, [9] = 0xF8, 0x1F, 0, codes, codes, codes, codes},
        {255, 0, [5] = 0x49, 0x92, 0x24, 0xE0, 0x07}};
    uint8_t blocks[2 * MIXED_COUNT][16];
    uint32_t count = 2 * (index + 1);
    for (uint32_t block = 0; block < count; block++) {
        memcpy(blocks[block], halves[block > index], sizeof *blocks);
    }
    spawn_mixed((tecs_texture_desc){.width = 4 * count,
                    .height = 4,
                    .pixels = blocks,
                    .size = count * sizeof *blocks,
                    .format = TECS_TEXTURE_BC3},
        index, 2);
}

/// The left half has a red of its own, and the right is blue.
static void spawn_plain(uint32_t index)
{
    static uint8_t texels[WIDEST][4];
    uint32_t width = index == 0 ? WIDEST : 2 * index;
    for (uint32_t texel = 0; texel < width; texel++) {
        const uint8_t halves[2][4] = {{(uint8_t)(255 - index * 16), 0, 0, 255}, {0, 0, 255, 255}};
        memcpy(texels[texel], halves[texel >= width / 2], sizeof *texels);
    }
    spawn_mixed(
        (tecs_texture_desc){
            .width = width, .height = 1, .pixels = texels, .size = width * sizeof *texels},
        index, -2);
}

TEST(more_sizes_and_formats_than_arrays_keep_their_pictures)
{
    static const uint32_t colors[] = {RED, BLUE, 0xAA0055, 0x5500AA};
    open_meshes((tecs_meshes_options){.mipmaps = true, .texture_format = TECS_TEXTURE_BC3});
    // Earlier textures move between arrays as later ones arrive.
    for (uint32_t last = 0; last < MIXED_COUNT; last++) {
        spawn_compressed(last);
        spawn_plain(last);
        draw_meshes();
        for (uint32_t index = 0; index <= last; index++) {
            assert_point(index - 7.875, 2, colors[index % 4]);
            assert_point(index - 7.25, 2.375, GREEN);
            assert_point(index - 7.25, 1.75, BLACK);
            assert_point(index - 7.875, -2, (255 - index * 16) << 16);
            assert_point(index - 7.25, -2, BLUE);
        }
    }
}

SUITE(texture, GFX_CASE(textures_wrap_filter_and_share_arrays),
    GFX_CASE(more_sizes_and_formats_than_arrays_keep_their_pictures));
