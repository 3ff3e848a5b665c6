/// The bits and sizes on which the mesh shaders and the C code agree. GLSL includes this too.
#ifndef TECS_GFX3D_LAYOUT_H
#define TECS_GFX3D_LAYOUT_H

#include "render/depth_layout.h"

/// What a shader can leave out.
#define TECS_MESH_COLORS 0x1U
#define TECS_MESH_SKINS 0x2U
#define TECS_MESH_MORPHS 0x4U
#define TECS_MESH_MASKS 0x8U
#define TECS_MESH_SUN 0x10U
#define TECS_MESH_LIGHTS 0x20U
#define TECS_MESH_LIGHT_SHADOWS 0x40U
#define TECS_MESH_FOG 0x80U
#define TECS_MESH_PROBE 0x100U
#define TECS_MESH_ENVIRONMENT 0x200U
/// A bit for each of a material's maps, from this one up.
#define TECS_MESH_FIRST_MAP 0x400U
/// A bit for each texture array, from this one up.
#define TECS_MESH_FIRST_ARRAY 0x8000U

#define TECS_MAP_BASE_COLOR 0U
#define TECS_MAP_NORMAL 1U
#define TECS_MAP_METALLIC_ROUGHNESS 2U
#define TECS_MAP_OCCLUSION 3U
#define TECS_MAP_EMISSIVE 4U
#define TECS_MAP_COUNT 5U

/// With four shadow maps and the environment, a stage stays within its 16 samplers.
#define TECS_TEXTURE_ARRAYS 11U

/// Where a map's texture lies, in one word. An array of 0 means that it has none.
#define TECS_PLACE_LAYER_SHIFT 4U
#define TECS_PLACE_LAST_LEVEL_SHIFT 16U
#define TECS_PLACE_WRAP_U_SHIFT 20U
#define TECS_PLACE_WRAP_V_SHIFT 22U
#define TECS_PLACE_NEAREST 0x1000000U

/// A material's flags. Its model is in the two lowest bits.
#define TECS_SURFACE_MASKED 0x4U
#define TECS_SURFACE_BLENDED 0x8U
#define TECS_SURFACE_DOUBLE_SIDED 0x10U

/// Instances lie in pages, and a group of the cull shaders takes half of one.
#define TECS_PAGE_SLOTS 256U
#define TECS_PAGE_INDEX_SHIFT 9U ///< In the page table, above the page's count.
#define TECS_MESH_GROUP 128U

/// The lists that culling fills.
#define TECS_LIST_FRONT 0U
#define TECS_LIST_MIRRORED 1U
#define TECS_LIST_DOUBLE_SIDED 2U
#define TECS_LIST_COUNT 3U

#define TECS_CASCADES 3U
#define TECS_LIGHT_TILES 32U ///< Along each side of a view.

#endif
