/// What a Tiled map holds, as plain structs. `tecs/tiled.h` loads and spawns them.
///
/// No string is null. A path starts where the map's own does, and has forward slashes.
#ifndef TECS_TMX_H
#define TECS_TMX_H

#include "tecs/error.h"

TECS_BEGIN_DECLARATIONS

// Grids

typedef enum tecs_grid_orientation {
    TECS_GRID_ORTHOGONAL,
    TECS_GRID_ISOMETRIC,
    TECS_GRID_STAGGERED,
    TECS_GRID_HEXAGONAL,
} tecs_grid_orientation;

/// Which of two overlapping tiles of an orthogonal grid is drawn first.
typedef enum tecs_render_order {
    TECS_RENDER_RIGHT_DOWN,
    TECS_RENDER_RIGHT_UP,
    TECS_RENDER_LEFT_DOWN,
    TECS_RENDER_LEFT_UP,
} tecs_render_order;

typedef enum tecs_stagger_axis {
    TECS_STAGGER_Y, ///< Every other row is shifted.
    TECS_STAGGER_X, ///< Every other column is.
} tecs_stagger_axis;

typedef enum tecs_stagger_index {
    TECS_STAGGER_ODD,
    TECS_STAGGER_EVEN,
} tecs_stagger_index;

/// How cells are arranged. Zeroed is orthogonal.
typedef struct tecs_grid_layout {
    tecs_grid_orientation orientation;
    tecs_render_order render_order;
    tecs_stagger_axis stagger_axis;
    tecs_stagger_index stagger_index;
    uint32_t hex_side_length;
} tecs_grid_layout;

/// Tiled's flip bits. The diagonal one swaps x and y, before the other two.
#define TECS_TILE_FLIP_H 0x80000000U
#define TECS_TILE_FLIP_V 0x40000000U
#define TECS_TILE_FLIP_D 0x20000000U   ///< On a hexagonal grid, turns by 60 degrees instead.
#define TECS_TILE_TURN_120 0x10000000U ///< Only on a hexagonal grid.
#define TECS_TILE_FLIPS 0xF0000000U

/// A tile as a cell or an object shows it. Zeroed is none.
typedef struct tecs_tile {
    uint32_t tileset; ///< From 1.
    uint32_t id;      ///< From 0.
    uint32_t flips;
} tecs_tile;

// Properties

typedef struct tecs_tmx_color {
    float r, g, b, a;
} tecs_tmx_color;

typedef enum tecs_tmx_type {
    TECS_TMX_STRING,
    TECS_TMX_INT,
    TECS_TMX_FLOAT,
    TECS_TMX_BOOL,
    TECS_TMX_COLOR,
    TECS_TMX_FILE,
    TECS_TMX_OBJECT,
    TECS_TMX_CLASS,
    TECS_TMX_LIST,
} tecs_tmx_type;

/// Sorted by name, unless they are the items of a list.
typedef struct tecs_tmx_properties {
    const struct tecs_tmx_property *items;
    uint32_t count;
} tecs_tmx_properties;

typedef struct tecs_tmx_property {
    const char *name;
    tecs_tmx_type type;
    const char *custom_type; ///< The name of its class or enum.
    const char *text;        ///< The value as it was written; for a file, its path.
    double number;           ///< Of an int or a float; a bool as 0 or 1; an object's id.
    tecs_tmx_color color;
    tecs_tmx_properties members; ///< Of a class or a list.
} tecs_tmx_property;

/// Null if there is none of that name.
TECS_API const tecs_tmx_property *tecs_tmx_property_of(
    tecs_tmx_properties properties, const char *name);

// Objects

typedef enum tecs_tmx_shape {
    TECS_TMX_RECTANGLE,
    TECS_TMX_ELLIPSE,
    TECS_TMX_CAPSULE,
    TECS_TMX_POINT,
    TECS_TMX_POLYGON,
    TECS_TMX_POLYLINE,
    TECS_TMX_TEXT,
    TECS_TMX_TILE,
    TECS_TMX_UNKNOWN, ///< From a newer Tiled. A warning names it.
} tecs_tmx_shape;

typedef struct tecs_tmx_point {
    double x, y;
} tecs_tmx_point;

typedef struct tecs_tmx_text {
    const char *text;
    const char *font_family;
    uint32_t pixel_size;
    tecs_tmx_color color;
    bool wrap, bold, italic, underline, strikeout, kerning;
    const char *halign; ///< "left", "center", "right" or "justify".
    const char *valign; ///< "top", "center" or "bottom".
} tecs_tmx_text;

