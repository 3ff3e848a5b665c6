/// Finds the rows that changed, and copies what layout needs from them.
#include "gfx2d/sheets/sprite_size.h"
#include "gfx2d/text/fonts.h"
#include "tecs/gfx/animation.h"
#include "tecs/gfx/draw.h"
#include "tecs/gfx/text.h"
#include "ui/ui.h"

#include <string.h>

typedef tecs_result (*sync_fn)(tecs_ui *ui, tecs_ui_node *node, const void *value);

static void mark_changed(tecs_ui_node *node)
{
    tecs_flex_invalidate(&node->flex);
    tecs_ui_touch(node);
}

static void mark_reordered(tecs_ui_node *node)
{
    tecs_ui_node_of(node->flex.parent)->unsorted = true;
    mark_changed(node);
}

static tecs_result sync_style(tecs_ui *ui, tecs_ui_node *node, const void *value)
{
    (void)ui;
    const tecs_ui_style *style = value;
    if (style == NULL || memcmp(style, &node->flex.style, sizeof *style) == 0) {
        return TECS_OK;
    }
    TECS_TRY(tecs_ui_check(node->entity, TECS_ID(tecs_ui_style), style));
    (style->order != node->flex.style.order ? mark_reordered : mark_changed)(node);
    node->flex.style = *style;
    return TECS_OK;
}

static tecs_result sync_parent(tecs_ui *ui, tecs_ui_node *node, const void *value)
{
    tecs_entity parent = value != NULL ? ((const tecs_child_of *)value)->target : 0;
    if (parent != node->wanted_parent) {
        node->wanted_parent = parent;
        tecs_ui_unlink(ui, node);
    }
    return TECS_OK;
}

static tecs_result sync_content(tecs_ui *ui, tecs_ui_node *node, const void *value)
{
    (void)value;
    return tecs_ui_sync_content(ui, node);
}

/// A `Text` that was set whole has lost the width that the layout gave it, even with equal words.
static tecs_result sync_text(tecs_ui *ui, tecs_ui_node *node, const void *value)
{
    (void)value;
    if (node->intrinsic.wrap) {
        tecs_ui_touch(node);
    }
    return tecs_ui_sync_content(ui, node);
}

static tecs_result sync_sprite(tecs_ui *ui, tecs_ui_node *node, const void *value)
{
    (void)value;
    tecs_point size;
    TECS_TRY(tecs_sprite_size_of(ui->world, node->entity, &size));
    if (size.x != node->sprite_size.x || size.y != node->sprite_size.y) {
        node->sprite_size = size;
        tecs_ui_touch(node);
    }
    return tecs_ui_sync_content(ui, node);
}

static tecs_result touch(tecs_ui *ui, tecs_ui_node *node, const void *value)
{
    (void)ui, (void)value;
    tecs_ui_touch(node);
    return TECS_OK;
}

/// For a row that is new to its archetype, and so may have lost any component.
static tecs_result sync_arrival(tecs_ui *ui, tecs_ui_node *node, const void *value)
{
    (void)value;
    const tecs_world *world = ui->world;
    tecs_entity entity = node->entity;
    bool is_root = TECS_HAS(world, entity, tecs_ui_root);
    if (is_root != node->is_root) {
        node->is_root = is_root;
        tecs_ui_unlink(ui, node);
    }
    uint32_t spawn_order = tecs_spawn_order(world, entity);
    if (spawn_order != node->spawn_order) {
        node->spawn_order = spawn_order;
        mark_reordered(node);
    }
    node->is_thumb = TECS_HAS(world, entity, tecs_ui_scrollbar);
    node->is_disabled = TECS_HAS(world, entity, tecs_disabled);
    bool skipped = node->is_thumb || node->is_disabled;
    bool scrolls = TECS_HAS(world, entity, tecs_ui_scroll);
    if (skipped != node->flex.skipped || scrolls != node->flex.scrolls) {
        node->flex.skipped = skipped;
        node->flex.scrolls = scrolls;
        mark_changed(node);
    }
    tecs_ui_touch(node);
    TECS_TRY(sync_parent(ui, node, TECS_GET(world, entity, tecs_child_of)));
    return sync_sprite(ui, node, NULL);
}

