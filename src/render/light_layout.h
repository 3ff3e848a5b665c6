/// The bits and sizes on which the lighting shaders and the C code agree. GLSL includes this too.
#ifndef TECS_RENDER_LIGHT_LAYOUT_H
#define TECS_RENDER_LIGHT_LAYOUT_H

/// Both textures are arrays that are cut into rows of 2 to this many texels.
#define TECS_LIGHT_ROW_BITS 10U

/// A tile's word is its number of lights, and above that where its list starts.
#define TECS_TILE_COUNT_BITS 8U

/// What the lighting pass can leave out.
#define TECS_LIGHTING_POINTS 0x1U
#define TECS_LIGHTING_OCCLUDERS 0x2U
#define TECS_LIGHTING_DROP_SHADOWS 0x4U

#endif
