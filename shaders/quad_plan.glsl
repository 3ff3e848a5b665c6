// Reads the plan, which says what is at each place. It holds batches, spans and sweeps.

// A run of places.
struct Span {
    uint firstPlace;
    uint first; // A part, or without an owner a place in the entities' draw order.
    uint kind;  // Its owner's feature bit, or 0.
    uint owner; // The index of its first vector: in the plan for a batch, else among the owners.
};

// The last of `count` vectors from `first` whose x is at most `key`.
uvec4 searchPlan(uint first, uint count, uint key)
{
    for (uint left = count; left > 1u; left -= left / 2u) {
        first += plan[first + left / 2u].x <= key ? left / 2u : 0u;
    }
    return plan[first];
}

Span spanAt(uint place)
{
    uvec4 span = searchPlan(firstSpan, spanCount, place);
    return Span(span.x, span.y, span.z, span.w);
}

// The group of places that these threads sweep, and whether an earlier kernel has marked it.
uvec2 sweptGroup()
{
    uvec4 sweep = searchPlan(firstSweep, sweepCount, gl_WorkGroupID.x);
    return uvec2(sweep.y + gl_WorkGroupID.x - sweep.x, sweep.z);
}
