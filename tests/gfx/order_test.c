/// What covers what, against a plain painter.
#include "gfx/support.h"

enum {
    MOST_BOXES = 40000
};

/// In spawn order. A box's colour is its index plus one.
static tecs_entity boxes[MOST_BOXES];
static uint32_t box_count;

static tecs_entity add_box(int largest_side)
{
    assert_true(box_count < MOST_BOXES);
    float width = 1 + (float)random_below((uint32_t)largest_side);
    float height = 1 + (float)random_below((uint32_t)largest_side);
    boxes[box_count] = spawn_box((float)random_below(WIDTH + 8) - 8 + width / 2,
        (float)random_below(HEIGHT + 8) - 8 + height / 2, width, height, box_count + 1);
    return boxes[box_count++];
}

static void check_against_painter(void)
{
    static uint32_t colors[HEIGHT][WIDTH];
    static double depths[HEIGHT][WIDTH];
    memset(colors, 0, sizeof colors);
    uint32_t in_view = 0;
    draw();
    for (uint32_t index = 0; index < box_count; index++) {
        if (!TECS_HAS(world, boxes[index], tecs_renderable2d) ||
            TECS_HAS(world, boxes[index], tecs_disabled)) {
            continue;
        }
        const tecs_transform2d *at = TECS_GET(world, boxes[index], tecs_transform2d);
        double depth = tecs_layer_depth_of(at->layer, at->z, at->x, at->y);
        int left = (int)(at->x - at->scale_x / 2);
        int top = (int)(at->y - at->scale_y / 2);
        in_view += left + (int)at->scale_x > 0 && top + (int)at->scale_y > 0;
        for (int y = top > 0 ? top : 0; y < top + (int)at->scale_y && y < HEIGHT; y++) {
            for (int x = left > 0 ? left : 0; x < left + (int)at->scale_x && x < WIDTH; x++) {
                if (colors[y][x] == 0 || depth <= depths[y][x]) {
                    colors[y][x] = index + 1;
                    depths[y][x] = depth;
                }
            }
        }
    }
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            assert_int_equal(pixel_at(x, y), colors[y][x]);
        }
    }
    tecs_drawn_counts counts = count_drawn();
    assert_int_equal(counts.opaque + counts.blended, in_view);
}

static void sort_by_z(bool overlay)
{
    box_count = 0;
    assert_ok(tecs_layer_configure(
        1, &(tecs_layer_desc){.sort = TECS_SORT_Z, .parallax = 1, .overlay = overlay}));
}

TEST(layers_and_depths_decide_in_both_lanes)
{
    box_count = 0;
    assert_ok(tecs_layer_configure(2, &(tecs_layer_desc){.sort = TECS_SORT_Z}));
    const int32_t layers[] = {1, 2, 16, 40};
    for (int index = 0; index < 3000; index++) {
        tecs_transform2d *transform = transform_of(add_box(index % 8 == 0 ? 12 : 4));
        transform->layer = layers[random_below(TECS_COUNT_OF(layers))];
        transform->z = 300 * (float)random_below(5);
    }
    check_against_painter();
    for (uint32_t index = 0; index < box_count; index++) {
        assert_ok(TECS_ADD(world, boxes[index], tecs_blend));
    }
    check_against_painter();
    assert_int_equal(count_drawn().opaque, 0);
}

TEST(isometric_layers_sort_by_x_as_well)
{
    assert_ok(tecs_layer_configure(1, &(tecs_layer_desc){.sort = TECS_SORT_ISOMETRIC}));
    spawn_box(24, 20, 10, 10, RED);
    spawn_box(20, 22, 10, 10, GREEN);
    draw();
    assert_box(RED, 19, 15, 29, 25);
    tecs_layers_reset();
    draw();
    assert_box(GREEN, 15, 17, 25, 27);
}

static void toggle(tecs_entity entity, tecs_component component)
{
    assert_ok(tecs_has(world, entity, component) ? tecs_remove(world, entity, component)
                                                 : tecs_set(world, entity, component, NULL));
}

static void change_at_random(uint32_t changes, bool prefers_despawns)
{
    const tecs_component toggled[] = {TECS_ID(tecs_renderable2d), TECS_ID(tecs_disabled),
        TECS_ID(Enemy), TECS_ID(Frozen), TECS_ID(tecs_pivot)};
    for (uint32_t change = 0; change < changes; change++) {
        tecs_entity entity = boxes[random_below(box_count)];
        uint32_t kind = random_below(prefers_despawns ? 30 : 8);
        if (kind < 2) {
            add_box(5);
        } else if (kind >= 7) {
            assert_ok(tecs_despawn(world, entity));
        } else if (tecs_is_alive(world, entity) && !tecs_is_despawning(world, entity)) {
            toggle(entity, toggled[kind - 2]);
        }
    }
}