typedef struct watch {
    tecs_component component;
    sync_fn sync;
    bool checked; ///< Wild values are refused here, so that what reads them later need not.
    bool all;     ///< Rows that were not written count too.
} watch;

static tecs_result sync_column(tecs_ui *ui, tecs_archetype *archetype, const watch *column)
{
    tecs_row_range range = {0};
    uint64_t since = column->all ? 0 : ui->since;
    while (tecs_archetype_next_change(archetype, column->component, since, &range)) {
        const tecs_entity *entities = tecs_archetype_entities(archetype);
        const char *values = tecs_archetype_read(archetype, column->component);
        size_t size = values != NULL ? tecs_component_describe(column->component)->layout.size : 0;
        for (uint32_t row = range.first; row < range.first + range.count; row++) {
            tecs_ui_node *node = tecs_ui_find(ui, entities[row]);
            if (node == NULL && (node = tecs_ui_add_node(ui, entities[row])) == NULL) {
                return TECS_ERR_MEMORY;
            }
            const void *value = values != NULL ? values + row * size : NULL;
            if (column->checked) {
                TECS_TRY(tecs_ui_check(node->entity, column->component, value));
            }
            TECS_TRY(column->sync(ui, node, value));
        }
    }
    return TECS_OK;
}

static tecs_result sync_rows(tecs_ui *ui, bool sprites_changed, bool fonts_changed)
{
    const watch columns[] = {
        {.sync = sync_arrival},
        {.component = TECS_ID(tecs_ui_style), .sync = sync_style},
        {.component = TECS_ID(tecs_child_of), .sync = sync_parent},
        {.component = TECS_ID(tecs_ui_intrinsic), .sync = sync_content},
        {.component = TECS_ID(tecs_text), .sync = sync_text, .all = fonts_changed},
        {.component = TECS_ID(tecs_sprite), .sync = sync_sprite, .all = sprites_changed},
        {.component = TECS_ID(tecs_animation), .sync = sync_sprite},
        {.component = TECS_ID(tecs_ui_root), .sync = touch, .checked = true},
        {.component = TECS_ID(tecs_ui_scrollbar), .sync = touch, .checked = true},
        {.component = TECS_ID(tecs_ui_corners), .sync = touch, .checked = true},
        {.component = TECS_ID(tecs_ui_scroll), .sync = touch},
        {.component = TECS_ID(tecs_ui_paint), .sync = touch},
        {.component = TECS_ID(tecs_size2d), .sync = touch},
        {.component = TECS_ID(tecs_pivot), .sync = touch},
        {.component = TECS_ID(tecs_relative_transform2d), .sync = touch},
    };
    tecs_rows rows = tecs_query_rows(ui->node_query);
    while (tecs_rows_next(&rows)) {
        for (size_t index = 0; index < TECS_COUNT_OF(columns); index++) {
            TECS_TRY(sync_column(ui, rows.archetype, &columns[index]));
        }
    }
    return TECS_OK;
}

tecs_result tecs_ui_sync(tecs_ui *ui)
{
    uint64_t sprites = tecs_sprite_sizes_version();
    uint64_t fonts = tecs_fonts_version();
    bool sprites_changed = sprites != ui->sprites_version;
    bool fonts_changed = fonts != ui->fonts_version;
    if (sprites_changed || fonts_changed || tecs_world_write_counter(ui->world) != ui->since) {
        TECS_TRY(sync_rows(ui, sprites_changed, fonts_changed));
        tecs_ui_remove_strays(ui);
        ui->sprites_version = sprites;
        ui->fonts_version = fonts;
    }
    TECS_TRY(tecs_ui_link_nodes(ui));
    return tecs_ui_sort_children(ui);
}
