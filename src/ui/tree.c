/// Keeps the tree of nodes in the shape that `ChildOf` gives it.
#include "base/sort.h"
#include "ui/ui.h"

void tecs_ui_touch(tecs_ui_node *node)
{
    node->touched = true;
    for (tecs_ui_node *above = tecs_ui_node_of(node->flex.parent);
         above != NULL && !above->touched_below; above = tecs_ui_node_of(above->flex.parent)) {
        above->touched_below = true;
    }
}

static void move_under(tecs_ui_node *parent, tecs_ui_node *node)
{
    if (node->flex.parent != NULL) {
        tecs_ui_touch(tecs_ui_node_of(node->flex.parent));
    }
    tecs_flex_detach(&node->flex);
    tecs_flex_append(&parent->flex, &node->flex);
    parent->unsorted = true;
    tecs_ui_touch(node);
}

/// Descendants must not point at a root that is gone, even before they are placed again.
static void forget_places(tecs_ui *ui, tecs_ui_node *subtree)
{
    tecs_flex_node *flex = &subtree->flex;
    while (flex != NULL) {
        tecs_ui_node *node = tecs_ui_node_of(flex);
        bool was_shown = tecs_ui_is_shown(node);
        node->place = (tecs_ui_place){0};
        tecs_ui_release_region(ui, node);
        tecs_ui_touch(node);
        flex = tecs_flex_walk(&subtree->flex, flex, was_shown);
    }
}

void tecs_ui_unlink(tecs_ui *ui, tecs_ui_node *node)
{
    forget_places(ui, node);
    move_under(&ui->top, node);
}

tecs_ui_node *tecs_ui_add_node(tecs_ui *ui, tecs_entity entity)
{
    tecs_ui_node *node = TECS_NEW(tecs_ui_node);
    if (node == NULL || !tecs_map_set(&ui->nodes, entity, node)) {
        tecs_free(node);
        return NULL;
    }
    node->world = ui->world;
    node->entity = entity;
    node->flex.style = tecs_ui_style_default();
    tecs_ui_unlink(ui, node);
    return node;
}

static void remove_node(tecs_ui *ui, tecs_ui_node *node)
{
    forget_places(ui, node);
    while (node->flex.first != NULL) {
        tecs_ui_unlink(ui, tecs_ui_node_of(node->flex.first));
    }
    tecs_flex_detach(&node->flex);
    tecs_flex_release(&node->flex);
    tecs_free(node);
}

tecs_result tecs_ui_remove_nodes(tecs_rows *rows)
{
    tecs_ui *ui = rows->user;
    for (uint32_t row = 0; row < rows->count; row++) {
        tecs_ui_node *node = tecs_map_remove(&ui->nodes, rows->entities[row]);
        if (node != NULL) {
            remove_node(ui, node);
        }
    }
    return TECS_OK;
}

static void *keep_if_styled(void *value, void *user)
{
    tecs_ui_node *node = value;
    if (TECS_HAS(node->world, node->entity, tecs_ui_style)) {
        return node;
    }
    remove_node(user, node);
    return NULL;
}

void tecs_ui_remove_strays(tecs_ui *ui)
{
    if (ui->nodes.count != tecs_query_count(ui->node_query)) {
        tecs_map_filter(&ui->nodes, keep_if_styled, ui);
    }
}

void tecs_ui_free_nodes(tecs_ui *ui)
{
    uint32_t cursor = 0;
    for (tecs_ui_node *node; (node = tecs_map_next(&ui->nodes, &cursor)) != NULL;) {
        // Its clip region is not cleared, since a world that replaces this one may be using it.
        tecs_flex_release(&node->flex);
        tecs_free(node);
    }
    tecs_map_free(&ui->nodes);
    tecs_array_free(&ui->sorting);
}

/// Walks down from `node` as fast as up from `parent`, so that it costs no more than the smaller
/// of the two trees, and linking a long chain in any order stays cheap.
static bool contains(tecs_ui_node *node, const tecs_ui_node *parent)
{
    tecs_flex_node *below = &node->flex;
    for (; parent != NULL && below != NULL; parent = tecs_ui_parent_of(parent)) {
        if (parent == node) {
            return true;
        }
        below = tecs_flex_walk(&node->flex, below, true);
    }
    return false;
}

tecs_result tecs_ui_link_nodes(tecs_ui *ui)
{
    tecs_flex_node *next = ui->top.unsorted ? ui->top.flex.first : NULL;
    while (next != NULL) {
        tecs_ui_node *node = tecs_ui_node_of(next);
        next = next->next;
        tecs_ui_node *parent = node->is_root ? NULL : tecs_ui_find(ui, node->wanted_parent);
        if (parent != NULL && contains(node, parent)) {
            return tecs_fail(TECS_ERR_STATE,
                "UI node %" PRIu64 " is its own ancestor through ChildOf", node->entity);
        }
        if (parent != NULL) {
            move_under(parent, node);
        }
    }
    ui->top.unsorted = false;
    return TECS_OK;
}

static bool precedes(const void *first_item, const void *second_item)
{
    const tecs_ui_node *first = *(tecs_ui_node *const *)first_item;
    const tecs_ui_node *second = *(tecs_ui_node *const *)second_item;
    if (first->flex.style.order != second->flex.style.order) {
        return first->flex.style.order < second->flex.style.order;
    }
    return first->spawn_order < second->spawn_order;
}

static tecs_result sort_children(tecs_ui *ui, tecs_flex_node *parent)
{
    ui->sorting.count = 0;
    for (tecs_flex_node *child = parent->first; child != NULL; child = child->next) {
        if (!tecs_array_push(&ui->sorting, tecs_ui_node_of(child))) {
            return TECS_ERR_MEMORY;
        }
    }
    tecs_sort((void *)ui->sorting.items, ui->sorting.count, sizeof(tecs_ui_node *), precedes);
    tecs_flex_node **link = &parent->first;
    parent->last = NULL;
    for (uint32_t index = 0; index < ui->sorting.count; index++) {
        tecs_flex_node *child = &ui->sorting.items[index]->flex;
        child->previous = parent->last;
        *link = child;
        link = &child->next;
        parent->last = child;
    }
    *link = NULL;
    return TECS_OK;
}

tecs_result tecs_ui_sort_children(tecs_ui *ui)
{
    tecs_flex_node *flex = &ui->top.flex;
    while (flex != NULL) {
        tecs_ui_node *node = tecs_ui_node_of(flex);
        if (node->unsorted) {
            TECS_TRY(sort_children(ui, flex));
            node->unsorted = false;
        }
        flex = tecs_flex_walk(&ui->top.flex, flex, node->touched_below);
    }
    return TECS_OK;
}
