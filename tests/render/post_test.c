/// A game's and a domain's own passes, as they draw.
#include "assets/watcher.h"
#include "render/domain.h"
#include "render/support.h"

#define SHADER(value) "vec4 postprocess(vec2 uv) { return " value "; }"
#define INSERT(anchor, ...) \
    assert_ok(tecs_passes_insert_before(anchor, &(tecs_pass_desc){__VA_ARGS__}))
#define TARGET(...) assert_ok(tecs_passes_declare_target(&(tecs_target_desc){__VA_ARGS__}))

static const char constant[] =
    SHADER("vec4(parameters[0], parameters[1], parameters[2], parameters[15])");
static const char swapping[] = SHADER("texture(input0, uv).gbra");

static void set_color(const char *pass, float red, float green, float blue, float alpha)
{
    const float values[TECS_MAX_PASS_PARAMETERS] = {red, green, blue, [15] = alpha};
    assert_ok(tecs_passes_set_parameters(pass, values, TECS_COUNT_OF(values)));
}

TEST(a_pass_on_the_window_needs_no_gbuffer_and_follows_the_fitted_frame)
{
    spawn_box(4, 3, 4, 2, RED);
    assert_ok(tecs_passes_declare(&(tecs_pass_desc){"swap", {"scene"}, .shader = swapping}));
    open_renderer((tecs_renderer_desc){.options.resolution = tecs_resolution_of(30, 20)});
    draw();
    assert_box(BLUE, 12, 16, 28, 24);
    assert_int_equal(graph_stats().targets, 3);

    assert_ok(tecs_passes_declare(&(tecs_pass_desc){"veil", .load = true, .shader = constant}));
    set_color("veil", 0, 0.5F, 0, 0.5F);
    draw();
    assert_pixel(20, 20, 0x008080);
    assert_pixel(2, 2, BLACK);
    uint32_t pipelines = graph_stats().pipelines;
    set_color("veil", 1, 1, 0, 1);
    draw();
    assert_box(YELLOW, 4, 8, 124, 88);
    assert_int_equal(graph_stats().pipelines, pipelines);

    tecs_passes_reset();
    assert_ok(tecs_passes_set_shader("present", swapping));
    draw();
    assert_box(BLUE, 12, 16, 28, 24);
    assert_ok(tecs_passes_set_shader("present", NULL));
    draw();
    assert_box(RED, 12, 16, 28, 24);
}

TEST(targets_keep_their_format_scale_and_contents)
{
    TARGET("sum", TECS_TARGET_RGBA16F, .scale = 0.25F);
    TARGET("fresh", TECS_TARGET_R16F, .clear = &(tecs_tint){.r = 4});
    TARGET("told", TECS_TARGET_R8, .scale = 0.5F, .clear = &(tecs_tint){.r = 1});
    INSERT("geometry", "add", .outputs = {"sum"}, .load = true, .shader = constant);
    INSERT("geometry", "wipe", .outputs = {"fresh", "told"});
    INSERT("geometry", "override", .outputs = {"told"}, .clear = &(tecs_tint){.r = 0.2F});
    INSERT("present", "show", {"sum", "fresh", "told"}, {"scene"},
        .shader = SHADER("vec4(texture(input0, uv).r / 10.0, texture(input1, uv).r / 10.0, "
                         "texture(input2, uv).r + textureSize(input0, 0).x / 255.0, 1.0)"));
    set_color("add", 2, 0, 0, 0);
    draw();
    assert_pixel(5, 5, color_of(0.2, 0.4, 0.2 + 32 / 255.0));
    draw();
    assert_pixel(5, 5, color_of(0.4, 0.4, 0.2 + 32 / 255.0));
    assert_ok(tecs_renderer_resize(renderer, (tecs_extent){64, 64}));
    draw();
    assert_pixel(5, 5, color_of(0.2, 0.4, 0.2 + 16 / 255.0));
}

TEST(passes_reach_into_the_engines_own_targets)
{
    spawn_box(20, 20, 10, 10, RED);
    SET(spawn_box(60, 20, 10, 10, WHITE), tecs_blend, {TECS_BLEND_ALPHA});
    INSERT(
        "forward", "sky", .outputs = {"scene"}, .depth = TECS_PASS_DEPTH_TEST, .shader = constant);
    set_color("sky", 0, 0, 1, 1);
    draw();
    assert_box(RED, 15, 15, 25, 25);
    assert_box(WHITE, 55, 15, 65, 25);
    assert_pixel(100, 80, BLUE);

    // What is left of the scene is premultiplied, and goes over the background.
    assert_ok(tecs_renderer_set_background(renderer, 0, 1, 0));
    set_color("sky", 0, 0, 0.5F, 0.5F);
    draw();
    assert_pixel(100, 80, 0x008080);

    tecs_passes_reset();
    INSERT("composite", "swap", {"albedo"}, {"lit"}, .shader = swapping);
    draw();
    assert_box(BLUE, 15, 15, 25, 25);
    assert_pixel(100, 80, GREEN);
    assert_ok(tecs_lighting_set_bloom(&(tecs_bloom){0.5F, 9, 0, 1}));
    draw();
    assert_box(BLUE, 15, 15, 25, 25);
    assert_pixel(100, 80, GREEN);

    // What is off reads as nothing, or for drop shadows as no shade.
    tecs_passes_reset();
    tecs_lighting_reset();
    assert_ok(tecs_passes_declare(&(tecs_pass_desc){"peek", {"bloomA", "dropShadowAO", "depth"},
        .shader = SHADER("vec4(texture(input0, uv).r, texture(input1, uv).r, "
                         "step(1.0, texture(input2, uv).r), 1.0)")}));
    draw();
    assert_box(GREEN, 15, 15, 25, 25);
    assert_pixel(100, 80, 0x00FFFF);
}

