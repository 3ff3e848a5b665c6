// A point of a mesh's surface, and how the G-buffer holds it.

#ifndef MESH_SURFACE_GLSL
#define MESH_SURFACE_GLSL

#include "gbuffer.glsl"
#include "mesh_material.glsl"

// Colours are linear, and the normal is in the world.
struct Surface {
    vec4 base;
    vec3 normal;
    vec3 emission;
    float occlusion, roughness, metallic;
    uint model;
};

vec3 toSrgb(vec3 linear)
{
    vec3 curve = 1.055 * pow(max(linear, 0.0), vec3(1.0 / 2.4)) - 0.055;
    return mix(curve, linear * 12.92, lessThanEqual(linear, vec3(0.0031308)));
}

vec3 fromSrgb(vec3 encoded)
{
    vec3 curve = pow((encoded + 0.055) / 1.055, vec3(2.4));
    return mix(curve, encoded / 12.92, lessThanEqual(encoded, vec3(0.04045)));
}

vec2 foldOctahedron(vec2 point)
{
    return (1.0 - abs(point.yx)) * mix(vec2(1.0), vec2(-1.0), lessThan(point, vec2(0.0)));
}

// Two numbers of 12 bits on an unfolded octahedron. A byte for each axis would band reflections.
vec3 packNormal(vec3 normal)
{
    vec2 point = normal.xy / (abs(normal.x) + abs(normal.y) + abs(normal.z));
    uvec2 steps = uvec2((normal.z < 0.0 ? foldOctahedron(point) : point) * 2047.0 + 2048.5);
    return vec3(steps >> 4, (steps.x & 15u) << 4 | steps.y & 15u) / 255.0;
}

vec3 unpackNormal(vec3 stored)
{
    uvec3 bytes = uvec3(stored * 255.0 + 0.5);
    vec2 point = (vec2(bytes.xy << 4 | uvec2(bytes.z >> 4, bytes.z & 15u)) - 2048.0) / 2047.0;
    float z = 1.0 - abs(point.x) - abs(point.y);
    return normalize(vec3(z < 0.0 ? foldOctahedron(point) : point, z));
}

// The alpha of `orm`, which is 0 for a sprite.
float packModel(uint model)
{
    return float(model + 1u) / 3.0;
}

uint unpackModel(float stored)
{
    return uint(stored * 3.0 + 0.5) - 1u;
}

#endif
