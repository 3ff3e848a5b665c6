#include "ui/random_tree.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

uint32_t next_random(uint64_t *state, uint32_t bound)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*state >> 33) % bound;
}

static bool chance(uint64_t *state, uint32_t percent)
{
    return next_random(state, 100) < percent;
}

static uint32_t sometimes(uint64_t *state, uint32_t percent, uint32_t choices)
{
    return chance(state, percent) ? next_random(state, choices) : 0;
}

typedef struct length_range {
    uint32_t percent_set;
    int least, most;  ///< Pixels.
    int most_percent; ///< 0 where CSS has no percentages.
    bool may_be_auto;
} length_range;

static tecs_ui_length random_length(uint64_t *state, length_range range)
{
    if (!chance(state, range.percent_set)) {
        return (tecs_ui_length){0};
    }
    if (range.may_be_auto && chance(state, 15)) {
        return tecs_ui_auto();
    }
    float fraction = (float)sometimes(state, 15, 4) / 4;
    if (range.most_percent > 0 && chance(state, 30)) {
        return tecs_ui_percent((float)next_random(state, (uint32_t)range.most_percent) + fraction);
    }
    int pixels = range.least + (int)next_random(state, (uint32_t)(range.most - range.least));
    return tecs_ui_px((float)pixels + fraction);
}

static tecs_ui_sides random_sides(uint64_t *state, uint32_t percent, length_range range)
{
    tecs_ui_sides sides = {0};
    if (chance(state, percent)) {
        sides.left = random_length(state, range);
        sides.right = random_length(state, range);
        sides.top = random_length(state, range);
        sides.bottom = random_length(state, range);
    }
    return sides;
}

tecs_ui_style random_style(uint64_t *state)
{
    static const float ratios[] = {0, 0.5F, 0.75F, 1, 1.5F, 2, 3};
    static const float growths[] = {0, 0.25F, 0.5F, 1, 1, 2, 3};
    static const float shrinks[] = {1, 0, 0, 0.25F, 0.5F, 2, 3};
    tecs_ui_style style;
    style.display = chance(state, 3) ? TECS_UI_DISPLAY_NONE : TECS_UI_DISPLAY_FLEX;
    style.position = chance(state, 12) ? TECS_UI_ABSOLUTE : TECS_UI_RELATIVE;
    style.flex_direction = sometimes(state, 80, 4);
    style.flex_wrap = sometimes(state, 45, 3);
    style.justify_content = sometimes(state, 50, 6);
    style.align_items = sometimes(state, 50, 5);
    style.align_self = sometimes(state, 30, 6);
    style.align_content = sometimes(state, 50, 7);
    style.aspect_ratio = ratios[sometimes(state, 15, 7)];
    style.flex_grow = growths[sometimes(state, 40, 7)];
    style.flex_shrink = shrinks[sometimes(state, 35, 7)];
    style.order = chance(state, 15) ? (int32_t)next_random(state, 5) - 2 : 0;
    style.flex_basis = random_length(state, (length_range){25, 0, 200, 100, true});
    style.width = random_length(state, (length_range){50, 0, 250, 110, true});
    style.height = random_length(state, (length_range){50, 0, 250, 110, true});
    style.min_width = random_length(state, (length_range){15, 0, 150, 70, true});
    style.min_height = random_length(state, (length_range){15, 0, 150, 70, true});
    style.max_width = random_length(state, (length_range){15, 0, 300, 110, true});
    style.max_height = random_length(state, (length_range){15, 0, 300, 110, true});
    style.gap = random_length(state, (length_range){30, 0, 24, 10, false});
    style.row_gap = random_length(state, (length_range){15, 0, 24, 10, false});
    style.margin = random_sides(state, 35, (length_range){70, -10, 30, 12, true});
    style.padding = random_sides(state, 35, (length_range){75, 0, 24, 10, false});
    style.border = random_sides(state, 20, (length_range){75, 0, 8, 0, false});
    style.inset = random_sides(
        state, style.position == TECS_UI_ABSOLUTE ? 80 : 10, (length_range){60, -20, 60, 40, true});
    return style;
}

