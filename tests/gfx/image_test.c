/// Images: their names and states, and how they are sampled.
#include "base/file.h"
#include "base/memory.h"
#include "formats/image.h"
#include "gfx/support.h"

#include <stdio.h>
#include <stdlib.h>

static const uint32_t red_green[] = {OPAQUE(RED), OPAQUE(GREEN)};

TEST(a_name_keeps_its_id_through_every_state)
{
    tecs_image image = tecs_image_id("hero");
    spawn_sprite(10, 10, 4, image);
    assert_int_equal(tecs_image_state_of(image), TECS_IMAGE_PENDING);
    assert_int_equal(tecs_image_state_of((tecs_image){60000}), TECS_IMAGE_UNKNOWN);
    assert_fails(tecs_image_release("hero"), TECS_ERR_NOT_FOUND, "'hero' has no pixels");
    draw();
    assert_box(WHITE, 8, 8, 12, 12);

    assert_int_equal(upload((tecs_image_options){.name = "hero"}, 2, 1, red_green).id, image.id);
    assert_int_equal(tecs_image_state_of(image), TECS_IMAGE_RESIDENT);
    assert_int_equal(tecs_image_size_of(image).width, 2);
    assert_int_equal(draw().uploaded_bytes, 0);
    assert_box(GREEN, 10, 8, 14, 12);

    assert_int_equal(upload((tecs_image_options){.name = "hero"}, 1, 2, red_green).id, image.id);
    draw();
    assert_box(GREEN, 8, 10, 12, 14);

    assert_ok(tecs_image_release("hero"));
    assert_int_equal(tecs_image_state_of(image), TECS_IMAGE_RELEASED);
    assert_int_equal(tecs_image_size_of(image).width, 0);
    assert_string_equal(tecs_image_name_of(image), "hero");
    draw();
    assert_box(WHITE, 8, 8, 12, 12);

    uint32_t id = 0;
    const tecs_name_table *names = layout_of(TECS_ID(tecs_sprite)).fields[0].names;
    assert_ok(names->id_of("not loaded yet", &id));
    assert_int_equal(tecs_image_state_of((tecs_image){id}), TECS_IMAGE_PENDING);
    assert_string_equal(names->name_of(id), "not loaded yet");
}

TEST(bad_uploads_are_refused)
{
    const uint8_t pixel[4] = {0};
    assert_refused(
        tecs_image_upload(&(tecs_image_desc){"", 1, 1, pixel, 4, 0, 0}).id, "needs a name");
    assert_refused(tecs_image_upload(&(tecs_image_desc){"a", 0, 1, pixel, 4, 0, 0}).id, "width");
    assert_refused(
        tecs_image_upload(&(tecs_image_desc){"a", 1, 8193, pixel, 4, 0, 0}).id, "height");
    assert_refused(
        tecs_image_upload(&(tecs_image_desc){"a", 2, 1, pixel, 4, 0, 0}).id, "8 bytes, not 4");
    assert_refused(tecs_image_upload(&(tecs_image_desc){"a", 1, 1, NULL, 4, 0, 0}).id, "not 0");
    assert_refused(tecs_image_upload(&(tecs_image_desc){"a", 1, 1, pixel, 4, 2, 0}).id, "filter");
    assert_refused(tecs_image_upload(NULL).id, "needs a name");
}

TEST(a_failed_load_names_the_file_and_a_later_one_recovers)
{
    const char *path = "späť 1.png";
    assert_refused(tecs_image_load(path, NULL).id, path);
    assert_int_equal(tecs_last_result(), TECS_ERR_NOT_FOUND);
    tecs_image image = tecs_image_id(path);
    assert_int_equal(tecs_image_state_of(image), TECS_IMAGE_FAILED);
    assert_contains(tecs_image_failure_of(image), "No such file");

    uint8_t blue[] = {0, 0, 255, 255};
    void *bytes = NULL;
    size_t size = 0;
    assert_ok(tecs_png_encode(&(tecs_bitmap){1, 1, blue}, &bytes, &size));
    assert_ok(tecs_file_write_atomic(path, bytes, size));
    assert_int_equal(tecs_image_load(path, NULL).id, image.id);
    assert_null(tecs_image_failure_of(image));
    assert_string_equal(
        tecs_image_name_of(tecs_image_load(path, &(tecs_image_options){.name = "sky"})), "sky");

    assert_ok(tecs_file_write_atomic(path, bytes, size / 2));
    tecs_free(bytes);
    assert_refused(
        tecs_image_load(path, NULL).id, "späť 1.png': damaged PNG: the file is cut short");
    spawn_sprite(10, 10, 4, image);
    draw();
    assert_box(BLUE, 8, 8, 12, 12);
}

TEST(regions_beyond_the_image_clamp_repeat_or_mirror)
{
    const char *expected[] = {"RRRGGG", "RGRGRG", "GRRGGR"};
    tecs_entity sprite = spawn_sprite(30, 5, 10, tecs_image_id("strip"));
    SET(sprite, tecs_sprite, {tecs_image_id("strip"), -1, 0, 2, 1});
    for (tecs_image_address address = 0; address < TECS_COUNT_OF(expected); address++) {
        upload((tecs_image_options){.name = "strip", .address = address}, 2, 1, red_green);
        draw();
        for (int texel = 0; texel < 6; texel++) {
            assert_pixel(texel * 10 + 5, 5, expected[address][texel] == 'R' ? RED : GREEN);
        }
    }
}

