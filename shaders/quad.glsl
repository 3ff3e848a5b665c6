// What the stages that cull and draw 2D quads share.

#include "gfx2d/layout.h"

layout(constant_id = 0) const uint FEATURES = 0xFFFFFFFFu;
#define USES(feature) ((FEATURES & (feature)) != 0u)

// A culled quad is four texels:
//   0  the corner at local 0, 0 in pixels; depth and the flags below; flash
//   1  the two edges from that corner, in pixels
//   2  tint; surface; the image's place; the image's shape
//   3  the sprite's region
const uint QUAD_DEPTH_MASK = (1u << TECS_DEPTH_BITS) - 1u;
const uint QUAD_SMALL = 1u << 24;  // Drawn as one triangle around its pixels.
const uint QUAD_SMOOTH = 1u << 25; // Its edges fade over a pixel, so it reaches further.
const uint QUAD_MODE_SHIFT = 26u;
const uint QUAD_UNLIT = 1u << 28;
const uint QUAD_OCCLUDER = 1u << 29;
const uint QUAD_DROP_CASTER = 1u << 30;

// In the place word that the fragment stage gets: the triangle goes beyond the quad.
const uint PLACE_OVERSIZED = 1u << 31;

const float SMOOTH_REACH = 1.0;

ivec2 quadTexel(uint position, int texel)
{
    uint column = position % TECS_QUADS_PER_ROW * TECS_QUAD_TEXELS;
    return ivec2(int(column) + texel, position / TECS_QUADS_PER_ROW);
}

uint bitsOf(uint word, uint shift, uint count)
{
    return (word >> shift) & ((1u << count) - 1u);
}

uint materialOf(uint surface)
{
    return bitsOf(surface, 0u, 8u);
}

// Two numbers that each fit the side of an image.
uvec2 unpackSides(uint word)
{
    return uvec2(word, word >> TECS_SHAPE_SIDE_BITS) & ((1u << TECS_SHAPE_SIDE_BITS) - 1u);
}

uint packSides(uvec2 sides)
{
    return sides.x | (sides.y << TECS_SHAPE_SIDE_BITS);
}

uvec2 wrapsOf(uint shape)
{
    return uvec2(shape >> TECS_SHAPE_WRAP_X_SHIFT, shape >> TECS_SHAPE_WRAP_Y_SHIFT) & 3u;
}

float areaOf(vec4 edges)
{
    return edges.x * edges.w - edges.y * edges.z;
}

// Left, top, right and bottom.
vec4 boundsOf(vec2 corner, vec4 edges, float reach)
{
    return vec4(corner + min(edges.xy, 0.0) + min(edges.zw, 0.0) - reach,
        corner + max(edges.xy, 0.0) + max(edges.zw, 0.0) + reach);
}

// The whole pixels of the target whose centres are within the bounds.
vec4 pixelsWithin(vec4 bounds, vec2 target)
{
    return clamp(ceil(bounds - 0.5), vec4(0.0), target.xyxy);
}