TEST(a_transparent_frame_reads_back_with_straight_alpha_lit_or_not)
{
    spawn_box(1, 0, 2, 2, RED);
    SET(spawn_box(2, 0, 2, 2, WHITE), tecs_tint, {0, 1, 0, 0.2F});
    render();
    assert_ok(tecs_renderer_set_transparent(renderer, true));
    const uint8_t expected[] = {255, 0, 0, 255, 204, 51, 0, 255, 0, 255, 0, 51, 0, 0, 0, 0};
    draw();
    assert_memory_equal(picture.rgba, expected, sizeof expected);
    assert_ok(tecs_lighting_set_ambient(1, 1, 0));
    draw();
    assert_memory_equal(picture.rgba, expected, sizeof expected);
}

static void edit(const char *text)
{
    uint32_t fired = 0;
    scratch_write("tint é.glsl", text);
    assert_ok(tecs_watcher_scan(&fired));
    assert_int_equal(fired, 1);
    draw();
}

TEST(a_shader_file_reloads_and_a_broken_one_leaves_the_last_running)
{
    scratch_write("tint é.glsl", SHADER("vec4(1, 0, 0, 1)"));
    assert_ok(tecs_passes_declare(&(tecs_pass_desc){"tint", .shader = "tint é.glsl"}));
    assert_ok(tecs_watcher_install(&(tecs_watch_options){0}));
    draw();
    assert_pixel(5, 5, RED);
    uint32_t pipelines = graph_stats().pipelines;
    capture_log();
    edit("\n\n" SHADER("wrong"));
    assert_contains(take_journal(), "tint é.glsl:3: error: 'wrong'");
    assert_pixel(5, 5, RED);
    edit("// Mended.\n" SHADER("vec4(0, 1, 0, 1)"));
    assert_pixel(5, 5, GREEN);
    assert_int_equal(graph_stats().pipelines, pipelines);
    (void)take_journal();
    tecs_watcher_reset();
}

static bool is_hosting;

static bool wants_pass(void *self)
{
    (void)self;
    return is_hosting;
}

static uint32_t paint_target(void *self, tecs_frame *frame)
{
    (void)self;
    const tecs_gpu_texture *target = tecs_frame_target(frame, "hostedMap");
    assert_int_equal(target->width, WIDTH / 2);
    SDL_GPUColorTargetInfo color = {
        .texture = target->handle, .clear_color = {1, 0, 0, 1}, .load_op = SDL_GPU_LOADOP_CLEAR};
    SDL_EndGPURenderPass(SDL_BeginGPURenderPass(frame->commands, &color, 1, NULL));
    return 0;
}

/// It runs last, since what it adds to the graph stays.
TEST(a_domain_hosts_a_pass_that_costs_nothing_while_it_is_off)
{
    static const tecs_domain_pass hosted = {"hosted", "geometry", TECS_DOMAIN_SPRITES,
        .outputs = {"hostedMap"}, .is_on = wants_pass, .run = paint_target};
    for (int repeat = 0; repeat < 2; repeat++) {
        assert_ok(tecs_passes_host_target("hostedMap", SDL_GPU_TEXTUREFORMAT_R8_UNORM, 0.5F));
        assert_ok(tecs_passes_host(&hosted));
    }
    tecs_passes_reset();
    render();
    assert_graph(1, 2, 0);
    is_hosting = true;
    assert_ok(tecs_passes_declare(&(tecs_pass_desc){"show", {"hostedMap"}, .shader = swapping}));
    draw();
    is_hosting = false;
    assert_pixel(5, 5, BLUE);
}

SUITE(post, RENDER_CASE(a_pass_on_the_window_needs_no_gbuffer_and_follows_the_fitted_frame),
    RENDER_CASE(targets_keep_their_format_scale_and_contents),
    RENDER_CASE(passes_reach_into_the_engines_own_targets),
    RENDER_CASE(a_transparent_frame_reads_back_with_straight_alpha_lit_or_not),
    RENDER_CASE(a_shader_file_reloads_and_a_broken_one_leaves_the_last_running),
    RENDER_CASE(a_domain_hosts_a_pass_that_costs_nothing_while_it_is_off));
