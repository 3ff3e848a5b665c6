#version 450
// Places one corner of an occluder in the mask. The casters are followed by their halos, which
// write the mask's nearness.

#define QUADS_BINDING 0
#include "quad_caster.glsl"
#include "render/light_layout.h"

// Its fragments are told how far inside each side of the caster's box they are.
void emitHalo(Caster caster, bool isOccluder)
{
    vec2 centre = (caster.corner + (caster.edges.xy + caster.edges.zw) / 2.0) * scale + offset;
    vec2 extent = (abs(caster.edges.xy) + abs(caster.edges.zw)) / 2.0 * abs(scale);
    bool isCrowded = casterCount > TECS_MOST_SPARSE_CASTERS;
    vec2 low = isCrowded ? vec2(-1.0) : clamp(centre - extent, -1.0, 1.0);
    vec2 high = isCrowded ? vec2(1.0) : clamp(centre + extent, -1.0, 1.0);
    const float reach = 2.0 * TECS_NEARNESS_REACH; // Clip space is 2 wide.
    vec2 place = mix(low - reach, high + reach, caster.local);
    gl_Position = vec4(isOccluder || isCrowded ? place : vec2(0.0), 0.0, 1.0);
    coordinates = vec4(place - low, high - place) / reach;
    extras.w = 1u;
}

void main()
{
    uint index = uint(gl_VertexIndex) / 6u;
    bool isHalo = index >= casterCount;
    Caster caster = takeCaster(isHalo ? index - casterCount : index);
    bool isOccluder = (caster.flags & QUAD_OCCLUDER) != 0u;
    if (isHalo) {
        emitHalo(caster, isOccluder);
    } else {
        emit(isOccluder, caster.corner + mat2(caster.edges) * caster.local, abs(caster.height));
    }
}
