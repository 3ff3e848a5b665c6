#include "gfx/support.h"

#include "tecs/gfx/lighting.h"

#include <SDL3/SDL_init.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define VALIDATION_LOG "validation.log"

tecs_renderer *renderer;
const tecs_sprites_options *sprites_options;
tecs_pixels picture;

static bool has_opened_device;
static tecs_random numbers;

int gfx_set_up(void **state)
{
    if (scratch_enter(state) != 0 || world_set_up(state) != 0) {
        return 1;
    }
    // The layer looks for this file in the working directory.
    scratch_write("vk_layer_settings.txt",
        "khronos_validation.debug_action = VK_DBG_LAYER_ACTION_LOG_MSG\n"
        "khronos_validation.report_flags = error,warn\n"
        "khronos_validation.log_filename = " VALIDATION_LOG "\n");
    has_opened_device = false;
    numbers = tecs_random_seeded(1);
    return tecs_gfx_install(world) != TECS_OK;
}

/// The layer makes its log as it starts, so a missing log means that it never ran.
static bool validation_is_silent(void)
{
    if (access(VALIDATION_LOG, F_OK) != 0) {
        print_error("the Vulkan validation layer did not run; install it\n");
        return false;
    }
    const char *log = scratch_read(VALIDATION_LOG);
    print_error("%s", log);
    return log[0] == '\0';
}

void close_renderer(void)
{
    tecs_renderer_destroy(renderer);
    renderer = NULL;
    bool must_check = has_opened_device;
    has_opened_device = false;
    assert_true(!must_check || validation_is_silent());
}

int gfx_tear_down(void **state)
{
    fail_allocation_after(-1);
    tecs_renderer_destroy(renderer);
    renderer = NULL;
    bool is_silent = !has_opened_device || validation_is_silent();
    tecs_pixels_free(&picture);
    sprites_options = NULL;
    tecs_layers_reset();
    tecs_lighting_reset();
    (void)tecs_materials_reset();
    for (uint32_t index = 1; index <= TECS_MAX_CLIPS; index++) {
        tecs_clip_clear_region(index);
    }
    for (tecs_image image = {1}; tecs_image_name_of(image) != NULL; image.id++) {
        (void)tecs_image_release(tecs_image_name_of(image));
    }
    return world_tear_down(state) | scratch_leave(state) | !is_silent;
}

void open_renderer(tecs_renderer_desc desc)
{
    close_renderer();
    assert_true(SDL_WasInit(SDL_INIT_VIDEO) || SDL_Init(SDL_INIT_VIDEO));
    desc.world = world;
    desc.debug = true;
    if (desc.size.width == 0) {
        desc.size = (tecs_extent){WIDTH, HEIGHT};
    }
    renderer = tecs_renderer_create(&desc);
    assert_string_equal(error_if(renderer == NULL), "");
    has_opened_device = true;
    assert_ok(sprites_options != NULL ? tecs_sprites_attach_with(renderer, sprites_options)
                                      : tecs_sprites_attach(renderer));
    assert_ok(tecs_renderer_set_background(renderer, 0, 0, 0));
}

tecs_domain_stats render(void)
{
    if (renderer == NULL) {
        open_renderer((tecs_renderer_desc){0});
    }
    commit();
    assert_ok(tecs_renderer_render(renderer));
    return tecs_renderer_get_stats(renderer).sprites;
}

void read_picture(void)
{
    tecs_pixels_free(&picture);
    assert_ok(tecs_renderer_read_pixels(renderer, &picture));
}

tecs_domain_stats draw(void)
{
    tecs_domain_stats stats = render();
    read_picture();
    return stats;
}

tecs_drawn_counts count_drawn(void)
{
    tecs_drawn_counts counts;
    assert_ok(tecs_renderer_count_drawn(renderer, &counts));
    return counts;
}

int64_t render_as_allocations_fail(void)
{
    int64_t successes = 0;
    for (tecs_result result = TECS_ERR_MEMORY; result != TECS_OK; successes++) {
        assert_int_equal(result, TECS_ERR_MEMORY);
        fail_allocation_after(successes);
        result = tecs_renderer_render(renderer);
    }
    fail_allocation_after(-1);
    return successes;
}

