#version 450
// Takes each place in the draw order to the screen, and marks the ones that can be seen.

#include "quad_cull_inputs.glsl"
#include "quad_place.glsl"
#include "frame_pick.glsl"
#include "quad_instance.glsl"
#include "quad_group.glsl"

layout(local_size_x = TECS_CULL_THREADS) in;

const uint MASKS_PER_GROUP = TECS_CULL_THREADS / TECS_MASK_BITS;

shared uint groupMasks[MASKS_PER_GROUP * KIND_CULLED];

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
        uint first = index * KIND_CULLED;
        uvec4 mask = uvec4(groupMasks[first], groupMasks[first + 1u], groupMasks[first + 2u], 0u);
        masks[gl_WorkGroupID.x * MASKS_PER_GROUP + index] = mask;
        total += uvec4(bitCount(mask));
    }
    totals[gl_WorkGroupID.x] = total;
}

void main()
{
    uint thread = gl_LocalInvocationID.x;
    if (thread < MASKS_PER_GROUP * KIND_CULLED) {
        groupMasks[thread] = 0u;
    }
    barrier();

    uint place = gl_GlobalInvocationID.x;
    uint kind = place < count ? cullPlace(place) : KIND_CULLED;
    if (kind != KIND_CULLED) {
        atomicOr(groupMasks[thread / TECS_MASK_BITS * KIND_CULLED + kind],
            1u << (thread % TECS_MASK_BITS));
    }
    barrier();

    if (thread == 0u) {
        writeMasks();
    }
}