static void add_words(random_node *node, uint64_t *state)
{
    node->word_count = 1 + (int)next_random(state, MOST_WORDS);
    node->word_height = 8 + (int)next_random(state, 24);
    for (int word = 0; word < node->word_count; word++) {
        node->word_widths[word] = 5 + (int)next_random(state, 60);
    }
}

void generate_tree(random_tree *tree, uint32_t seed)
{
    uint64_t state = seed * 0x9E3779B97F4A7C15U;
    memset(tree, 0, sizeof *tree);
    tree->width = 200 + (int)next_random(&state, 600);
    tree->height = 150 + (int)next_random(&state, 450);
    tree->count = 2 + (int)next_random(&state, MOST_NODES - 1);
    // Each node hangs from the path to the one before it, so the list is in document order.
    for (int index = 0; index < tree->count; index++) {
        random_node *node = &tree->nodes[index];
        node->flex.style = random_style(&state);
        node->flex.scrolls = chance(&state, 6);
        node->parent = index - 1;
        while (node->parent > 0 && chance(&state, node->parent == index - 1 ? 65 : 30)) {
            node->parent = tree->nodes[node->parent].parent;
        }
    }
    for (int index = 1; index < tree->count; index++) {
        bool is_leaf = index + 1 == tree->count || tree->nodes[index + 1].parent != index;
        if (is_leaf && chance(&state, 50)) {
            add_words(&tree->nodes[index], &state);
        }
    }
    tree->nodes[0].flex.style.display = TECS_UI_DISPLAY_FLEX;
}

static float height_of_words(const tecs_flex_node *flex, float width)
{
    const random_node *node = (const random_node *)flex;
    // A browser lets a line run over by its smallest unit.
    int lines = 1;
    int used = 0;
    for (int word = 0; word < node->word_count; word++) {
        if (used > 0 && (float)(used + node->word_widths[word]) > width + 1.0F / 64) {
            lines++;
            used = 0;
        }
        used += node->word_widths[word];
    }
    return (float)(lines * node->word_height);
}

static tecs_flex_content content_of(const random_node *node)
{
    tecs_flex_content content = {0};
    for (int word = 0; word < node->word_count; word++) {
        content.min_width = fmaxf(content.min_width, (float)node->word_widths[word]);
        content.max_width += (float)node->word_widths[word];
        content.baseline = (float)node->word_height;
        content.height_at = height_of_words;
    }
    return content;
}

static void find_box(random_node *node)
{
    double corner[2] = {0, 0};
    for (const tecs_flex_node *above = &node->flex; above != NULL; above = above->parent) {
        if (!tecs_flex_takes_part(above)) {
            memset(node->box, 0, sizeof node->box);
            return;
        }
        corner[TECS_X] += above->at[TECS_X];
        corner[TECS_Y] += above->at[TECS_Y];
    }
    for (int axis = 0; axis < 2; axis++) {
        node->box[axis] = (int)floor(corner[axis] + 0.5);
        node->box[axis + 2] = (int)floor(corner[axis] + node->flex.size[axis] + 0.5);
    }
}

void lay_out_tree(random_tree *tree)
{
    for (int order = -2; order <= 2; order++) {
        for (int index = 1; index < tree->count; index++) {
            random_node *node = &tree->nodes[index];
            if (node->flex.style.order == order) {
                node->flex.content = content_of(node);
                tecs_flex_append(&tree->nodes[node->parent].flex, &node->flex);
            }
        }
    }
    uint64_t steps = 0;
    (void)tecs_flex_lay_out(&tree->nodes[0].flex, (float)tree->width, (float)tree->height, &steps);
    for (int index = 0; index < tree->count; index++) {
        find_box(&tree->nodes[index]);
        tecs_flex_release(&tree->nodes[index].flex);
    }
}

int first_disagreement(const random_tree *tree, const char *line)
{
    for (int index = 0; index < tree->count; index++) {
        for (int edge = 0; edge < 4; edge++) {
            char *end;
            double theirs = strtod(line, &end);
            if (end == line || fabs(theirs - tree->nodes[index].box[edge]) > 1) {
                return index;
            }
            line = end;
        }
    }
    return -1;
}
