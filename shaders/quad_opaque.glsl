// The opaque lane: a fragment is all there or not at all.

#include "quad_surface.glsl"

layout(location = 0) out vec4 color;

void main()
{
    Surface surface = shade(false);
    vec2 fromCentre = abs(coordinates.xy - 0.5);
    bool isOutside =
        (essentials.z & PLACE_OVERSIZED) != 0u && max(fromCentre.x, fromCentre.y) > 0.5;
    if (surface.coverage <= 0.5 || isOutside || isClipped()) {
        discard;
    }
    color = vec4(colorOf(surface), 1.0);
}
