// What the G-buffer holds about a pixel, and how it is stored in four RGBA8 targets.

#ifndef GBUFFER_GLSL
#define GBUFFER_GLSL

// How a pixel takes light. A caster is kept out of its own shadow.
const uint SHADING_UNLIT = 0u;
const uint SHADING_DROP_CASTER = 1u;
const uint SHADING_OCCLUDER = 2u;
const uint SHADING_LIT = 3u;

struct Texel {
    vec3 albedo;
    vec3 normal;   // Of unit length, on the screen: x right, y down, z towards the viewer.
    vec3 orm;      // Occlusion, roughness, metallic.
    vec3 emission; // Colour times strength, up to EMISSION_LIMIT.
    uint shading;
};

const float EMISSION_LIMIT = 16.0;

// Zero is stored exactly, so that a flat surface is lit evenly all round.
vec4 encodeNormal(vec3 normal, uint shading)
{
    return vec4((normal * 127.0 + 128.0) / 255.0, float(shading) / 3.0);
}

vec3 decodeNormal(vec4 stored)
{
    vec3 normal = stored.xyz * 255.0 - 128.0;
    return normal * inversesqrt(max(dot(normal, normal), 1e-6));
}

uint decodeShading(vec4 stored)
{
    return uint(stored.a * 3.0 + 0.5);
}

// Alpha is 0 for emission up to 1, and above that scales the colour.
vec4 encodeEmission(vec3 emission)
{
    float brightest = max(max(emission.r, emission.g), emission.b);
    float excess = clamp((brightest - 1.0) / (EMISSION_LIMIT - 1.0), 0.0, 1.0);
    excess = ceil(excess * 255.0) / 255.0;
    return vec4(emission / (1.0 + excess * (EMISSION_LIMIT - 1.0)), excess);
}

vec3 decodeEmission(vec4 stored)
{
    return stored.rgb * (1.0 + stored.a * (EMISSION_LIMIT - 1.0));
}

// What lighting gives under white ambient light alone, for the lanes that skip it.
vec3 underWhiteLight(Texel texel)
{
    float light = texel.shading == SHADING_UNLIT ? 1.0 : texel.orm.r;
    return min(texel.albedo * light + texel.emission, 1.0);
}

#endif
