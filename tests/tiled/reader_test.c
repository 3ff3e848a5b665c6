/// The TMX reader on bad, odd and damaged input, with its files in memory.
#include "base/scratch.h"
#include "ecs/support.h"
#include "formats/tmx/tmx.h"
#include "tecs/data.h"

#include <stdio.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

#define TILESET "<tileset firstgid='1' source='small.tsx'/>"
#define MAP(body) "<map width='2' height='2' tilewidth='8' tileheight='8'>\n" body "</map>"
#define LAYER(data) MAP(TILESET "<layer name='ground'>\n" data "</layer>")

static const char loop_template[] = "<template>\n<object template='./loop.tx'/></template>";

static tecs_result read_sample(const char *name, tecs_file_contents *contents)
{
    char location[8192];
    (void)snprintf(location, sizeof location, "%s/%s", TECS_MAPS_FOLDER, name);
    return tecs_file_read(location, TECS_TMX_MAX_FILE_SIZE, contents);
}

/// "map.tmx" is the text in `user`, and other files are those of the test maps.
static tecs_result serve(const char *path, bool is_image, tecs_file_contents *contents, void *user)
{
    (void)is_image;
    const char *text = strcmp(path, "loop.tx") == 0 ? loop_template : user;
    if (strcmp(path, "map.tmx") == 0 || text == loop_template) {
        *contents = (tecs_file_contents){tecs_duplicate_string(text), strlen(text)};
        return contents->bytes != NULL ? TECS_OK : TECS_ERR_MEMORY;
    }
    if (strpbrk(path, "/") != NULL || path[0] == '\0') {
        return tecs_fail(TECS_ERR_NOT_FOUND, "no file '%s'", path);
    }
    return read_sample(path, contents);
}

static tecs_result read_text(const char *text, tecs_tmx_document **document)
{
    return tecs_tmx_read("map.tmx", &(tecs_tmx_files){serve, (void *)text}, document);
}

static void assert_unreadable(const char *text, const char *place, const char *cause)
{
    tecs_tmx_document *document = NULL;
    assert_int_not_equal(read_text(text, &document), TECS_OK);
    assert_null(document);
    assert_contains(tecs_last_error(), place);
    assert_contains(tecs_last_error(), cause);
}

static void each_fault_is_named_with_its_place(void **state)
{
    (void)state;
    static const char *const faults[][3] = {
        {MAP("<tileset firstgid='1' source='gone.tsx'/>"), "map.tmx:2:", "gone.tsx"},
        {MAP("<imagelayer>\n<image source='gone.png'/></imagelayer>"), "map.tmx:3:", "gone.png"},
        {MAP("<imagelayer><image source='post.tx'/></imagelayer>"), "map.tmx:2:", "post.tx"},
        {MAP("<tileset firstgid='1' source='post.tx'/>"), "post.tx:2:", "not a <tileset>"},
        {LAYER("<data encoding='csv'>1,1,\n1,5</data>"), "map.tmx:4:", "cell 1, 1: no tileset"},
        {LAYER("<data encoding='csv'>1,1,1</data>"), "map.tmx:3:", "too short"},
        {LAYER("<data encoding='csv'>1,1,1,1,1</data>"), "map.tmx:3:", "too long"},
        {LAYER("<data encoding='csv'>1,1.5,1,1</data>"), "map.tmx:3:", "\"1.5\" is not a tile"},
        {LAYER("<data encoding='csv'>1,4294967297,1,1</data>"), "map.tmx:3:", "is not a tile"},
        {LAYER("<data><tile/></data>"), "map.tmx:3:", "too short"},
        {LAYER("<data encoding='base64'>AQAAAA==</data>"), "map.tmx:3:", "holds 1 of 2 by 2"},
        {LAYER("<data encoding='base64'>A?</data>"), "map.tmx:3:", "base64"},
        {LAYER("<data encoding='base64' compression='zlib'>eJxj</data>"), ":3:", "damaged"},
        {LAYER("<data encoding='base64' compression='zstd'>KLUv/Q</data>"), ":3:", "damaged"},
        {LAYER("<data encoding='base64' compression='lzma'/>"), "map.tmx:3:", "lzma"},
        {MAP("<layer width='99999' height='99999'><data/></layer>"), "map.tmx:2:", "limit"},
        {MAP("<objectgroup><object gid='9'/></objectgroup>"), "map.tmx:2:", "tile id 9"},
        {MAP("<objectgroup><object x='1,5'/></objectgroup>"), "map.tmx:2:", "x=\"1,5\""},
        {MAP("<objectgroup><object x='nan'/></objectgroup>"), "map.tmx:2:", "x=\"nan\""},
        {MAP("<objectgroup><object template='loop.tx'/></objectgroup>"), "loop.tx:2:", "itself"},
        {"<!DOCTYPE map [<!ENTITY a 'aaaa'><!ENTITY b '&a;&a;'>]><map>&b;</map>", ":1:", "entity"},
        {"<map width='1' height='1' tilewidth='0'/>", "map.tmx:1:", "tilewidth"},
        {MAP("<layer>"), "map.tmx:2:", "XML"},
        {"{\"type\": \"map\"}", "map.tmx:1:", "JSON"},
        {"", "map.tmx:1:", "XML"},
    };
    for (size_t index = 0; index < TECS_COUNT_OF(faults); index++) {
        assert_unreadable(faults[index][0], faults[index][1], faults[index][2]);
    }
}

