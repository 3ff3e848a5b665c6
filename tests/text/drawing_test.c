/// Text in the built-in font, as it reaches the screen.
#include "gfx/support.h"
#include "gfx2d/text/builtin_font.h"
#include "tecs/gfx/text.h"

#include <ft2build.h>
#include FT_FREETYPE_H

#include <SDL3/SDL_stdinc.h>
#include <stdlib.h>

static tecs_entity spawn_text(float x, float y, tecs_text text)
{
    return SPAWN(
        TECS_VALUE(tecs_transform2d, tecs_transform2d_at(x, y)), TECS_VALUE(tecs_text, text));
}

static float ascent(void)
{
    tecs_font_info font;
    assert_ok(tecs_font_describe((tecs_font){0}, &font));
    return font.ascent;
}

/// The picture's difference from the glyph, over the glyph's ink, and the worst of any pixel.
static void compare(FT_GlyphSlot glyph, int pen_x, int pen_y, double *share, int *worst)
{
    double ink = 0;
    double difference = 0;
    for (int y = 0; y < (int)picture.height; y++) {
        for (int x = 0; x < (int)picture.width; x++) {
            unsigned column = (unsigned)(x - pen_x - glyph->bitmap_left);
            unsigned row = (unsigned)(y - pen_y + glyph->bitmap_top);
            bool is_within = column < glyph->bitmap.width && row < glyph->bitmap.rows;
            int expected =
                is_within ? glyph->bitmap.buffer[row * (unsigned)glyph->bitmap.pitch + column] : 0;
            int error = abs((int)(pixel_at(x, y) & 0xFF) - expected);
            *worst = error > *worst ? error : *worst;
            difference += error;
            ink += expected;
        }
    }
    *share = fmax(*share, difference / ink);
}

TEST(glyphs_match_exact_coverage_from_8_to_400_pixels)
{
    static const struct {
        int size;
        double most_share;
    } cases[] = {
        {8, 0.1}, {12, 0.06}, {16, 0.05}, {48, 0.025}, {72, 0.02}, {150, 0.006}, {400, 0.003}};
    FT_Library library;
    FT_Face face;
    assert_int_equal(FT_Init_FreeType(&library), 0);
    assert_int_equal(
        FT_New_Memory_Face(library, tecs_builtin_font, (long)tecs_builtin_font_size, 0, &face), 0);
    open_renderer((tecs_renderer_desc){.size = {448, 448}});
    for (size_t index = 0; index < TECS_COUNT_OF(cases); index++) {
        float size = (float)cases[index].size;
        double share = 0;
        int worst = 0;
        for (const char *next = "Hgé&Ж"; *next != '\0';) {
            char string[5] = {0};
            uint32_t character = SDL_StepUTF8(&next, NULL);
            (void)SDL_UCS4ToUTF8(character, string);
            tecs_entity entity = spawn_text(4, 340 - ascent() * size, tecs_text_of(string, size));
            draw();
            assert_int_equal(FT_Set_Pixel_Sizes(face, 0, (FT_UInt)size), 0);
            assert_int_equal(FT_Load_Char(face, character, FT_LOAD_RENDER | FT_LOAD_NO_HINTING), 0);
            compare(face->glyph, 4, 340, &share, &worst);
            assert_ok(tecs_despawn(world, entity));
        }
        print_message("size %3.0f: %.2f%% of ink, worst pixel %d\n", size, 100 * share, worst);
        assert_true(share <= cases[index].most_share);
        assert_in_range(worst, 0, 127);
    }
    (void)FT_Done_FreeType(library);
}

TEST(scaled_text_is_as_sharp_as_large_text)
{
    tecs_entity entity = spawn_text(-20, -120, tecs_text_of("k", 256));
    draw();
    uint32_t white = count_pixels(WHITE);
    uint32_t black = count_pixels(BLACK);
    SET(entity, tecs_text, tecs_text_of("k", 16));
    draw();
    transform_of(entity)->scale_x = 16;
    transform_of(entity)->scale_y = 16;
    draw();
    assert_true(white > 1000);
    assert_int_equal(count_pixels(WHITE), white);
    assert_int_equal(count_pixels(BLACK), black);
}

static uint32_t top_of_ink(void)
{
    uint32_t pixel = 0;
    while (pixel < WIDTH * HEIGHT && pixel_at((int)pixel % WIDTH, (int)pixel / WIDTH) == BLACK) {
        pixel++;
    }
    return pixel / WIDTH;
}

TEST(a_combining_mark_sits_above_its_letter)
{
    tecs_entity entity = spawn_text(10, 20, tecs_text_of("Q", 48));
    draw();
    uint32_t bare = top_of_ink();
    SET(entity, tecs_text, tecs_text_of("Q\xCC\x81", 48));
    draw();
    assert_in_range(top_of_ink(), bare - 14, bare - 5);
}

