/// A game's own materials.
#include "base/memory.h"
#include "base/path.h"
#include "gfx/support.h"
#include "gpu/glsl.h"
#include "tecs/assets/watcher.h"
#include "tecs/gfx/lighting.h"
#include "tecs/io/files.h"

#include <stdio.h>
#include <stdlib.h>

#define MATERIAL(body)                                 \
    "MaterialOutput material(MaterialInput frag)\n{\n" \
    "    MaterialOutput result = materialDefaults();\n" body "\n    return result;\n}\n"

typedef struct Spare {
    uint32_t look;
} Spare;
TECS_COMPONENT(Spare, TECS_NAMED_FIELD(look, "look", &tecs_material_names));

static tecs_entity spawn_with(float x, const char *material, float param)
{
    tecs_entity entity = spawn_box(x, 20, 20, 20, WHITE);
    SET(entity, tecs_material, {tecs_material_id(material), param});
    return entity;
}

static const char *material_of(tecs_entity entity)
{
    return tecs_material_name(TECS_GET(world, entity, tecs_material)->id);
}

/// Both declare names that the other, or the engine, has too.
static void write_materials(void)
{
    assert_ok(tecs_files_create_directory("mes matériaux"));
    scratch_write("mes matériaux/notes.txt", "not a shader");
    scratch_write("mes matériaux/left half.glsl",
        "\xEF\xBB\xBF#define SIDE -1.0\r\nconst float TINY = 0.0, HALF_TURN = 1.0; /* { */\r\n"
        "float disc(float x) { return x * SIDE + TINY; }\r\n" MATERIAL(
            "result.albedo = frag.color * vec4(frag.param, float(frag.blended), 1.0, 1.0);\n"
            "result.coverage = disc(frag.local.x);"));
    scratch_write("mes matériaux/beacon.frag",
        "#define SIDE 0.5\nstruct Edge { float at; };\nfloat disc(float x) { return step(SIDE, x); "
        "}\n" MATERIAL(
            "result.albedo = vec4(0.4, 0.0, 0.0, 0.5);\nresult.lit = frag.param > 0.5;\n"
            "result.orm.r = 0.5;\nresult.emission = vec4(0.0, 0.2, 0.0, 2.0 * disc(frag.uv.y));"));
}

TEST(files_become_materials_and_live_entities_keep_theirs)
{
    tecs_entity ring = spawn_with(100, "ring", 0.5F);
    draw();
    tecs_buffer saved = {0};
    assert_ok(tecs_snapshot_save(world, NULL, &saved));
    tecs_entity staged = SPAWN(TECS_VALUE(tecs_material, {tecs_material_id("star"), 0}),
        TECS_VALUE(Spare, {tecs_material_id("pie")}));

    write_materials();
    assert_ok(tecs_materials_add_root("mes matériaux"));
    assert_ok(tecs_materials_add_root("mes matériaux"));
    assert_int_equal(tecs_material_count(), 16);
    assert_int_equal(tecs_material_id("beacon"), 1);
    assert_int_equal(tecs_material_id("left half"), tecs_material_id("line") - 1);
    assert_string_equal(material_of(staged), "star");
    assert_string_equal(tecs_material_name(TECS_GET(world, staged, Spare)->look), "pie");
    assert_ok(tecs_snapshot_load(world, saved.bytes, saved.size, NULL));
    tecs_buffer_free(&saved);
    assert_string_equal(material_of(ring), "ring");

    tecs_entity half = spawn_with(10, "left half", 0.4F);
    spawn_with(40, "beacon", 0);
    tecs_entity lit = spawn_with(70, "beacon", 1);
    assert_int_equal(draw().count, 4);
    assert_int_equal(tecs_renderer_get_stats(renderer).sprites.draws, 1);
    assert_box(0x6600FF, 0, 10, 10, 30);
    assert_pixel(40, 15, 0x660000);
    assert_pixel(40, 25, 0x666600);
    assert_pixel(70, 25, 0x336600);
    assert_pixel(100, 20, BLACK);
    assert_pixel(107, 20, WHITE);

    assert_ok(tecs_lighting_set_ambient(0.5F, 0.5F, 0.5F));
    SET(half, tecs_blend, {TECS_BLEND_ALPHA});
    SET(lit, tecs_blend, {TECS_BLEND_ALPHA});
    draw();
    assert_pixel(5, 20, 0x338080);
    assert_pixel(15, 20, BLACK);
    assert_pixel(40, 25, 0x666600);
    assert_pixel(70, 25, 0x0D3300);

    assert_ok(tecs_materials_reset());
    assert_string_equal(material_of(half), "textured");
    assert_string_equal(material_of(ring), "ring");
}

