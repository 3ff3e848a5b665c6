// Runs `cullPlace` for a group of places, a thread to each, and marks the ones that can be seen.

const uint MASKS_PER_GROUP = TECS_CULL_THREADS / TECS_MASK_BITS;

// A mask for each kind that is drawn, and in the place of the one that is not, for casters.
const uint LISTS = 4u;

shared uint groupMasks[MASKS_PER_GROUP * LISTS];

void writeMasks(uint group, bool addsToThem)
{
    uvec4 total = uvec4(0u);
    for (uint index = 0u; index < MASKS_PER_GROUP; index++) {
        uint first = index * LISTS;
        uvec4 mask = uvec4(groupMasks[first], groupMasks[first + 1u], groupMasks[first + 2u],
            USES(TECS_FEATURE_CASTERS) ? groupMasks[first + 3u] : 0u);
        if (addsToThem) {
            mask |= masks[group * MASKS_PER_GROUP + index];
        }
        masks[group * MASKS_PER_GROUP + index] = mask;
        total += uvec4(bitCount(mask));
    }
    totals[group] = total;
}

void markGroup(uint group, bool addsToThem)
{
    uint thread = gl_LocalInvocationID.x;
    if (thread < MASKS_PER_GROUP * LISTS) {
        groupMasks[thread] = 0u;
    }
    barrier();

    uint place = group * TECS_CULL_THREADS + thread;
    uint kind = place < count ? cullPlace(place) : KIND_CULLED;
    uint first = thread / TECS_MASK_BITS * LISTS;
    uint bit = 1u << (thread % TECS_MASK_BITS);
    if (kind % ALSO_CASTS != KIND_CULLED) {
        atomicOr(groupMasks[first + kind % ALSO_CASTS], bit);
    }
    if (USES(TECS_FEATURE_CASTERS) && kind >= ALSO_CASTS) {
        atomicOr(groupMasks[first + KIND_CULLED], bit);
    }
    barrier();

    if (thread == 0u) {
        writeMasks(group, addsToThem);
    }
}
