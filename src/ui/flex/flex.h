/// CSS flexbox over a tree of nodes. It knows no world, and seldom allocates: each node
/// carries its own working values and remembered answers.
#ifndef TECS_UI_FLEX_FLEX_H
#define TECS_UI_FLEX_FLEX_H

#include "tecs/ui/style.h"

/// Pairs are indexed by axis, and within an axis the left or top side comes first.
enum {
    TECS_X,
    TECS_Y,
};

typedef struct tecs_flex_node tecs_flex_node;

/// What a node without children in its flow shows, such as text. Sizes leave out its padding.
typedef struct tecs_flex_content {
    float min_width, max_width;
    float height;
    float baseline;     ///< From its top; 0 for none.
    float aspect_ratio; ///< Applies unless the style has one; 0 for none.
    /// For content that wraps, in place of `height`.
    float (*height_at)(const tecs_flex_node *node, float width);
} tecs_flex_content;

/// A style's lengths in pixels. NaN stands for auto, and for a percentage of an unknown size.
typedef struct tecs_flex_box {
    float size[2], minimum[2], maximum[2];
    float margin[2][2]; ///< An auto margin is 0 here.
    float edge[2][2];   ///< Border and padding together.
    float ratio;
} tecs_flex_box;

/// Everything outside a node's subtree that an answer about it depends on.
typedef struct tecs_flex_space {
    float width, height;   ///< NaN where the content decides.
    float definite_height; ///< What percentages inside refer to, or NaN.
    float min_height, max_height;
    float edge[2][2];
} tecs_flex_space;

typedef enum tecs_flex_question {
    TECS_FLEX_WIDTHS,
    TECS_FLEX_HEIGHT,
    TECS_FLEX_BASELINE,
    TECS_FLEX_ARRANGE,
} tecs_flex_question;

/// The min-content and max-content widths, or in `low` the one number asked for.
typedef struct tecs_flex_range {
    float low, high;
} tecs_flex_range;

typedef struct tecs_flex_memo {
    tecs_flex_question question;
    tecs_flex_space space;
    tecs_flex_range answer;
    uint32_t used_in; ///< The latest pass that needed it.
} tecs_flex_memo;

/// What a container works out for a child. Sizes are of the border box.
typedef struct tecs_flex_item {
    tecs_flex_node *next; ///< In the flow.
    tecs_flex_box box;
    tecs_ui_align align;
    bool stretches, has_definite_basis, frozen;
    float base, minimum, hypothetical; ///< Along the main axis.
    float size[2], at[2];
    float definite_height;
    float ascent;
    /// Kept on the first item of each line.
    struct {
        tecs_flex_node *end; ///< The first item of the next line.
        uint32_t count;
        float main, cross;
        float ascent, descent; ///< Of the items that share a baseline.
    } line;
} tecs_flex_item;

enum {
    TECS_FLEX_MEMOS = 4
};

struct tecs_flex_node {
    tecs_flex_node *parent, *first, *last, *previous, *next;

    /// The owner sets these, and then calls `tecs_flex_invalidate`.
    bool skipped; ///< Takes no part, whatever its style says.
    bool scrolls; ///< May be smaller than its content, which then does not count as its parent's.
    tecs_flex_content content;
    tecs_ui_style style;

    /// Results, unrounded.
    float at[2]; ///< Within the parent's border box.
    float size[2];
    float extent[2]; ///< How far the content reaches from the node's corner, padding included.
    float border[2][2];
    bool rearranged; ///< Its children were placed again. The owner clears it.

    bool stale; ///< Nothing was asked of it since it was invalidated.
    bool is_arranged;
    uint32_t memo_count, spill_capacity;
    tecs_flex_space arranged_in;
    tecs_flex_item item;
    tecs_flex_memo memos[TECS_FLEX_MEMOS];
    tecs_flex_memo *spill; ///< Further memos, for a node that one pass asks many things.
};

/// Makes a node with no parent the last child.
void tecs_flex_append(tecs_flex_node *parent, tecs_flex_node *child);
void tecs_flex_detach(tecs_flex_node *node);

/// Frees what a node holds, which for most is nothing.
void tecs_flex_release(tecs_flex_node *node);

/// Forgets what is known of the node and its ancestors.
void tecs_flex_invalidate(tecs_flex_node *node);

static inline bool tecs_flex_takes_part(const tecs_flex_node *node)
{
    return !node->skipped && node->style.display != TECS_UI_DISPLAY_NONE;
}

/// The node after `node` in a walk of the tree under `root`, parents first. Null at the end.
tecs_flex_node *tecs_flex_walk(const tecs_flex_node *root, tecs_flex_node *node, bool descend);

/// Lays out what has changed under `root`, which gets this size. Children go in list order, so
/// the owner sorts them by `order`. Adds to `*steps` the answers that had to be worked out.
/// Fails only for lack of memory.
tecs_result tecs_flex_lay_out(tecs_flex_node *root, float width, float height, uint64_t *steps);

#endif
