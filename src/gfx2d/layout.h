/// The bits and sizes on which the 2D shaders and the C code agree. GLSL includes this too.
#ifndef TECS_GFX2D_LAYOUT_H
#define TECS_GFX2D_LAYOUT_H

/// What the shaders can leave out until some content needs it.
#define TECS_FEATURE_IMAGES 0x001U
#define TECS_FEATURE_REGIONS 0x002U
#define TECS_FEATURE_FILTERING 0x004U ///< Linear filtering or wrapping.
#define TECS_FEATURE_GEOMETRY 0x008U  ///< Size2D, Pivot or Parallax.
#define TECS_FEATURE_PREVIOUS 0x010U
#define TECS_FEATURE_MATERIALS 0x020U
#define TECS_FEATURE_FLASH 0x040U
#define TECS_FEATURE_CLIP 0x080U
#define TECS_FEATURE_PLACEMENTS 0x100U ///< Layers that reach the screen in different ways.
#define TECS_FEATURE_BLENDED 0x200U
#define TECS_FEATURE_FRAMES 0x400U ///< Sprites whose frame the GPU picks.
#define TECS_FEATURE_LISTS 0x800U  ///< This and the next two are the kinds of owner.
#define TECS_FEATURE_TILES 0x1000U
#define TECS_FEATURE_FED 0x2000U
#define TECS_FEATURE_FIELDS 0x4000U ///< Parts that are distance fields.
#define TECS_FEATURE_MAPS 0x8000U   ///< Images with material maps.
#define TECS_FEATURE_CASTERS 0x10000U
#define TECS_FEATURE_CUSTOM 0x20000U ///< A game's own materials.
#define TECS_FEATURE_PANELS 0x40000U
#define TECS_FEATURE_ANY_PARTS (TECS_FEATURE_LISTS | TECS_FEATURE_TILES | TECS_FEATURE_FED)

/// A look's flags. The low half is the image's id.
#define TECS_LOOK_IMAGE_MASK 0xFFFFU
#define TECS_LOOK_MODE_SHIFT 16U ///< Two bits: the blend mode.
#define TECS_LOOK_BLENDED 0x040000U
#define TECS_LOOK_HIDDEN 0x080000U
#define TECS_LOOK_REGION 0x100000U    ///< The region stream has its row.
#define TECS_LOOK_GEOMETRY 0x200000U  ///< The geometry stream has its row.
#define TECS_LOOK_SIZED 0x400000U     ///< The size there replaces the image's.
#define TECS_LOOK_PREVIOUS 0x800000U  ///< The previous-pose stream has its row.
#define TECS_LOOK_PLAYBACK 0x1000000U ///< The playback stream has its row.
#define TECS_LOOK_SEAMLESS 0x2000000U ///< Its parts abut.
#define TECS_LOOK_OCCLUDER 0x4000000U ///< With either of these two, its geometry has a height.
#define TECS_LOOK_DROP_SHADOW 0x8000000U

/// The vectors of four words that an owner of parts takes.
#define TECS_OWNER_VECTORS 5U
/// The words that a `tecs_part` takes.
#define TECS_PART_WORDS 8U

/// A look's surface: a byte of material id, a byte of clip index and 16 bits of parameter.
#define TECS_SURFACE_CLIP_SHIFT 8U
#define TECS_SURFACE_PARAM_SHIFT 16U

#define TECS_MATERIAL_TEXTURED 0U
#define TECS_MATERIAL_CAPSULE 1U
#define TECS_MATERIAL_CIRCLE 2U
#define TECS_MATERIAL_ELLIPSE 3U
#define TECS_MATERIAL_EMISSIVE 4U
#define TECS_MATERIAL_FRAME 5U
#define TECS_MATERIAL_GLYPH 6U
#define TECS_MATERIAL_GLYPH_ALPHA 7U
#define TECS_MATERIAL_LINE 8U
#define TECS_MATERIAL_PIE 9U
#define TECS_MATERIAL_RING 10U
#define TECS_MATERIAL_ROUNDED 11U
#define TECS_MATERIAL_STAR 12U
#define TECS_MATERIAL_TRIANGLE 13U
#define TECS_MATERIAL_COUNT 14U ///< The shaders number a game's own from here.
/// No name has these two. The first is "rounded" with circular corners.
#define TECS_MATERIAL_PANEL 254U
/// Its parameter is the field's range, above the value at its edge.
#define TECS_MATERIAL_FIELD 255U
#define TECS_FIELD_EDGE_BITS 10U

/// The atlas is a row-major sequence of square tiles, across a page and then down it.
#define TECS_TILE_BITS 4U
#define TECS_PAGE_TILE_BITS 7U ///< A page is 2 to this many tiles a side.

/// An image's place: its first tile, and above that its tiles to a row, less one.
#define TECS_PLACE_PITCH_SHIFT 22U
#define TECS_PLACE_PITCH_BITS 9U
/// An image's shape: its last column and last row, how each axis wraps, and its filter.
#define TECS_SHAPE_SIDE_BITS 13U
#define TECS_SHAPE_WRAP_X_SHIFT 26U
#define TECS_SHAPE_WRAP_Y_SHIFT 28U
#define TECS_SHAPE_LINEAR 0x40000000U
/// The tile before its first has a texel for each map, which holds that map's first tile, or 0.
#define TECS_SHAPE_MAPPED 0x80000000U
#define TECS_MAP_NORMAL 0U
#define TECS_MAP_EMISSION 1U
#define TECS_MAP_ORM 2U
#define TECS_MAP_COUNT 3U

/// An unused place in the draw order.
#define TECS_ORDER_HOLE 0xFFFFFFFFU

#define TECS_SHADOWS_PER_CASTER 4U

#define TECS_DEPTH_BITS 24U
#define TECS_CULL_THREADS 128U
/// Culling keeps one mask of survivors for each this many places in the draw order.
#define TECS_MASK_BITS 32U

/// The opaque lane has a draw, in a pass of its own, for each this many places in the draw order.
/// That bounds the memory of a driver that bins a whole pass before it draws any of it.
#define TECS_SLICE_PLACES 0x100000U
#define TECS_MOST_SLICES 6U
/// The indices of this many quads fit a storage buffer.
#define TECS_MOST_PLACES 5592320U

/// Culling leaves each survivor in a texture, as this many texels at its place in the draw order.
#define TECS_QUAD_TEXELS 4U
#define TECS_QUADS_PER_ROW 1024U

#endif
