#version 450
// A vertex as a light sees it.

#include "mesh_vertex.glsl"

layout(set = 1, binding = 0) uniform Light {
    mat4 clipFromWorld;
    vec3 origin;
    float inverseRadius; // 0 for the directional light.
};

layout(location = 0) out vec4 reach; // From a local light, in radii; and a cascade's depth.
layout(location = 1) out vec3 uvAndAlpha;
layout(location = 2) flat out uint material;

const float NEAREST = 0.01;

void main()
{
    vec3 position = worldVertex(poseAt(slot)).position;
    vec4 clip = clipFromWorld * vec4(position, 1.0);
    reach = vec4((position - origin) * inverseRadius, clip.z);
    uvAndAlpha = vec3(meshUv, vertexColor().a);
    material = materialAt(slot);
    // There is no depth buffer, so this clips only what is behind a local light.
    gl_Position = vec4(clip.xy, clip.w - NEAREST, clip.w);
}
