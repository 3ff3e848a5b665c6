#version 450
// Lists the marked instances in order, and writes a draw in each list for each run of one mesh.

#include "mesh_command.glsl"
#include "mesh_instance.glsl"

layout(local_size_x = TECS_MESH_GROUP) in;

#include "mesh_pages.glsl"

layout(std430, set = 0, binding = 3) readonly buffer Marks { uvec4 marks[]; };
layout(std430, set = 0, binding = 4) readonly buffer Sums { uvec4 sums[]; };
layout(std430, set = 0, binding = 5) readonly buffer Ranges { uvec2 ranges[]; };
layout(std430, set = 1, binding = 0) writeonly buffer Survivors { uint survivors[]; };
layout(std430, set = 1, binding = 1) writeonly buffer Commands { Command commands[]; };
layout(set = 2, binding = 0) uniform Job {
    uint groupCount;
    uint listCount;
};

uvec4 bitsBelow(uint thread)
{
    ivec4 kept = clamp(int(thread) - ivec4(0, 32, 64, 96), 0, 32);
    return mix((uvec4(1u) << uvec4(kept & 31)) - 1u, uvec4(~0u), equal(kept, ivec4(32)));
}

// The group's size if there is none.
uint firstBit(uvec4 mark)
{
    uvec4 places = min(uvec4(findLSB(mark)), TECS_MESH_GROUP) + uvec4(0u, 32u, 64u, 96u);
    return min(min(min(places.x, places.y), min(places.z, places.w)), TECS_MESH_GROUP);
}

void main()
{
    uint slot;
    if (!findSlot(slot)) {
        return;
    }
    uint group = gl_WorkGroupID.x;
    uvec4 earlier = bitsBelow(gl_LocalInvocationID.x);
    uvec4 through = bitsBelow(gl_LocalInvocationID.x + 1u);
    uvec4 own = through & ~earlier;
    uvec4 starts = marks[group * 4u + RUN_STARTS];
    uvec4 run = bitsBelow(firstBit(starts & ~through)) & ~earlier;
    uvec4 before = sums[group];
    uvec4 totals = sums[groupCount];
    uint command = before[RUN_STARTS] + countBits(starts & earlier);

    uint listStart = 0u;
    for (uint list = 0u; list < listCount; list++) {
        uvec4 mark = marks[group * 4u + list];
        uint place = listStart + before[list] + countBits(mark & earlier);
        if ((mark & own) != uvec4(0u)) {
            survivors[place] = slot;
        }
        if ((starts & own) != uvec4(0u)) {
            commands[list * totals[RUN_STARTS] + command] =
                drawOf(ranges[meshAt(slot)], place, countBits(mark & run));
        }
        listStart += totals[list];
    }
}
