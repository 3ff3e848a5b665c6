/// Runs the single-threaded ECS tests: all of them, or those whose names match a pattern.
#include "ecs/support.h"

// clang-format off
#define EACH_TOPIC(apply) \
    apply(archetype) apply(bad_argument) apply(batch) apply(builtin) apply(bundle) \
    apply(component) apply(event) apply(hierarchy) apply(mutation) apply(phase) apply(predicate) \
    apply(query) apply(random) apply(relationship) apply(requirement) apply(resource) \
    apply(state) apply(system) apply(world)
// clang-format on

#define DECLARE(topic) int run_##topic##_tests(void);
#define RUN(topic) failures += run_##topic##_tests();

EACH_TOPIC(DECLARE)

int main(int argument_count, char **arguments)
{
    if (argument_count > 1) {
        cmocka_set_test_filter(arguments[1]);
    }
    int failures = 0;
    EACH_TOPIC(RUN)
    return failures != 0;
}
