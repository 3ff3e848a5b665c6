/// Runs the tests of sheets, animation and particles: all, or those whose names match a pattern.
#include "sheets/support.h"

#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>

int run_animation_tests(void);
int run_exports_tests(void);
int run_particle_tests(void);
int run_swarm_tests(void);

int main(int argument_count, char **arguments)
{
    if (argument_count > 1) {
        cmocka_set_test_filter(arguments[1]);
    }
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
    int failures =
        run_animation_tests() + run_exports_tests() + run_particle_tests() + run_swarm_tests();
    SDL_Quit();
    return failures != 0;
}
