#version 450
// Gives each blended instance the key that sorts it far to near. Those out of view go last.

#include "gpu/kernel_sizes.h"
#include "mesh_volume.glsl"

layout(std430, set = 0, binding = 2) readonly buffer Blended { uint blended[]; };
layout(std430, set = 1, binding = 0) writeonly buffer Pairs { uvec2 pairs[]; };
layout(std430, set = 1, binding = 1) writeonly buffer Job { uvec4 job; };

void main()
{
    uint index = gl_GlobalInvocationID.x;
    if (index == 0u) {
        job = uvec4((count + TECS_SORT_TILE - 1u) / TECS_SORT_TILE, 1u, 1u, count);
    }
    if (index < count) {
        uint slot = blended[index];
        float depth;
        bool inside = isInside(slot, poseAt(slot), depth);
        uint bits = floatBitsToUint(abs(depth));
        pairs[index] = inside ? uvec2(depth < 0.0 ? 0x80000000u + bits : 0x7FFFFFFFu - bits, slot)
                              : uvec2(~0u);
    }
}
