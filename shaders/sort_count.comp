#version 450
// Counts how often each digit occurs in each tile.

#include "sort.glsl"

layout(std430, set = 0, binding = 1) readonly buffer Pairs { uvec2 pairs[]; };
layout(std430, set = 1, binding = 0) writeonly buffer Counts { uint counts[]; };
layout(set = 2, binding = 0) uniform Digit { uint shift; };

shared uint seen[TECS_SORT_DIGITS];

void main()
{
    uint thread = gl_LocalInvocationID.x;
    seen[thread] = 0u;
    barrier();

    uint first = gl_WorkGroupID.x * TECS_SORT_TILE;
    uint end = min(first + TECS_SORT_TILE, pairCount);
    for (uint index = first + thread; index < end; index += TECS_SORT_DIGITS) {
        atomicAdd(seen[digitOf(pairs[index].x, shift)], 1u);
    }
    barrier();
    counts[countIndex(gl_WorkGroupID.x)] = seen[thread];
}
