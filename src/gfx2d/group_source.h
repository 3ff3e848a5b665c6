/// How one entity draws many quads, such as the glyphs of a text or the tiles of a chunk.
///
/// Every entity with `Transform2D` and a source's component is a group. It needs no `Renderable2D`;
/// with one it draws its own quad as well, underneath. All its parts have the entity's depth and
/// spawn order, and are drawn first to last. `Tint`, `Flash`, `Clip`, `Blend`, `Pivot`, `Parallax`,
/// `PreviousTransform2D` and `Disabled` apply. A group out of view costs the GPU no work.
#ifndef TECS_GFX2D_GROUP_SOURCE_H
#define TECS_GFX2D_GROUP_SOURCE_H

#include "tecs/gfx.h"

/// How a part gets its colour and outline from its texels.
typedef enum tecs_part_shading {
    TECS_PART_IMAGE, ///< As the material "textured".
    TECS_PART_ALPHA, ///< Alpha is coverage.
    /// Alpha is a distance field that rises inwards. Edges are smoothed over a pixel at any scale.
    /// It is always filtered, so leave the image "nearest", which costs other quads nothing.
    TECS_PART_FIELD,
} tecs_part_shading;

/// One quad of a `TECS_GROUP_LIST`.
typedef struct tecs_part {
    float x, y, width, height;         ///< In the entity's own units, before its scale.
    uint16_t left, top, right, bottom; ///< In texels, so that the image may grow.
    uint8_t color[4];                  ///< RGBA. It multiplies the tint.
    /// For a field, the value at the outline, out of 65535. The middle is the shape itself, and
    /// less makes it fatter.
    uint16_t edge;
    uint16_t has_own_color; ///< 1 takes only the alpha from the tint.
} tecs_part;

/// Which shader function turns a group's data into quads.
typedef enum tecs_group_kind {
    TECS_GROUP_LIST,  ///< The data is an array of `tecs_part`.
    TECS_GROUP_TILES, ///< `tilePart` in shaders/tile_part.glsl reads it.
} tecs_group_kind;

#define TECS_MOST_GROUP_PARTS (1U << 20)
#define TECS_NO_RANK UINT32_MAX

typedef struct tecs_group {
    /// Given to the source: roughly the most pixels that a unit of the entity's layer covers in any
    /// view, and at least 1.
    float zoom;
    const void *data; ///< Valid until the source's next call. It is sent only if it differs.
    uint32_t size;    ///< In bytes, a multiple of 4.
    uint32_t count;   ///< Of parts. 0 draws nothing.
    /// Around every part, in the entity's own units, before the pivot is applied.
    float left, top, right, bottom;
    /// `Pivot` is in fractions of this. Without a pivot, 0, 0 sits at the entity's position.
    float width, height;
    tecs_image image;
    tecs_part_shading shading;
    uint32_t field_range; ///< The texels, 1 to 63, over which a field goes from 0 to 1.
    bool is_blended;      ///< Even when the tint is opaque.
    bool is_seamless;     ///< Its parts abut each other and those of other groups.
    /// Unless 0, the parts of all groups with this number are drawn together, in
    /// order of rank. That costs a sort whenever the groups in view change.
    uint64_t family;
} tecs_group;

typedef struct tecs_group_source {
    tecs_group_kind kind;
    tecs_component (*component)(void);
    /// Fills in the rest of `group` from the component's `value`, which may hold anything. It is
    /// called for each row of a written block, changed or not, so it should be cheap. It may
    /// change images, but not the world.
    tecs_result (*describe)(
        tecs_world *world, tecs_entity entity, const void *value, tecs_group *group);
    /// For groups in a family: gives each part its rank, or `TECS_NO_RANK` if it is empty. Equal
    /// ranks go by spawn order.
    void (*rank)(tecs_world *world, tecs_entity entity, const void *value, uint32_t *ranks);
    /// May be null. When its result changes, every group is described again.
    uint64_t (*version)(tecs_world *world);
    bool follows_zoom; ///< Every group is described again when that changes, too.
} tecs_group_source;

#endif
