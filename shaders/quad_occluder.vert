#version 450
// Places one corner of an occluder in the mask.

#define QUADS_BINDING 0
#include "quad_caster.glsl"

void main()
{
    Caster caster = takeCaster();
    vec2 pixel = caster.corner + mat2(caster.edges) * caster.local;
    emit((caster.flags & QUAD_OCCLUDER) != 0u, pixel, abs(caster.height));
}
