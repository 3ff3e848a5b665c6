/// Runs the 3D tests: all of them, or those whose names match a pattern.
#include "gfx3d/support.h"

#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>

int run_content_tests(void);
int run_drawing_tests(void);
int run_lane_tests(void);
int run_light_tests(void);
int run_texture_tests(void);

int main(int argument_count, char **arguments)
{
    if (argument_count > 1) {
        cmocka_set_test_filter(arguments[1]);
    }
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
    int failures = run_content_tests() + run_drawing_tests() + run_texture_tests() +
        run_light_tests() + run_lane_tests();
    SDL_Quit();
    return failures != 0;
}
