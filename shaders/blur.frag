#version 450
// One direction of a 9-tap Gaussian blur, which reads nothing from beyond the view.
//
// In the occluder mask only red is blurred. Green keeps the sharp height, blue becomes the
// greatest height nearby, and alpha keeps the nearness.

#include "screen.glsl"
#include "screen_features.glsl"

layout(set = 2, binding = 0) uniform sampler2D source;

const float WEIGHTS[5] = float[](0.2270270, 0.1945946, 0.1216216, 0.0540541, 0.0162162);

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    ivec2 direction = USES(TECS_FILTER_VERTICAL) ? ivec2(0, 1) : ivec2(1, 0);
    vec4 centre = texelFetch(source, pixel, 0);
    vec4 sum = centre * WEIGHTS[0];
    float tallest = centre.b;
    for (int tap = 1; tap < 5; tap++) {
        vec4 before = texelFetch(source, max(pixel - tap * direction, outputArea.xy), 0);
        vec4 after =
            texelFetch(source, min(pixel + tap * direction, outputArea.xy + outputArea.zw - 1), 0);
        sum += (before + after) * WEIGHTS[tap];
        tallest = max(tallest, max(before.b, after.b));
    }
    outputColor =
        USES(TECS_FILTER_MASK) ? vec4(sum.r, centre.g, tallest, centre.a) : vec4(sum.rgb, 1.0);
}