static tecs_result change(const char *text)
{
    scratch_write("live/paint.glsl", text);
    tecs_path file;
    assert_ok(tecs_path_resolve(&file, "live/paint.glsl"));
    return tecs_watcher_reload(&(tecs_file_change){"live/paint.glsl", "shader", file.text});
}

TEST(a_broken_edit_leaves_the_last_good_shader)
{
    assert_ok(tecs_files_create_directory("live"));
    scratch_write("live/paint.glsl", MATERIAL("result.albedo.gb = vec2(0.0);"));
    assert_ok(tecs_materials_add_root("live"));
    spawn_with(10, "paint", 0);
    draw();
    assert_pixel(10, 20, RED);

    assert_int_equal(change(MATERIAL("\nresult.albedo = nonsense;")), TECS_ERR_FORMAT);
    assert_contains(tecs_last_error(), "live/paint.glsl:5: error: 'nonsense'");
    draw();
    assert_pixel(10, 20, RED);
    assert_ok(change(MATERIAL("result.albedo.rb = vec2(0.0);")));
    assert_int_equal(draw().uploaded_bytes, 0);
    assert_pixel(10, 20, GREEN);
}

static tecs_result add_root_without_a_compiler(const char *folder)
{
    char *path = tecs_duplicate_string(getenv("PATH"));
    setenv("PATH", folder, true);
    tecs_result result = tecs_materials_add_root(folder);
    setenv("PATH", path, true);
    tecs_free(path);
    return result;
}

TEST(a_pack_serves_only_the_materials_it_was_made_from)
{
    assert_ok(tecs_files_create_directory("game"));
    scratch_write("game/paint.glsl", MATERIAL("result.albedo.gb = vec2(0.0);"));
    assert_ok(tecs_materials_add_root("game"));
    tecs_buffer pack = {0};
    assert_ok(tecs_glsl_pack_write(&pack));
    assert_ok(tecs_materials_reset());
    tecs_glsl_forget();
    assert_ok(tecs_glsl_pack_read("pack", pack.bytes, pack.size));
    tecs_buffer_free(&pack);
    assert_ok(add_root_without_a_compiler("game"));

    assert_ok(tecs_materials_reset());
    assert_int_equal(rename("game/paint.glsl", "game/varnish.glsl"), 0);
    assert_int_equal(add_root_without_a_compiler("game"), TECS_ERR_NOT_FOUND);
    assert_contains(tecs_last_error(), "no shader pack holds exactly these materials: varnish");
}

static void assert_file_refused(const char *path, const char *text, const char *reason)
{
    scratch_write(path, text);
    assert_int_not_equal(tecs_materials_add_root("bad"), TECS_OK);
    assert_contains(tecs_last_error(), reason);
    assert_int_equal(tecs_material_count(), 14);
    assert_int_equal(remove(path), 0);
}

TEST(a_bad_folder_changes_nothing)
{
    assert_int_equal(tecs_materials_add_root("absent"), TECS_ERR_NOT_FOUND);
    assert_contains(tecs_last_error(), "absent");
    assert_int_equal(tecs_materials_add_root(NULL), TECS_ERR_ARGUMENT);
    assert_ok(tecs_files_create_directory("bad"));
    assert_file_refused("bad/ring.glsl", MATERIAL(""), "'ring' is a builtin material's name");
    assert_file_refused("bad/empty.glsl", "", "empty.glsl:1: error: it must define");
    assert_file_refused(
        "bad/open.glsl", "\n" MATERIAL("if (true) {"), "open.glsl:3: error: this bracket is never");
    assert_file_refused(
        "bad/shut.glsl", MATERIAL("") "}", "shut.glsl:7: error: this bracket closes");
    assert_file_refused("bad/type.glsl", "float material(float x) { return x; }", "type.glsl");
    assert_file_refused("bad/tail.glsl", MATERIAL("") "/* unfinished", "tail.glsl");
    scratch_write("bad/twin.frag", MATERIAL(""));
    assert_file_refused("bad/twin.glsl", MATERIAL(""), "the material 'twin' comes from");
}

SUITE(custom_material, GFX_CASE(files_become_materials_and_live_entities_keep_theirs),
    GFX_CASE(a_broken_edit_leaves_the_last_good_shader),
    GFX_CASE(a_pack_serves_only_the_materials_it_was_made_from),
    GFX_CASE(a_bad_folder_changes_nothing));