static void check_churn(bool overlay)
{
    sort_by_z(overlay);
    for (int index = 0; index < 6000; index++) {
        tecs_entity entity = add_box(5);
        // A stretch that becomes drawable late, with no places waiting for it.
        if (index >= 1000 && index < 3000) {
            assert_ok(TECS_REMOVE(world, entity, tecs_renderable2d));
        }
    }
    const uint32_t changes[] = {1, 10, 100, 3000};
    for (uint32_t round = 0; round < 40; round++) {
        check_against_painter();
        change_at_random(changes[round % TECS_COUNT_OF(changes)], round >= 24);
    }
}

TEST(the_later_spawn_is_on_top_through_any_churn)
{
    check_churn(false);
    assert_int_equal(count_drawn().blended, 0);
}

TEST(an_overlay_layer_keeps_that_order_in_the_blended_lane)
{
    check_churn(true);
    assert_int_equal(count_drawn().opaque, 0);
}

TEST(an_id_spawned_again_in_the_same_row_goes_on_top)
{
    tecs_entity first = spawn_box(10, 10, 4, 4, RED);
    assert_ok(TECS_ADD(world, spawn_box(10, 10, 4, 4, GREEN), Enemy));
    draw();
    assert_pixel(10, 10, GREEN);
    assert_ok(tecs_despawn(world, first));
    commit();
    assert_ok(tecs_spawn_at(world, first,
        TECS_VALUES(TECS_VALUE(tecs_transform2d, {10, 10, 0, 1, 0, 4, 4}),
            TECS_VALUE(tecs_tint, tint_of(BLUE, 1)), TECS_DEFAULT(tecs_renderable2d))));
    draw();
    assert_pixel(10, 10, BLUE);
}

TEST(the_order_survives_a_save_and_load)
{
    sort_by_z(false);
    for (int index = 0; index < 2000; index++) {
        add_box(8);
    }
    commit();
    change_at_random(3000, false);
    check_against_painter();
    uint32_t saved_count = box_count;
    assert_ok(tecs_snapshot_save_file(world, NULL, "boxes.save"));
    change_at_random(3000, false);
    render();
    assert_ok(tecs_snapshot_load_file(world, "boxes.save", NULL));
    box_count = saved_count;
    check_against_painter();
}

static tecs_entity spawn_blended(uint32_t color, float alpha, tecs_blend_mode mode, float z)
{
    tecs_entity entity = spawn_box(10, 10, 8, 8, color);
    SET(entity, tecs_tint, tint_of(color, alpha));
    SET(entity, tecs_blend, {mode});
    transform_of(entity)->z = z;
    return entity;
}

TEST(blend_modes_apply_far_to_near_behind_nearer_opaque_quads)
{
    transform_of(spawn_box(8, 8, 4, 4, BLUE))->z = 9;
    spawn_box(10, 10, 8, 8, 0x804020);
    spawn_blended(0x002040, 0.5F, TECS_BLEND_ADD, 3);
    tecs_entity faded = spawn_box(10, 10, 8, 8, WHITE);
    SET(faded, tecs_tint, {1, 0, 0, 0.25F});
    transform_of(faded)->z = 1;
    assert_int_equal(draw().draws, 2);
    assert_box(BLUE, 6, 6, 10, 10);
    assert_pixel(12, 12, 0xA04038);

    spawn_blended(0x00FF80, 0.5F, TECS_BLEND_MULTIPLY, 2);
    draw();
    assert_box(BLUE, 6, 6, 10, 10);
    assert_pixel(12, 12, 0x504032);
    assert_int_equal(picture.rgba[(12 * WIDTH + 12) * 4 + 3], 255);
}

TEST(equal_input_gives_identical_pixels)
{
    sort_by_z(false);
    for (int index = 0; index < 3000; index++) {
        tecs_entity entity = add_box(12);
        transform_of(entity)->rotation = random_between(0, 6);
        SET(entity, tecs_tint, tint_of(random_below(WHITE), index % 2 == 0 ? 1 : 0.5F));
    }
    draw();
    static uint8_t first[WIDTH * HEIGHT * 4];
    memcpy(first, picture.rgba, sizeof first);
    // A new device has nothing, and must be sent everything.
    open_renderer((tecs_renderer_desc){0});
    assert_int_equal(draw().rewritten, 3000);
    assert_memory_equal(picture.rgba, first, sizeof first);
}

SUITE(order, GFX_CASE(layers_and_depths_decide_in_both_lanes),
    GFX_CASE(isometric_layers_sort_by_x_as_well),
    GFX_CASE(the_later_spawn_is_on_top_through_any_churn),
    GFX_CASE(an_overlay_layer_keeps_that_order_in_the_blended_lane),
    GFX_CASE(an_id_spawned_again_in_the_same_row_goes_on_top),
    GFX_CASE(blend_modes_apply_far_to_near_behind_nearer_opaque_quads),
    GFX_CASE(the_order_survives_a_save_and_load), GFX_CASE(equal_input_gives_identical_pixels));
