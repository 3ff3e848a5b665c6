// Lights a surface. From SHADING_SAMPLER on it takes five samplers, and then two storage buffers.

#include "mesh_light.glsl"
#include "mesh_scene.glsl"
#include "mesh_shadows.glsl"
#include "mesh_surface.glsl"

layout(set = 2, binding = SHADING_SAMPLER + 4) uniform samplerCube environment;
layout(std430, set = 2, binding = SHADING_SAMPLER + 5) readonly buffer Lights { Light lights[]; };
layout(std430, set = 2, binding = SHADING_SAMPLER + 6) readonly buffer Tiles { uint tiles[]; };

const float PI = 3.14159265;
const float DIELECTRIC_REFLECTANCE = 0.04;
// A perfect mirror would show a light as one unsteady pixel.
const float LEAST_ROUGHNESS = 0.045;
// Low enough that blurring it cannot overflow a half float.
const float BRIGHTEST = 1024.0;

vec3 reflectanceOf(Surface surface)
{
    return mix(vec3(DIELECTRIC_REFLECTANCE), surface.base.rgb, surface.metallic);
}

// What reaches the eye from a unit of light. It is glTF's mix of a diffuse and a GGX lobe.
vec3 reflectedShare(Surface surface, vec3 toEye, vec3 toLight)
{
    float facing = max(dot(surface.normal, toLight), 0.0);
    if (surface.model == MODEL_LAMBERT) {
        return surface.base.rgb * (facing / PI);
    }
    vec3 halfway = unitOr(toEye + toLight, surface.normal);
    float roughness = max(surface.roughness, LEAST_ROUGHNESS);
    float alphaSquared = roughness * roughness * roughness * roughness;
    float aligned = clamp(dot(surface.normal, halfway), 0.0, 1.0);
    float lobe = (1.0 - aligned * aligned) + aligned * aligned * alphaSquared;
    float distribution = alphaSquared / (PI * lobe * lobe);

    float k = (roughness + 1.0) * (roughness + 1.0) / 8.0;
    float seen = clamp(dot(surface.normal, toEye), 0.0, 1.0);
    float visibility = 0.25 / (mix(facing, 1.0, k) * mix(seen, 1.0, k));

    float glancing = 1.0 - clamp(dot(toEye, halfway), 0.0, 1.0);
    float grazing = glancing * glancing * glancing * glancing * glancing;
    vec3 fresnel = mix(reflectanceOf(surface), vec3(1.0), grazing);
    float entering = (1.0 - mix(DIELECTRIC_REFLECTANCE, 1.0, grazing)) * (1.0 - surface.metallic);
    return (surface.base.rgb * (entering / PI) + fresnel * (distribution * visibility)) * facing;
}

vec3 localLight(Light light, Surface surface, vec3 position, vec3 toEye)
{
    vec3 offset = light.position - position;
    float squared = max(dot(offset, offset), 1e-4);
    vec3 toLight = offset * inversesqrt(squared);
    float reach = squared / (light.radius * light.radius);
    float cone = clamp(dot(light.axis, -toLight) * light.coneScale + light.coneOffset, 0.0, 1.0);
    float strength = max(1.0 - reach * reach, 0.0) * cone * cone / squared;
    float facing = dot(surface.normal, toLight);
    if (!(strength > 0.0 && facing > 0.0)) {
        return vec3(0.0);
    }
    if (USES(TECS_MESH_LIGHT_SHADOWS) && light.row >= 0.0) {
        strength *= lightVisibility(light, position, surface.normal, facing);
    }
    return light.color * strength * reflectedShare(surface, toEye, toLight);
}

vec3 localLights(Surface surface, vec3 position, vec3 toEye)
{
    vec2 place = (gl_FragCoord.xy - scene.area.xy) / scene.area.zw;
    uvec2 tile = min(uvec2(place * float(TECS_LIGHT_TILES)), TECS_LIGHT_TILES - 1u);
    uint words = wordsPerTile(scene.lightCount);
    uint first = (tile.y * TECS_LIGHT_TILES + tile.x) * words;
    vec3 total = vec3(0.0);
    for (uint word = 0u; word < words; word++) {
        for (uint bits = tiles[first + word]; bits != 0u; bits &= bits - 1u) {
            total += localLight(lights[word * 32u + uint(findLSB(bits))], surface, position, toEye);
        }
    }
    return total;
}

