// The blended lanes. The result is this colour plus what was there times one minus this alpha,
// which serves all three modes. Multiplying needs an alpha for each channel, and so a draw each.

#include "quad_surface.glsl"

#ifdef FORWARD
#define LIGHTS_SAMPLER 1
#define LIGHTS_UNIFORM 1
#include "lights.glsl"
#endif

layout(location = 0) out vec4 colorTarget;

const uint MODE_ADD = 1u;
const uint MODE_MULTIPLY = 2u;

void main()
{
    Surface surface = shade(true);
    float alpha = isClipped() ? 0.0 : surface.coverage;
    uint mode = bitsOf(extras.x, QUAD_MODE_SHIFT, 2u);
    // What it multiplies is lit already.
    surface.texel.shading = mode == MODE_MULTIPLY ? SHADING_UNLIT : surface.texel.shading;
#ifdef FORWARD
    vec3 rgb = underLights(surface.texel);
#else
    vec3 rgb = underWhiteLight(surface.texel);
#endif
    if (mode == MODE_MULTIPLY) {
        colorTarget = vec4(0.0, 0.0, 0.0, alpha * (1.0 - dot(rgb, paint.channel)));
    } else {
        colorTarget = vec4(rgb * alpha, mode == MODE_ADD ? 0.0 : alpha);
    }
}
