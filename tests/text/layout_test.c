/// Shaping, measuring and carets with the built-in font. None of it needs a GPU.
#include "formats/font.h"
#include "gfx/support.h"
#include "gfx2d/text/builtin_font.h"
#include "tecs/gfx/text.h"

#include <stdlib.h>

#define ACUTE "\xCC\x81"
#define ALEF "\xD7\x90"
#define BET "\xD7\x91"

static tecs_text_metrics measure(const char *string, float wrap_width)
{
    tecs_text text = tecs_text_of(string, 100);
    tecs_text_metrics metrics;
    assert_ok(tecs_text_measure(&text, wrap_width, &metrics));
    return metrics;
}

static float width_of(const char *string)
{
    return measure(string, 0).width;
}

static float caret_x(const char *string, size_t offset)
{
    tecs_text text = tecs_text_of(string, 100);
    tecs_rect caret;
    assert_ok(tecs_text_caret(&text, offset, &caret));
    return caret.x;
}

TEST(pairs_are_kerned_and_height_is_in_lines)
{
    assert_true(width_of("AV") < width_of("A") + width_of("V") - 3);
    tecs_font_info font;
    assert_ok(tecs_font_describe((tecs_font){0}, &font));
    assert_near(measure("a\nb\nc", 0).height, 300 * font.line_height);
    assert_near(measure("a", 0).baseline, 100 * font.ascent);
}

TEST(marks_take_no_room_and_each_bad_byte_is_one_character)
{
    assert_near(width_of("e" ACUTE), width_of("é"));
    assert_near(width_of("я" ACUTE ACUTE), width_of("я"));
    assert_near(width_of("a\xFF\xE2\x82z\xED\xA0\x80"), width_of("a���z���"));
    assert_near(width_of(NULL), 0);
}

TEST(each_script_in_a_line_is_shaped_by_its_own_rules)
{
    // Arabic letters join, which makes them narrower than they are apart.
    float joined = width_of("سلم");
    assert_true(joined < width_of("س") + width_of("ل") + width_of("م") - 20);
    assert_float_equal(width_of("HЖسلم"), width_of("HЖ") + joined, 0.01);
}

TEST(hebrew_runs_leftwards_and_numbers_in_it_do_not)
{
    const char *mixed = "x " ALEF " 12 " BET " y";
    const size_t left_to_right[] = {0, 8, 5, 6, 2, 11};
    for (size_t index = 1; index < TECS_COUNT_OF(left_to_right); index++) {
        assert_true(
            caret_x(mixed, left_to_right[index - 1]) < caret_x(mixed, left_to_right[index]));
    }
    assert_near(caret_x(ALEF BET, 0), width_of(ALEF BET));
    assert_near(caret_x(ALEF BET, 4), 0);
}

TEST(a_caret_stands_inside_a_ligature_but_not_inside_a_letter)
{
    assert_near(caret_x("fi", 1), width_of("fi") / 2);
    assert_near(caret_x("я" ACUTE "b", 1), 0);
    assert_near(caret_x("я" ACUTE "b", 2), 0);
    assert_near(caret_x("ab", 99), width_of("ab"));
    assert_int_equal(tecs_text_next_offset("a\r\nb", 1), 3);
    assert_int_equal(tecs_text_previous_offset("я" ACUTE "b", 4), 0);
    assert_int_equal(tecs_text_previous_offset("я\x80", 99), 2);
    assert_int_equal(tecs_text_next_offset("ab", 2), 2);
}

TEST(every_caret_position_is_found_again_from_its_point)
{
    tecs_text text = tecs_text_of("Office e" ACUTE "té,\tПривет \xFF мир\r\n\n  end ", 20);
    text.wrap_width = 130;
    text.align = TECS_TEXT_CENTER;
    for (size_t offset = 0;; offset = tecs_text_next_offset(text.text, offset)) {
        tecs_rect caret;
        size_t found;
        assert_ok(tecs_text_caret(&text, offset, &caret));
        assert_ok(tecs_text_offset_at(&text, (tecs_point){caret.x + 1, caret.y + 5}, &found));
        assert_int_equal(found, offset);
        if (text.text[offset] == '\0') {
            break;
        }
    }
}

TEST(random_text_wraps_alike_at_its_own_width)
{
    static const char *const pieces[] = {"a", "fi", "W", " ", " ", "\t", "\n", "\r", ACUTE, ALEF,
        "س", "1", ".", "\xFF", "\xE2", "\xE2\x80\x8D", "Ж", "\xF0\x9F\x98\x80"};
    for (int round = 0; round < 500; round++) {
        char string[256];
        char *end = string;
        for (int piece = 0; piece < 40; piece++) {
            end = stpcpy(end, pieces[random_below(TECS_COUNT_OF(pieces))]);
        }
        tecs_text_metrics first = measure(string, random_between(1, 900));
        assert_in_range(measure(string, fmaxf(first.width, 1)).lines, 1, first.lines);
        tecs_text_metrics natural = measure(string, 0);
        assert_int_equal(measure(string, natural.width).lines, natural.lines);
        assert_true(isfinite(caret_x(string, random_below(100))));
    }
}

