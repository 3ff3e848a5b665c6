#version 450
// Culls the places that hold an entity's own quad.

#include "quad_cull_inputs.glsl"
#include "quad_place.glsl"
#include "quad_plan.glsl"
#include "frame_pick.glsl"
#include "quad_instance.glsl"

bool hasPlan()
{
    return USES(TECS_FEATURE_ANY_PARTS) && spanCount != 0u;
}

uint cullPlace(uint place)
{
    Span span = hasPlan() ? spanAt(place) : Span(0u, 0u, 0u, 0u);
    uint slot = TECS_ORDER_HOLE;
    if (span.kind == 0u) {
        slot = order[span.first + place - span.firstPlace];
    }
    return slot != TECS_ORDER_HOLE ? cull(place, instanceQuad(slot)) : KIND_CULLED;
}

#include "quad_marks.glsl"

void main()
{
    markGroup(hasPlan() ? sweptGroup().x : gl_WorkGroupID.x, false);
}
