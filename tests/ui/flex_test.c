/// The flexbox algorithm alone.
#include "ecs/support.h"
#include "ui/random_tree.h"

#include <stdlib.h>

/// The fixture is what `compare-with-browser.sh 300 1 browser-boxes.txt` wrote.
TEST(random_trees_match_a_browser)
{
    static random_tree tree;
    FILE *file = fopen(BROWSER_BOXES, "r");
    assert_non_null(file);
    char line[LONGEST_LINE];
    uint32_t seed = 0;
    while (fgets(line, sizeof line, file) != NULL) {
        generate_tree(&tree, ++seed);
        lay_out_tree(&tree);
        int node = first_disagreement(&tree, line);
        if (node >= 0) {
            print_tree(stderr, &tree);
            fail_msg("seed %u differs at node %d", seed, node);
        }
    }
    assert_int_equal(seed, 300);
    tree.nodes[0].box[2] += 2;
    assert_int_equal(first_disagreement(&tree, line), 0);
    (void)fclose(file);
}

/// Each level holds the next and a leaf. Its style is one of `period` random ones, in turn.
static uint64_t steps_for_chain(uint64_t seed, uint32_t period, uint32_t depth)
{
    tecs_flex_node *nodes = calloc(2 * (size_t)depth, sizeof *nodes);
    assert_non_null(nodes);
    uint64_t state = 0;
    for (size_t level = 0; level < depth; level++) {
        state = level % period == 0 ? seed * 0x9E3779B97F4A7C15U : state;
        tecs_flex_node *node = &nodes[2 * level];
        node[0].style = random_style(&state);
        node[0].style.display = TECS_UI_DISPLAY_FLEX;
        node[1].style = random_style(&state);
        node[1].content = (tecs_flex_content){.min_width = 10, .max_width = 40, .height = 12};
        if (level > 0) {
            tecs_flex_append(node - 2, node);
        }
    }
    for (size_t level = 0; level < depth; level++) {
        tecs_flex_append(&nodes[2 * level], &nodes[2 * level + 1]);
    }
    uint64_t steps = 0;
    assert_ok(tecs_flex_lay_out(nodes, 800, 600, &steps));
    for (size_t index = 0; index < 2 * (size_t)depth; index++) {
        tecs_flex_release(&nodes[index]);
    }
    free(nodes);
    return steps;
}

/// Doubling at each level, or even at every fourth, would pass this bound many times over.
TEST(work_is_at_most_quadratic_in_depth)
{
    const uint32_t depth = 100;
    uint64_t most = 0;
    for (uint32_t seed = 1; seed <= 1000; seed++) {
        uint64_t steps = steps_for_chain(seed, seed % 5 == 0 ? depth : seed % 5, depth);
        if (steps > 4 * depth * depth) {
            fail_msg("seed %u took %llu steps", seed, (unsigned long long)steps);
        }
        most = steps > most ? steps : most;
    }
    print_message("at most %llu steps for %u levels\n", (unsigned long long)most, depth);
}

TEST(lengths_are_read_from_text)
{
    tecs_ui_length length;
    assert_ok(tecs_ui_parse_length("-12.5%", &length));
    assert_true(length.value == -12.5F && length.unit == TECS_UI_PERCENT);
    assert_ok(tecs_ui_parse_length(".5px", &length));
    assert_true(length.value == 0.5F && length.unit == TECS_UI_PIXELS);
    const char *const bad[] = {"", "px", "1,5px", "8 px", "8em", "1.2.3", "nan", "-", "autos"};
    for (size_t index = 0; index < TECS_COUNT_OF(bad); index++) {
        assert_fails(tecs_ui_parse_length(bad[index], &length), TECS_ERR_ARGUMENT, "not a length");
    }
    assert_fails(tecs_ui_parse_length("99999999999", &length), TECS_ERR_ARGUMENT, "beyond");
}

SUITE(flex, cmocka_unit_test(random_trees_match_a_browser),
    cmocka_unit_test(work_is_at_most_quadratic_in_depth),
    cmocka_unit_test(lengths_are_read_from_text));
