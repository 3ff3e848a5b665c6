// Works out one fragment of a quad, for any lane. Every material is a case of this one shader.

#include "gbuffer.glsl"
#include "quad.glsl"

layout(location = 0) in vec4 coordinates;
layout(location = 1) flat in uvec4 essentials;
#ifdef PLAIN
const uvec4 extras = uvec4(0u);
#else
layout(location = 2) flat in uvec4 extras;
#endif

layout(set = 3, binding = 0) uniform Paint {
    vec3 channel; // The one that this draw multiplies.
    float time;
} paint;

#include "quad_image.glsl"
#include "quad_shapes.glsl"
#include "quad_field.glsl"
#include "quad_material.glsl"
#include "quad_custom.glsl"

struct Surface {
    Texel texel;
    float coverage; // From 0 to 1. For a blended quad it is the opacity.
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

// Takes a normal to the screen from the axes that `fromScreen` takes a step in pixels to. It turns
// and mirrors, but does not stretch.
vec3 normalOnScreen(vec3 normal, mat2 fromScreen)
{
    float facing = determinant(fromScreen) < 0.0 ? -1.0 : 1.0;
    vec2 right = normalize(vec2(fromScreen[1].y, -fromScreen[0].y));
    vec2 down = normalize(vec2(-fromScreen[1].x, fromScreen[0].x));
    vec3 turned = vec3(facing * (right * normal.x + down * normal.y), normal.z);
    return dot(turned, turned) > TINY ? normalize(turned) : vec3(0.0, 0.0, 1.0);
}

void applyBuiltin(inout Surface surface, vec3 tint, mat2 toLocal, bool blended)
{
    uint material = materialOf(essentials.y);
    float param = unpackUnorm2x16(essentials.y).y;
    Edge edge = shapeEdge(material, coordinates.xy - 0.5, param);
    if (USES(TECS_FEATURE_PANELS) && material == TECS_MATERIAL_PANEL) {
        mat2 slopes = transpose(toLocal);
        edge = panel(coordinates.xy - 0.5, 1.0 / vec2(length(slopes[0]), length(slopes[1])), param);
    }
    if (material == TECS_MATERIAL_GLYPH) {
        edge = Edge((0.5 - surface.coverage) * max(param, TINY), vec2(1.0, 0.0));
        surface.coverage = 1.0;
    }
    if (material == TECS_MATERIAL_GLYPH || material == TECS_MATERIAL_GLYPH_ALPHA) {
        surface.texel.albedo = tint;
    }
    if (material == TECS_MATERIAL_EMISSIVE) {
        surface.texel.emission = surface.texel.albedo * param;
    }
    if (material >= TECS_MATERIAL_CAPSULE && material <= TECS_MATERIAL_ELLIPSE) {
        surface.texel.normal =
            normalOnScreen(domeNormal(material, coordinates.xy - 0.5, param), toLocal);
    }
    surface.coverage *= coverageOf(edge, toLocal, blended);
}

// A normal map has green up, as OpenGL's and most tools' do.
void applyMaps(inout Texel texel, mat2 toTexels)
{
    Image map = quadImage();
    if (turnToMap(map, TECS_MAP_NORMAL)) {
        vec3 normal = (sampleImage(map, coordinates.zw).rgb * 255.0 - 128.0) / 127.0;
        texel.normal = normalOnScreen(normal * vec3(1.0, -1.0, 1.0), toTexels);
    }
    map = quadImage();
    if (turnToMap(map, TECS_MAP_EMISSION)) {
        texel.emission = premultiply(sampleImage(map, coordinates.zw)).rgb;
    }
    map = quadImage();
    if (turnToMap(map, TECS_MAP_ORM)) {
        texel.orm = sampleImage(map, coordinates.zw).rgb;
    }
}

void applyCustom(inout Surface surface, vec4 tint, vec4 color, mat2 toLocal, bool blended)
{
    MaterialInput frag = MaterialInput(coordinates.xy - 0.5, coordinates.zw / spriteSize(), color,
        tint, unpackUnorm2x16(essentials.y).y, blended, paint.time);
    MaterialOutput result = customMaterial(materialOf(essentials.y) - TECS_MATERIAL_COUNT, frag);
    surface.texel = Texel(clamp(result.albedo.rgb, 0.0, 1.0),
        normalOnScreen(result.normal, toLocal), clamp(result.orm, 0.0, 1.0),
        clamp(result.emission.rgb * result.emission.a, 0.0, EMISSION_LIMIT),
        result.lit ? surface.texel.shading : SHADING_UNLIT);
    surface.coverage = result.coverage > 0.0 ? 1.0 : 0.0;
    if (blended) {
        // Where the coverage passes through 0 smoothly, the edge fades in over a pixel.
        float slope = length(vec2(dFdx(result.coverage), dFdy(result.coverage)));
        float softness =
            result.coverage >= min(slope, 1.0) ? 1.0 : result.coverage / max(slope, TINY);
        surface.coverage *= softness * clamp(result.albedo.a, 0.0, 1.0);
    }
}

uint shadingOf(uint flags)
{
    return (flags & QUAD_UNLIT) != 0u      ? SHADING_UNLIT
        : (flags & QUAD_OCCLUDER) != 0u    ? SHADING_OCCLUDER
        : (flags & QUAD_DROP_CASTER) != 0u ? SHADING_DROP_CASTER
                                           : SHADING_LIT;
}

Surface shade(bool blended)
{
    mat2 toLocal = mat2(dFdx(coordinates.xy), dFdy(coordinates.xy));
    mat2 toTexels = mat2(dFdx(coordinates.zw), dFdy(coordinates.zw));
    uint material = materialOf(essentials.y);
    vec4 tint = unpackUnorm4x8(essentials.x);
    vec4 image = USES(TECS_FEATURE_IMAGES) ? sampleImage(quadImage(), coordinates.zw) : vec4(1.0);
    if (USES(TECS_FEATURE_FIELDS) && material == TECS_MATERIAL_FIELD) {
        image = vec4(vec3(1.0), fieldCoverage(quadImage(), toTexels));
    }
    Surface surface = Surface(Texel(tint.rgb * image.rgb, vec3(0.0, 0.0, 1.0), vec3(1.0, 0.5, 0.0),
                                  vec3(0.0), shadingOf(extras.x)),
        image.a);
    if (USES(TECS_FEATURE_MATERIALS)) {
        applyBuiltin(surface, tint.rgb, toLocal, blended);
    }
    surface.coverage *= blended ? tint.a : 1.0;
    if (USES(TECS_FEATURE_MAPS) && material == TECS_MATERIAL_TEXTURED &&
        (essentials.w & TECS_SHAPE_MAPPED) != 0u) {
        applyMaps(surface.texel, toTexels);
    }
    if (USES(TECS_FEATURE_CUSTOM) && material >= TECS_MATERIAL_COUNT &&
        material < TECS_MATERIAL_PANEL) {
        applyCustom(surface, tint, tint * image, toLocal, blended);
    }
    if (USES(TECS_FEATURE_FLASH)) {
        vec4 flash = unpackUnorm4x8(extras.y);
        surface.texel.albedo = mix(surface.texel.albedo, flash.rgb, flash.a);
        surface.texel.emission *= 1.0 - flash.a;
    }
    return surface;
}
