#version 450
// Writes the indices of the sorted blended quads, a tile of them to a group.

#include "quad_lists.glsl"

layout(std430, set = 0, binding = 0) readonly buffer Input { Commands commands; };
layout(std430, set = 0, binding = 1) readonly buffer Pairs { uvec2 pairs[]; };

void main()
{
    uint first = gl_WorkGroupID.x * TECS_SORT_TILE;
    uint end = min(first + TECS_SORT_TILE, commands.blendedCount);
    uint firstIndex = commands.blended.firstIndex;
    for (uint index = first + gl_LocalInvocationID.x; index < end; index += TECS_CULL_THREADS) {
        uint position = pairs[index].y;
        writeFirstTriangle(firstIndex + 6u * index, position);
        writeSecondTriangle(firstIndex + 6u * index + 3u, position);
    }
}
