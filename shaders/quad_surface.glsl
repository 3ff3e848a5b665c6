// Works out one fragment of a quad, for either lane. Every material is a case of this one shader.

#include "quad.glsl"
#include "quad_image.glsl"
#include "quad_shapes.glsl"

layout(location = 0) in vec4 coordinates;
layout(location = 1) flat in uvec4 essentials;
#ifdef PLAIN
const uvec4 extras = uvec4(0u);
#else
layout(location = 2) flat in uvec4 extras;
#endif

struct Surface {
    vec3 albedo;
    vec3 emission;
    float coverage; // From 0 to 1, before the tint's alpha.
};

bool isClipped()
{
    if (!USES(TECS_FEATURE_CLIP)) {
        return false;
    }
    uvec2 pixel = uvec2(gl_FragCoord.xy);
    uvec2 first = uvec2(extras.z & 0xFFFFu, extras.z >> 16);
    uvec2 end = uvec2(extras.w & 0xFFFFu, extras.w >> 16);
    return any(lessThan(pixel, first)) || any(greaterThanEqual(pixel, end));
}

// `toLocal` takes a step in pixels to a step within the quad.
float coverageOf(Edge edge, mat2 toLocal, bool blended)
{
    if (!blended) {
        return edge.distance <= 0.0 ? 1.0 : 0.0;
    }
    return clamp(0.5 - edge.distance / length(edge.outward * toLocal), 0.0, 1.0);
}

Surface applyMaterial(Surface surface, vec3 tint, mat2 toLocal, bool blended)
{
    uint material = materialOf(essentials.y);
    float param = unpackUnorm2x16(essentials.y).y;
    Edge edge = shapeEdge(material, coordinates.xy - 0.5, param);
    if (material == TECS_MATERIAL_GLYPH) {
        edge = Edge((0.5 - surface.coverage) * max(param, TINY), vec2(1.0, 0.0));
        surface.coverage = 1.0;
    }
    if (material == TECS_MATERIAL_GLYPH || material == TECS_MATERIAL_GLYPH_ALPHA) {
        surface.albedo = tint;
    }
    if (material == TECS_MATERIAL_EMISSIVE) {
        surface.emission = surface.albedo * param;
    }
    surface.coverage *= coverageOf(edge, toLocal, blended);
    return surface;
}

Surface shade(bool blended)
{
    mat2 toLocal = blended ? mat2(dFdx(coordinates.xy), dFdy(coordinates.xy)) : mat2(1.0);
    vec3 tint = unpackUnorm4x8(essentials.x).rgb;
    vec4 texel = vec4(1.0);
    if (USES(TECS_FEATURE_IMAGES)) {
        uvec2 start = USES(TECS_FEATURE_REGIONS) ? unpackSides(extras.x) : uvec2(0u);
        texel = sampleImage(Image(essentials.z, essentials.w, start), coordinates.zw);
    }
    Surface surface = Surface(tint * texel.rgb, vec3(0.0), texel.a);
    if (USES(TECS_FEATURE_MATERIALS)) {
        surface = applyMaterial(surface, tint, toLocal, blended);
    }
    if (USES(TECS_FEATURE_FLASH)) {
        vec4 flash = unpackUnorm4x8(extras.y);
        surface.albedo = mix(surface.albedo, flash.rgb, flash.a);
        surface.emission *= 1.0 - flash.a;
    }
    return surface;
}

// Under white ambient light alone.
vec3 colorOf(Surface surface)
{
    return min(surface.albedo + surface.emission, 1.0);
}
