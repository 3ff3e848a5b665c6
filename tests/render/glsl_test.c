/// Compiling GLSL at run time, and packs of the results.
#include "base/memory.h"
#include "gpu/glsl.h"
#include "render/support.h"

#include <stdlib.h>
#include <sys/wait.h>

static const char main_text[] = "#version 450\n"
                                "#ifdef NEVER\n"
                                "#include \"gbuffer.glsl\"\n"
                                "#include \"absent.glsl\"\n"
                                "#endif\n"
                                "#include \"part.glsl\"\n"
                                "void main() { work(); }\n";

static tecs_result compile(const char *part, const char *path)
{
    const tecs_glsl_file files[] = {{"main.frag", main_text, NULL}, {"part.glsl", part, path}};
    tecs_shader_entry compiled;
    TECS_TRY(tecs_glsl_compile(&(tecs_glsl_desc){"main.frag", files, 2}, &compiled));
    assert_true(compiled.size > 0);
    tecs_free(compiled.code);
    return TECS_OK;
}

TEST(a_mistake_is_reported_at_its_file_and_line)
{
    assert_fails(compile("\xEF\xBB\xBF// é\r\n#include \"gbuffer.glsl\"\r\nvoid work() { oops; }",
                     "my \"game\"/été.glsl"),
        TECS_ERR_FORMAT, "my \"game\"/été.glsl:3: error: 'oops'");
    assert_fails(compile("", NULL), TECS_ERR_FORMAT, "main.frag:7: error: 'work'");
    assert_fails(compile("\n#include \"gone.glsl\"", NULL), TECS_ERR_FORMAT, "part.glsl:2: error");
    assert_contains(tecs_last_error(), "gone.glsl");
    assert_fails(compile("#include \"part.glsl\"", NULL), TECS_ERR_FORMAT, "nest too deeply");
}

TEST(of_several_shaders_the_first_mistake_is_reported_and_no_compiler_is_left)
{
    const tecs_glsl_file files[] = {
        {"good.frag", "#version 450\nvoid main() { discard; }\n", NULL},
        {"bad.frag", "#version 450\nvoid main() { first; }\n", NULL},
        {"worse.frag", "#version 450\nvoid main() { second; }\n", NULL},
    };
    const tecs_glsl_desc descs[] = {
        {"good.frag", files, 3}, {"bad.frag", files, 3}, {"worse.frag", files, 3}};
    tecs_shader_entry compiled[3];
    assert_fails(
        tecs_glsl_compile_all(descs, 3, compiled), TECS_ERR_FORMAT, "bad.frag:2: error: 'first'");
    assert_non_null(compiled[0].code);
    assert_null(compiled[1].code);
    assert_null(compiled[2].code);
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
    tecs_free(compiled[0].code);
}

TEST(with_a_pack_no_compiler_is_needed)
{
    tecs_buffer pack = {0};
    tecs_glsl_forget();
    assert_ok(compile("void work() {}\n", "here.glsl"));
    assert_ok(tecs_glsl_pack_write(&pack));
    tecs_glsl_forget();

    char *path = strdup(getenv("PATH"));
    setenv("PATH", "/nonexistent", 1);
    tecs_result without_pack = compile("void work() {}\n", "here.glsl");
    assert_contains(tecs_last_error(), "need the program glslc");
    assert_ok(tecs_glsl_pack_read("game.pack", pack.bytes, pack.size));
    tecs_result with_pack = compile("void work() {}\r\n", "elsewhere.glsl");
    setenv("PATH", path, 1);
    free(path);
    assert_int_equal(without_pack, TECS_ERR_NOT_FOUND);
    assert_int_equal(with_pack, TECS_OK);

    for (size_t size = 0; size < pack.size; size++) {
        assert_fails(
            tecs_glsl_pack_read("game.pack", pack.bytes, size), TECS_ERR_FORMAT, "game.pack");
    }
    pack.bytes[8]++;
    assert_fails(
        tecs_glsl_pack_read("game.pack", pack.bytes, pack.size), TECS_ERR_FORMAT, "version 2");
    tecs_buffer_free(&pack);
}

SUITE(glsl, RENDER_CASE(a_mistake_is_reported_at_its_file_and_line),
    RENDER_CASE(of_several_shaders_the_first_mistake_is_reported_and_no_compiler_is_left),
    RENDER_CASE(with_a_pack_no_compiler_is_needed));
