/// Seeded random style trees, as this engine and a browser each take them.
#ifndef TECS_TESTS_UI_RANDOM_TREE_H
#define TECS_TESTS_UI_RANDOM_TREE_H

#include "ui/flex/flex.h"

#include <stdio.h>

enum {
    MOST_NODES = 24,
    MOST_WORDS = 4,
    LONGEST_LINE = 64 * MOST_NODES,
};

typedef struct random_node {
    tecs_flex_node flex;
    int parent; ///< An earlier node; -1 for the root.
    /// A leaf may hold words, which wrap like text.
    int word_count, word_height;
    int word_widths[MOST_WORDS];
    int box[4]; ///< After `lay_out_tree`: left, top, right and bottom from the root, rounded.
} random_node;

typedef struct random_tree {
    int width, height;
    int count;
    random_node nodes[MOST_NODES];
} random_tree;

uint32_t next_random(uint64_t *state, uint32_t bound);
tecs_ui_style random_style(uint64_t *state);
void generate_tree(random_tree *tree, uint32_t seed);
void lay_out_tree(random_tree *tree);

/// Writes the tree as HTML, for a page that starts with `page_style`.
void print_tree(FILE *file, const random_tree *tree);
extern const char page_style[];

/// Takes a browser's line for a laid-out tree: four numbers for each node, as in `box`. Returns
/// the first node with an edge more than a pixel away, or -1.
int first_disagreement(const random_tree *tree, const char *line);

#endif
