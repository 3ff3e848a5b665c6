/// Runs the text tests: all of them, or those whose names match a pattern.
#include "gfx/support.h"

#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>

int run_drawing_tests(void);
int run_layout_tests(void);

int main(int argument_count, char **arguments)
{
    if (argument_count > 1) {
        cmocka_set_test_filter(arguments[1]);
    }
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
    int failures = run_layout_tests() + run_drawing_tests();
    SDL_Quit();
    return failures != 0;
}
