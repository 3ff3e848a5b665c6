#version 450
// The blended lane. The result is this colour plus what was there times one minus this alpha,
// which serves all three modes. Multiplying needs an alpha for each channel, and so a draw each.

#include "quad_surface.glsl"

layout(set = 3, binding = 0) uniform Channel { vec3 channel; };

layout(location = 0) out vec4 color;

const uint MODE_ADD = 1u;
const uint MODE_MULTIPLY = 2u;

void main()
{
    Surface surface = shade(true);
    float alpha = isClipped() ? 0.0 : surface.coverage * unpackUnorm4x8(essentials.x).a;
    vec3 rgb = colorOf(surface);
    uint mode = extras.x >> QUAD_MODE_SHIFT;
    if (mode == MODE_MULTIPLY) {
        color = vec4(0.0, 0.0, 0.0, alpha * (1.0 - dot(rgb, channel)));
    } else {
        color = vec4(rgb * alpha, mode == MODE_ADD ? 0.0 : alpha);
    }
}
