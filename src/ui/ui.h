/// A world's UI, and what the files of this folder ask of one another.
///
/// Observers may do anything to the world, so no node or component pointer is kept across an event.
#ifndef TECS_UI_UI_H
#define TECS_UI_UI_H

#include "base/array.h"
#include "base/compiler.h"
#include "base/map.h"
#include "tecs/ecs.h"
#include "tecs/gfx/clip.h"
#include "ui/node.h"

#include <inttypes.h>

typedef struct tecs_ui_pointer {
    bool in_use;
    uint64_t device, finger;
    tecs_point at, pressed_at; ///< Target pixels.
    tecs_entity hovered, captured;
    tecs_entity panned; ///< The viewport that a finger scrolls, or may come to.
    bool dragging, panning;
} tecs_ui_pointer;

typedef struct tecs_ui_scope {
    tecs_entity entity, earlier_focus;
} tecs_ui_scope;

typedef struct tecs_ui_delivery {
    tecs_ui_event *event;
    struct tecs_ui_delivery *outer;
} tecs_ui_delivery;

typedef struct tecs_ui_listener tecs_ui_listener;

/// The push of a left stick that last moved the focus.
typedef struct tecs_ui_stick {
    uint32_t pad, axis;
    float way; ///< 1 or -1, and 0 once it has come back.
} tecs_ui_stick;

typedef struct tecs_ui {
    tecs_world *world;
    tecs_ui_options options; ///< With the viewport as it is now.
    tecs_query *node_query, *interaction_query, *viewport_query, *widget_query;

    tecs_map nodes;   ///< By entity.
    tecs_ui_node top; ///< The parent of roots, and of nodes whose own parent is no node.
    TECS_ARRAY(tecs_ui_node *) sorting;
    const tecs_ui_node *region_holders[TECS_MAX_CLIPS + 1];
    /// Who held each region when the snapshot was saved. It counts until nodes are next placed.
    tecs_entity region_claims[TECS_MAX_CLIPS + 1];
    bool is_newly_loaded;
    bool has_warned_of_sort;
    uint64_t since, sprites_version, fonts_version;
    uint64_t layouts, steps, placements;
    tecs_entity to_reveal;
    tecs_ui_reveal_align reveal_align;

    tecs_ui_listener *listener;
    tecs_ui_delivery *delivery;
    tecs_ui_pointer pointers[1 + TECS_MAX_TOUCHES]; ///< The mouse, then fingers.
    uint64_t settled_at;                            ///< A write counter.
    bool hover_is_stale, was_blocked;
    uint32_t modifiers;
    tecs_ui_stick stick;
    tecs_entity focus;
    bool focus_shows; ///< It did not come from a pointer.
    TECS_ARRAY(tecs_ui_scope) scopes;
    float scroll_at_press[2]; ///< Of the viewport whose thumb is held.

    tecs_ui_theme theme;
    uint64_t dressed_at; ///< A write counter.
    tecs_entity typing;  ///< The field for which text input is on.
    char *composition;
} tecs_ui;

// install.c

/// Null if the world has none. The second sets the error.
tecs_ui *tecs_ui_of(const tecs_world *world);
tecs_ui *tecs_ui_require(const tecs_world *world);

// components.c

tecs_result tecs_ui_register_components(void);
/// Checks a stored value, which a game may have written in place. The message names the entity.
tecs_result tecs_ui_check(tecs_entity entity, tecs_component component, const void *value);

// tree.c, sync.c and content.c

static inline tecs_ui_node *tecs_ui_find(const tecs_ui *ui, tecs_entity entity)
{
    return tecs_map_get(&ui->nodes, entity);
}

tecs_ui_node *tecs_ui_add_node(tecs_ui *ui, tecs_entity entity);
tecs_result tecs_ui_remove_nodes(tecs_rows *rows);
/// A sync inside a membership callback can make a node again for a row that is leaving.
void tecs_ui_remove_strays(tecs_ui *ui);
void tecs_ui_free_nodes(tecs_ui *ui);
void tecs_ui_touch(tecs_ui_node *node);
/// Moves the node to the top, from where `tecs_ui_link_nodes` takes it to its parent.
void tecs_ui_unlink(tecs_ui *ui, tecs_ui_node *node);
tecs_result tecs_ui_link_nodes(tecs_ui *ui);
tecs_result tecs_ui_sort_children(tecs_ui *ui);

/// Brings the nodes up to date with their entities.
tecs_result tecs_ui_sync(tecs_ui *ui);
tecs_result tecs_ui_sync_content(tecs_ui *ui, tecs_ui_node *node);
/// What `Text.wrapWidth` is in a content box of this width.
float tecs_ui_wrap_width(const tecs_ui_node *node, float width);

