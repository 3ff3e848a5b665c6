#version 450
// Lays one corner of a caster on the ground, once for each of its strongest lights.

#define QUADS_BINDING 2
#include "quad_caster.glsl"

#define LIGHTS_SAMPLER 0
#define LIGHTS_UNIFORM 1
#include "drop_shadow.glsl"

void main()
{
    Caster caster = takeCaster(uint(gl_VertexIndex) / 6u);
    float base = caster.height < 0.0 ? 0.0 : 1.0;
    vec2 start = caster.corner + caster.edges.zw * base;
    DropShadow shadow = dropShadowOf(start + caster.edges.xy / 2.0,
        abs(caster.height) * length(caster.edges.zw), uint(gl_InstanceIndex));
    vec2 pixel =
        start + caster.edges.xy * caster.local.x + shadow.reach * abs(base - caster.local.y);
    emit((caster.flags & QUAD_DROP_CASTER) != 0u && shadow.reach != vec2(0.0), pixel, shadow.shade);
}
