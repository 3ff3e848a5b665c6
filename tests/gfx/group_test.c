/// One entity that draws many quads.
#include "gfx/support.h"
#include "gfx2d/image.h"

#include <math.h>

/// A row of squares.
typedef struct Strip {
    uint32_t count;
    float side, pitch;
    uint32_t color;
    uint32_t family, first_rank; ///< Ranks go up in twos.
    uint32_t is_seamless;
} Strip;
TECS_COMPONENT(Strip, TECS_FIELD(count), TECS_FIELD(side), TECS_FIELD(pitch), TECS_FIELD(color),
    TECS_FIELD(family), TECS_FIELD(first_rank), TECS_FIELD(is_seamless));

enum {
    LONGEST_STRIP = 64
};

static tecs_component strip_component(void)
{
    return TECS_ID(Strip);
}

static tecs_result describe(tecs_world *of, tecs_entity entity, const void *value, tecs_group *out)
{
    (void)of;
    (void)entity;
    static tecs_part parts[LONGEST_STRIP];
    const Strip *strip = value;
    for (uint32_t index = 0; index < strip->count; index++) {
        parts[index] = (tecs_part){.x = (float)index * strip->pitch,
            .width = strip->side,
            .height = strip->side,
            .color = {(uint8_t)(strip->color >> 16), (uint8_t)(strip->color >> 8),
                (uint8_t)strip->color, UINT8_MAX}};
    }
    float width = ((float)strip->count - 1) * strip->pitch + strip->side;
    *out = (tecs_group){.data = parts,
        .size = strip->count * (uint32_t)sizeof *parts,
        .count = strip->count,
        .right = width,
        .bottom = strip->side,
        .width = width,
        .height = strip->side,
        .is_seamless = strip->is_seamless,
        .family = strip->family};
    return TECS_OK;
}

static void rank(tecs_world *of, tecs_entity entity, const void *value, uint32_t *ranks)
{
    (void)of;
    (void)entity;
    const Strip *strip = value;
    for (uint32_t index = 0; index < strip->count; index++) {
        ranks[index] = strip->first_rank + 2 * index;
    }
}

static const tecs_group_source strips = {
    .kind = TECS_GROUP_LIST, .component = strip_component, .describe = describe, .rank = rank};
static const tecs_group_source *const sources[] = {&strips, NULL};
static const tecs_sprites_options with_strips = {sources, 0};

static tecs_entity spawn_strip(float x, float y, Strip strip)
{
    sprites_options = sprites_options != NULL ? sprites_options : &with_strips;
    tecs_entity entity = TECS_SPAWN(
        world, TECS_VALUE(tecs_transform2d, {x, y, 0, 1, 0, 1, 1}), TECS_VALUE(Strip, strip));
    commit();
    return entity;
}

static Strip strip_of(uint32_t count, float side, uint32_t color)
{
    return (Strip){.count = count, .side = side, .pitch = side, .color = color};
}

TEST(parts_follow_their_entity)
{
    tecs_entity strip = spawn_strip(20, 30, strip_of(3, 10, WHITE));
    assert_int_equal(draw().count, 1);
    assert_box(WHITE, 20, 30, 50, 40);
    assert_int_equal(count_drawn().opaque, 3);

    SET(strip, tecs_tint, {1, 0, 0, 1});
    SET(strip, tecs_pivot, {1.0F, 0.5F, 0});
    SET(strip, tecs_transform2d, {60, 70, 0, 1, 1.5707963F, 2, 1});
    draw();
    assert_box(RED, 55, 10, 65, 70);

    assert_ok(tecs_clip_set_region(1, (tecs_rect){0, 20, 60, 30}));
    SET(strip, tecs_clip, {1});
    draw();
    assert_box(RED, 55, 20, 60, 50);

    assert_ok(tecs_despawn(world, strip));
    assert_int_equal(draw().count, 0);
    assert_int_equal(count_pixels(RED), 0);
}

