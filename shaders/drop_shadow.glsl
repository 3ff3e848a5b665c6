// Where a caster's drop shadows lie, for a vertex shader. See light_lists.glsl for what to define
// first.

#define LIGHTS_SET 0
#include "light_lists.glsl"

const float LEAST_DROP_WEIGHT = 0.05;

struct DropShadow {
    vec2 reach;  // From the caster's bottom edge to where its top edge falls, or zero.
    float shade; // What the fragment shader writes.
};

// The shadow from the light that is `rank`th strongest, from 0, at the middle of the caster's
// bottom edge. `tall` is how high the caster stands. Both are in pixels.
DropShadow dropShadowOf(vec2 foot, float tall, uint rank)
{
    vec4 weights = vec4(0.0);
    uvec4 entries = uvec4(0u);
    uvec2 list = lightsNear(lights.casters, foot);
    for (uint entry = list.x; entry < list.y; entry++) {
        Light light = lightAt(entry);
        float falloff = falloffOf(light, distance(light.position, vec3(foot, 0.0)));
        float weight = light.intensity * falloff;
        // An insertion: weaker ones move down a place, and the first of them gives way to this.
        bvec4 isWeaker = lessThan(weights, vec4(weight));
        bvec4 follows = bvec4(false, isWeaker.xyz);
        weights = mix(weights, mix(vec4(weight), weights.xxyz, follows), isWeaker);
        entries = mix(entries, mix(uvec4(entry), entries.xxyz, follows), isWeaker);
    }
    if (weights[rank] < LEAST_DROP_WEIGHT) {
        return DropShadow(vec2(0.0), 1.0);
    }
    vec3 position = lightAt(entries[rank]).position;
    vec2 away = foot - position.xy;
    float ground = max(length(away), 1e-6);
    float reach = min(ground * tall / max(position.z - tall, 1e-6), lights.dropLength);
    return DropShadow(away * (reach / ground), 1.0 - lights.dropOpacity * min(weights[rank], 1.0));
}
