/// What animations draw, and what they cost.
#include "sheets/support.h"

enum {
    SPRITES = 600
};

static tecs_entity spawn_playing(float x, float y, float scale, tecs_sheet sheet, const char *tag,
    tecs_animation_options options)
{
    tecs_entity entity = spawn_sprite(x, y, scale, (tecs_image){0});
    assert_ok(tecs_animation_play(world, entity, sheet, tag, &options));
    return entity;
}

TEST(the_drawn_frame_is_the_one_that_the_formula_and_the_cpu_give)
{
    const tecs_sheet_tag swing = {"swing", 1, 3, TECS_TAG_PINGPONG};
    tecs_sheet sheet =
        make_stripes((tecs_sheet_desc){.duration = 50, .tags = &swing, .tag_count = 1});
    static const uint32_t order[] = {RED, GREEN, BLUE, GREEN};
    tecs_entity entities[SPRITES];
    for (int index = 0; index < SPRITES; index++) {
        tecs_animation_options options = {random_between(0, 9), true, true, random_between(0, 1)};
        int row = index / 60;
        entities[index] = spawn_playing((float)(index % 60 * 2 + 1), (float)(row * 2 + 1), 2, sheet,
            index % 2 == 0 ? "swing" : NULL, index == 0 ? tecs_animation_defaults() : options);
    }
    run_steps(1);
    for (uint32_t steps = 2; steps < 30; steps++) {
        uint64_t allocations = allocation_count();
        update(STEP);
        assert_int_equal(render().uploaded_bytes, 0);
        assert_true(steps < 5 || allocation_count() == allocations);
        read_picture();
        assert_pixel(0, 0, order[steps / 3 % 4]);
        for (int index = 0; index < SPRITES; index++) {
            assert_pixel(index % 60 * 2, index / 60 * 2,
                stripe_colors[tecs_animation_frame_of(world, entities[index]) - 1]);
        }
    }

    // Much later the two still agree, though not a row has been sent.
    for (uint32_t step = 0; step < 50000; step++) {
        update(STEP);
    }
    assert_int_equal(draw().uploaded_bytes, 0);
    assert_pixel(0, 0, order[(29 + 50000) / 3 % 4]);
    for (int index = 0; index < SPRITES; index++) {
        assert_pixel(index % 60 * 2, index / 60 * 2,
            stripe_colors[tecs_animation_frame_of(world, entities[index]) - 1]);
    }
}

TEST(a_one_shot_holds_and_a_replaced_sheet_shows_at_once)
{
    tecs_sheet_tag hit = {"hit", 1, 2, TECS_TAG_FORWARD};
    tecs_sheet sheet = make_stripes((tecs_sheet_desc){.tags = &hit, .tag_count = 1});
    spawn_playing(8, 8, 8, sheet, "hit", (tecs_animation_options){1, false, true, 0});
    run_steps(5);
    assert_box(RED, 4, 4, 12, 12);
    for (int round = 0; round < 10; round++) {
        run_steps(1);
        assert_box(GREEN, 4, 4, 12, 12);
    }
    hit = (tecs_sheet_tag){"hit", 3, 4, TECS_TAG_REVERSE};
    assert_ok(
        tecs_sheet_replace(make_stripes((tecs_sheet_desc){.tags = &hit, .tag_count = 1}), NULL));
    draw();
    assert_box(BLUE, 4, 4, 12, 12);
}