TEST(linear_filtering_mixes_texels_without_a_dark_fringe)
{
    tecs_image_options options = {.name = "strip", .filter = TECS_FILTER_LINEAR};
    tecs_entity sprite = spawn_sprite(10, 5, 10, upload(options, 2, 1, red_green));
    draw();
    assert_pixel(2, 5, RED);
    assert_pixel(7, 5, 0xBF4000);

    options.address = TECS_ADDRESS_REPEAT;
    upload(options, 2, 1, red_green);
    draw();
    assert_pixel(2, 5, 0xBF4000);

    upload(options, 2, 1, (const uint32_t[]){OPAQUE(RED), GREEN});
    assert_ok(TECS_ADD(world, sprite, tecs_blend));
    draw();
    assert_pixel(7, 5, 0xBF0000);
}

TEST(a_frame_never_shows_its_neighbours)
{
    enum {
        SIDE = 21
    };
    uint32_t texels[SIDE * SIDE];
    for (int index = 0; index < SIDE * SIDE; index++) {
        texels[index] = OPAQUE(index % SIDE / 7 == 1 && index / SIDE / 7 == 1 ? GREEN : RED);
    }
    tecs_image images[] = {
        upload((tecs_image_options){"sharp", TECS_FILTER_NEAREST, TECS_ADDRESS_CLAMP}, SIDE, SIDE,
            texels),
        upload((tecs_image_options){"soft", TECS_FILTER_LINEAR, TECS_ADDRESS_REPEAT}, SIDE, SIDE,
            texels),
    };
    for (int index = 0; index < 60; index++) {
        tecs_entity sprite = spawn_sprite(
            random_between(-60, 60), random_between(-40, 40), random_between(0.2F, 2), images[0]);
        SET(sprite, tecs_sprite, {images[index % 2], 1 / 3.0F, 1 / 3.0F, 2 / 3.0F, 2 / 3.0F});
        transform_of(sprite)->rotation = index % 3 == 0 ? random_between(0, 6) : 0;
    }
    tecs_entity camera = spawn_camera(tecs_camera2d_at(0.5F, 0.5F));
    for (int turn = 0; turn < 10; turn++) {
        draw();
        assert_true(count_pixels(GREEN) > 100);
        assert_int_equal(count_pixels(GREEN) + count_pixels(BLACK), WIDTH * HEIGHT);
        SET(camera, tecs_camera2d,
            {random_between(0, 1), random_between(0, 1), random_between(0.3F, 4), 0});
    }
}

static uint32_t pattern(uint32_t image, uint32_t x, uint32_t y)
{
    return (x * 2654435761U + y * 40503U + image * 977U) >> 4 & WHITE;
}

static tecs_image upload_pattern(uint32_t number, tecs_extent size)
{
    uint32_t *texels = malloc((size_t)size.width * size.height * sizeof *texels);
    assert_non_null(texels);
    for (uint32_t index = 0; index < size.width * size.height; index++) {
        texels[index] = OPAQUE(pattern(number, index % size.width, index / size.width));
    }
    char name[32];
    (void)snprintf(name, sizeof name, "pattern %u", number);
    tecs_image image = upload((tecs_image_options){.name = name}, size.width, size.height, texels);
    free(texels);
    return image;
}

TEST(images_of_every_size_reach_the_screen_unchanged_as_the_atlas_grows)
{
    const tecs_extent sizes[] = {
        {1, 1}, {17, 33}, {8192, 3}, {3, 8192}, {300, 200}, {2500, 1800}, {5, 5}};
    tecs_image images[TECS_COUNT_OF(sizes)];
    tecs_entity sprite = spawn_sprite(WIDTH, HEIGHT, 1, (tecs_image){0});
    SET(sprite, tecs_pivot, {1, 1, 0});
    for (uint32_t added = 0; added < TECS_COUNT_OF(sizes); added++) {
        images[added] = upload_pattern(added, sizes[added]);
        for (uint32_t shown = 0; shown <= added; shown++) {
            SET(sprite, tecs_sprite, tecs_sprite_of(images[shown]));
            draw();
            tecs_extent size = sizes[shown];
            for (uint32_t up = 1; up <= size.height && up <= HEIGHT; up++) {
                for (uint32_t back = 1; back <= size.width && back <= WIDTH; back++) {
                    assert_int_equal(pixel_at(WIDTH - (int)back, HEIGHT - (int)up),
                        pattern(shown, size.width - back, size.height - up));
                }
            }
        }
    }
}

SUITE(image, GFX_CASE(a_name_keeps_its_id_through_every_state), GFX_CASE(bad_uploads_are_refused),
    GFX_CASE(a_failed_load_names_the_file_and_a_later_one_recovers),
    GFX_CASE(regions_beyond_the_image_clamp_repeat_or_mirror),
    GFX_CASE(linear_filtering_mixes_texels_without_a_dark_fringe),
    GFX_CASE(a_frame_never_shows_its_neighbours),
    GFX_CASE(images_of_every_size_reach_the_screen_unchanged_as_the_atlas_grows));
