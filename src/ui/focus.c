/// The focus, and the scopes that confine it.
#include "ui/widgets/widgets.h"

tecs_result tecs_ui_move_focus(tecs_ui *ui, tecs_entity entity, tecs_ui_event_source source)
{
    tecs_entity left = ui->focus;
    if (left == entity) {
        return TECS_OK;
    }
    if (left != 0) {
        ui->focus = 0;
        tecs_ui_show_state(ui, left);
        TECS_TRY(tecs_ui_follow_typing(ui));
        TECS_TRY(tecs_ui_send_plain(ui, TECS_UI_BLUR, left, source));
    }
    // An observer of the blur may have put the focus elsewhere, or hidden the node.
    if (ui->focus != 0 || !tecs_ui_is_focusable(ui, entity)) {
        return TECS_OK;
    }
    ui->focus = entity;
    ui->focus_shows = source != TECS_UI_BY_POINTER;
    tecs_ui_show_state(ui, entity);
    // What is being pressed must not slide from under the pointer.
    if (source != TECS_UI_BY_POINTER) {
        TECS_TRY(tecs_ui_reveal(ui->world, entity, TECS_UI_REVEAL_NEAREST));
    }
    TECS_TRY(tecs_ui_follow_typing(ui));
    return tecs_ui_send_plain(ui, TECS_UI_FOCUS, entity, source);
}

static tecs_result end_scope(tecs_ui *ui, uint32_t index)
{
    tecs_entity earlier = ui->scopes.items[index].earlier_focus;
    tecs_array_remove(&ui->scopes, index);
    ui->hover_is_stale = true;
    if (index < ui->scopes.count) {
        ui->scopes.items[index].earlier_focus = earlier;
        return TECS_OK;
    }
    return tecs_ui_move_focus(ui, earlier, TECS_UI_BY_PROGRAM);
}

static bool can_be_scope(const tecs_world *world, tecs_entity entity)
{
    return TECS_HAS(world, entity, tecs_ui_focus_scope) && TECS_HAS(world, entity, tecs_ui_style) &&
        !tecs_is_despawning(world, entity);
}

tecs_result tecs_ui_settle_focus(tecs_ui *ui)
{
    for (uint32_t index = 0; index < ui->scopes.count;) {
        if (can_be_scope(ui->world, ui->scopes.items[index].entity)) {
            index++;
        } else {
            TECS_TRY(end_scope(ui, index));
        }
    }
    if (ui->focus != 0 && !tecs_ui_is_focusable(ui, ui->focus)) {
        return tecs_ui_move_focus(ui, 0, TECS_UI_BY_PROGRAM);
    }
    return TECS_OK;
}

/// The world's UI with its focus settled, or null on failure.
static tecs_ui *begin(tecs_world *world, bool *done)
{
    if (done != NULL) {
        *done = false;
    }
    tecs_ui *ui = tecs_ui_require(world);
    return ui != NULL && tecs_ui_settle_focus(ui) == TECS_OK ? ui : NULL;
}

static tecs_result finish(tecs_result result, bool *done, bool was_done)
{
    if (done != NULL) {
        *done = was_done;
    }
    return result;
}

tecs_result tecs_ui_focus(tecs_world *world, tecs_entity node, bool *done)
{
    tecs_ui *ui = begin(world, done);
    if (ui == NULL) {
        return tecs_last_result();
    }
    if (!tecs_ui_is_focusable(ui, node)) {
        return TECS_OK;
    }
    if (ui->focus == node) {
        return tecs_ui_reveal(world, node, TECS_UI_REVEAL_NEAREST);
    }
    return finish(tecs_ui_move_focus(ui, node, TECS_UI_BY_PROGRAM), done, true);
}

tecs_result tecs_ui_blur(tecs_world *world, bool *done)
{
    tecs_ui *ui = begin(world, done);
    if (ui == NULL) {
        return tecs_last_result();
    }
    bool had_focus = ui->focus != 0;
    return finish(tecs_ui_move_focus(ui, 0, TECS_UI_BY_PROGRAM), done, had_focus);
}

tecs_result tecs_ui_push_focus_scope(tecs_world *world, tecs_entity scope, bool *done)
{
    tecs_ui *ui = begin(world, done);
    if (ui == NULL) {
        return tecs_last_result();
    }
    bool applies = can_be_scope(world, scope);
    for (uint32_t index = 0; index < ui->scopes.count; index++) {
        applies &= ui->scopes.items[index].entity != scope;
    }
    if (!applies) {
        return TECS_OK;
    }
    if (!tecs_array_push(&ui->scopes, (tecs_ui_scope){scope, ui->focus})) {
        return TECS_ERR_MEMORY;
    }
    ui->hover_is_stale = true;
    return finish(tecs_ui_move_focus(ui, 0, TECS_UI_BY_PROGRAM), done, true);
}

tecs_result tecs_ui_pop_focus_scope(tecs_world *world, tecs_entity scope, bool *done)
{
    tecs_ui *ui = begin(world, done);
    if (ui == NULL) {
        return tecs_last_result();
    }
    if (ui->scopes.count == 0 || ui->scopes.items[ui->scopes.count - 1].entity != scope) {
        return TECS_OK;
    }
    return finish(end_scope(ui, ui->scopes.count - 1), done, true);
}

tecs_entity tecs_ui_focused(const tecs_world *world)
{
    const tecs_ui *ui = tecs_ui_of(world);
    return ui != NULL && tecs_ui_is_focusable(ui, ui->focus) ? ui->focus : 0;
}
