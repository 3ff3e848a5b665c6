#version 450
// Turns each tile's counts into the number of pairs with that digit in earlier tiles.

#include "sort.glsl"

layout(std430, set = 1, binding = 0) buffer Counts { uint counts[]; };

shared uint totals[TECS_SORT_DIGITS];

void main()
{
    uint tileCount = tiles.x;
    uint total = 0u;
    for (uint tile = 0u; tile < tileCount; tile++) {
        uint count = counts[countIndex(tile)];
        counts[countIndex(tile)] = total;
        total += count;
    }
    totals[gl_LocalInvocationID.x] = total;
    barrier();

    uint start = 0u;
    for (uint digit = 0u; digit < gl_LocalInvocationID.x; digit++) {
        start += totals[digit];
    }
    counts[countIndex(tileCount)] = start;
}
