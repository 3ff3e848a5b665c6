#version 450
// The outline of a caster, in either shadow lane, or the halo of an occluder.

#include "quad_surface.glsl"

layout(location = 0) out vec4 colorTarget;

void main()
{
    if (extras.w != 0u) {
        vec2 inside = min(coordinates.xy, coordinates.zw);
        colorTarget = vec4(0.0, 0.0, 0.0, 1.0 + min(inside.x, inside.y));
        return;
    }
    if (shade(false).coverage <= 0.5) {
        discard;
    }
    colorTarget = vec4(uintBitsToFloat(extras.z));
}
