// Which slots a group of threads looks after. The page table is the third storage buffer.
//
// A group has four marks of 128 bits: the survivors of each list, and then the slots that start a
// run of one mesh. Each such run is one instanced draw.

layout(std430, set = 0, binding = 2) readonly buffer Pages { uint pages[]; };

const uint RUN_STARTS = TECS_LIST_COUNT;
const uint GROUPS_PER_PAGE = TECS_PAGE_SLOTS / TECS_MESH_GROUP;

// False beyond the page's last instance.
bool findSlot(out uint slot)
{
    uint page = pages[gl_WorkGroupID.x / GROUPS_PER_PAGE];
    uint place = gl_GlobalInvocationID.x % TECS_PAGE_SLOTS;
    slot = (page >> TECS_PAGE_INDEX_SHIFT) * TECS_PAGE_SLOTS + place;
    return place < (page & ((1u << TECS_PAGE_INDEX_SHIFT) - 1u));
}

uint countBits(uvec4 mark)
{
    ivec4 counts = bitCount(mark);
    return uint(counts.x + counts.y + counts.z + counts.w);
}
