// The opaque lanes: a fragment is all there or not at all.

#include "quad_surface.glsl"

#ifdef GEOMETRY
#include "gbuffer_write.glsl"
#else
layout(location = 0) out vec4 colorTarget;
#endif

void main()
{
    Surface surface = shade(false);
    vec2 fromCentre = abs(coordinates.xy - 0.5);
    bool isOutside =
        (essentials.z & PLACE_OVERSIZED) != 0u && max(fromCentre.x, fromCentre.y) > 0.5;
    if (surface.coverage <= 0.5 || isOutside || isClipped()) {
        discard;
    }
#ifdef GEOMETRY
    writeGbuffer(surface.texel);
#else
    colorTarget = vec4(underWhiteLight(surface.texel), 1.0);
#endif
}