vec3 probeLight(vec3 normal)
{
    vec3 positive = max(normal, 0.0) * normal;
    vec3 negative = min(normal, 0.0) * normal;
    return scene.probe[0].rgb * positive.x + scene.probe[1].rgb * negative.x +
        scene.probe[2].rgb * positive.y + scene.probe[3].rgb * negative.y +
        scene.probe[4].rgb * positive.z + scene.probe[5].rgb * negative.z;
}

// The response is Brian Karis's fit to the split sum (Physically Based Shading on Mobile, 2014).
vec3 environmentLight(Surface surface, vec3 toEye)
{
    float seen = clamp(dot(surface.normal, toEye), 0.0, 1.0);
    vec4 fit =
        surface.roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    float edge = min(fit.x * fit.x, exp2(-9.28 * seen)) * fit.x + fit.y;
    vec2 response = vec2(-1.04, 1.04) * edge + fit.zw;
    vec3 direction = environmentDirection(reflect(-toEye, surface.normal));
    float level = surface.roughness * scene.environmentLastLevel;
    return textureLod(environment, direction, level).rgb * scene.environmentIntensity *
        max(reflectanceOf(surface) * response.x + response.y, 0.0);
}

vec3 indirectLight(Surface surface, vec3 toEye)
{
    bool isShiny = surface.model == MODEL_METALLIC_ROUGHNESS;
    vec3 total = surface.base.rgb * scene.ambient;
    if (USES(TECS_MESH_PROBE)) {
        total += surface.base.rgb * (isShiny ? 1.0 - surface.metallic : 1.0) *
            probeLight(surface.normal);
    }
    if (USES(TECS_MESH_ENVIRONMENT) && isShiny) {
        total += environmentLight(surface, toEye);
    }
    return total * surface.occlusion;
}

// Linear light, on its way to the eye.
vec3 radianceOf(Surface surface, vec3 position)
{
    if (surface.model == MODEL_UNLIT) {
        return min(surface.base.rgb + surface.emission, BRIGHTEST);
    }
    vec3 toEye = unitOr(scene.eye - position, surface.normal);
    vec3 total = surface.emission + indirectLight(surface, toEye);
    if (USES(TECS_MESH_SUN) && dot(surface.normal, scene.toSun) > 0.0) {
        total += scene.sunColor * reflectedShare(surface, toEye, scene.toSun) *
            sunVisibility(position, surface.normal);
    }
    if (USES(TECS_MESH_LIGHTS)) {
        total += localLights(surface, position, toEye);
    }
    return min(total, BRIGHTEST);
}

// Khronos PBR Neutral: base colours come through as they are, and highlights roll off to white.
vec3 toneMapped(vec3 radiance)
{
    const float knee = 0.8 - DIELECTRIC_REFLECTANCE;
    const float desaturation = 0.15;
    float least = min(min(radiance.r, radiance.g), radiance.b);
    radiance -= least < 2.0 * DIELECTRIC_REFLECTANCE
        ? least - least * least / (4.0 * DIELECTRIC_REFLECTANCE)
        : DIELECTRIC_REFLECTANCE;
    float peak = max(max(radiance.r, radiance.g), radiance.b);
    if (peak <= knee) {
        return radiance;
    }
    float newPeak = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    float kept = 1.0 / (desaturation * (peak - newPeak) + 1.0);
    return mix(vec3(newPeak), radiance * (newPeak / peak), kept);
}

// An unlit colour reaches the screen as it was authored.
vec3 onScreen(Surface surface, vec3 radiance)
{
    return toSrgb(surface.model == MODEL_UNLIT ? min(radiance, 1.0) : toneMapped(radiance));
}

// Fog is mixed into screen colours, so that what is far away can match the background exactly.
vec3 underFog(vec3 shown, vec3 position)
{
    if (!USES(TECS_MESH_FOG)) {
        return shown;
    }
    float amount = (distance(position, scene.eye) - scene.fogStart) * scene.fogRate;
    return mix(shown, scene.fogColor, clamp(amount, 0.0, 1.0));
}
