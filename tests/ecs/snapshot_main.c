/// Runs the snapshot tests: all of them, or those whose names match a pattern.
#include "ecs/snapshot_support.h"

int run_snapshot_contents_tests(void);
int run_snapshot_callback_tests(void);
int run_snapshot_schema_tests(void);
int run_snapshot_exact_tests(void);
int run_snapshot_damage_tests(void);
int run_snapshot_file_tests(void);

int main(int argument_count, char **arguments)
{
    if (argument_count > 1) {
        cmocka_set_test_filter(arguments[1]);
    }
    int failures = run_snapshot_contents_tests() + run_snapshot_callback_tests() +
        run_snapshot_schema_tests() + run_snapshot_exact_tests() + run_snapshot_damage_tests() +
        run_snapshot_file_tests();
    tecs_buffer_free(&saved);
    return failures != 0;
}
