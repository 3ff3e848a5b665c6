/// What is sent to the GPU, and when.
#include "gfx/support.h"

enum {
    MILLION = 1000000,
    SMALL_UPLOAD = 128 * 1024,
};

static tecs_entity crowd[MILLION];

/// They lie out of view, so that the GPU has only to cull them.
static void spawn_crowd(uint32_t count, tecs_entity *ids)
{
    const tecs_value values[] = {
        TECS_VALUE(tecs_transform2d, tecs_transform2d_at(-500, -500)), TECS_DEFAULT(tecs_sprite)};
    tecs_batch_spawn_desc desc = {.count = count, .values = values, .value_count = 2};
    assert_ok(tecs_batch_spawn(world, &desc, ids));
}

#define assert_small_upload() assert_in_range(draw().uploaded_bytes, 1, SMALL_UPLOAD)

TEST(one_change_among_a_million_uploads_little)
{
    tecs_entity camera = spawn_camera(tecs_camera2d_at(WIDTH / 2.0F, HEIGHT / 2.0F));
    spawn_crowd(MILLION / 2, crowd);
    tecs_entity late = SPAWN(TECS_VALUE(tecs_transform2d, {50, 10, 0, 1, 0, 4, 4}));
    spawn_crowd(MILLION / 2, crowd + MILLION / 2);
    tecs_domain_stats stats = render();
    assert_int_equal(stats.count, MILLION);
    assert_int_equal(stats.rewritten, MILLION);
    assert_true(stats.extract_seconds > 0);

    TECS_GET_MUT(world, camera, tecs_camera2d)->y += 2;
    stats = render();
    assert_int_equal(stats.uploaded_bytes, 0);
    assert_int_equal(stats.rewritten, 0);

    *transform_of(crowd[MILLION - 1]) = (tecs_transform2d){10, 10, 0, 1, 0, 4, 4};
    assert_small_upload();
    assert_box(WHITE, 8, 6, 12, 10);

    // The last row moves into the gap.
    assert_ok(tecs_despawn(world, crowd[1234]));
    assert_small_upload();
    assert_box(WHITE, 8, 6, 12, 10);

    SET(spawn_sprite(30, 10, 4, (tecs_image){0}), tecs_tint, tint_of(RED, 1));
    assert_small_upload();
    assert_box(RED, 28, 6, 32, 10);

    SET(late, tecs_size2d, {1, 1});
    SET(late, tecs_tint, tint_of(GREEN, 1));
    assert_small_upload();
    assert_box(GREEN, 48, 6, 52, 10);
    assert_int_equal(count_drawn().opaque, 3);
}

TEST(touching_ranges_merge_and_scattered_ones_are_bounded)
{
    spawn_crowd(MILLION / 2, crowd);
    render();
    for (uint32_t row = 1024; row < 2048; row += TECS_CHANGE_BLOCK_ROWS) {
        transform_of(crowd[row])->x--;
    }
    tecs_domain_stats stats = render();
    assert_int_equal(stats.uploads, 1);
    assert_int_equal(stats.uploaded_bytes, 1024 * sizeof(tecs_transform2d));

    uint32_t moved = 0;
    for (uint32_t row = 0; row < MILLION / 2; row += (2 + moved % 2) * TECS_CHANGE_BLOCK_ROWS) {
        *transform_of(crowd[row]) = tecs_transform2d_at(5, 5);
        moved++;
    }
    assert_true(moved > 512);
    assert_in_range(render().uploads, 2, 512);
    assert_int_equal(count_drawn().opaque, moved);
}

TEST(edits_outlast_skipped_frames_and_raw_ones_need_marking)
{
    tecs_entity box = spawn_box(10, 10, 4, 4, RED);
    render();
    transform_of(box)->x = 30;
    update(0.1);
    update(0.1);
    draw();
    assert_box(RED, 28, 8, 32, 12);

    ((tecs_transform2d *)TECS_GET(world, box, tecs_transform2d))->x = 50;
    draw();
    assert_box(RED, 28, 8, 32, 12);
    tecs_mark_dirty(world, box, TECS_ID(tecs_transform2d));
    draw();
    assert_box(RED, 48, 8, 52, 12);

    assert_ok(tecs_world_clear_entities(world));
    assert_ok(tecs_world_compact(world, NULL));
    assert_int_equal(draw().count, 0);
    assert_box(BLACK, 0, 0, WIDTH, HEIGHT);
    assert_int_equal(count_drawn().opaque, 0);
}