TEST(trimmed_frames_keep_their_place_and_a_pivot_follows_its_slice)
{
    const tecs_sheet_frame frames[] = {{0, 0, 1, 1, 0, 0, 0, 4, 2}, {1, 0, 1, 1, 0, 3, 1, 4, 2}};
    const tecs_slice_key keys[] = {{.frame = 1, .bounds = {0, 0, 2, 2}},
        {.frame = 2, .bounds = {3, 1, 1, 1}, .has_pivot = true}};
    const tecs_sheet_slice grip = {"grip", NULL, keys, 2};
    tecs_sheet sheet = make_stripes((tecs_sheet_desc){
        .name = "trimmed", .frames = frames, .frame_count = 2, .slices = &grip, .slice_count = 1});
    tecs_entity entity = spawn_playing(40, 40, 4, sheet, NULL, tecs_animation_defaults());
    run_steps(1);
    assert_box(RED, 32, 36, 36, 40);
    run_steps(6);
    assert_box(GREEN, 44, 40, 48, 44);
    transform_of(entity)->scale_x = -4;
    draw();
    assert_box(GREEN, 32, 40, 36, 44);
    transform_of(entity)->scale_x = 4;

    tecs_pivot pivot;
    assert_ok(tecs_sheet_pivot_of(sheet, tecs_sheet_slice_id(sheet, "grip"), 1, &pivot));
    SET(entity, tecs_pivot, pivot);
    draw();
    assert_box(GREEN, 40, 40, 44, 44);
    run_steps(6);
    assert_box(RED, 36, 36, 40, 40);

    start_over();
    SET(spawn_sprite(40, 40, 4, (tecs_image){0}), tecs_sprite, tecs_sheet_sprite(sheet, 2));
    draw();
    assert_box(GREEN, 44, 40, 48, 44);
}

TEST(wild_values_harm_no_other_sprite)
{
    tecs_sheet sheet = make_stripes((tecs_sheet_desc){0});
    const tecs_animation wild[] = {
        {.sheet = {UINT32_MAX}, .speed = 1, .playing = true},
        {sheet, UINT32_MAX, NAN, true, true, true, INFINITY, UINT32_MAX, NAN},
        {sheet, 0, FLT_MAX, true, true, true, FLT_MAX, 0, -1e300},
        {sheet, 0, 1e-38F, false, true, false, NAN, 0, 1e300},
    };
    for (size_t index = 0; index < TECS_COUNT_OF(wild); index++) {
        tecs_entity entity = spawn_playing(8, 8, 8, sheet, NULL, tecs_animation_defaults());
        assert_ok(TECS_ADD(world, entity, tecs_animation_events));
        *TECS_GET_MUT(world, entity, tecs_animation) = wild[index];
        run_steps(2);
        assert_in_range(tecs_animation_frame_of(world, entity), index > 0, 4);
        assert_true(isfinite(tecs_animation_time_of(world, entity)));
    }
    spawn_playing(40, 40, 8, sheet, NULL, tecs_animation_defaults());
    run_steps(7);
    assert_pixel(40, 40, GREEN);
}

TEST(a_sheet_survives_each_failed_allocation)
{
    static const char json[] = "{\"frames\": [{\"frame\": {\"x\":0,\"y\":0,\"w\":1,\"h\":1}}], "
                               "\"meta\": {\"frameTags\": [{\"name\": \"frail tag\", \"from\": 0, "
                               "\"to\": 0}], \"slices\": "
                               "[{\"name\": \"frail slice\", \"keys\": [{\"frame\": 0, \"bounds\": "
                               "{\"x\":0,\"y\":0,\"w\":1,\"h\":1}}]}]}}";
    tecs_sheet sheet = {0};
    int64_t failures = 0;
    for (; sheet.id == 0; failures++) {
        assert_int_equal(tecs_sheet_find("frail").id, 0);
        fail_allocation_after(failures);
        sheet = tecs_sheet_from_aseprite(json, sizeof json - 1, "frail");
        fail_allocation_after(-1);
        assert_true(sheet.id != 0 || tecs_last_result() == TECS_ERR_MEMORY);
    }
    assert_true(failures > 5 && tecs_sheet_has_tag(sheet, "frail tag"));
}

SUITE(animation, GFX_CASE(the_drawn_frame_is_the_one_that_the_formula_and_the_cpu_give),
    GFX_CASE(a_one_shot_holds_and_a_replaced_sheet_shows_at_once),
    GFX_CASE(trimmed_frames_keep_their_place_and_a_pivot_follows_its_slice),
    GFX_CASE(wild_values_harm_no_other_sprite), CASE(a_sheet_survives_each_failed_allocation));