// frames.c, place.c, write.c and update.c

/// Works out a root's frame and size. Returns whether its mapping to pixels changed.
bool tecs_ui_follow_root(tecs_ui *ui, tecs_ui_node *root, float size[2]);
tecs_point tecs_ui_to_world(const tecs_transform2d *pose, float x, float y);
tecs_point tecs_ui_from_pixels(const tecs_ui_node *root, tecs_point pixel);
tecs_rect tecs_ui_to_pixels(const tecs_ui_node *root, tecs_ui_box box);
/// A movement in target pixels, in the units of a root.
tecs_point tecs_ui_movement(const tecs_ui_node *root, tecs_point from, tecs_point to);

tecs_result tecs_ui_place_nodes(tecs_ui *ui);
/// How far a viewport can scroll.
float tecs_ui_scroll_range(const tecs_ui_node *node, int axis);
tecs_transform2d tecs_ui_transform_of(const tecs_ui_node *node, const tecs_ui_place *place);
tecs_result tecs_ui_write(tecs_ui *ui, const tecs_ui_node *node);

/// Lays out and places whatever has changed.
tecs_result tecs_ui_update(tecs_ui *ui);

// scroll.c

void tecs_ui_release_region(tecs_ui *ui, tecs_ui_node *node);
tecs_result tecs_ui_take_region(tecs_ui *ui, tecs_ui_node *node);
tecs_result tecs_ui_publish_regions(const tecs_ui *ui);
/// The thumb's box within its viewport's, and how far it can travel. It is empty without overflow.
tecs_ui_box tecs_ui_thumb_box(const tecs_ui_node *thumb, float *travel);
/// Scrolls the viewports from `entity` outwards, each by as much as is left.
void tecs_ui_scroll_chain(tecs_ui *ui, tecs_entity entity, tecs_point amount);
void tecs_ui_drag_thumb(tecs_ui *ui, const tecs_ui_event *event);
void tecs_ui_scroll_to_show(tecs_ui *ui, const tecs_ui_node *node, tecs_ui_reveal_align align);

// saving.c

tecs_result tecs_ui_join_snapshots(tecs_ui *ui);

// events.c and hit.c

/// Delivers the event, and unless it is consumed lets a widget or thumb act on it.
tecs_result tecs_ui_send(tecs_ui *ui, tecs_ui_event *event);
tecs_result tecs_ui_send_plain(
    tecs_ui *ui, tecs_ui_event_kind kind, tecs_entity target, tecs_ui_event_source source);
/// Writes the entity's `InteractionState` from the pointers and the focus.
void tecs_ui_show_state(tecs_ui *ui, tecs_entity entity);

bool tecs_ui_is_enabled(const tecs_ui *ui, tecs_entity entity);
bool tecs_ui_is_focusable(const tecs_ui *ui, tecs_entity entity);
tecs_entity tecs_ui_find_hit(const tecs_ui *ui, tecs_point pixel);
/// Where scrolling at this pixel starts: the deepest viewport, unless another node covers it.
tecs_entity tecs_ui_find_scrolled(const tecs_ui *ui, tecs_point pixel);

// pointer.c, focus.c, navigate.c and input.c

tecs_result tecs_ui_handle_mouse(tecs_ui *ui, const tecs_platform_event *event);
tecs_result tecs_ui_handle_finger(tecs_ui *ui, const tecs_platform_event *event);
tecs_result tecs_ui_handle_wheel(tecs_ui *ui, const tecs_platform_event *event);
/// Cancels captures and hovers: all of them, or those that no longer hold.
tecs_result tecs_ui_settle_pointers(tecs_ui *ui, bool cancel_all);

/// `entity` may be 0.
tecs_result tecs_ui_move_focus(tecs_ui *ui, tecs_entity entity, tecs_ui_event_source source);
/// Ends the scopes and the focus that no longer hold.
tecs_result tecs_ui_settle_focus(tecs_ui *ui);
tecs_entity tecs_ui_next_in_tab_order(const tecs_ui *ui, bool backwards);
tecs_entity tecs_ui_next_in_direction(const tecs_ui *ui, int axis, float sign);

tecs_result tecs_ui_listen(tecs_ui *ui);
void tecs_ui_stop_listening(tecs_ui *ui);
/// Notices what was hidden, disabled, despawned or blocked.
tecs_result tecs_ui_settle(tecs_ui *ui);

#endif