static void assert_bomb_refused(const char *compression, const void *bytes, size_t size)
{
    static char text[1 << 16];
    tecs_buffer encoded = {0};
    assert_ok(tecs_base64_encode(bytes, size, TECS_BASE64_STANDARD, &encoded));
    (void)snprintf(text, sizeof text, LAYER("<data encoding='base64' compression='%s'>%.*s</data>"),
        compression, (int)encoded.size, (const char *)encoded.bytes);
    tecs_buffer_free(&encoded);
    assert_unreadable(text, "map.tmx:3:", "too long");
}

/// The bombs lack their ends, so a reader that unpacked them whole would call them cut off.
static void a_bomb_is_refused_before_it_is_unpacked(void **state)
{
    (void)state;
    static uint8_t zeroes[8 << 20];
    static uint8_t packed[1 << 15];
    uLongf size = sizeof packed;
    assert_int_equal(compress(packed, &size, zeroes, sizeof zeroes), Z_OK);
    assert_bomb_refused("zlib", packed, size - 8);
    assert_bomb_refused(
        "zstd", packed, ZSTD_compress(packed, sizeof packed, zeroes, sizeof zeroes, 1) - 8);
}

static void a_map_saved_on_windows_loads(void **state)
{
    (void)state;
    tecs_tmx_document *document = NULL;
    assert_ok(read_text("\xEF\xBB\xBF<?xml version='1.0' encoding='UTF-8'?>\r\n"
                        "<!DOCTYPE map SYSTEM 'map.dtd'>\r\n"
                        "<map width='2' height='1' tilewidth='8' tileheight='8'>\r\n"
                        "<tileset firstgid='1' source='art\\..\\small.tsx'/>\r\n"
                        "<layer opacity='0.25'><data encoding='csv'>\r\n0,\r\n4\r\n</data></layer>"
                        "</map>\r\n",
        &document));
    const tecs_tmx_layer *layer = &document->map.layers[0];
    assert_int_equal(tecs_cell_tile(tecs_cells_get(layer->cells, 1, 0)).id, 3);
    assert_true(layer->opacity == 0.25F);
    tecs_tmx_free(document);
}

static tecs_file_contents sample(const char *name)
{
    tecs_file_contents file;
    assert_ok(read_sample(name, &file));
    return file;
}

static void damaged_maps_are_read_or_refused(void **state)
{
    (void)state;
    static const char *const names[] = {
        "encodings.tmx", "objects.tmx", "infinite.tmx", "groups.tmx"};
    static const char letters[] = "0123456789-.,eA\"<>/ ";
    int64_t live = live_allocations();
    uint32_t random = 1;
    uint32_t refused = 0;
    const uint32_t rounds = 2000;
    for (uint32_t round = 0; round < rounds; round++) {
        tecs_file_contents file = sample(names[round % TECS_COUNT_OF(names)]);
        random = random * 1664525U + 1013904223U;
        file.bytes[(random >> 8) % file.size] = letters[(random >> 24) % (sizeof letters - 1)];
        tecs_tmx_document *document = NULL;
        refused += read_text(file.bytes, &document) != TECS_OK;
        tecs_tmx_free(document);
        tecs_free(file.bytes);
    }
    assert_in_range(refused, 1, rounds - 1);
    assert_int_equal(live_allocations(), live);
}

static void running_out_of_memory_leaks_nothing(void **state)
{
    (void)state;
    static const char *const names[] = {"encodings.tmx", "objects.tmx"};
    for (size_t index = 0; index < TECS_COUNT_OF(names); index++) {
        tecs_file_contents file = sample(names[index]);
        int64_t live = live_allocations();
        int64_t successes = 0;
        for (tecs_result result = TECS_ERR_MEMORY; result != TECS_OK; successes++) {
            tecs_tmx_document *document = NULL;
            fail_allocation_after(successes);
            result = read_text(file.bytes, &document);
            fail_allocation_after(-1);
            tecs_tmx_free(document);
            assert_int_equal(live_allocations(), live);
        }
        assert_true(successes > 10);
        tecs_free(file.bytes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fault_is_named_with_its_place),
        cmocka_unit_test(a_bomb_is_refused_before_it_is_unpacked),
        cmocka_unit_test(a_map_saved_on_windows_loads),
        cmocka_unit_test(damaged_maps_are_read_or_refused),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, world_set_up, world_tear_down);
}
