/// The bits and sizes on which the lighting shaders and the C code agree. GLSL includes this too.
#ifndef TECS_RENDER_LIGHT_LAYOUT_H
#define TECS_RENDER_LIGHT_LAYOUT_H

/// Both textures are arrays that are cut into rows of 2 to this many texels.
#define TECS_LIGHT_ROW_BITS 10U

/// What the lighting pass can leave out.
#define TECS_LIGHTING_POINTS 0x1U
#define TECS_LIGHTING_OCCLUDERS 0x2U
#define TECS_LIGHTING_DROP_SHADOWS 0x4U
#define TECS_LIGHTING_NEARNESS 0x8U ///< The mask's alpha can be trusted.

/// The occluder mask's alpha is its nearness: 1 in the box around an occluder, falling to 0 over
/// this share of the mask along either axis. A ray leaps over what that shows to be empty.
#define TECS_NEARNESS_REACH 0.15
/// With more casters than this, finding it would cost more than it saves, so it is 1 everywhere.
#define TECS_MOST_SPARSE_CASTERS 48U

#define TECS_COMPOSITE_LIT 0x1U ///< Without it, `scene` has the lit colours already.
#define TECS_COMPOSITE_BLOOM 0x2U

#define TECS_FILTER_VERTICAL 0x1U
#define TECS_FILTER_MASK 0x2U ///< The input is the occluder mask, and not a colour.
#define TECS_FILTER_WIDE 0x4U ///< The output is too small for one sample to see every input pixel.

#endif
