/// The builtin materials, against their definitions.
#include "gfx/support.h"

enum {
    QUAD_WIDTH = 120,
    QUAD_HEIGHT = 80,
    SAMPLES = 4,
};

static const double pi = 3.141592653589793;

static bool in_star(double x, double y, double p)
{
    bool is_inside = false;
    for (int corner = 0; corner < 10; corner++) {
        double from_radius = corner % 2 == 0 ? 0.5 : p / 2;
        double to_radius = corner % 2 == 0 ? p / 2 : 0.5;
        double x0 = from_radius * sin(corner * pi / 5);
        double y0 = -from_radius * cos(corner * pi / 5);
        double x1 = to_radius * sin((corner + 1) * pi / 5);
        double y1 = -to_radius * cos((corner + 1) * pi / 5);
        is_inside ^= (y0 > y) != (y1 > y) && x < x0 + (y - y0) * (x1 - x0) / (y1 - y0);
    }
    return is_inside;
}

static bool in_shape(const char *name, double x, double y, double p)
{
    double radius = hypot(x, y);
    double corner = fmin(p, 0.5);
    double along = fmax(fmin((x + y) / 2, 0.5 - p / 2), p / 2 - 0.5);
    const struct {
        const char *name;
        bool covers;
    } shapes[] = {
        {"circle", radius < 0.5},
        {"ellipse", hypot(x / 0.5, y / (p / 2)) < 1},
        {"capsule", hypot(fmax(fabs(x) - 0.5 + p / 2, 0), y) < p / 2},
        {"rounded",
            hypot(fmax(fabs(x) - 0.5 + corner, 0), fmax(fabs(y) - 0.5 + corner, 0)) <= corner},
        {"ring", radius > p / 2 && radius < 0.5},
        {"frame", fmax(fabs(x), fabs(y)) > 0.5 - p / 2},
        {"line", hypot(x - along, y - along) < p / 2},
        {"pie", radius < 0.5 && fabs(atan2(x, -y)) < p * pi},
        {"star", name[0] == 's' && in_star(x, y, p)},
        {"triangle", fabs(x) < (y + 0.5) / 2},
    };
    for (size_t index = 0; index < TECS_COUNT_OF(shapes); index++) {
        if (strcmp(shapes[index].name, name) == 0) {
            return fmax(fabs(x), fabs(y)) < 0.5 && shapes[index].covers;
        }
    }
    fail_msg("no definition of %s", name);
    return false;
}

/// The share of a square `side` pixels wide, around the pixel's centre, that the shape covers.
static double share_covered(const char *name, double p, int x, int y, double side)
{
    int covered = 0;
    for (int row = 0; row < SAMPLES; row++) {
        for (int column = 0; column < SAMPLES; column++) {
            double sample_x = x + 0.5 + side * ((column + 0.5) / SAMPLES - 0.5) - WIDTH / 2.0;
            double sample_y = y + 0.5 + side * ((row + 0.5) / SAMPLES - 0.5) - HEIGHT / 2.0;
            covered += in_shape(name, sample_x / QUAD_WIDTH, sample_y / QUAD_HEIGHT, p);
        }
    }
    return (double)covered / (SAMPLES * SAMPLES);
}

/// Opaque pixels must be right wherever no edge passes through their centre. Blended ones must be
/// near their share, but for a few at sharp corners.
static void check_shape(const char *name, double p, bool is_blended)
{
    int wrong = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            double drawn = (pixel_at(x, y) & 0xFF) / 255.0;
            double centre = in_shape(name, (x + 0.5 - WIDTH / 2.0) / QUAD_WIDTH,
                (y + 0.5 - HEIGHT / 2.0) / QUAD_HEIGHT, p);
            if (drawn != centre) {
                double share = share_covered(name, p, x, y, is_blended ? 1 : 0.02);
                wrong += is_blended ? fabs(drawn - share) > 0.25 : share == centre;
            }
        }
    }
    if (wrong > (is_blended ? 24 : 0)) {
        fail_msg("%s with param %g has %d wrong pixels", name, p, wrong);
    }
}

static void check_shapes(bool is_blended)
{
    const char *names[] = {"circle", "ellipse", "capsule", "rounded", "ring", "frame", "line",
        "pie", "star", "triangle"};
    const float params[] = {0, 0.25F, 0.7F, 1};
    tecs_entity entity = spawn_box(WIDTH / 2.0F, HEIGHT / 2.0F, QUAD_WIDTH, QUAD_HEIGHT, WHITE);
    if (is_blended) {
        assert_ok(TECS_ADD(world, entity, tecs_blend));
    }
    for (size_t shape = 0; shape < TECS_COUNT_OF(names); shape++) {
        for (size_t index = 0; index < TECS_COUNT_OF(params); index++) {
            SET(entity, tecs_material, {tecs_material_id(names[shape]), params[index]});
            draw();
            check_shape(names[shape], params[index], is_blended);
        }
    }
}

TEST(opaque_shapes_cover_what_their_definitions_say)
{
    check_shapes(false);
}

