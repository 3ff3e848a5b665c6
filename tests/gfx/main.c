/// Runs the graphics tests that need no display: all of them, or those whose names match a pattern.
#include "gfx/support.h"

#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>

int run_custom_material_tests(void);
int run_lit_tests(void);
int run_extraction_tests(void);
int run_part_tests(void);
int run_image_tests(void);
int run_material_tests(void);
int run_order_tests(void);
int run_output_tests(void);
int run_quad_tests(void);
int run_view_tests(void);

int main(int argument_count, char **arguments)
{
    if (argument_count > 1) {
        cmocka_set_test_filter(arguments[1]);
    }
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
    int failures = run_quad_tests() + run_material_tests() + run_view_tests() + run_order_tests() +
        run_image_tests() + run_extraction_tests() + run_output_tests() + run_part_tests() +
        run_lit_tests() + run_custom_material_tests();
    SDL_Quit();
    return failures != 0;
}