TEST(quads_over_the_limit_are_dropped_until_there_is_room)
{
    open_renderer((tecs_renderer_desc){.options.max_sprites = 2});
    tecs_entity first = spawn_box(10, 10, 4, 4, RED);
    commit();
    assert_ok(TECS_ADD(world, spawn_box(20, 10, 4, 4, GREEN), Enemy));
    assert_ok(TECS_ADD(world, spawn_box(30, 10, 4, 4, BLUE), Enemy));
    tecs_domain_stats stats = draw();
    assert_true(stats.count == 2 && stats.dropped == 1);
    assert_int_equal(count_pixels(BLUE), 0);

    assert_ok(tecs_despawn(world, first));
    assert_int_equal(draw().dropped, 0);
    assert_box(BLUE, 28, 8, 32, 12);
}

TEST(a_full_world_fits_and_its_last_entity_draws)
{
    replace_world((tecs_world_desc){.max_entities = TECS_MAX_ENTITIES});
    spawn_box(10, 10, 4, 4, RED);
    render();
    spawn_crowd(TECS_MAX_ENTITIES - 3, NULL);
    spawn_box(10, 10, 2, 2, GREEN);
    // Depth must carry over from the first slice of the draw order to the last.
    spawn_box(10, 9.75F, 4, 4, BLUE);
    tecs_domain_stats stats = draw();
    assert_int_equal(stats.count, TECS_MAX_ENTITIES);
    assert_int_equal(stats.dropped, 0);
    assert_int_equal(count_drawn().opaque, 3);
    assert_box(GREEN, 9, 9, 11, 11);
    assert_int_equal(count_pixels(RED), 12);
}

TEST(steady_frames_do_not_allocate)
{
    enum {
        COUNT = 600,
        WARM_FRAMES = 40
    };
    spawn_crowd(COUNT, crowd);
    commit();
    uint64_t allocations = 0;
    for (int frame = 0; frame < 2 * WARM_FRAMES; frame++) {
        for (int change = 0; change < 100; change++) {
            tecs_entity *entity = &crowd[random_below(COUNT)];
            assert_ok(tecs_despawn(world, *entity));
            *entity = spawn_sprite(random_between(0, WIDTH), 9, 2, (tecs_image){0});
        }
        commit();
        uint64_t before = allocation_count();
        render();
        allocations += frame >= WARM_FRAMES ? allocation_count() - before : 0;
    }
    assert_int_equal(allocations, 0);
}

TEST(a_frame_that_runs_out_of_memory_loses_nothing)
{
    uint32_t texel = OPAQUE(BLUE);
    spawn_box(10, 10, 4, 4, RED);
    render();
    spawn_sprite(30, 10, 4, upload((tecs_image_options){.name = "blue"}, 1, 1, &texel));
    assert_ok(TECS_ADD(world, spawn_box(50, 10, 4, 4, GREEN), tecs_blend));
    commit();
    assert_true(render_as_allocations_fail() > 5);
    read_picture();
    assert_box(RED, 8, 8, 12, 12);
    assert_box(BLUE, 28, 8, 32, 12);
    assert_box(GREEN, 48, 8, 52, 12);
}

SUITE(extraction, GFX_CASE(one_change_among_a_million_uploads_little),
    GFX_CASE(touching_ranges_merge_and_scattered_ones_are_bounded),
    GFX_CASE(edits_outlast_skipped_frames_and_raw_ones_need_marking),
    GFX_CASE(quads_over_the_limit_are_dropped_until_there_is_room),
    GFX_CASE(a_full_world_fits_and_its_last_entity_draws), GFX_CASE(steady_frames_do_not_allocate),
    GFX_CASE(a_frame_that_runs_out_of_memory_loses_nothing));
