/// What the graphics tests share: a renderer under the validation layer, and the pixels it drew.
#ifndef TECS_TESTS_GFX_SUPPORT_H
#define TECS_TESTS_GFX_SUPPORT_H

#include "ecs/support.h"
#include "gfx2d/sprites.h"
#include "render/renderer.h"
#include "tecs/gfx.h"

enum {
    WIDTH = 128,
    HEIGHT = 96,
};

/// Colours are 0xRRGGBB. The background is black.
enum {
    BLACK = 0x000000,
    WHITE = 0xFFFFFF,
    RED = 0xFF0000,
    GREEN = 0x00FF00,
    BLUE = 0x0000FF,
    YELLOW = 0xFFFF00,
};

/// Null until `open_renderer`, which the first frame calls with the defaults.
extern tecs_renderer *renderer;
/// Set it for renderers whose 2D domain has these options. It is null again after each test.
extern const tecs_sprites_options *sprites_options;
/// The latest picture from `draw` or `read_picture`.
extern tecs_pixels picture;

int gfx_set_up(void **state);
/// Fails if the validation layer said anything.
int gfx_tear_down(void **state);
#define GFX_CASE(name) cmocka_unit_test_setup_teardown(name, gfx_set_up, gfx_tear_down)

/// Replaces the renderer. The world, validation and a missing size are filled in.
void open_renderer(tecs_renderer_desc desc);
void close_renderer(void);

/// Commits and renders; `draw` also reads the picture.
tecs_domain_stats render(void);
tecs_domain_stats draw(void);
void read_picture(void);
tecs_drawn_counts count_drawn(void);

/// Renders with the first allocation failing, then the second, and so on until a frame succeeds.
/// Returns how many frames that took.
int64_t render_as_allocations_fail(void);

uint32_t pixel_at(int x, int y);
/// Each channel within one level.
bool colors_match(uint32_t first, uint32_t second);
#define assert_pixel(x, y, color) check_pixel(x, y, color, __FILE__, __LINE__)
void check_pixel(int x, int y, uint32_t color, const char *file, int line);

/// Exactly these pixels have the colour.
#define assert_box(color, left, top, right, bottom) \
    check_box(color, (tecs_bounds){left, top, right, bottom}, __FILE__, __LINE__)
void check_box(uint32_t color, tecs_bounds box, const char *file, int line);
uint32_t count_pixels(uint32_t color);

tecs_tint tint_of(uint32_t color, float alpha);
/// An opaque rectangle centred on `x, y`, sized by its scale.
tecs_entity spawn_box(float x, float y, float width, float height, uint32_t color);
tecs_entity spawn_sprite(float x, float y, float scale, tecs_image image);
tecs_entity spawn_camera(tecs_camera2d camera);
tecs_transform2d *transform_of(tecs_entity entity);
#define SET(entity, Type, ...) assert_ok(TECS_SET(world, entity, Type, __VA_ARGS__))

/// Uploads texels given as 0xAARRGGBB. It is released when the test ends.
tecs_image upload(
    tecs_image_options options, uint32_t width, uint32_t height, const uint32_t *texels);
#define OPAQUE(color) (0xFF000000U | (color))

/// The same numbers in every run of a test.
uint32_t random_below(uint32_t bound);
float random_between(float low, float high);

#endif
