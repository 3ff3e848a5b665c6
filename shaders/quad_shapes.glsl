// The builtin shapes, on the square from -0.5 to 0.5 with y down.

// The nearest edge: the distance to it, negative inside, and the direction out through it.
struct Edge {
    float distance;
    vec2 outward;
};

const float TINY = 1e-6;
const float HALF_TURN = 3.141592653589793;

Edge intersect(Edge first, Edge second)
{
    return first.distance > second.distance ? first : second;
}

// Cuts a hole of this size, which may be nothing.
Edge cut(Edge shape, Edge hole, float size)
{
    return size > 0.0 ? intersect(shape, Edge(-hole.distance, -hole.outward)) : shape;
}

Edge disc(vec2 point, float radius)
{
    float reach = length(point);
    return Edge(reach - radius, reach > TINY ? point / reach : vec2(1.0, 0.0));
}

Edge halfPlane(vec2 point, vec2 through, vec2 outward)
{
    return Edge(dot(point - through, outward), outward);
}

Edge box(vec2 point, vec2 halfSize, float radius)
{
    vec2 beyond = abs(point) - halfSize + radius;
    Edge edge = beyond.x > beyond.y ? Edge(beyond.x - radius, vec2(1.0, 0.0))
                                    : Edge(beyond.y - radius, vec2(0.0, 1.0));
    if (min(beyond.x, beyond.y) > 0.0) {
        edge = disc(beyond, radius);
    }
    return Edge(edge.distance, mix(edge.outward, -edge.outward, lessThan(point, vec2(0.0))));
}

// A box whose corners are circular when it is drawn at `size`.
Edge panel(vec2 point, vec2 size, float param)
{
    Edge edge = box(point * size, size / 2.0, min(param, 0.5) * min(size.x, size.y));
    return Edge(edge.distance, edge.outward * size);
}

Edge ellipse(vec2 point, vec2 radii)
{
    Edge unit = disc(point / radii, 1.0);
    vec2 slope = unit.outward / radii;
    return Edge(unit.distance / length(slope), normalize(slope));
}

Edge diagonal(vec2 point, float radius)
{
    float along = clamp((point.x + point.y) / 2.0, radius - 0.5, 0.5 - radius);
    return disc(point - along, radius);
}

// The next three are symmetric, and are given the right half only.
Edge pie(vec2 point, float fraction)
{
    float angle = fraction * HALF_TURN;
    vec2 side = vec2(sin(angle), -cos(angle));
    Edge wedge = halfPlane(point, vec2(0.0), vec2(-side.y, side.x));
    if (dot(point, side) < 0.0) {
        // The side is a ray, so behind the centre the nearest point of it is the centre.
        float facing = wedge.distance > 0.0 ? 1.0 : -1.0;
        Edge centre = disc(point, 0.0);
        wedge = Edge(facing * centre.distance, facing * centre.outward);
    }
    return fraction < 1.0 ? intersect(disc(point, 0.5), wedge) : disc(point, 0.5);
}

Edge star(vec2 point, float valleyRadius)
{
    // Turns the nearest tip upwards, and mirrors the point to that tip's right.
    const vec2 firstValley = vec2(sin(0.2 * HALF_TURN), -cos(0.2 * HALF_TURN));
    const vec2 secondTip = vec2(sin(0.4 * HALF_TURN), -cos(0.4 * HALF_TURN));
    const vec2 thirdTip = vec2(sin(0.8 * HALF_TURN), -cos(0.8 * HALF_TURN));
    vec2 up = vec2(0.0, -1.0);
    up = dot(point, secondTip) > dot(point, up) ? secondTip : up;
    up = dot(point, thirdTip) > dot(point, up) ? thirdTip : up;
    vec2 right = vec2(-up.y, up.x);
    right = dot(point, right) < 0.0 ? -right : right;
    vec2 folded = vec2(dot(point, right), -dot(point, up));

    const vec2 tip = vec2(0.0, -0.5);
    vec2 side = normalize(firstValley * valleyRadius - tip);
    Edge edge = halfPlane(folded, tip, vec2(side.y, -side.x));
    return Edge(edge.distance, edge.outward.x * right - edge.outward.y * up);
}

Edge triangle(vec2 point)
{
    return intersect(halfPlane(point, vec2(0.0, -0.5), normalize(vec2(2.0, -1.0))),
        halfPlane(point, vec2(0.0, 0.5), vec2(0.0, 1.0)));
}

Edge unmirror(Edge edge, vec2 point)
{
    edge.outward.x *= point.x < 0.0 ? -1.0 : 1.0;
    return edge;
}

// A material that is no shape is inside everywhere.
Edge shapeEdge(uint material, vec2 point, float param)
{
    const Edge nowhere = Edge(1e6, vec2(1.0, 0.0));
    float radius = param / 2.0;
    vec2 mirrored = vec2(abs(point.x), point.y);
    switch (material) {
    case TECS_MATERIAL_CAPSULE:
        return param > 0.0 ? box(point, vec2(0.5, radius), radius) : nowhere;
    case TECS_MATERIAL_CIRCLE:
        return disc(point, 0.5);
    case TECS_MATERIAL_ELLIPSE:
        return param > 0.0 ? ellipse(point, vec2(0.5, radius)) : nowhere;
    case TECS_MATERIAL_FRAME:
        return param > 0.0
            ? cut(box(point, vec2(0.5), 0.0), box(point, vec2(0.5 - radius), 0.0), 1.0 - param)
            : nowhere;
    case TECS_MATERIAL_LINE:
        return param > 0.0 ? diagonal(point, radius) : nowhere;
    case TECS_MATERIAL_PIE:
        return param > 0.0 ? unmirror(pie(mirrored, param), point) : nowhere;
    case TECS_MATERIAL_RING:
        return param < 1.0 ? cut(disc(point, 0.5), disc(point, radius), radius) : nowhere;
    case TECS_MATERIAL_ROUNDED:
        return box(point, vec2(0.5), min(param, 0.5));
    case TECS_MATERIAL_STAR:
        return param > 0.0 ? unmirror(star(mirrored, radius), point) : nowhere;
    case TECS_MATERIAL_TRIANGLE:
        return unmirror(triangle(mirrored), point);
    default:
        return Edge(-nowhere.distance, nowhere.outward);
    }
}

// The normal of a circle, an ellipse or a capsule, each of which is domed.
vec3 domeNormal(uint material, vec2 point, float param)
{
    float radius = material == TECS_MATERIAL_CIRCLE ? 0.5 : max(param / 2.0, TINY);
    vec2 slope = point / vec2(0.5, radius);
    if (material == TECS_MATERIAL_CAPSULE) {
        slope.x = (point.x - clamp(point.x, radius - 0.5, 0.5 - radius)) / radius;
    }
    return vec3(slope, sqrt(max(1.0 - dot(slope, slope), 0.0)));
}