TEST(blended_shapes_cover_the_same_with_smooth_edges)
{
    check_shapes(true);
    assert_in_range(WIDTH * HEIGHT - count_pixels(WHITE) - count_pixels(BLACK), 100, 500);
}

TEST(materials_are_numbered_in_name_order_after_textured)
{
    assert_int_equal(tecs_material_count(), 14);
    assert_string_equal(tecs_material_name(0), "textured");
    for (uint32_t id = 1; id < tecs_material_count(); id++) {
        assert_int_equal(tecs_material_id(tecs_material_name(id)), id);
        assert_true(id == 1 || strcmp(tecs_material_name(id - 1), tecs_material_name(id)) < 0);
    }
    assert_null(tecs_material_name(14));
    assert_int_equal(tecs_material_find("blob"), TECS_NO_MATERIAL);
    assert_int_equal(tecs_material_id("blob"), TECS_NO_MATERIAL);
    assert_contains(tecs_last_error(), "'blob'; the materials are textured, capsule, circle");
    assert_contains(tecs_last_error(), "star, triangle");

    uint32_t id = 0;
    const tecs_name_table *names = layout_of(TECS_ID(tecs_material)).fields[0].names;
    assert_ok(names->id_of("star", &id));
    assert_string_equal(names->name_of(id), "star");
    assert_fails(names->id_of("blob", &id), TECS_ERR_NOT_FOUND, "blob");
}

/// Four green texels, each 10 pixels wide, of rising alpha.
static tecs_entity spawn_ramp(const char *material, float param)
{
    const uint32_t texels[] = {0x00006000, 0x40006000, 0xC0006000, 0xFF006000};
    tecs_entity entity =
        spawn_sprite(20, 5, 10, upload((tecs_image_options){.name = "ramp"}, 4, 1, texels));
    SET(entity, tecs_material, {tecs_material_id(material), param});
    return entity;
}

static void check_ramp(uint32_t second, uint32_t third, uint32_t fourth)
{
    draw();
    assert_pixel(5, 5, BLACK);
    assert_pixel(15, 5, second);
    assert_pixel(25, 5, third);
    assert_pixel(35, 5, fourth);
}

TEST(textured_cuts_at_half_alpha_unless_blended)
{
    tecs_entity entity = spawn_ramp("textured", 0);
    check_ramp(BLACK, 0x006000, 0x006000);
    assert_ok(TECS_ADD(world, entity, tecs_blend));
    check_ramp(0x001800, 0x004800, 0x006000);
}

TEST(emissive_adds_its_own_colour)
{
    spawn_ramp("emissive", 0.5F);
    check_ramp(BLACK, 0x009000, 0x009000);
}

TEST(glyphs_take_their_shape_from_alpha_and_their_colour_from_the_tint)
{
    tecs_entity entity = spawn_ramp("glyphalpha", 0);
    assert_ok(TECS_ADD(world, entity, tecs_blend));
    check_ramp(0x404040, 0xC0C0C0, WHITE);
    // The field spans 2 of the quad's 40 pixels, so a quarter of it is half a pixel.
    SET(entity, tecs_material, {tecs_material_id("glyph"), 0.05F});
    check_ramp(BLACK, WHITE, WHITE);
    SET(entity, tecs_material, {tecs_material_id("glyph"), 0.025F});
    check_ramp(0x404040, 0xC0C0C0, WHITE);
    assert_ok(TECS_REMOVE(world, entity, tecs_blend));
    check_ramp(BLACK, WHITE, WHITE);
}

TEST(mixing_materials_and_images_adds_no_draws)
{
    spawn_ramp("textured", 0);
    for (uint32_t id = 0; id < tecs_material_count(); id++) {
        SET(spawn_box(8 * (float)id + 8, 40, 6, 6, RED), tecs_material, {id, 0.5F});
    }
    assert_int_equal(render().draws, 1);
    assert_int_equal(count_drawn().opaque, 15);
}

TEST(round_corners_do_not_stretch)
{
    tecs_entity box = spawn_box(64, 48, 120, 40, WHITE);
    SET(box, tecs_material, {tecs_material_id("rounded"), 0.25F});
    draw();
    assert_pixel(14, 28, BLACK);
    assert_ok(TECS_ADD(world, box, tecs_round_corners));
    for (int lane = 0; lane < 2; lane++) {
        draw();
        assert_pixel(14, 28, WHITE);
        assert_pixel(8, 32, WHITE);
        assert_pixel(5, 29, BLACK);
        assert_pixel(14, 27, BLACK);
        SET(box, tecs_blend, {TECS_BLEND_ALPHA});
    }
}

SUITE(material, GFX_CASE(round_corners_do_not_stretch),
    GFX_CASE(opaque_shapes_cover_what_their_definitions_say),
    GFX_CASE(blended_shapes_cover_the_same_with_smooth_edges),
    GFX_CASE(materials_are_numbered_in_name_order_after_textured),
    GFX_CASE(textured_cuts_at_half_alpha_unless_blended), GFX_CASE(emissive_adds_its_own_colour),
    GFX_CASE(glyphs_take_their_shape_from_alpha_and_their_colour_from_the_tint),
    GFX_CASE(mixing_materials_and_images_adds_no_draws));