uint32_t pixel_at(int x, int y)
{
    const uint8_t *pixel = picture.rgba + ((size_t)y * picture.width + (size_t)x) * 4;
    return (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
}

bool colors_match(uint32_t first, uint32_t second)
{
    for (int shift = 0; shift < 24; shift += 8) {
        if (abs((int)(first >> shift & 0xFF) - (int)(second >> shift & 0xFF)) > 1) {
            return false;
        }
    }
    return true;
}

void check_pixel(int x, int y, uint32_t color, const char *file, int line)
{
    if (!colors_match(pixel_at(x, y), color)) {
        print_error("pixel %d, %d is %06X, not %06X\n", x, y, pixel_at(x, y), color);
        _fail(file, line);
    }
}

void check_box(uint32_t color, tecs_bounds box, const char *file, int line)
{
    for (int y = 0; y < (int)picture.height; y++) {
        for (int x = 0; x < (int)picture.width; x++) {
            bool is_inside = x >= (int)box.left && x < (int)box.right && y >= (int)box.top &&
                y < (int)box.bottom;
            if (is_inside != colors_match(pixel_at(x, y), color)) {
                print_error("pixel %d, %d is %06X, %s the box of %06X\n", x, y, pixel_at(x, y),
                    is_inside ? "inside" : "outside", color);
                _fail(file, line);
            }
        }
    }
}

uint32_t count_pixels(uint32_t color)
{
    uint32_t count = 0;
    for (int y = 0; y < (int)picture.height; y++) {
        for (int x = 0; x < (int)picture.width; x++) {
            count += pixel_at(x, y) == color;
        }
    }
    return count;
}

tecs_tint tint_of(uint32_t color, float alpha)
{
    return (tecs_tint){(float)(color >> 16 & 0xFF) / 255, (float)(color >> 8 & 0xFF) / 255,
        (float)(color & 0xFF) / 255, alpha};
}

tecs_entity spawn_box(float x, float y, float width, float height, uint32_t color)
{
    return SPAWN(TECS_VALUE(tecs_transform2d, {x, y, 0, 1, 0, width, height}),
        TECS_VALUE(tecs_tint, tint_of(color, 1)), TECS_DEFAULT(tecs_renderable2d));
}

tecs_entity spawn_sprite(float x, float y, float scale, tecs_image image)
{
    return SPAWN(TECS_VALUE(tecs_transform2d, {x, y, 0, 1, 0, scale, scale}),
        TECS_VALUE(tecs_sprite, tecs_sprite_of(image)));
}

tecs_entity spawn_camera(tecs_camera2d camera)
{
    return SPAWN(TECS_VALUE(tecs_camera2d, camera), TECS_DEFAULT(tecs_active_camera));
}

tecs_transform2d *transform_of(tecs_entity entity)
{
    tecs_transform2d *transform = TECS_GET_MUT(world, entity, tecs_transform2d);
    assert_non_null(transform);
    return transform;
}

tecs_image upload(
    tecs_image_options options, uint32_t width, uint32_t height, const uint32_t *texels)
{
    size_t count = (size_t)width * height;
    uint8_t *bytes = malloc(count * 4);
    assert_non_null(bytes);
    for (size_t index = 0; index < count; index++) {
        bytes[index * 4] = (uint8_t)(texels[index] >> 16);
        bytes[index * 4 + 1] = (uint8_t)(texels[index] >> 8);
        bytes[index * 4 + 2] = (uint8_t)texels[index];
        bytes[index * 4 + 3] = (uint8_t)(texels[index] >> 24);
    }
    tecs_image image = tecs_image_upload(&(tecs_image_desc){
        options.name, width, height, bytes, count * 4, options.filter, options.address});
    free(bytes);
    assert_string_equal(error_if(image.id == 0), "");
    return image;
}

uint32_t random_below(uint32_t bound)
{
    return tecs_random_word(&numbers) % bound;
}

float random_between(float low, float high)
{
    return (float)tecs_random_range(&numbers, low, high);
}
