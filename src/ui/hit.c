/// Which nodes can be used, and which lies under a pixel.
#include "ui/ancestors.h"
#include "ui/ui.h"

/// Whether the entity is a shown node within the current scope, by its components as they are now.
static bool is_reachable(const tecs_ui *ui, tecs_entity entity)
{
    const tecs_world *world = ui->world;
    tecs_entity scope = ui->scopes.count > 0 ? ui->scopes.items[ui->scopes.count - 1].entity : 0;
    bool in_scope = scope == 0;
    for (tecs_ui_climb climb = {.entity = entity};; tecs_ui_climb_up(world, &climb)) {
        const tecs_ui_style *style = TECS_GET(world, climb.entity, tecs_ui_style);
        if (style == NULL || style->display == TECS_UI_DISPLAY_NONE ||
            TECS_HAS(world, climb.entity, tecs_disabled) ||
            tecs_is_despawning(world, climb.entity)) {
            return false;
        }
        in_scope |= climb.entity == scope;
        if (TECS_HAS(world, climb.entity, tecs_ui_root)) {
            return in_scope;
        }
    }
}

bool tecs_ui_is_enabled(const tecs_ui *ui, tecs_entity entity)
{
    const tecs_ui_interaction *interaction = TECS_GET(ui->world, entity, tecs_ui_interaction);
    return interaction != NULL && interaction->enabled && is_reachable(ui, entity);
}

bool tecs_ui_is_focusable(const tecs_ui *ui, tecs_entity entity)
{
    return tecs_ui_is_enabled(ui, entity) &&
        TECS_GET(ui->world, entity, tecs_ui_interaction)->focusable;
}

static bool holds(const tecs_ui_box *box, tecs_point point)
{
    return point.x >= box->low[TECS_X] && point.x < box->high[TECS_X] &&
        point.y >= box->low[TECS_Y] && point.y < box->high[TECS_Y];
}

static bool covers(const tecs_ui_node *node, tecs_point pixel)
{
    if (!tecs_ui_is_shown(node)) {
        return false;
    }
    tecs_point point = tecs_ui_from_pixels(node->place.root, pixel);
    return holds(&node->place.box, point) && holds(&node->place.clip, point);
}

/// As the renderer sees it.
static bool is_drawn_over(const tecs_ui_node *first, const tecs_ui_node *second)
{
    if (first->place.transform.layer != second->place.transform.layer) {
        return first->place.transform.layer > second->place.transform.layer;
    }
    return first->place.z != second->place.z ? first->place.z > second->place.z
                                             : first->spawn_order > second->spawn_order;
}

tecs_entity tecs_ui_find_hit(const tecs_ui *ui, tecs_point pixel)
{
    const tecs_ui_node *best = NULL;
    int32_t best_order = 0;
    tecs_rows rows = tecs_query_rows(ui->interaction_query);
    while (tecs_rows_next(&rows)) {
        const tecs_ui_interaction *interactions = TECS_READ(&rows, tecs_ui_interaction);
        for (uint32_t row = 0; row < rows.count; row++) {
            const tecs_ui_node *node = tecs_ui_find(ui, rows.entities[row]);
            if (!covers(node, pixel)) {
                continue;
            }
            int32_t order = interactions[row].order;
            bool wins = best == NULL ||
                (order != best_order ? order > best_order : is_drawn_over(node, best));
            if (wins && tecs_ui_is_enabled(ui, node->entity)) {
                best = node;
                best_order = order;
            }
        }
    }
    return best != NULL ? best->entity : 0;
}

static bool is_within(const tecs_ui_node *node, const tecs_ui_node *ancestor)
{
    while (node != NULL && node != ancestor) {
        node = tecs_ui_parent_of(node);
    }
    return node != NULL;
}

static bool is_nearer(const tecs_ui_node *node, const tecs_ui_node *other)
{
    return other == NULL || is_within(node, other) ||
        (!is_within(other, node) && is_drawn_over(node, other));
}

tecs_entity tecs_ui_find_scrolled(const tecs_ui *ui, tecs_point pixel)
{
    const tecs_ui_node *best = tecs_ui_find(ui, tecs_ui_find_hit(ui, pixel));
    tecs_rows rows = tecs_query_rows(ui->viewport_query);
    while (tecs_rows_next(&rows)) {
        for (uint32_t row = 0; row < rows.count; row++) {
            const tecs_ui_node *node = tecs_ui_find(ui, rows.entities[row]);
            if (covers(node, pixel) && is_nearer(node, best) && is_reachable(ui, node->entity)) {
                best = node;
            }
        }
    }
    return best != NULL ? best->entity : 0;
}

tecs_entity tecs_ui_hit(const tecs_world *world, float x, float y)
{
    const tecs_ui *ui = tecs_ui_of(world);
    return ui != NULL ? tecs_ui_find_hit(ui, (tecs_point){x, y}) : 0;
}
