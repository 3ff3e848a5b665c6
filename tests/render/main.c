/// Runs the tests of the frame's passes: all of them, or those whose names match a pattern.
#include "render/support.h"

#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>

int run_bloom_tests(void);
int run_glsl_tests(void);
int run_graph_tests(void);
int run_light_tests(void);
int run_post_tests(void);
int run_shadow_tests(void);
int run_split_tests(void);

int render_tear_down(void **state)
{
    tecs_passes_reset();
    return gfx_tear_down(state);
}

int main(int argument_count, char **arguments)
{
    if (argument_count > 1) {
        cmocka_set_test_filter(arguments[1]);
    }
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
    int failures = run_glsl_tests() + run_graph_tests() + run_light_tests() + run_shadow_tests() +
        run_bloom_tests() + run_split_tests() + run_post_tests();
    SDL_Quit();
    return failures != 0;
}
