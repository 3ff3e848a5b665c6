// What a vertex stage tells the fragments of a culled quad. Define QUADS_BINDING first.

#extension GL_EXT_samplerless_texture_functions : require

#include "quad.glsl"

layout(set = 0, binding = QUADS_BINDING) uniform utexture2D quads;

layout(location = 0) out vec4 coordinates;     // Within the quad from 0 to 1; in texels.
layout(location = 1) flat out uvec4 essentials; // Tint, surface, place, shape of the region.
#ifdef PLAIN
uvec4 extras;
#else
layout(location = 2) flat out uvec4 extras; // The region's start and the flags; flash; clip.
#endif

// A region that overlaps a texel by less than this was meant to end at its border.
const float REGION_SLACK = 1.0 / 32.0;

// Narrows `shape` to the texels that the region may show, and returns the first of them.
uvec2 narrowToRegion(vec4 region, vec2 size, inout uint shape)
{
    vec2 low = min(region.xy, region.zw) + REGION_SLACK;
    vec2 high = max(region.xy, region.zw) - REGION_SLACK;
    vec2 first = floor(low);
    vec2 last = ceil(high) - 1.0;
    uvec2 isPart = uvec2(greaterThanEqual(first, vec2(0.0))) & uvec2(lessThan(last, size)) &
        uvec2(lessThan(last - first, size - 1.0));
    uvec2 wraps = wrapsOf(shape) * (1u - isPart);

    bvec2 isWrapped = notEqual(wraps, uvec2(0u));
    first = mix(clamp(first, vec2(0.0), size - 1.0), vec2(0.0), isWrapped);
    last = mix(clamp(last, first, size - 1.0), size - 1.0, isWrapped);
    shape = packSides(uvec2(last - first)) | (wraps.x << TECS_SHAPE_WRAP_X_SHIFT) |
        (wraps.y << TECS_SHAPE_WRAP_Y_SHIFT) | (shape & (TECS_SHAPE_LINEAR | TECS_SHAPE_MAPPED));
    return uvec2(first);
}

// For the vertex at `local` in the quad whose first texel is `head`. It leaves the clip unset.
void passOn(uint position, uvec4 head, vec2 local)
{
    uvec4 look = texelFetch(quads, quadTexel(position, 2), 0);
    vec2 size = vec2(unpackSides(look.w) + 1u);
    vec2 texel = local * size;
    uvec2 start = uvec2(0u);
    if (USES(TECS_FEATURE_REGIONS)) {
        vec4 region = uintBitsToFloat(texelFetch(quads, quadTexel(position, 3), 0)) * size.xyxy;
        start = narrowToRegion(region, size, look.w);
        texel = region.xy - vec2(start) + local * (region.zw - region.xy);
    }
    coordinates = vec4(local, texel);
    essentials = look;
    extras = uvec4(packSides(start) | head.z >> QUAD_MODE_SHIFT << QUAD_MODE_SHIFT, head.w, 0u, 0u);
}
