#version 450
// Culls the places that hold a part of a group or batch. It is a kernel of its own because a
// software driver runs both sides of every branch.

#include "quad_cull_inputs.glsl"
#include "quad_place.glsl"
#include "quad_plan.glsl"
#include "frame_pick.glsl"
#include "quad_group.glsl"

uint cullPlace(uint place)
{
    Span span = spanAt(place);
    if (span.kind == 0u) {
        return KIND_CULLED;
    }
    return cull(place, partQuad(span, span.first + place - span.firstPlace));
}

#include "quad_marks.glsl"

void main()
{
    uvec2 swept = sweptGroup();
    markGroup(swept.x, swept.y != 0u);
}
