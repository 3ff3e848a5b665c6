// What the passes of ambient occlusion share. Their targets are smaller than the frame.

#include "mesh_scene.glsl"
#include "mesh_surface.glsl"

layout(set = 2, binding = 0) uniform sampler2D depthTarget;
layout(set = 2, binding = 1) uniform sampler2D normalTarget;

layout(location = 0) out vec4 openness;

// The centre of the view's pixel that a point of the scaled target stands for.
vec2 pixelFor(vec2 scaled)
{
    return clamp(floor(scaled / scene.ssaoScale - 0.01), scene.area.xy, scene.area.xy +
        scene.area.zw - 1.0) + 0.5;
}

// `offset` is from the eye. False where there is a sprite, or nothing.
bool findSurface(vec2 pixel, out vec3 offset)
{
    float stored = texelFetch(depthTarget, ivec2(pixel), 0).r;
    offset = rayThrough(pixel) * viewDepthOf(stored);
    return isMeshDepth(stored);
}

vec3 normalAt(vec2 pixel)
{
    return unpackNormal(texelFetch(normalTarget, ivec2(pixel), 0).rgb);
}

// The side of a scaled texel, in world units, on a surface that faces the camera.
float texelSizeAt(vec3 offset)
{
    return 2.0 * scene.halfHeight * dot(offset, scene.forward) / (scene.area.w * scene.ssaoScale.y);
}

// Keeps a point of a scaled target among the texels that this view wrote.
vec2 keptInView(vec2 scaled)
{
    vec4 bounds = vec4(scene.area.xy, scene.area.xy + scene.area.zw) * scene.ssaoScale.xyxy;
    return clamp(scaled, floor(bounds.xy) + 0.5, ceil(bounds.zw - 0.01) - 0.5);
}
