/// KTX2 files, BC3, and the copy that importing makes.
#include "formats/ktx2.h"
#include "formats/little_endian.h"
#include "models/document.h"

#include <zstd.h>

enum {
    WIDTH = 10,
    HEIGHT = 6,
    LEVEL_INDEX_AT = 80,
};

/// Black and white by turns, with an alpha of 200.
static tecs_bitmap checkers(void)
{
    static uint8_t pixels[HEIGHT * WIDTH][4];
    for (uint32_t index = 0; index < TECS_COUNT_OF(pixels); index++) {
        memset(pixels[index], (index + index / WIDTH) % 2 == 0 ? 0 : 255, 3);
        pixels[index][3] = 200;
    }
    return (tecs_bitmap){WIDTH, HEIGHT, (uint8_t *)pixels};
}

/// Of a block's first texel, as the format defines it.
static int first_green(const uint8_t *block)
{
    static const int thirds[] = {3, 0, 2, 1};
    int ends[2];
    for (size_t end = 0; end < 2; end++) {
        ends[end] = (tecs_load16(block + 8 + 2 * end) >> 5 & 63) * 255 / 63;
    }
    int share = thirds[block[12] & 3];
    return (ends[0] * share + ends[1] * (3 - share)) / 3;
}

static tecs_buffer encode_checkers(void)
{
    tecs_bitmap image = checkers();
    tecs_asset_texture texture;
    tecs_buffer file = {0};
    assert_ok(tecs_bc3_compress(&image, true, &texture));
    assert_ok(tecs_ktx2_encode(&texture, true, &file));
    tecs_free(texture.pixels);
    return file;
}

TEST(mips_go_below_a_block_and_average_colour_as_light)
{
    tecs_buffer file = encode_checkers();
    tecs_asset_texture color;
    assert_ok(tecs_ktx2_decode("a.ktx2", file.bytes, file.size, &color));
    assert_true(color.is_bc3 && color.width == WIDTH && color.height == HEIGHT);
    assert_int_equal(color.level_count, 4);
    assert_int_equal(color.size, (6 + 2 + 1 + 1) * 16);
    assert_int_equal(first_green(color.pixels), 0);
    assert_int_equal(color.pixels[0], 200);
    assert_in_range(first_green(color.pixels + color.size - 16), 185, 191);

    tecs_bitmap image = checkers();
    tecs_asset_texture linear;
    assert_ok(tecs_bc3_compress(&image, false, &linear));
    assert_in_range(first_green(linear.pixels + linear.size - 16), 125, 130);
    tecs_free(linear.pixels);
    tecs_free(color.pixels);
    tecs_buffer_free(&file);
}

TEST(a_ktx2_file_of_another_kind_or_with_bad_levels_is_refused)
{
    static const struct {
        size_t offset;
        uint8_t byte;
        const char *message;
    } cases[] = {{1, 'J', "it is not KTX2"}, {12, 145, "its vkFormat is 145"},
        {12, 0, "Basis Universal"}, {22, 1, "a side must be from 1 to 8192"},
        {24, 0, "a side must be"}, {28, 4, "a volume"}, {32, 7, "an array of 7 layers"},
        {36, 6, "6 faces"}, {40, 5, "5 levels, too many"}, {44, 1, "supercompressionScheme is 1"},
        {44, 2, "level 0 is damaged"}, {87, 255, "level 0 is cut off"},
        {112, 16, "level 1 has 16 bytes, and should have 32"}};
    tecs_buffer file = encode_checkers();
    tecs_asset_texture texture;
    for (size_t index = 0; index < TECS_COUNT_OF(cases); index++) {
        uint8_t original = file.bytes[cases[index].offset];
        file.bytes[cases[index].offset] = cases[index].byte;
        assert_refused(tecs_ktx2_decode("a.ktx2", file.bytes, file.size, &texture) == TECS_OK,
            cases[index].message);
        file.bytes[cases[index].offset] = original;
    }
    for (size_t size = 0; size < file.size; size++) {
        assert_fails(
            tecs_ktx2_decode("a.ktx2", file.bytes, size, &texture), TECS_ERR_FORMAT, "'a.ktx2'");
    }
    tecs_buffer_free(&file);
}

