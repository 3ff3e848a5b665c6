#version 450
// The environment, wherever nothing opaque was drawn.

#include "mesh_scene.glsl"
#include "mesh_surface.glsl"

layout(set = 2, binding = 0) uniform sampler2D albedoTarget;
layout(set = 2, binding = 1) uniform samplerCube environment;

layout(location = 0) out vec4 shown;

void main()
{
    if (texelFetch(albedoTarget, ivec2(gl_FragCoord.xy), 0).a != 0.0) {
        discard;
    }
    vec3 direction = environmentDirection(rayThrough(gl_FragCoord.xy));
    shown = vec4(toSrgb(textureLod(environment, direction, 0.0).rgb * scene.skyIntensity), 1.0);
}