TEST(groups_keep_spawn_order_among_sprites)
{
    assert_ok(tecs_layer_configure(1, &(tecs_layer_desc){.sort = TECS_SORT_Z}));
    tecs_entity all[] = {spawn_box(20, 15, 20, 10, RED),
        spawn_strip(20, 10, strip_of(2, 10, GREEN)), spawn_box(40, 15, 20, 10, BLUE),
        spawn_strip(40, 10, strip_of(2, 10, YELLOW))};
    for (int lane = 0; lane < 2; lane++) {
        draw();
        assert_box(RED, 10, 10, 20, 20);
        assert_box(GREEN, 20, 10, 30, 20);
        assert_box(BLUE, 30, 10, 40, 20);
        assert_box(YELLOW, 40, 10, 60, 20);
        assert_int_equal(count_drawn().blended, lane * 6);
        for (size_t index = 0; index < 4; index++) {
            SET(all[index], tecs_blend, {TECS_BLEND_ALPHA});
        }
    }
}

/// Runs of every length put both kinds of place on either side of each border between groups of
/// threads.
TEST(long_runs_of_parts_and_sprites_all_draw)
{
    uint32_t total = 0;
    for (int run = 0; run < 40; run++) {
        for (uint32_t left = random_below(run % 3 ? 8 : 400); left > 0; left--, total++) {
            spawn_box(
                (float)(total % WIDTH) + 0.5F, floorf((float)total / WIDTH) + 0.5F, 1, 1, RED);
        }
        for (uint32_t left = random_below(run % 2 ? 3 : 9); left > 0; left--) {
            uint32_t count = 1 + random_below(LONGEST_STRIP);
            count = count < WIDTH - total % WIDTH ? count : WIDTH - total % WIDTH;
            spawn_strip(
                (float)(total % WIDTH), floorf((float)total / WIDTH), strip_of(count, 1, RED));
            total += count;
        }
        if (run % 8 == 7) {
            draw();
            assert_int_equal(count_pixels(RED), total);
            assert_int_equal(count_drawn().opaque, total);
        }
    }
}

TEST(a_family_is_drawn_by_rank)
{
    spawn_strip(10, 10, (Strip){2, 15, 20, RED, 7, 0, false});
    spawn_strip(20, 10, (Strip){2, 15, 20, BLUE, 7, 1, false});
    draw();
    assert_pixel(22, 12, BLUE);
    assert_pixel(32, 12, RED);
    assert_pixel(42, 12, BLUE);
}

TEST(only_changes_are_sent)
{
    tecs_entity camera = spawn_camera((tecs_camera2d){64, 48, 1, 0});
    tecs_entity first = spawn_strip(0, 0, strip_of(8, 4, RED));
    for (int index = 1; index < 2000; index++) {
        spawn_strip(0, (float)index * 200, strip_of(8, 4, GREEN));
    }
    render();
    SET(camera, tecs_camera2d, {64, 300048, 1, 0});
    assert_int_equal(draw().uploaded_bytes, 0);
    assert_box(GREEN, 0, 0, 32, 4);
    assert_int_equal(count_drawn().opaque, 8);

    SET(camera, tecs_camera2d, {64, 48, 1, 0});
    SET(first, Strip, {8, 4, 4, BLUE, 0, 0, false});
    assert_int_equal(draw().uploaded_bytes, 8 * sizeof(tecs_part));
    assert_box(BLUE, 0, 0, 32, 4);
    SET(first, Strip, {20, 4, 4, RED, 0, 0, false});
    assert_in_range(draw().uploaded_bytes, 20 * sizeof(tecs_part), 32 * 1024);
    assert_box(RED, 0, 0, 80, 4);
}

TEST(more_than_fits_is_sent_as_it_comes_into_view)
{
    static const tecs_sprites_options cramped = {sources, 20 * sizeof(tecs_part)};
    sprites_options = &cramped;
    tecs_entity camera = spawn_camera((tecs_camera2d){64, 48, 1, 0});
    for (uint32_t index = 0; index < 6; index++) {
        spawn_strip(0, (float)index * 200, strip_of(8, 4, 0x280000 * (index + 1)));
    }
    for (uint32_t index = 0; index < 12; index++) {
        SET(camera, tecs_camera2d, {64, (float)(48 + index % 6 * 200), 1, 0});
        assert_int_equal(draw().dropped, 0);
        assert_box(0x280000 * (index % 6 + 1), 0, 0, 32, 4);
    }
    SET(camera, tecs_camera2d, {64, 500, 0.05F, 0});
    assert_int_equal(render().dropped, 4);
}

