/// Installing the UI, and the components that say where its nodes go.
///
/// The system "tecs.UiLayout" runs in `RenderFirst`. It writes each node's `Layout`, `Transform2D`
/// and `Clip`, and draws nothing itself. Of a node's `RelativeTransform2D` it keeps only z, which
/// is added to the parent's.
#ifndef TECS_UI_LAYOUT_H
#define TECS_UI_LAYOUT_H

#include "tecs/platform/input.h"
#include "tecs/ui/style.h"

TECS_BEGIN_DECLARATIONS

/// Zero means the default.
typedef struct tecs_ui_options {
    float width, height; ///< The viewport in logical pixels, outside an application; 800 by 450.
    float pixel_density; ///< Target pixels to a logical one, likewise; 1.
    int32_t layer;       ///< Becomes z-sorted, screen-space, unlit and overlay; 16.
    uint32_t first_clip, last_clip; ///< The clip regions that viewports may take; 1 and 255.
    float wheel_step;               ///< Logical pixels a notch; 40.
    float drag_threshold;           ///< Logical pixels; 4.
    tecs_input *input;              ///< That of the world's application.
    tecs_input_layer input_layer;
} tecs_ui_options;

/// A repeat with null or equal options does nothing.
TECS_API tecs_result tecs_ui_install(tecs_world *world, const tecs_ui_options *options);

/// Sets the viewport, in logical pixels. An application's world follows its target instead.
TECS_API tecs_result tecs_ui_resize(tecs_world *world, float width, float height, float density);

/// How many passes had anything to lay out.
TECS_API uint64_t tecs_ui_layouts(const tecs_world *world);

typedef enum tecs_ui_space {
    TECS_UI_SPACE_SCREEN, ///< On the UI's layer, in logical pixels.
    TECS_UI_SPACE_WORLD,  ///< On the layer of the root's `Transform2D`, in world units.
} tecs_ui_space;

typedef enum tecs_ui_sizing {
    TECS_UI_SIZING_AUTO,   ///< Fills the viewport. For the screen.
    TECS_UI_SIZING_MANUAL, ///< `width` by `height`. In the world, the transform is its top left.
    TECS_UI_SIZING_CAMERA, ///< Covers the active camera's view. For the world.
} tecs_ui_sizing;

/// "ui.Root": the top of a tree. Its size replaces that of its style. Nodes under no root are
/// hidden.
typedef struct tecs_ui_root {
    tecs_ui_space space;
    tecs_ui_sizing sizing;
    float width, height;
} tecs_ui_root;

/// "ui.Layout": a node's border box within its parent's, before scrolling, in whole logical pixels.
/// All zero while it is hidden. It is not saved.
typedef struct tecs_ui_layout {
    float x, y, width, height;
    float content_width, content_height; ///< How far its content reaches, padding included.
} tecs_ui_layout;

/// "ui.Paint": if true, as by default, the node's quad is centred and scaled to its box.
typedef struct tecs_ui_paint {
    bool value;
} tecs_ui_paint;

/// "ui.Corners": keeps the `Material` of a painted node a box with corners of this radius, in
/// logical pixels. It brings `Paint`, `Material` and `RoundCorners` along.
typedef struct tecs_ui_corners {
    float radius;
} tecs_ui_corners;

typedef enum tecs_ui_source {
    TECS_UI_SOURCE_CUSTOM, ///< `width` by `height`.
    TECS_UI_SOURCE_IMAGE,  ///< The `Sprite`'s region, whose aspect is kept.
    TECS_UI_SOURCE_TEXT,   ///< The `Text`'s block.
} tecs_ui_source;

/// "ui.Intrinsic": the natural size of a leaf. Start from `tecs_ui_intrinsic_of`.
typedef struct tecs_ui_intrinsic {
    tecs_ui_source source;
    float width, height;
    float min_width; ///< How narrow flexing may make it.
    float scale;     ///< Multiplies the natural size, and scales text; above 0.
    bool wrap;       ///< Text wraps to its box: the layout sets its wrap width.
} tecs_ui_intrinsic;

static inline tecs_ui_intrinsic tecs_ui_intrinsic_of(tecs_ui_source source)
{
    tecs_ui_intrinsic intrinsic = {source, 0.0F, 0.0F, 0.0F, 1.0F, false};
    return intrinsic;
}

/// "ui.Scroll": makes a node a viewport, which shifts and clips its descendants. The layout keeps
/// each offset between 0 and the content's size less the box's. It takes one clip region.
typedef struct tecs_ui_scroll {
    float x, y;
} tecs_ui_scroll;

typedef enum tecs_ui_axis {
    TECS_UI_VERTICAL,
    TECS_UI_HORIZONTAL,
} tecs_ui_axis;

/// "ui.Scrollbar": makes a viewport's child its thumb, which can be dragged. By default vertical,
/// 6 thick, inset by 2 and at least 18 long.
typedef struct tecs_ui_scrollbar {
    tecs_ui_axis axis;
    float thickness, inset, min_length;
} tecs_ui_scrollbar;

TECS_ENGINE_COMPONENT_(tecs_ui_root);
TECS_ENGINE_COMPONENT_(tecs_ui_layout);
TECS_ENGINE_COMPONENT_(tecs_ui_paint);
TECS_ENGINE_COMPONENT_(tecs_ui_corners);
TECS_ENGINE_COMPONENT_(tecs_ui_intrinsic);
TECS_ENGINE_COMPONENT_(tecs_ui_scroll);
TECS_ENGINE_COMPONENT_(tecs_ui_scrollbar);

typedef enum tecs_ui_reveal_align {
    TECS_UI_REVEAL_NEAREST, ///< As little as shows it.
    TECS_UI_REVEAL_START,
    TECS_UI_REVEAL_CENTER,
    TECS_UI_REVEAL_END,
} tecs_ui_reveal_align;

/// Scrolls every viewport above the node to show it: at once, or if its spawn is staged, in the
/// next layout. Does nothing for a hidden node.
TECS_API tecs_result tecs_ui_reveal(
    tecs_world *world, tecs_entity node, tecs_ui_reveal_align align);

/// The upright box around a node in target pixels, as last laid out. Fails if it is not shown.
TECS_API tecs_result tecs_ui_bounds_of(
    const tecs_world *world, tecs_entity node, tecs_rect *bounds);

/// Every field but `input` and `input_layer`.
TECS_API extern const tecs_struct tecs_ui_options_layout;

TECS_END_DECLARATIONS

#endif
