#version 450
// Lays the lit colours over the scene, and adds the bloom.

#include "screen.glsl"
#include "screen_features.glsl"

layout(set = 2, binding = 0) uniform sampler2D lit;
layout(set = 2, binding = 1) uniform sampler2D bloom;
layout(set = 2, binding = 2) uniform sampler2D coverage;

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    outputColor = vec4(0.0);
    if (USES(TECS_COMPOSITE_LIT)) {
        outputColor = vec4(texelFetch(lit, pixel, 0).rgb, texelFetch(coverage, pixel, 0).a);
    }
    if (USES(TECS_COMPOSITE_BLOOM)) {
        // Half a texel in from the view's edge, filtering takes nothing from its neighbour.
        vec2 inset = 0.5 * outputSize / vec2(textureSize(bloom, 0));
        vec2 place = clamp(gl_FragCoord.xy, vec2(outputArea.xy) + inset,
            vec2(outputArea.xy + outputArea.zw) - inset);
        outputColor.rgb += parameters[0] * textureLod(bloom, place / outputSize, 0.0).rgb;
    }
}
