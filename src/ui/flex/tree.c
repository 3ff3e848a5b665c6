/// Links nodes, and tracks which must be laid out again.
#include "ui/flex/flex.h"

void tecs_flex_invalidate(tecs_flex_node *node)
{
    // A parent may have been laid out without asking this node anything, as when it is hidden.
    // So the first step up is always taken.
    for (uint32_t step = 0; node != NULL && (step < 2 || !node->stale); step++) {
        node->stale = true;
        node->is_arranged = false;
        node->memo_count = 0;
        node = node->parent;
    }
}

void tecs_flex_append(tecs_flex_node *parent, tecs_flex_node *child)
{
    child->parent = parent;
    child->previous = parent->last;
    child->next = NULL;
    *(parent->last != NULL ? &parent->last->next : &parent->first) = child;
    parent->last = child;
    tecs_flex_invalidate(child);
}

void tecs_flex_detach(tecs_flex_node *node)
{
    tecs_flex_node *parent = node->parent;
    if (parent == NULL) {
        return;
    }
    *(node->previous != NULL ? &node->previous->next : &parent->first) = node->next;
    *(node->next != NULL ? &node->next->previous : &parent->last) = node->previous;
    node->parent = NULL;
    node->previous = NULL;
    node->next = NULL;
    tecs_flex_invalidate(parent);
}

tecs_flex_node *tecs_flex_walk(const tecs_flex_node *root, tecs_flex_node *node, bool descend)
{
    if (descend && node->first != NULL) {
        return node->first;
    }
    while (node != root && node->next == NULL) {
        node = node->parent;
    }
    return node != root ? node->next : NULL;
}
