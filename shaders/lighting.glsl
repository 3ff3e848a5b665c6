// Lights one pixel of the G-buffer.

#include "screen_features.glsl"

layout(set = 2, binding = 0) uniform sampler2D albedoTarget;
layout(set = 2, binding = 1) uniform sampler2D normalTarget;
layout(set = 2, binding = 2) uniform sampler2D ormTarget;
layout(set = 2, binding = 3) uniform sampler2D emissionTarget;
layout(set = 2, binding = 4) uniform sampler2D occluders;
layout(set = 2, binding = 5) uniform sampler2D dropShadows;

#define LIGHTS_SAMPLER 6
#define LIGHTS_UNIFORM 0
#include "lights.glsl"

// Low enough that blurring it cannot overflow a half float.
const float BRIGHTEST = 1024.0;

// A ray that clears an occluder by less than this share of its height is partly blocked, which
// softens the shadow's far end.
const float PENUMBRA = 0.15;
const float TEXELS_PER_SAMPLE = 2.0;
const float FEWEST_SAMPLES = 4.0;
// How far beyond an occluder's box the blur and filtering carry it, with room for rounding.
const float SPILL_TEXELS = 7.0;

// What a pixel stands on. Only what rises above this can shade it, so an occluder darkens neither
// itself nor the ground on its lit side.
struct Footing {
    vec2 mask; // Blurred and sharp.
    float height;
};

// The mask is coarse, so at an occluder's edge the G-buffer says which side a pixel is on.
Footing footingAt(vec2 place, uint shading)
{
    vec4 around = textureGather(occluders, place, 1);
    if (shading == SHADING_OCCLUDER) {
        float height = max(max(around.x, around.y), max(around.z, around.w));
        return Footing(vec2(height), height);
    }
    float height = min(min(around.x, around.y), min(around.z, around.w));
    return Footing(textureLod(occluders, place, 0.0).rg, height);
}

// From 0 to 1. The blurred height reaches half of the whole at an outline, which gives the shadow a
// soft side. The sharp height keeps a thin occluder solid.
float blockageOf(vec3 mask, Footing footing, float ray)
{
    vec2 above = mask.rg - footing.mask;
    float top = mask.b - footing.height;
    float inverseTop = 1.0 / max(top, 1e-3);
    float across = clamp(2.0 * max(above.r, above.g) * inverseTop, 0.0, 1.0);
    return top > 0.0 ? across * clamp(1.0 + (top - ray) * inverseTop / PENUMBRA, 0.0, 1.0) : 0.0;
}

// Heights here are fractions of the shadow height.
float visibilityOf(Light light, vec2 place, Footing footing)
{
    float rise = max(light.position.z / lights.shadowHeight - footing.height, 0.0);
    vec2 path = light.position.xy * lights.maskScale + lights.maskOffset - place;
    // Nothing can block the ray once it is above the tallest occluder or beyond the mask.
    vec2 room = mix(place, 1.0 - place, greaterThan(path, vec2(0.0))) / max(abs(path), 1e-9);
    float share = min(min(room.x, room.y), 1.0 / max(rise / (1.0 + PENUMBRA), 1.0));
    vec2 size = vec2(textureSize(occluders, 0));
    float texels = length(path * share * size);
    float samples = clamp(ceil(texels / TEXELS_PER_SAMPLE), FEWEST_SAMPLES, lights.shadowSteps);
    float stride = share / samples;
    // The samples that are sure to find nothing are left out, which changes no pixel.
    vec2 perLength = 1.0 / max(abs(path) * stride, 1e-9);
    vec2 clearAtMost = TECS_NEARNESS_REACH * (254.0 / 255.0) - SPILL_TEXELS / size;
    float blocked = 0.0;
    for (float index = 0.5; index < samples && blocked < 1.0; index++) {
        vec4 mask = textureLod(occluders, place + path * (index * stride), 0.0);
        blocked = max(blocked, blockageOf(mask.rgb, footing, rise * index * stride));
        if (USES(TECS_LIGHTING_NEARNESS)) {
            vec2 clear = (clearAtMost - TECS_NEARNESS_REACH * mask.a) * perLength;
            index += max(floor(min(clear.x, clear.y)), 0.0);
        }
    }
    return 1.0 - smoothstep(0.0, 1.0, blocked);
}

vec3 pointLightAt(vec2 pixel, vec3 normal, uint shading)
{
    vec2 place = pixel * lights.maskScale + lights.maskOffset;
    Footing footing = Footing(vec2(0.0), 0.0);
    if (USES(TECS_LIGHTING_OCCLUDERS)) {
        footing = footingAt(place, shading);
    }
    vec3 total = vec3(0.0);
    uvec2 list = lightsNear(lights.screen, pixel);
    for (uint entry = list.x; entry < list.y; entry++) {
        Light light = lightAt(entry);
        float strength = strengthOf(light, pixel, normal);
        if (USES(TECS_LIGHTING_OCCLUDERS) && strength > 0.0) {
            strength *= visibilityOf(light, place, footing);
        }
        total += light.color * strength;
    }
    return total;
}

// It discards where there is nothing, and where the pixel is not 2D and so has a pass of its own.
vec4 litColor()
{
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 albedo = texelFetch(albedoTarget, texel, 0);
    vec4 orm = texelFetch(ormTarget, texel, 0);
    if (albedo.a == 0.0 || orm.a != 0.0) {
        discard;
    }
    vec4 normal = texelFetch(normalTarget, texel, 0);
    uint shading = decodeShading(normal);
    vec2 pixel = gl_FragCoord.xy - lights.viewOrigin;
    vec3 light = vec3(1.0);
    if (shading != SHADING_UNLIT) {
        light = lights.ambient * orm.r;
        if (USES(TECS_LIGHTING_POINTS) && lights.count > 0u) {
            light += pointLightAt(pixel, decodeNormal(normal), shading);
        }
        if (USES(TECS_LIGHTING_DROP_SHADOWS) && shading != SHADING_DROP_CASTER) {
            light *= textureLod(dropShadows, pixel / lights.viewSize, 0.0).r;
        }
    }
    vec3 emission = decodeEmission(texelFetch(emissionTarget, texel, 0));
    return vec4(min(albedo.rgb * light + emission, BRIGHTEST), 1.0);
}
