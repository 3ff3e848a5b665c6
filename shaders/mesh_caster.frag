#version 450
// A caster's distance from the light. The target keeps the least.

#define MATERIALS_BINDING TECS_TEXTURE_ARRAYS
#include "mesh_maps.glsl"

layout(location = 0) in vec4 reach;
layout(location = 1) in vec3 uvAndAlpha;
layout(location = 2) flat in uint material;

layout(location = 0) out vec4 distance;

void main()
{
    if (USES(TECS_MESH_MASKS)) {
        Footprint footprint = footprintOf(uvAndAlpha.xy);
        if ((materials[material].flags & TECS_SURFACE_MASKED) != 0u) {
            float alpha = sampleMap(material, TECS_MAP_BASE_COLOR, footprint, vec4(1.0)).a;
            if (alpha * uvAndAlpha.z * materials[material].base.a < materials[material].cutoff) {
                discard;
            }
        }
    }
    distance = vec4(length(reach.xyz) + reach.w);
}
