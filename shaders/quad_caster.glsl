// What the vertex stages of the two shadow lanes share. Define QUADS_BINDING first.

#include "quad_varyings.glsl"

layout(std430, set = 0, binding = QUADS_BINDING + 1) readonly buffer Casters {
    uint casterCount;
    uvec2 casters[];
};
layout(set = 1, binding = 0) uniform Mapping { vec2 scale, offset; };

struct Caster {
    vec2 corner;
    vec4 edges;
    vec2 local;   // Of this vertex.
    float height; // Negative if it is mirrored from top to bottom.
    uint flags;
};

// It also fills in what the fragments need.
Caster takeCaster(uint index)
{
    const uint rightCorners = 0x32u; // A bit for each of the two triangles' six vertices.
    const uint bottomCorners = 0x2Cu;
    uvec2 entry = casters[index];
    uint vertex = uint(gl_VertexIndex) % 6u;
    vec2 local = vec2(bitsOf(rightCorners, vertex, 1u), bitsOf(bottomCorners, vertex, 1u));
    uvec4 head = texelFetch(quads, quadTexel(entry.y, 0), 0);
    vec4 edges = uintBitsToFloat(texelFetch(quads, quadTexel(entry.y, 1), 0));
    passOn(entry.y, head, local);
    return Caster(uintBitsToFloat(head.xy), edges, local, uintBitsToFloat(entry.x), head.z);
}

// A shadow has no clip, so the value that its fragments write goes in that place.
void emit(bool isDrawn, vec2 pixel, float value)
{
    gl_Position = vec4(isDrawn ? pixel * scale + offset : vec2(0.0), 0.0, 1.0);
    extras.z = floatBitsToUint(value);
}