TEST(seamless_groups_leave_no_gap_and_blend_once)
{
    tecs_entity camera = spawn_camera((tecs_camera2d){0, 0, 1, 0});
    enum {
        STRIPS = 6 * 96
    };
    tecs_entity all[STRIPS];
    for (int index = 0; index < STRIPS; index++) {
        int row = index / 6;
        all[index] = spawn_strip((float)(60000 + index % 6 * 256), (float)(60000 + row * 16),
            (Strip){16, 16, 16, WHITE, 0, 0, true});
    }
    for (int round = 0; round < 60; round++) {
        bool blends = round >= 40;
        for (int index = 0; round == 40 && index < STRIPS; index++) {
            SET(all[index], tecs_tint, {1, 1, 1, 0.5F});
        }
        SET(camera, tecs_camera2d,
            {random_between(60700, 60800), random_between(60700, 60800),
                random_between(0.15F, 2.5F), round % 2 && !blends ? random_between(0, 6) : 0});
        draw();
        assert_int_equal(count_pixels(blends ? 0x808080 : WHITE), WIDTH * HEIGHT);
    }
}

TEST(a_patch_changes_part_of_an_image)
{
    static uint32_t texels[40 * 40];
    for (int index = 0; index < 40 * 40; index++) {
        texels[index] = OPAQUE(RED);
    }
    tecs_image image = upload((tecs_image_options){.name = "patched"}, 40, 40, texels);
    spawn_sprite(20, 20, 1, image);
    draw();
    uint8_t green[] = {0, 255, 0, 255, 0, 255, 0, 255};
    assert_ok(tecs_image_patch(image, 33, 31, &(tecs_bitmap){1, 2, green}));
    assert_int_equal(
        tecs_image_patch(image, 33, 39, &(tecs_bitmap){1, 2, green}), TECS_ERR_ARGUMENT);
    draw();
    assert_box(GREEN, 33, 31, 34, 33);
}

TEST(a_wild_group_hides_only_itself)
{
    tecs_entity wild = spawn_strip(10, 10, strip_of(2, 10, RED));
    spawn_strip(10, 40, strip_of(2, 10, GREEN));
    const float values[] = {NAN, INFINITY, -3e38F};
    for (size_t index = 0; index < 9; index++) {
        tecs_transform2d *at = transform_of(wild);
        *at = tecs_transform2d_at(10, 10);
        at->layer = index % 2 ? INT32_MIN : INT32_MAX;
        at->y = values[index % 3];
        at->rotation = index / 3 == 1 ? values[index % 3] : 0;
        at->scale_x = index / 3 == 2 ? values[index % 3] : 1;
        draw();
        assert_int_equal(count_pixels(RED), 0);
        assert_box(GREEN, 10, 40, 30, 50);
    }
}

TEST(groups_survive_failed_allocations_and_then_need_none)
{
    tecs_entity red = spawn_strip(10, 10, (Strip){2, 10, 10, RED, 1, 0, false});
    spawn_strip(10, 40, strip_of(2, 10, GREEN));
    open_renderer((tecs_renderer_desc){0});
    render_as_allocations_fail();
    read_picture();
    assert_box(RED, 10, 10, 30, 20);
    assert_box(GREEN, 10, 40, 30, 50);

    uint64_t before = 0;
    for (int frame = 0; frame < 20; frame++) {
        before = frame == 10 ? allocation_count() : before;
        transform_of(red)->x = (float)(frame % 2 * 1000);
        render();
    }
    assert_int_equal(allocation_count(), before);
}

SUITE(part, GFX_CASE(parts_follow_their_entity), GFX_CASE(groups_keep_spawn_order_among_sprites),
    GFX_CASE(long_runs_of_parts_and_sprites_all_draw), GFX_CASE(a_family_is_drawn_by_rank),
    GFX_CASE(only_changes_are_sent), GFX_CASE(more_than_fits_is_sent_as_it_comes_into_view),
    GFX_CASE(seamless_groups_leave_no_gap_and_blend_once),
    GFX_CASE(a_patch_changes_part_of_an_image), GFX_CASE(a_wild_group_hides_only_itself),
    GFX_CASE(groups_survive_failed_allocations_and_then_need_none));
