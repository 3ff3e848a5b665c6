#version 450
// Estimates how open each point is, from samples in the hemisphere above it.

#include "mesh_ssao.glsl"

const uint SAMPLES = 12u;
const float GOLDEN_ANGLE = 2.39996323;

// From 0 to 1, and fixed to the world, in cells of about a texel. It holds as the camera moves.
float noiseAt(vec3 position, float texelSize)
{
    // The cells are set off from round numbers, where floors and walls tend to lie.
    uvec3 cell = uvec3(ivec3(floor(position * exp2(-floor(log2(texelSize))) + 0.37)));
    // Steps by irrational shares of a turn spread neighbours evenly, so the blur cancels them.
    return float((cell.x * 0xD1B54A33u + cell.y * 0xABC98389u + cell.z *
        0x8CB92BA7u) >> 8) / 16777216.0;
}

float occlusionFrom(vec3 origin, vec3 normal, vec3 point)
{
    float depth = dot(point, scene.forward);
    vec2 place = vec2(dot(point, scene.right) / scene.halfWidth, -dot(point,
        scene.up) / scene.halfHeight) / depth;
    vec3 found;
    if (!(depth > 0.0 && max(abs(place.x), abs(place.y)) < 1.0) ||
        !findSurface(floor(scene.area.xy + (place * 0.5 + 0.5) * scene.area.zw) + 0.5, found)) {
        return 0.0;
    }
    // What lies in the point's own plane is no cover, however the pixels fall.
    bool covers = dot(found, scene.forward) < depth && dot(found - origin, normal) > scene.ssaoBias;
    return covers ? 1.0 - smoothstep(1.0, 2.0, distance(found, origin) / scene.ssaoRadius) : 0.0;
}

void main()
{
    vec2 pixel = pixelFor(gl_FragCoord.xy);
    vec3 origin;
    openness = vec4(1.0);
    if (!findSurface(pixel, origin)) {
        return;
    }
    vec3 normal = normalAt(pixel);
    vec3 tangent =
        normalize(cross(normal, abs(normal.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    mat3 basis = mat3(tangent, cross(normal, tangent), normal);
    float turn = noiseAt(scene.eye + origin, texelSizeAt(origin)) * 6.2831853;

    float covered = 0.0;
    for (uint index = 0u; index < SAMPLES; index++) {
        float share = (float(index) + 0.5) / float(SAMPLES);
        float angle = turn + float(index) * GOLDEN_ANGLE;
        vec3 direction = vec3(vec2(cos(angle), sin(angle)) * sqrt(share), sqrt(1.0 - share));
        // Five is coprime with twelve, so steep and shallow samples get all the lengths.
        float reach = mix(0.2, 1.0, (float(index * 5u % SAMPLES) + 0.5) / float(SAMPLES));
        covered += occlusionFrom(origin, normal, origin + basis * direction * (reach *
            scene.ssaoRadius));
    }
    float open = clamp(1.0 - scene.ssaoIntensity * covered / float(SAMPLES), 1e-4, 1.0);
    openness = vec4(pow(open, scene.ssaoPower));
}
