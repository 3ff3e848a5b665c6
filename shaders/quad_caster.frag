#version 450
// The outline of a caster, in either shadow lane.

#include "quad_surface.glsl"

layout(location = 0) out vec4 colorTarget;

void main()
{
    if (shade(false).coverage <= 0.5) {
        discard;
    }
    colorTarget = vec4(uintBitsToFloat(extras.z));
}
