/// The UI's own copy of each node, which outlasts rows moving and lets it tell what changed.
#ifndef TECS_UI_NODE_H
#define TECS_UI_NODE_H

#include "tecs/ui.h"
#include "ui/flex/flex.h"

/// In the units of a root, from its top left.
typedef struct tecs_ui_box {
    float low[2], high[2];
} tecs_ui_box;

/// How the units of a root reach the world, and from there target pixels.
typedef struct tecs_ui_frame {
    tecs_transform2d pose;
    tecs_point origin, across, down;
} tecs_ui_frame;

typedef struct tecs_ui_node tecs_ui_node;

/// Where a node ended up. Its descendants stay put while this does. It has no padding bytes.
typedef struct tecs_ui_place {
    const tecs_ui_node *root; ///< Null, like all the rest, while it is hidden.
    double corner[2];         ///< Unrounded and unscrolled, so that rounding errors do not add up.
    float shift[2];           ///< What scrolling takes from its children's positions.
    tecs_ui_box box;
    tecs_ui_box clip, inner_clip; ///< For itself, and for its children.
    uint32_t region, inner_region;
    float z;
    tecs_transform2d transform;
    uint32_t spare;
} tecs_ui_place;

struct tecs_ui_node {
    tecs_flex_node flex;
    const tecs_world *world;
    tecs_entity entity;
    tecs_entity wanted_parent;
    uint32_t spawn_order;
    uint32_t region; ///< The clip region that it holds, or 0.
    bool is_root, is_thumb, is_disabled;
    bool unsorted;      ///< Its children are.
    bool touched;       ///< Something that placing reads may have changed.
    bool touched_below; ///< The same for a descendant.
    bool moved;         ///< In this pass, so that its children must follow.
    bool frame_moved;   ///< Of a root, since it was last placed.
    tecs_ui_intrinsic intrinsic;
    tecs_point sprite_size; ///< In pixels; 0 by 0 without a resident image.
    uint64_t content_hash;  ///< Of what its natural size was measured from.
    tecs_ui_frame frame;    ///< Of a root.
    tecs_ui_place place;
};

static inline tecs_ui_node *tecs_ui_node_of(const tecs_flex_node *flex)
{
    return (tecs_ui_node *)flex;
}

/// Null for a root.
static inline tecs_ui_node *tecs_ui_parent_of(const tecs_ui_node *node)
{
    tecs_ui_node *parent = tecs_ui_node_of(node->flex.parent);
    return parent != NULL && parent->entity != 0 ? parent : NULL;
}

static inline bool tecs_ui_is_shown(const tecs_ui_node *node)
{
    return node != NULL && node->place.root != NULL;
}

static inline float tecs_ui_box_length(const tecs_ui_box *box, int axis)
{
    return box->high[axis] - box->low[axis];
}

#endif
