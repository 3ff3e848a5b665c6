#version 450
// Moves each pair to its place. A pair's rank among equals comes from a mask of the threads that
// hold its digit, so the result does not depend on the order in which threads run.

#include "sort.glsl"

layout(std430, set = 0, binding = 1) readonly buffer Pairs { uvec2 pairs[]; };
layout(std430, set = 0, binding = 2) readonly buffer Counts { uint counts[]; };
layout(std430, set = 1, binding = 0) writeonly buffer Sorted { uvec2 sorted[]; };
layout(set = 2, binding = 0) uniform Digit { uint shift; };

shared uvec2 holders[TECS_SORT_DIGITS];
shared uint nextPlace[TECS_SORT_DIGITS];

uint countBits(uvec2 mask)
{
    return uint(bitCount(mask.x) + bitCount(mask.y));
}

void main()
{
    uint thread = gl_LocalInvocationID.x;
    uint bit = 1u << (thread % 32u);
    uvec2 earlierThreads = thread < 32u ? uvec2(bit - 1u, 0u) : uvec2(~0u, bit - 1u);
    uint place = counts[countIndex(tiles.x)] + counts[countIndex(gl_WorkGroupID.x)];

    uint first = gl_WorkGroupID.x * TECS_SORT_TILE;
    uint end = min(first + TECS_SORT_TILE, pairCount);
    for (uint start = first; start < end; start += TECS_SORT_DIGITS) {
        holders[thread] = uvec2(0u);
        nextPlace[thread] = place;
        barrier();

        bool present = start + thread < end;
        uvec2 pair = pairs[min(start + thread, end - 1u)];
        uint digit = digitOf(pair.x, shift);
        if (present) {
            atomicOr(holders[digit][thread / 32u], bit);
        }
        barrier();

        if (present) {
            sorted[nextPlace[digit] + countBits(holders[digit] & earlierThreads)] = pair;
        }
        place += countBits(holders[thread]);
        barrier();
    }
}