TEST(a_megabyte_in_one_line_is_measured_exactly)
{
    enum {
        WORDS = 250000
    };
    char *string = calloc(WORDS + 1, 4);
    for (size_t word = 0; word < WORDS; word++) {
        (void)stpcpy(string + 4 * word, "HHH ");
    }
    assert_int_equal(measure(string, width_of("HHH HHH")).lines, WORDS / 2);
    assert_float_equal(width_of(string) / WORDS, caret_x("HHH ", 4), 1e-3);
    free(string);
}

TEST(bad_arguments_are_refused)
{
    tecs_text text = tecs_text_of("a", NAN);
    tecs_text_metrics metrics;
    size_t offset;
    tecs_font font;
    assert_fails(tecs_text_measure(&text, 0, &metrics), TECS_ERR_ARGUMENT, "size");
    assert_fails(tecs_text_measure(NULL, 0, &metrics), TECS_ERR_ARGUMENT, "needs a text");
    assert_fails(
        tecs_text_offset_at(&text, (tecs_point){NAN, 0}, &offset), TECS_ERR_ARGUMENT, "finite");
    assert_fails(tecs_font_create(NULL, &font), TECS_ERR_ARGUMENT, "description");
    assert_fails(tecs_font_find("none", &font), TECS_ERR_NOT_FOUND, "'none'");
}

TEST(a_damaged_font_is_refused_or_usable)
{
    uint8_t *bytes = malloc(tecs_builtin_font_size);
    int opened = 0;
    for (int round = 0; round < 60; round++) {
        memcpy(bytes, tecs_builtin_font, tecs_builtin_font_size);
        for (int change = 0; change < 4000; change++) {
            bytes[random_below((uint32_t)tecs_builtin_font_size)] = (uint8_t)random_below(256);
        }
        tecs_face *face;
        if (tecs_face_open("damaged", bytes, tecs_builtin_font_size, &face) != TECS_OK) {
            assert_contains(tecs_last_error(), "cannot read font 'damaged': ");
            continue;
        }
        opened++;
        for (uint32_t id = 30; id < 60; id++) {
            tecs_glyph_picture glyph;
            if (tecs_face_draw(face, &(tecs_glyph_request){id, 16, 0, id % 2}, &glyph) != TECS_OK) {
                assert_contains(tecs_last_error(), "cannot draw glyph");
            }
            tecs_free(glyph.pixels);
        }
        tecs_face_close(face);
    }
    assert_true(opened > 0);
    free(bytes);
}

TEST(despawned_texts_keep_no_memory_and_failures_recover)
{
    assert_ok(tecs_text_install(world));
    int64_t settled = 0;
    for (int round = 0; round < 12; round++) {
        tecs_entity entity = SPAWN(TECS_VALUE(tecs_text, tecs_text_of("abc", 100)));
        commit();
        fail_allocation_after(round - 1);
        (void)tecs_world_update(world, 0);
        fail_allocation_after(-1);
        update(0);
        assert_near(TECS_GET(world, entity, tecs_text)->width, width_of("abc"));
        assert_ok(tecs_despawn(world, entity));
        update(0);
        settled = round <= 1 ? live_allocations() : settled;
        assert_int_equal(live_allocations(), settled);
    }
}

TEST(a_load_keeps_nothing_of_the_texts_that_it_replaces)
{
    assert_ok(tecs_text_install(world));
    tecs_buffer empty = {0};
    assert_ok(tecs_snapshot_save(world, NULL, &empty));
    int64_t settled = 0;
    for (int round = 0; round < 3; round++) {
        for (int index = 0; index < 4 + round; index++) {
            SPAWN(TECS_VALUE(tecs_text, tecs_text_of("abc", 100)));
        }
        update(0);
        assert_ok(tecs_snapshot_load(world, empty.bytes, empty.size, NULL));
        settled = round <= 1 ? live_allocations() : settled;
        assert_int_equal(live_allocations(), settled);
    }
    tecs_buffer_free(&empty);
}

SUITE(layout, GFX_CASE(pairs_are_kerned_and_height_is_in_lines),
    GFX_CASE(marks_take_no_room_and_each_bad_byte_is_one_character),
    GFX_CASE(each_script_in_a_line_is_shaped_by_its_own_rules),
    GFX_CASE(hebrew_runs_leftwards_and_numbers_in_it_do_not),
    GFX_CASE(a_caret_stands_inside_a_ligature_but_not_inside_a_letter),
    GFX_CASE(every_caret_position_is_found_again_from_its_point),
    GFX_CASE(random_text_wraps_alike_at_its_own_width),
    GFX_CASE(a_megabyte_in_one_line_is_measured_exactly), GFX_CASE(bad_arguments_are_refused),
    GFX_CASE(a_load_keeps_nothing_of_the_texts_that_it_replaces),
    GFX_CASE(a_damaged_font_is_refused_or_usable),
    GFX_CASE(despawned_texts_keep_no_memory_and_failures_recover));
