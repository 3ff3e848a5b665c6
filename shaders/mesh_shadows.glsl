// How much of a light reaches a point. The samplers here start at SHADING_SAMPLER.

layout(set = 2, binding = SHADING_SAMPLER) uniform sampler2D nearCascade;
layout(set = 2, binding = SHADING_SAMPLER + 1) uniform sampler2D middleCascade;
layout(set = 2, binding = SHADING_SAMPLER + 2) uniform sampler2D farCascade;
layout(set = 2, binding = SHADING_SAMPLER + 3) uniform sampler2D shadowAtlas;

// Compares the four texels around a point, which is in texels, and filters the answers.
float litShareAt(sampler2D map, vec2 point, float depth)
{
    vec2 corner = floor(point + 0.5);
    vec4 lit = step(depth, textureGather(map, corner / vec2(textureSize(map, 0))));
    vec2 share = point + 0.5 - corner;
    return mix(mix(lit.w, lit.z, share.x), mix(lit.x, lit.y, share.x), share.y);
}

// `clip` runs from -1 to 1 across one cell of the map, and no tap leaves that cell.
float litShareOf(sampler2D map, vec2 cell, vec2 cellSize, vec2 clip, float depth, float softness)
{
    vec2 center = (clip * vec2(0.5, -0.5) + 0.5) * cellSize;
    int taps = softness > 0.0 ? 9 : 1;
    float total = 0.0;
    for (int tap = 0; tap < taps; tap++) {
        vec2 offset = vec2(tap % 3 - 1, tap / 3 - 1) * softness;
        vec2 point = clamp(center + offset, vec2(0.5), cellSize - 0.5);
        total += litShareAt(map, cell * cellSize + point, min(depth, 1.0));
    }
    return total / float(taps);
}

// How many texels to stand off a surface, so that no tap finds the surface itself in the way.
float standOff(float facing, float softness)
{
    return (softness + 1.0) * 1.25 * sqrt(max(1.0 - facing * facing, 0.0));
}

float litShareInCascade(sampler2D map, vec3 clip)
{
    vec2 size = vec2(textureSize(map, 0));
    return litShareOf(map, vec2(0.0), size, clip.xy, clip.z - scene.sunBias, scene.sunSoftness);
}

float sunVisibility(vec3 position, vec3 normal)
{
    float depth = dot(position - scene.eye, scene.forward);
    uint first = uint(dot(step(scene.cascadeEnds, vec3(depth)), vec3(1.0)));
    vec3 lift = normal * standOff(dot(normal, scene.toSun), scene.sunSoftness);
    float hidden = 0.0;
    float remaining = 1.0;
    // A cascade fades into the next, and the last into no shadow at all.
    for (uint index = first; index < TECS_CASCADES && remaining > 0.0; index++) {
        float fadeStart = scene.cascadeFades[index];
        float fade =
            clamp((depth - fadeStart) / max(scene.cascadeEnds[index] - fadeStart, 1e-6), 0.0, 1.0);
        vec4 clip = scene.cascades[index] * vec4(position + lift * scene.cascadeTexels[index], 1.0);
        float lit = index == 0u ? litShareInCascade(nearCascade, clip.xyz)
            : index == 1u       ? litShareInCascade(middleCascade, clip.xyz)
                                : litShareInCascade(farCascade, clip.xyz);
        hidden += (1.0 - lit) * remaining * (1.0 - fade);
        remaining *= fade;
    }
    return 1.0 - hidden * scene.sunStrength;
}

// The faces of a point light go +X, -X, +Y, -Y, +Z, -Z.
float lightVisibility(Light light, vec3 position, vec3 normal, float facing)
{
    float spread = light.spread > 0.0 ? light.spread : 1.0;
    vec3 offset = position - light.position;
    float texel = 2.0 * spread * length(offset) / scene.lightFace;
    offset += normal * (texel * standOff(facing, scene.lightSoftness));

    vec3 axis = light.axis;
    bool isUpright = light.isUpright != 0.0;
    float column = 0.0;
    if (light.spread == 0.0) {
        vec3 size = abs(offset);
        int longest = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
        axis = sign(offset) * vec3(equal(ivec3(0, 1, 2), ivec3(longest)));
        isUpright = longest == 1;
        column = float(2 * longest) + float(offset[longest] < 0.0);
    }
    vec3 right = normalize(cross(axis, isUpright ? vec3(0.0, 0.0, 1.0) : vec3(0.0, 1.0, 0.0)));
    vec2 clip = vec2(dot(offset, right), dot(offset, cross(right, axis))) /
        max(dot(offset, axis) * spread, 1e-6);
    return litShareOf(shadowAtlas, vec2(column, light.row), vec2(scene.lightFace), clip,
        length(offset) / light.radius - scene.lightBias, scene.lightSoftness);
}
