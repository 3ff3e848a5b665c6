#version 450
// Gives the factor that a mesh's occlusion is multiplied by.

#include "mesh_ssao.glsl"

layout(set = 2, binding = 2) uniform sampler2D blurred;

void main()
{
    if (!isMeshDepth(texelFetch(depthTarget, ivec2(gl_FragCoord.xy), 0).r)) {
        discard;
    }
    vec2 scaled = keptInView(gl_FragCoord.xy * scene.ssaoScale);
    openness = vec4(textureLod(blurred, scaled / vec2(textureSize(blurred, 0)), 0.0).r);
}
