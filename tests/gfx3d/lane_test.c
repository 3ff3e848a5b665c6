/// What each lane does to pixels, and that a lane which is off makes nothing.
#include "gfx3d/support.h"

TEST(blended_meshes_sort_and_two_sided_ones_show_their_backs)
{
    open_meshes((tecs_meshes_options){.transparency = true, .double_sided = true});
    tecs_mesh_material_desc desc = unlit("glass");
    desc.alpha_mode = TECS_ALPHA_BLEND;
    desc.base_a = 0.5F;
    tecs_mesh_material glass = add_material(desc);
    spawn_square(glass, pose_at(0, 0, 1, 1), RED);
    spawn_square(glass, pose_at(0, 0, -1, 2), BLUE);
    // The lower id is beneath, though it lies in a later archetype.
    SET(spawn_square(glass, pose_at(4, 0, 0, 1), RED), tecs_mesh_skin, {0});
    spawn_square(glass, pose_at(4, 0, 0, 1), GREEN);
    spawn_square(glass, pose_at(99, 0, 0, 1), GREEN);
    tecs_transform3d turned = pose_at(-4, 0, 0, 1);
    turned.rotation = (tecs_quaternion){0, 1, 0, 0};
    spawn_square(glass, turned, RED);
    desc = unlit("leaf");
    desc.double_sided = true;
    turned.y = 2;
    spawn_square(add_material(desc), turned, GREEN);
    spawn_square(glass, pose_at(-4.4F, 2.2F, -0.6F, 1), RED);
    draw_meshes();
    assert_point(0, 0, 0x800040);
    assert_point(4, 0, 0x408000);
    assert_point(-4, 0, BLACK);
    assert_point(-4, 2, GREEN);
    assert_int_equal(count_drawn().blended, 6);
}

