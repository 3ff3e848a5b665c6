#version 450
// Takes each place in the draw order to the screen, and marks the ones that can be seen.

#include "quad_cull_inputs.glsl"
#include "quad_place.glsl"
#include "frame_pick.glsl"
#include "quad_instance.glsl"
#include "quad_group.glsl"

layout(local_size_x = TECS_CULL_THREADS) in;

const uint MASKS_PER_GROUP = TECS_CULL_THREADS / TECS_MASK_BITS;

// A mask for each kind that is drawn, and in the place of the one that is not, for casters.
const uint LISTS = 4u;

shared uint groupMasks[MASKS_PER_GROUP * LISTS];

uint cullPlace(uint place)
{
    uint index = place;
    if (USES(TECS_FEATURE_ANY_PARTS) && spanCount != 0u) {
        Span span = spanAt(place);
        index = span.first + place - span.firstPlace;
        if (span.kind != 0u) {
            return cull(place, partQuad(span, index));
        }
    }
    uint slot = order[index];
    return slot != TECS_ORDER_HOLE ? cull(place, instanceQuad(slot)) : KIND_CULLED;
}

void writeMasks()
{
    uvec4 total = uvec4(0u);
    for (uint index = 0u; index < MASKS_PER_GROUP; index++) {
        uint first = index * LISTS;
        uvec4 mask = uvec4(groupMasks[first], groupMasks[first + 1u], groupMasks[first + 2u],
            USES(TECS_FEATURE_CASTERS) ? groupMasks[first + 3u] : 0u);
        masks[gl_WorkGroupID.x * MASKS_PER_GROUP + index] = mask;
        total += uvec4(bitCount(mask));
    }
    totals[gl_WorkGroupID.x] = total;
}

void main()
{
    uint thread = gl_LocalInvocationID.x;
    if (thread < MASKS_PER_GROUP * LISTS) {
        groupMasks[thread] = 0u;
    }
    barrier();

    uint place = gl_GlobalInvocationID.x;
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
        writeMasks();
    }
}