TEST(zstandard_levels_are_unpacked)
{
    tecs_buffer file = encode_checkers();
    uint8_t level[96];
    uint8_t *stored = file.bytes + tecs_load32(file.bytes + LEVEL_INDEX_AT);
    memcpy(level, stored, sizeof level);
    file.bytes[40] = 1;
    file.bytes[44] = 2;
    file.bytes[LEVEL_INDEX_AT + 8] =
        (uint8_t)ZSTD_compress(stored, sizeof level, level, sizeof level, 3);
    tecs_asset_texture texture;
    assert_ok(tecs_ktx2_decode("a.ktx2", file.bytes, file.size, &texture));
    assert_memory_equal(texture.pixels, level, sizeof level);
    tecs_free(texture.pixels);
    tecs_buffer_free(&file);
}

static void assert_loads_unless_it_is_an_array(const char *path)
{
    tecs_file_contents file;
    tecs_asset_texture texture;
    assert_ok(tecs_file_read(path, (size_t)1 << 30, &file));
    tecs_result result = tecs_ktx2_decode(path, file.bytes, file.size, &texture);
    print_message("%s\n", result == TECS_OK ? path : tecs_last_error());
    assert_int_equal(result == TECS_OK, strstr(path, "array") == NULL);
    tecs_free(texture.pixels);
    tecs_free(file.bytes);
}

TEST(an_imported_model_has_bc3_textures_and_the_same_bytes_each_time)
{
    tecs_bitmap image = checkers();
    void *png = NULL;
    size_t size = 0;
    assert_ok(tecs_png_encode(&image, &png, &size));
    begin_triangle();
    add_view(png, size, "");
    tecs_free(png);
    tecs_gltf_source source = document_source(ONE_MESH(
        "'attributes':{'POSITION':0},'material':0") ","
                                                    "'extras':{'kept':0.1},'images':[{'bufferView':"
                                                    "1}],'textures':[{'source':0}],"
                                                    "'materials':[{'emissiveTexture':{'index':0}}"
                                                    "]");
    tecs_buffer copies[3] = {0};
    tecs_buffer binaries[3] = {0};
    assert_ok(tecs_gltf_import(&source, NULL, &copies[0], &binaries[0]));
    source.bytes = copies[0].bytes;
    source.size = copies[0].size;
    assert_ok(tecs_gltf_import(&source, NULL, &copies[1], &binaries[1]));
    assert_ok(tecs_gltf_import(&source, "a b.bin", &copies[2], &binaries[2]));
    assert_int_equal(copies[0].size, copies[1].size);
    assert_int_equal(binaries[0].size, binaries[1].size);
    assert_memory_equal(binaries[0].bytes, binaries[1].bytes, binaries[0].size);

    const char *text = (const char *)copies[2].bytes;
    assert_contains(text, "\"extensionsRequired\": [\n    \"TECS_texture_bc3\"\n  ]");
    assert_contains(text, "\"uri\": \"a%20b.bin\"");
    assert_contains(text, "\"kept\": 0.1");
    tecs_model_data *data = read_source(source);
    assert_true(tecs_model_data_describe(data).needs.bc3);
    assert_int_equal(data->images[0].texture.level_count, 4);
    assert_int_equal(data->chunks.items[0].vertex_count, 3);
    for (size_t index = 0; index < TECS_COUNT_OF(copies); index++) {
        tecs_buffer_free(&copies[index]);
        tecs_buffer_free(&binaries[index]);
    }
}

TEST(ktx2_files_at_hand_load_or_are_refused_by_name)
{
    print_message("%u files\n", visit_files(".ktx2", assert_loads_unless_it_is_an_array));
}

SUITE(compression, MODEL_CASE(mips_go_below_a_block_and_average_colour_as_light),
    MODEL_CASE(a_ktx2_file_of_another_kind_or_with_bad_levels_is_refused),
    MODEL_CASE(zstandard_levels_are_unpacked),
    MODEL_CASE(an_imported_model_has_bc3_textures_and_the_same_bytes_each_time),
    MODEL_CASE(ktx2_files_at_hand_load_or_are_refused_by_name));
