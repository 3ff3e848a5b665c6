/// Declaring passes and targets, which needs no GPU.
#include "render/support.h"

#include <stdio.h>

#define DECLARE(...) tecs_passes_declare(&(tecs_pass_desc){__VA_ARGS__})
#define TARGET(...) tecs_passes_declare_target(&(tecs_target_desc){__VA_ARGS__})

static const char builtin_passes[] = "geometry occluders occluderBlurH occluderBlurV dropShadowAO "
                                     "lighting bloomExtract bloomBlurX bloomBlurY composite "
                                     "forward present";
static const char builtin_targets[] = "albedo normal orm emission depth occluders occludersTemp "
                                      "dropShadowAO lit bloomA bloomB scene";

static const char *listed(uint32_t (*list)(tecs_pass_name *))
{
    tecs_pass_name names[TECS_MAX_PASSES];
    uint32_t count = list(names);
    for (uint32_t index = 0; index < count; index++) {
        note("%s", names[index].text);
    }
    return take_journal();
}

TEST(passes_are_listed_in_running_order_until_a_reset)
{
    assert_string_equal(listed(tecs_passes_list), builtin_passes);
    assert_ok(TARGET(.name = "half", .scale = 0.5F));
    assert_ok(DECLARE(.name = "last"));
    assert_ok(tecs_passes_insert_before("present", &(tecs_pass_desc){.name = "early"}));
    assert_contains(listed(tecs_passes_list), "forward early present last");
    assert_contains(listed(tecs_passes_list_targets), "scene half");
    tecs_passes_reset();
    assert_string_equal(listed(tecs_passes_list), builtin_passes);
    assert_string_equal(listed(tecs_passes_list_targets), builtin_targets);
}

TEST(a_bad_declaration_names_its_cause_and_adds_nothing)
{
    assert_fails(TARGET(.name = "depth"), TECS_ERR_EXISTS, "reserved");
    assert_fails(TARGET(.name = "lit"), TECS_ERR_EXISTS, "already a target 'lit'");
    assert_fails(TARGET(.name = ""), TECS_ERR_ARGUMENT, "needs a name");
    assert_fails(TARGET(.name = "a", .scale = 1.5F), TECS_ERR_ARGUMENT, "scale is 1.5");
    assert_fails(TARGET(.name = "a", .format = 9), TECS_ERR_ARGUMENT, "not a format");
    assert_fails(TARGET(.name = "a", .clear = &(tecs_tint){.r = NAN}), TECS_ERR_ARGUMENT, "finite");
    assert_string_equal(listed(tecs_passes_list_targets), builtin_targets);

    assert_ok(TARGET(.name = "half", .scale = 0.5F));
    assert_fails(tecs_passes_declare(NULL), TECS_ERR_ARGUMENT, "needs a name");
    assert_fails(DECLARE(.name = "forward"), TECS_ERR_EXISTS, "already a pass 'forward'");
    assert_fails(DECLARE(.name = "a", .inputs = {"sky"}), TECS_ERR_NOT_FOUND, "no target 'sky'");
    assert_fails(DECLARE(.name = "a", .outputs = {"sky"}), TECS_ERR_NOT_FOUND, "no target 'sky'");
    assert_fails(DECLARE(.name = "a", .inputs = {"half"}), TECS_ERR_ARGUMENT, "no earlier pass");
    assert_fails(DECLARE(.name = "a", .inputs = {"scene"}, .outputs = {"scene"}), TECS_ERR_ARGUMENT,
        "its own output 'scene'");
    assert_fails(DECLARE(.name = "a", .outputs = {"half"}, .depth = TECS_PASS_DEPTH_TEST),
        TECS_ERR_ARGUMENT, "scaled output 'half'");
    assert_fails(DECLARE(.name = "a", .outputs = {"half", "lit"}, .shader = "postprocess"),
        TECS_ERR_ARGUMENT, "a shader writes one");
    assert_fails(DECLARE(.name = "a", .shader = "\nvec4 postprocess(vec2 uv) { return sky; }"),
        TECS_ERR_FORMAT, "pass 'a':2: error: 'sky'");
    assert_fails(DECLARE(.name = "a", .inputs = {"scene"},
                     .shader = "layout(set = 2, binding = 1) uniform sampler2D noise;"
                               "vec4 postprocess(vec2 uv) { return texture(noise, uv); }"),
        TECS_ERR_FORMAT, "pass 'a': nothing is bound at set 2, binding 1");
    assert_fails(DECLARE(.name = "a",
                     .shader = "layout(binding = 0) uniform Mine { vec4 tint; };"
                               "vec4 postprocess(vec2 uv) { return tint; }"),
        TECS_ERR_FORMAT, "set 0, binding 0");
    assert_fails(DECLARE(.name = "a", .shader = "lost.glsl"), TECS_ERR_NOT_FOUND, "lost.glsl");
    assert_fails(tecs_passes_insert_before("sky", &(tecs_pass_desc){.name = "a"}),
        TECS_ERR_NOT_FOUND, "no pass 'sky'");
    assert_fails(
        tecs_passes_insert_before("lighting", &(tecs_pass_desc){.name = "a", .inputs = {"lit"}}),
        TECS_ERR_ARGUMENT, "no earlier pass");
    assert_string_equal(listed(tecs_passes_list), builtin_passes);

    const float values[TECS_MAX_PASS_PARAMETERS + 1] = {0, INFINITY};
    assert_fails(tecs_passes_set_parameters("present", values, TECS_COUNT_OF(values)),
        TECS_ERR_ARGUMENT, "at most 16");
    assert_fails(tecs_passes_set_parameters("present", values, 2), TECS_ERR_ARGUMENT, "[1] is inf");
    assert_fails(tecs_passes_set_shader("geometry", "x"), TECS_ERR_ARGUMENT, "draws entities");
}

TEST(the_graph_has_limits)
{
    char name[TECS_PASS_NAME_CAPACITY + 1] = "";
    for (uint32_t index = 0; index < TECS_MAX_PASSES; index++) {
        (void)snprintf(name, sizeof name, "n%u", index);
        bool has_pass_room = tecs_passes_list(NULL) < TECS_MAX_PASSES;
        bool has_target_room = tecs_passes_list_targets(NULL) < TECS_MAX_TARGETS;
        assert_int_equal(DECLARE(.name = name), has_pass_room ? TECS_OK : TECS_ERR_LIMIT);
        assert_int_equal(TARGET(.name = name), has_target_room ? TECS_OK : TECS_ERR_LIMIT);
    }
    memset(name, 'n', TECS_PASS_NAME_CAPACITY);
    assert_fails(TARGET(.name = name), TECS_ERR_LIMIT, "at most 63 bytes");
}

SUITE(graph, RENDER_CASE(passes_are_listed_in_running_order_until_a_reset),
    RENDER_CASE(a_bad_declaration_names_its_cause_and_adds_nothing),
    RENDER_CASE(the_graph_has_limits));
