// Ambient and point light, for a fragment shader. See light_lists.glsl for what to define first.

#include "gbuffer.glsl"

#define LIGHTS_SET 2
#include "light_lists.glsl"

// The share of a light's colour that a surface on the ground takes, if nothing is in the way.
float strengthOf(Light light, vec2 pixel, vec3 normal)
{
    vec3 toLight = light.position - vec3(pixel, 0.0);
    float distance = max(length(toLight), 1e-6);
    return falloffOf(light, distance) * max(dot(normal, toLight), 0.0) / distance;
}

// The colour of blended content at this fragment. No shadow falls on it.
vec3 underLights(Texel texel)
{
    vec3 total = vec3(1.0);
    if (texel.shading != SHADING_UNLIT) {
        total = lights.ambient * texel.orm.r;
        vec2 pixel = gl_FragCoord.xy - lights.viewOrigin;
        uvec2 list = lights.count > 0u ? lightsNear(lights.screen, pixel) : uvec2(0u);
        for (uint entry = list.x; entry < list.y; entry++) {
            Light light = lightAt(entry);
            total += light.color * strengthOf(light, pixel, texel.normal);
        }
    }
    return min(texel.albedo * total + texel.emission, 1.0);
}
