// What the three steps of the radix sort share. Each thread of a group looks after one digit.

#include "gpu/kernel_sizes.h"

layout(local_size_x = TECS_SORT_DIGITS) in;

layout(std430, set = 0, binding = 0) readonly buffer Job {
    uvec3 tiles;
    uint pairCount;
};

uint digitOf(uint key, uint shift)
{
    return (key >> shift) & (TECS_SORT_DIGITS - 1u);
}

// The counts have a row for each tile, and then one that says where each digit starts.
uint countIndex(uint row)
{
    return row * TECS_SORT_DIGITS + gl_LocalInvocationID.x;
}
