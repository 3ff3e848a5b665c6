// Places one corner of a culled quad.
//
// A small or upright quad is drawn over its whole pixels, and what its fragments need is worked
// out backwards from there. That is exact whatever the rasteriser's precision, and never clipped.

#define QUADS_BINDING 0
#include "quad_varyings.glsl"
#include "render/depth_layout.h"

layout(set = 1, binding = 0) uniform Target {
    vec2 target;
    float meshesAt; // The depth from which quads are behind meshes, or below 0 if there are none.
    uvec4 clips[128]; // Two to an element: first pixel and end, 16 bits an axis.
};

// Fragments are shaded in whole blocks of pixels, at most this many a side.
const float BLOCK = 4.0;
// Every rasteriser can place a vertex on multiples of this.
const float SUBPIXEL = 1.0 / 16.0;
// How far outside its corner pixel's centre a triangle starts.
const float CORNER_GAP = 0.25;

// The legs of a triangle that passes just outside `far`. One ends near its `room`, and the other,
// which has less of it, is as short as that allows.
vec2 legsAround(vec2 far, vec2 room)
{
    vec2 ratios = room / far;
    float chosen = clamp(max(ratios.x, ratios.y), 1.9, 2.3);
    float other = chosen / (chosen - 1.0);
    vec2 legs = far * (ratios.x > ratios.y ? vec2(chosen, other) : vec2(other, chosen));
    return (ceil(legs / SUBPIXEL) + 2.0) * SUBPIXEL;
}

// The triangle has its right angle just outside one corner pixel's centre, and passes just
// outside the opposite one. Its tips go where the quad's own blocks have pixels to spare, or near
// the target's edge inwards, so that it is not clipped.
vec2 triangleAround(vec4 pixels, vec2 vertex)
{
    vec2 size = pixels.zw - pixels.xy;
    vec2 spareBefore = mod(pixels.xy, BLOCK);
    vec2 spareAfter = mod(-pixels.zw, BLOCK);
    vec2 leaning = mix(pixels.xy + pixels.zw - target, spareBefore - spareAfter,
        greaterThan(min(pixels.xy, target - pixels.zw), size + 1.0));
    bvec2 pointsBack = greaterThan(leaning, vec2(0.0));

    vec2 room = size + mix(spareAfter, spareBefore, pointsBack);
    vec2 legs = min(size.x, size.y) > 0.0 ? legsAround(size - 1.0 + CORNER_GAP, room) : vec2(0.0);
    vec2 reach = 0.5 - CORNER_GAP + vertex * legs;
    return mix(pixels.xy + reach, pixels.zw - reach, pointsBack);
}

void main()
{
    uint position = uint(gl_VertexIndex) >> 2;
    vec2 vertex = vec2(gl_VertexIndex & 1, (gl_VertexIndex >> 1) & 1);
    uvec4 head = texelFetch(quads, quadTexel(position, 0), 0);
    vec4 edges = uintBitsToFloat(texelFetch(quads, quadTexel(position, 1), 0));
    vec2 corner = uintBitsToFloat(head.xy);
    bool isSmall = (head.z & QUAD_SMALL) != 0u;
    float reach = (head.z & QUAD_SMOOTH) != 0u ? SMOOTH_REACH : 0.0;
    float area = areaOf(edges);

    vec2 pixel;
    vec2 local;
    if (isSmall || edges.yz == vec2(0.0) || edges.xw == vec2(0.0)) {
        vec4 pixels = pixelsWithin(boundsOf(corner, edges, reach), target);
        pixel = isSmall ? triangleAround(pixels, vertex) : mix(pixels.xy, pixels.zw, vertex);
        vec2 from = pixel - corner;
        local = vec2(areaOf(vec4(from, edges.zw)), areaOf(vec4(edges.xy, from))) / area;
    } else {
        vec2 margin = reach * vec2(length(edges.zw), length(edges.xy)) / abs(area);
        local = vertex + (2.0 * vertex - 1.0) * margin;
        pixel = corner + edges.xy * local.x + edges.zw * local.y;
    }
    float depth = float(head.z & QUAD_DEPTH_MASK) / float(QUAD_DEPTH_MASK + 1u);
    if (meshesAt >= 0.0) {
        depth = depth < meshesAt ? depth * TECS_MESH_NEAREST_DEPTH
                                 : mix(TECS_MESH_FARTHEST_DEPTH, 1.0, depth);
    }
    gl_Position = vec4((2.0 * pixel - target) / target * vec2(1.0, -1.0), depth, 1.0);

    passOn(position, head, local);
    essentials.z |= isSmall ? PLACE_OVERSIZED : 0u;
    if (USES(TECS_FEATURE_CLIP)) {
        uint index = bitsOf(essentials.y, TECS_SURFACE_CLIP_SHIFT, 8u);
        uvec4 both = clips[index / 2u];
        extras.zw = index % 2u == 0u ? both.xy : both.zw;
    }
}
