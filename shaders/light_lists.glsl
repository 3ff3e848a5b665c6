// A view's point lights, and the tiles that list them. Lengths are in the view's pixels.
// Define LIGHTS_SAMPLER, the first of two free sampler bindings, and LIGHTS_UNIFORM, a free uniform
// binding. LIGHTS_SET is the stage's first descriptor set.

#include "render/light_layout.h"

layout(set = LIGHTS_SET, binding = LIGHTS_SAMPLER) uniform sampler2D lightLists;
layout(set = LIGHTS_SET, binding = LIGHTS_SAMPLER + 1) uniform sampler2D lightRecords;

struct LightGrid {
    vec2 origin;
    vec2 tilesPerPixel;
    uvec2 lastTile;
    uint firstWord;
    uint unused;
};

layout(set = LIGHTS_SET + 1, binding = LIGHTS_UNIFORM) uniform Lights {
    vec3 ambient;
    uint count;
    LightGrid screen;
    LightGrid casters; // Coarser, and it covers the shadows' margin too.
    vec2 viewOrigin;
    float dropOpacity;
    float dropLength;
    vec2 maskScale; // From a pixel to the occluder mask's coordinates.
    vec2 maskOffset;
    vec2 viewSize;
    float shadowHeight;
    float shadowSteps;
} lights;

struct Light {
    vec3 position;
    float inverseRadius;
    vec3 color; // Times the intensity.
    float intensity;
};

ivec2 lightTexel(uint index)
{
    return ivec2(index & ((1u << TECS_LIGHT_ROW_BITS) - 1u), index >> TECS_LIGHT_ROW_BITS);
}

uint lightWord(uint index)
{
    return uint(texelFetch(lightLists, lightTexel(index), 0).x);
}

// The first entry of the list for a pixel's tile, and the entry after its last.
uvec2 lightsNear(LightGrid grid, vec2 pixel)
{
    vec2 place = (pixel - grid.origin) * grid.tilesPerPixel;
    uvec2 tile = uvec2(clamp(place, vec2(0.0), vec2(grid.lastTile)));
    uint index = grid.firstWord + tile.y * (grid.lastTile.x + 1u) + tile.x;
    return uvec2(lightWord(index), lightWord(index + 1u));
}

Light lightAt(uint entry)
{
    ivec2 texel = lightTexel(lightWord(entry) * 2u);
    vec4 place = texelFetch(lightRecords, texel, 0);
    vec4 color = texelFetch(lightRecords, texel + ivec2(1, 0), 0);
    return Light(place.xyz, place.w, color.rgb, color.a);
}

float falloffOf(Light light, float distance)
{
    float remaining = max(1.0 - distance * light.inverseRadius, 0.0);
    return remaining * remaining;
}
