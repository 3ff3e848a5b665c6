/// Instances, culling, sprites and views.
#include "gfx3d/support.h"

static void check_sprites_and_views(void)
{
    spawn_box(WIDTH / 2.0F, HEIGHT / 2.0F, 40, 4, YELLOW);
    draw_meshes();
    assert_point(0, 0, YELLOW);
    tecs_layer_desc layer = tecs_layer_sorted(TECS_SORT_Z);
    layer.behind_meshes = true;
    assert_ok(tecs_layer_configure(2, &layer));
    draw_meshes();
    assert_point(0, 0, RED);
    assert_point(2, 0, YELLOW);

    tecs_view view = tecs_view_of_camera3d(*live.camera);
    view.width = 0.5F;
    TECS_SPAWN(world, TECS_VALUE(tecs_view, view));
    view.x = 0.5F;
    view.camera3d.x = -4;
    TECS_SPAWN(world, TECS_VALUE(tecs_view, view));
    draw_meshes();
    assert_pixel(WIDTH / 4, HEIGHT / 2, RED);
    assert_pixel(3 * WIDTH / 4, HEIGHT / 2, GREEN);
    assert_int_equal(count_pixels(YELLOW), 0);
}

TEST(meshes_are_placed_culled_and_layered)
{
    open_meshes((tecs_meshes_options){0});
    tecs_mesh_material flat = add_material(unlit("flat"));
    spawn_square(flat, pose_at(0, 0, 0, 2), RED);
    spawn_square(flat, pose_at(0, 0, -1, 2), BLUE);
    tecs_transform3d mirrored = pose_at(-4, 0, 0, 1);
    mirrored.scale_x = -1;
    spawn_square(flat, mirrored, GREEN);
    tecs_transform3d turned = pose_at(4, 0, 0, 1);
    turned.rotation = (tecs_quaternion){0, 5, 0, 0};
    spawn_square(flat, turned, BLUE);
    spawn_square(flat, pose_at(50, 0, 0, 1), BLUE);
    spawn_square(flat, pose_at(0, 0, 9, 1), BLUE);
    tecs_entity wild = spawn_square(flat, pose_at(0, 0, 1, 9), BLUE);
    tecs_entity unknown = spawn_square(flat, pose_at(0, 0, 1, 9), BLUE);
    commit();
    TECS_GET_MUT(world, wild, tecs_transform3d)->x = NAN;
    TECS_GET_MUT(world, unknown, tecs_mesh)->id = UINT32_MAX;
    assert_int_equal(draw_meshes().count, 8);
    assert_box(RED, 56, 40, 72, 56);
    assert_box(GREEN, 28, 44, 36, 52);
    assert_int_equal(count_pixels(BLUE), 0);
    assert_int_equal(count_drawn().opaque, 4);
    check_sprites_and_views();
}

enum {
    COLUMNS = 64,
    CELLS = COLUMNS * 48,
};

/// Each cell of two pixels square has one entity or none, of either mesh and either archetype.
static void toggle_cell(tecs_entity *cells, uint32_t cell, tecs_mesh_material flat)
{
    if (cells[cell] != 0) {
        assert_ok(tecs_despawn(world, cells[cell]));
        cells[cell] = 0;
        return;
    }
    uint32_t row = cell / COLUMNS;
    tecs_transform3d pose =
        pose_at((float)(cell % COLUMNS) / 4 - 7.875F, 5.875F - (float)row / 4, 0, 0.25F);
    pose.scale_y *= random_below(3) == 0 ? -1.0F : 1.0F;
    tecs_mesh_parts parts = add_mesh(square_named(random_below(4) == 0 ? "square" : "twin"));
    cells[cell] = spawn_mesh(parts, flat, pose, cell % 2 ? RED : GREEN);
    if (random_below(2) == 0) {
        SET(cells[cell], tecs_mesh_skin, {0});
    }
}

TEST(random_edits_reach_the_screen_and_still_frames_send_nothing)
{
    static tecs_entity cells[CELLS];
    open_meshes((tecs_meshes_options){0});
    tecs_mesh_material flat = add_material(unlit("flat"));
    for (uint32_t round = 0; round < 12; round++) {
        for (uint32_t edit = 0; edit < (round % 3 == 0 ? 2000U : 3U); edit++) {
            toggle_cell(cells, random_below(CELLS), flat);
        }
        draw_meshes();
        for (int cell = 0; cell < CELLS; cell++) {
            uint32_t color = cell % 2 ? RED : GREEN;
            assert_pixel(cell % COLUMNS * 2, cell / COLUMNS * 2, cells[cell] != 0 ? color : BLACK);
        }
    }
    live.camera->x = 1;
    uint64_t allocations = allocation_count();
    render();
    assert_int_equal(allocation_count(), allocations);
    assert_int_equal(tecs_renderer_get_stats(renderer).meshes.uploaded_bytes, 0);
    uint32_t cell = 0;
    while (cells[cell] == 0) {
        cell++;
    }
    SET(cells[cell], tecs_transform3d, pose_at(0, 0, 0, 1));
    assert_in_range(draw_meshes().uploaded_bytes, 1, 256 * sizeof(tecs_transform3d));
}

TEST(a_name_draws_once_it_is_registered_and_surplus_is_dropped)
{
    open_meshes((tecs_meshes_options){.max_instances = 2});
    const tecs_field *field = tecs_component_describe(TECS_ID(tecs_mesh))->layout.fields;
    tecs_mesh_parts later = {.bounds.radius = 1};
    assert_ok(field->names->id_of("later", &later.mesh.id));
    for (int index = 0; index < 3; index++) {
        spawn_mesh(later, add_material(unlit("flat")), pose_at((float)index, 0, 0, 1), RED);
    }
    assert_int_equal(draw_meshes().dropped, 1);
    assert_int_equal(count_pixels(RED), 0);
    add_mesh(square_named("later"));
    live.camera->near_plane = NAN;
    assert_fails(tecs_renderer_render(renderer), TECS_ERR_ARGUMENT, "near");
    live.camera->near_plane = 1;
    draw_meshes();
    assert_box(RED, 60, 44, 76, 52);
}

SUITE(drawing, GFX_CASE(meshes_are_placed_culled_and_layered),
    GFX_CASE(random_edits_reach_the_screen_and_still_frames_send_nothing),
    GFX_CASE(a_name_draws_once_it_is_registered_and_surplus_is_dropped));
