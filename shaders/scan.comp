#version 450
// Exclusive prefix sums of four counters at once, in place, with the total after the last item.

#include "gpu/kernel_sizes.h"

layout(local_size_x = TECS_SCAN_THREADS) in;

layout(std430, set = 1, binding = 0) buffer Items { uvec4 items[]; };
layout(set = 2, binding = 0) uniform Job { uint count; };

shared uvec4 sums[TECS_SCAN_THREADS];

void main()
{
    uint thread = gl_LocalInvocationID.x;
    uint share = (count + TECS_SCAN_THREADS - 1u) / TECS_SCAN_THREADS;
    uint first = min(thread * share, count);
    uint end = min(first + share, count);

    uvec4 own = uvec4(0u);
    for (uint index = first; index < end; index++) {
        own += items[index];
    }
    uvec4 through = own;
    for (uint reach = 1u; reach < TECS_SCAN_THREADS; reach *= 2u) {
        sums[thread] = through;
        barrier();
        if (thread >= reach) {
            through += sums[thread - reach];
        }
        barrier();
    }

    uvec4 before = through - own;
    for (uint index = first; index < end; index++) {
        uvec4 item = items[index];
        items[index] = before;
        before += item;
    }
    if (thread == TECS_SCAN_THREADS - 1u) {
        items[count] = through;
    }
}
