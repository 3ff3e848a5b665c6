#version 450
// Writes a draw for each blended instance, in sorted order.

#include "mesh_command.glsl"
#include "mesh_volume.glsl"

layout(std430, set = 0, binding = 2) readonly buffer Pairs { uvec2 pairs[]; };
layout(std430, set = 0, binding = 3) readonly buffer Ranges { uvec2 ranges[]; };
layout(std430, set = 1, binding = 0) writeonly buffer Survivors { uint survivors[]; };
layout(std430, set = 1, binding = 1) writeonly buffer Commands { Command commands[]; };

void main()
{
    uint index = gl_GlobalInvocationID.x;
    if (index < count) {
        uint slot = pairs[index].y;
        survivors[index] = slot;
        commands[index] =
            slot != ~0u ? drawOf(ranges[meshAt(slot)], index, 1u) : drawOf(uvec2(0u), 0u, 0u);
    }
}