TEST(morphing_precedes_skinning_and_colours_multiply)
{
    open_meshes((tecs_meshes_options){.skinning = true, .morphing = true, .vertex_colors = true});
    tecs_mesh_material flat = add_material(unlit("flat"));
    spawn_square(flat, pose_at(-6, 0, 0, 1), BLUE);
    tecs_mesh_desc desc = square_named("bent");
    desc.colors = (const float[]){1, 1, 0, 1, 1, 1, 0, 1, 1, 1, 0, 1, 1, 1, 0, 1};
    desc.joints = (const uint32_t[]){1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};
    desc.weights = (const float[]){5, 0, 0, 0, 5, 0, 0, 0, 5, 0, 0, 0, 5, 0, 0, 0};
    desc.morph_targets =
        &(tecs_morph_target){.positions = (const float[]){2, 0, 0, 2, 0, 0, 2, 0, 0, 2, 0, 0}};
    desc.morph_target_count = 1;
    desc.morph_weights = &(float){0.5F};
    tecs_entity bent = spawn_mesh(add_mesh(desc), flat, pose_at(0, 0, 0, 1), 0x00FFFF);
    draw_meshes();
    assert_box(GREEN, 68, 44, 76, 52);
    assert_point(-6, 0, BLUE);

    float palette[2][16] = {{0}, {0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
    tecs_mesh_skin skin = tecs_meshes_register_skin(meshes, "turn", (float *)palette, 2);
    tecs_mesh_morph morph = tecs_meshes_register_morph(meshes, "push", &(float){1}, 1);
    SET(bent, tecs_mesh_skin, skin);
    SET(bent, tecs_mesh_morph, morph);
    draw_meshes();
    assert_box(GREEN, 60, 28, 68, 36);
    palette[1][12] = 3;
    assert_ok(tecs_meshes_update_skin(meshes, skin, (float *)palette, 2));
    assert_ok(tecs_meshes_update_morph(meshes, morph, &(float){-1}, 1));
    draw_meshes();
    assert_box(GREEN, 84, 60, 92, 68);
    assert_fails(
        tecs_meshes_update_skin(meshes, skin, palette[1], 1), TECS_ERR_ARGUMENT, "keep that count");
    SET(bent, tecs_mesh_skin, tecs_meshes_register_skin(meshes, "short", palette[1], 1));
    draw_meshes();
    assert_box(GREEN, 44, 44, 52, 52);
}

TEST(fog_probe_and_environment_light_the_scene)
{
    tecs_mesh_fog fog = {100, 200, 0, 0, 1};
    tecs_mesh_probe probe = {
        .positive_z = {0.1F, 0.2F, 0.3F}, .negative_z = {1, 1, 1}, .intensity = 2};
    tecs_mesh_environment environment = {1, 1, 1, 0};
    open_meshes((tecs_meshes_options){.fog = &fog, .probe = &probe, .environment = &environment});
    assert_ok(tecs_lighting_set_ambient(0, 0, 0));
    static const uint8_t colors[TECS_CUBE_FACES][4] = {
        {255, 255, 0}, {0, 0, 255}, {0}, {0}, {0, 255, 0}, {255, 0, 0}};
    tecs_texture_desc faces[TECS_CUBE_FACES];
    for (size_t face = 0; face < TECS_CUBE_FACES; face++) {
        faces[face] =
            (tecs_texture_desc){.width = 1, .height = 1, .pixels = colors[face], .size = 4};
    }
    tecs_entity square = spawn_square((tecs_mesh_material){0}, pose_at(0, 0, 0, 1), WHITE);
    draw_meshes();
    assert_point(0, 0, shown_for(0.2, 0.4, 0.6));

    assert_ok(tecs_meshes_register_environment(meshes, faces));
    faces[5].width = 2;
    assert_fails(tecs_meshes_register_environment(meshes, faces), TECS_ERR_ARGUMENT, "negativeZ");
    tecs_mesh_material_desc mirror = tecs_mesh_material_named("mirror");
    mirror.roughness = 0;
    SET(square, tecs_mesh_material, add_material(mirror));
    // So narrow a view sees only the middle of each face.
    live.camera->vertical_fov = 1e-5F;
    draw_meshes();
    assert_point(0, 0, shown_for(0, 1, 0));
    live.camera->x = 2;
    draw_meshes();
    assert_point(0, 0, RED);
    live.environment->rotation = (float)(PI / 2);
    draw_meshes();
    assert_point(0, 0, YELLOW);
    live.environment->skybox_intensity = 0;
    draw_meshes();
    assert_point(0, 0, BLACK);

    live.camera->x = 0;
    live.camera->vertical_fov = 1;
    *live.fog = (tecs_mesh_fog){5, 9, 0, 0, 1};
    SET(square, tecs_mesh_material, add_material(unlit("flat")));
    spawn_box(4, 4, 8, 8, WHITE);
    assert_ok(tecs_lighting_set_ambient(1, 1, 1));
    draw_meshes();
    assert_point(0, 0, 0xBFBFFF);
    assert_pixel(4, 4, WHITE);
}

/// The domain's buffers, textures and pipelines, and the frame's passes and targets.
static void assert_resources(tecs_meshes_options options, const char *expected)
{
    close_renderer();
    replace_world((tecs_world_desc){0});
    open_meshes(options);
    spawn_square((tecs_mesh_material){0}, pose_at(0, 0, 0, 1), WHITE);
    TECS_SPAWN(world, TECS_DEFAULT(tecs_point_light3d));
    render();
    tecs_meshes_counts counts = tecs_meshes_count(meshes);
    tecs_graph_stats graph = tecs_renderer_get_stats(renderer).graph;
    note("%u buffers, %u textures, %u pipelines, %u passes, %u targets", counts.gpu_buffers,
        counts.gpu_textures, counts.gpu_pipelines, graph.passes, graph.targets);
    assert_contains(take_journal(), expected);
}

TEST(a_lane_that_is_off_makes_nothing)
{
    tecs_mesh_shadow sun = tecs_mesh_shadow_defaults();
    tecs_local_shadows atlas = tecs_local_shadows_defaults();
    tecs_mesh_ssao ssao = tecs_mesh_ssao_defaults();
    assert_resources((tecs_meshes_options){.shadows = &sun,
                         .lights = true,
                         .light_shadows = &atlas,
                         .ssao = &ssao,
                         .double_sided = true,
                         .vertex_colors = true,
                         .skinning = true},
        "18 buffers, 4 textures, 12 pipelines, 12 passes, 11 targets");
    // Vertices, indices, ranges, poses, looks, pages, materials, marks, sums, survivors and draws;
    // three stand-ins; two lists, lighting and three kernels. The graph still has the lanes'
    // passes.
    assert_resources(
        (tecs_meshes_options){0}, "11 buffers, 3 textures, 6 pipelines, 4 passes, 6 targets");
}

static void spawn_view_and_lights(void)
{
    TECS_SPAWN(world, TECS_VALUE(tecs_view, tecs_view_of_camera3d(*live.camera)));
    TECS_SPAWN(world, TECS_DEFAULT(tecs_point_light3d));
    TECS_SPAWN(world, TECS_DEFAULT(tecs_spot_light3d));
    commit();
}

TEST(ignored_views_and_lights_warn_once)
{
    install_meshes((tecs_meshes_options){0});
    TECS_SPAWN(world, TECS_DEFAULT(tecs_point_light3d), TECS_DEFAULT(tecs_tint));
    commit();
    open_renderer((tecs_renderer_desc){0});
    capture_log();
    assert_ok(tecs_meshes_attach(renderer));
    assert_journal("PointLight3D entities are ignored without the option meshes.lights");
    spawn_view_and_lights();
    assert_journal("View entities are ignored without the option maxViews "
                   "SpotLight3D entities are ignored without the option meshes.lights");
    close_renderer();
    assert_false(tecs_bus_has_observers(tecs_world_bus(world), 0, TECS_ON_ARCHETYPE_CREATED));
}

TEST(views_and_lights_with_their_options_do_not_warn)
{
    open_meshes((tecs_meshes_options){.lights = true});
    capture_log();
    spawn_view_and_lights();
    assert_journal("");
}

SUITE(lane, GFX_CASE(blended_meshes_sort_and_two_sided_ones_show_their_backs),
    GFX_CASE(morphing_precedes_skinning_and_colours_multiply),
    GFX_CASE(fog_probe_and_environment_light_the_scene), GFX_CASE(a_lane_that_is_off_makes_nothing),
    GFX_CASE(ignored_views_and_lights_warn_once),
    GFX_CASE(views_and_lights_with_their_options_do_not_warn));