TEST(unchanged_text_costs_no_layout_upload_or_allocation)
{
    enum {
        COUNT = 100
    };
    tecs_entity entities[COUNT];
    for (int index = 0; index < COUNT; index++) {
        entities[index] = spawn_text(0, (float)index, tecs_text_of("Score: 12 345 678 900", 12));
    }
    update(0);
    uint64_t everything = render().uploaded_bytes;
    for (int frame = 0; frame < 4; frame++) {
        update(0);
        render();
    }
    uint64_t allocations = allocation_count();
    update(0);
    assert_int_equal(render().uploaded_bytes, 0);
    assert_int_equal(allocation_count(), allocations);
    assert_int_equal(tecs_text_layouts(world), COUNT);

    transform_of(entities[3])->x = 5;
    SET(entities[4], tecs_text, tecs_text_of("Score: 12 345 678 900", 12));
    SET(entities[5], tecs_text, tecs_text_of("Score: 12 345 678 901", 12));
    update(0);
    assert_in_range(render().uploaded_bytes, 1, everything / 4);
    assert_int_equal(tecs_text_layouts(world), COUNT + 1);
}

TEST(wild_values_hide_a_text_until_they_are_mended)
{
    tecs_entity entity = spawn_text(10, 10, tecs_text_of("H", 48));
    draw();
    uint32_t ink = count_pixels(WHITE);
    assert_true(ink > 100);
    tecs_text *text = TECS_GET_MUT(world, entity, tecs_text);
    text->size = NAN;
    text->align = (tecs_text_align)77;
    draw();
    assert_int_equal(count_pixels(BLACK), WIDTH * HEIGHT);

    SET(entity, tecs_text, tecs_text_of("H", 48));
    draw();
    text = TECS_GET_MUT(world, entity, tecs_text);
    text->font.id = UINT32_MAX;
    text->outline = INFINITY;
    draw();
    text = TECS_GET_MUT(world, entity, tecs_text);
    text->outline = 0;
    draw();
    assert_int_equal(count_pixels(WHITE), ink);
}

TEST(the_end_of_a_long_text_is_drawn)
{
    enum {
        LINES = 5000
    };
    static char string[LINES * 21 + 1];
    for (size_t line = 0; line < LINES; line++) {
        (void)stpcpy(string + 21 * line, line + 1 < LINES ? "....................\n" : "█");
    }
    tecs_entity entity = spawn_text(0, 60, tecs_text_of(string, 48));
    SET(entity, tecs_pivot, {.y = 1});
    draw();
    assert_pixel(15, 35, WHITE);
}

static tecs_text fill_with_letters(char *string, uint32_t first, uint32_t count, tecs_font font)
{
    char *end = stpcpy(string, "█");
    for (uint32_t index = 0; index < count; index++) {
        end = SDL_UCS4ToUTF8(first + index, end);
    }
    *end = '\0';
    tecs_text text = tecs_text_of(string, 512);
    text.font = font;
    return text;
}

TEST(the_atlas_doubles_and_makes_room_when_it_is_full)
{
    capture_log();
    tecs_font font;
    assert_ok(tecs_font_create(&(tecs_font_desc){.name = "large",
                                   .size = 512,
                                   .bytes = tecs_builtin_font,
                                   .byte_count = tecs_builtin_font_size},
        &font));
    char string[1024];
    tecs_entity entity = spawn_text(-10, -100, fill_with_letters(string, 0xC0, 0, font));
    draw();
    tecs_font_info info;
    assert_ok(tecs_font_describe(font, &info));
    assert_int_equal(tecs_image_size_of(info.atlas).width, 1024);

    SET(entity, tecs_text, fill_with_letters(string, 0xC0, 200, font));
    draw();
    assert_int_equal(tecs_image_size_of(info.atlas).width, 4096);
    assert_int_equal(count_pixels(WHITE), WIDTH * HEIGHT);

    // This one comes after the atlas is full.
    tecs_text late = fill_with_letters(string, 0x25A0, 1, font);
    tecs_rect square;
    assert_ok(tecs_text_caret(&late, strlen("█"), &square));
    SET(spawn_text(-square.x - 150, -250, late), tecs_tint, tint_of(RED, 1));
    SET(entity, tecs_transform2d, tecs_transform2d_at(0, -5000));
    for (int frame = 0; frame < 3; frame++) {
        draw();
    }
    assert_int_equal(count_pixels(RED), WIDTH * HEIGHT);
    assert_contains(take_journal(), "they lose detail");
}

SUITE(drawing, GFX_CASE(glyphs_match_exact_coverage_from_8_to_400_pixels),
    GFX_CASE(scaled_text_is_as_sharp_as_large_text),
    GFX_CASE(a_combining_mark_sits_above_its_letter),
    GFX_CASE(unchanged_text_costs_no_layout_upload_or_allocation),
    GFX_CASE(wild_values_hide_a_text_until_they_are_mended),
    GFX_CASE(the_end_of_a_long_text_is_drawn),
    GFX_CASE(the_atlas_doubles_and_makes_room_when_it_is_full));
