/// Runs the UI's tests: all of them, or those whose names match a pattern.
#include "ecs/support.h"

int run_flex_tests(void);
int run_ui_world_tests(void);

int main(int argument_count, char **arguments)
{
    if (argument_count > 1) {
        cmocka_set_test_filter(arguments[1]);
    }
    return run_flex_tests() + run_ui_world_tests() != 0;
}
