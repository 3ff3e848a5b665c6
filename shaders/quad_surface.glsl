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

// `rise` is how much the field changes over the width of the soft edge.
float fieldStep(float value, float edge, float rise)
{
    // The field ends at 0, so the soft edge must end before that.
    return clamp(0.5 + (value - edge) / max(min(rise, 2.0 * edge), TINY), 0.0, 1.0);
}

// `toTexels` takes a step in pixels to a step in the image. `centre` is the field at the fragment.
float fieldCoverage(Image image, float centre, mat2 toTexels)
{
    const float finelyDrawn = 1.5; // In texels to a pixel.
    uint param = essentials.y >> TECS_SURFACE_PARAM_SHIFT;
    float edge = float(bitsOf(param, 0u, TECS_FIELD_EDGE_BITS)) / float(1u << TECS_FIELD_EDGE_BITS);
    float texels = sqrt(abs(determinant(toTexels)));
    float rise = texels / float(param >> TECS_FIELD_EDGE_BITS);
    if (texels <= finelyDrawn) {
        return fieldStep(centre, edge, rise);
    }
    // A stroke may be thinner than a pixel, which one sample would draw too heavy or miss.
    float sum = 0.0;
    for (uint corner = 0u; corner < 4u; corner++) {
        vec2 offset = vec2(corner & 1u, corner >> 1) / 2.0 - 0.25;
        sum += fieldStep(sampleImage(image, coordinates.zw + toTexels * offset).a, edge, rise / 2.0);
    }
    return sum / 4.0;
}

Surface shade(bool blended)
{
    mat2 toLocal = blended ? mat2(dFdx(coordinates.xy), dFdy(coordinates.xy)) : mat2(1.0);
    vec3 tint = unpackUnorm4x8(essentials.x).rgb;
    mat2 toTexels = mat2(dFdx(coordinates.zw), dFdy(coordinates.zw));
    uvec2 start = USES(TECS_FEATURE_REGIONS) ? unpackSides(extras.x) : uvec2(0u);
    Image image = Image(essentials.z, essentials.w, start);
    vec4 texel = USES(TECS_FEATURE_IMAGES) ? sampleImage(image, coordinates.zw) : vec4(1.0);
    if (USES(TECS_FEATURE_FIELDS) && materialOf(essentials.y) == TECS_MATERIAL_FIELD) {
        texel = vec4(vec3(1.0), fieldCoverage(image, texel.a, toTexels));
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