/// As Tiled shows it in its properties panel, with what it takes from its template and its tile.
typedef struct tecs_tmx_object {
    uint32_t id;
    const char *name;
    const char *class_name;
    double x, y, width, height;
    double rotation; ///< Degrees clockwise about x, y.
    float opacity;
    bool visible;
    tecs_tmx_shape shape;
    const tecs_tmx_point *points; ///< Of a polygon or a polyline, from x, y.
    uint32_t point_count;
    const tecs_tmx_text *text; ///< Null unless it is one.
    tecs_tile tile;
    tecs_tmx_properties properties;
    const char *file; ///< With `line`, where it is written.
    uint32_t line;
} tecs_tmx_object;

// Tilesets

typedef struct tecs_tmx_image {
    const char *path; ///< Empty if it is embedded.
    const char *name; ///< The path, with "#" and the colour key if it has one.
    uint32_t width, height;
    uint32_t index; ///< Among the map's images.
} tecs_tmx_image;

typedef struct tecs_tmx_frame {
    uint32_t id;
    uint32_t milliseconds;
} tecs_tmx_frame;

typedef struct tecs_tmx_tile {
    uint32_t id;
    const char *class_name;
    const tecs_tmx_image *image;
    uint32_t x, y, width, height; ///< Within the image.
    bool is_soft;                 ///< Some pixel is neither opaque nor clear.
    const tecs_tmx_frame *frames;
    uint32_t frame_count;
    const tecs_tmx_object *shapes; ///< From the collision editor.
    uint32_t shape_count;
    tecs_tmx_properties properties;
} tecs_tmx_tile;

typedef struct tecs_tmx_tileset {
    const char *name;
    const char *class_name;
    const char *path;   ///< Empty if it is embedded.
    uint32_t first_gid; ///< 0 if only a template names it.
    uint32_t tile_width, tile_height, spacing, margin, columns;
    int32_t offset_x, offset_y;
    tecs_tmx_point alignment; ///< The point of a tile object that is its x, y, in fractions.
    bool fits_grid;           ///< Its tiles are drawn at the size of the map's cells.
    bool keeps_aspect;        ///< When they are resized.
    /// Unless 0, its collision shapes are drawn on an isometric cell of this size.
    uint32_t isometric_width, isometric_height;
    const tecs_tmx_image *image; ///< Null for a collection of images.
    const tecs_tmx_tile *tiles;  ///< All of them, by ascending id.
    uint32_t tile_count;
    tecs_tmx_properties properties;
} tecs_tmx_tileset;

/// Null if there is none with that id.
TECS_API const tecs_tmx_tile *tecs_tmx_tile_of(const tecs_tmx_tileset *tileset, uint32_t id);

// Layers

typedef enum tecs_tmx_layer_kind {
    TECS_TMX_TILE_LAYER,
    TECS_TMX_OBJECT_LAYER,
    TECS_TMX_IMAGE_LAYER,
} tecs_tmx_layer_kind;

typedef enum tecs_tmx_blend {
    TECS_TMX_NORMAL,
    TECS_TMX_ADD,
    TECS_TMX_MULTIPLY,
} tecs_tmx_blend;

/// With the offsets, opacity, tint, parallax, visibility and properties of its groups folded in.
typedef struct tecs_tmx_layer {
    tecs_tmx_layer_kind kind;
    uint32_t id;
    const char *name;
    const char *class_name;
    const char *group; ///< The names of its groups, outermost first, joined by "/".
    bool visible;
    float opacity;
    tecs_tmx_color tint;
    tecs_tmx_blend blend;
    double offset_x, offset_y;
    double parallax_x, parallax_y;
    tecs_tmx_properties properties;

    struct tecs_tmx_cells *cells; ///< Private; see `tecs_tiled_get_tile`.

    const tecs_tmx_object *objects;
    uint32_t object_count;
    bool is_top_down; ///< Objects are drawn by y, and not in order.

    const tecs_tmx_image *image; ///< May be null.
    bool repeat_x, repeat_y;
} tecs_tmx_layer;

typedef struct tecs_tmx {
    const char *path;
    const char *class_name;
    tecs_grid_layout layout;
    uint32_t width, height; ///< In cells.
    uint32_t tile_width, tile_height;
    bool infinite;
    tecs_tmx_point parallax_origin;
    tecs_tmx_color background; ///< Clear unless it was set.
    tecs_tmx_properties properties;
    const tecs_tmx_tileset *tilesets;
    uint32_t tileset_count;
    const tecs_tmx_layer *layers; ///< Bottom first.
    uint32_t layer_count;
    /// What was not understood and was left out, each with its file and line.
    const char *const *warnings;
    uint32_t warning_count;
} tecs_tmx;

TECS_END_DECLARATIONS

#endif
