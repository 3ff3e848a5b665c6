#version 450
// Takes each instance in draw order to the screen, and marks the ones that can be seen.

#include "quad.glsl"

layout(local_size_x = TECS_CULL_THREADS) in;

struct Transform {
    float x, y, z;
    int layer;
    float rotation, scaleX, scaleY;
};

struct Previous {
    float x, y, rotation;
};

struct Look {
    uint tint, surface, flags, flash;
};

struct Geometry {
    vec2 size, pivot, parallax;
};

struct Placement {
    vec4 axes;
    vec2 offset, camera;
};

layout(std430, set = 0, binding = 0) readonly buffer Order { uint order[]; };
layout(std430, set = 0, binding = 1) readonly buffer Images { uvec2 images[]; };
layout(std430, set = 0, binding = 2) readonly buffer Transforms { Transform transforms[]; };
layout(std430, set = 0, binding = 3) readonly buffer Looks { Look looks[]; };
layout(std430, set = 0, binding = 4) readonly buffer Regions { vec4 regions[]; };
layout(std430, set = 0, binding = 5) readonly buffer Geometries { Geometry geometries[]; };
layout(std430, set = 0, binding = 6) readonly buffer Previouses { Previous previouses[]; };

layout(rgba32ui, set = 1, binding = 0) writeonly uniform uimage2D quads;
layout(std430, set = 1, binding = 1) writeonly buffer Masks { uvec4 masks[]; };
layout(std430, set = 1, binding = 2) writeonly buffer Totals { uvec4 totals[]; };
layout(std430, set = 1, binding = 3) writeonly buffer Keys { uint keys[]; };

const int LAYERS = 16;

layout(set = 2, binding = 0) uniform View {
    Placement placements[LAYERS];
    uint sorts;    // Two bits for each layer.
    uint overlays; // One bit for each.
    float maxZ;
    float halfExtent;
    vec2 target;
    float behind; // How far back towards the previous pose to draw.
    uint snap;
    uint count;
    uint imageCount;
};

const uint SORT_TOPDOWN = 0u;
const uint SORT_Z = 1u;

const uint KIND_SMALL = 0u;
const uint KIND_LARGE = 1u;
const uint KIND_BLENDED = 2u;
const uint KIND_CULLED = 3u;

const uint MASKS_PER_GROUP = TECS_CULL_THREADS / TECS_MASK_BITS;
const float FULL_TURN = 6.283185307179586;
const float SMALL_SIDE = 8.0;
const float SMALLEST_AREA = 1e-12;
// An edge or a texel border on a pixel's centre goes the same way whatever the rounding.
const float TIE_BREAK = 1.0 / 1024.0;

shared uint groupMasks[MASKS_PER_GROUP * KIND_CULLED];

// By bits, since a driver may assume that floats are never NaN.
bool allFinite(vec4 values)
{
    const uint exponent = 0x7F800000u;
    return all(notEqual(floatBitsToUint(values) & exponent, uvec4(exponent)));
}

float shortestTurn(float angle)
{
    return angle - FULL_TURN * round(angle / FULL_TURN);
}

uint depthOf(int layer, vec2 position, float z)
{
    vec3 fractions = clamp(vec3(position / (2.0 * halfExtent) + 0.5, z / maxZ), 0.0, 1.0);
    uint sort = bitsOf(sorts, 2u * uint(layer), 2u);
    vec3 weights = sort == SORT_TOPDOWN ? vec3(0.0, 0.3, 0.7)
        : sort == SORT_Z                ? vec3(0.0, 0.0, 1.0)
                                        : vec3(1.0 / 3.0);
    const uint steps = (1u << TECS_DEPTH_BITS) / uint(LAYERS);
    float farness = max(1.0 - dot(fractions, weights), 0.0);
    return uint(LAYERS - 1 - layer) * steps + uint(farness * (0.99 * float(steps)) + 0.5);
}

// x, y and rotation.
vec3 drawnPose(uint slot, Transform transform, uint flags)
{
    vec3 pose = vec3(transform.x, transform.y, transform.rotation);
    if (USES(TECS_FEATURE_PREVIOUS) && (flags & TECS_LOOK_PREVIOUS) != 0u) {
        Previous previous = previouses[slot];
        vec3 moved = pose - vec3(previous.x, previous.y, previous.rotation);
        pose -= behind * vec3(moved.xy, shortestTurn(moved.z));
    }
    return pose;
}

Geometry geometryOf(uint slot, uint flags, vec2 spriteSize)
{
    Geometry geometry = Geometry(spriteSize, vec2(0.5), vec2(1.0));
    if (USES(TECS_FEATURE_GEOMETRY) && (flags & TECS_LOOK_GEOMETRY) != 0u) {
        geometry = geometries[slot];
        geometry.size = (flags & TECS_LOOK_SIZED) != 0u ? geometry.size : spriteSize;
    }
    return geometry;
}

vec2 toWholePixels(vec2 pixel)
{
    return floor(pixel + (0.5 + TIE_BREAK)) - pixel;
}

void place(int layer, vec3 pose, vec2 size, Geometry geometry, out vec2 corner, out vec4 edges)
{
    Placement placement = placements[USES(TECS_FEATURE_PLACEMENTS) ? layer : 0];
    mat2 toScreen = mat2(placement.axes);
    vec2 camera = placement.camera * geometry.parallax;
    vec2 anchor = placement.offset + toScreen * (pose.xy - camera);
    if (snap != 0u) {
        // The view is rounded by itself, so that quads keep their distances as the camera moves.
        anchor += toWholePixels(placement.offset - toScreen * camera);
        anchor += toWholePixels(anchor - toScreen * (geometry.pivot * size));
    }
    float angle = shortestTurn(pose.z);
    vec2 turn = angle == 0.0 ? vec2(1.0, 0.0) : vec2(cos(angle), sin(angle));
    edges = vec4(toScreen * turn * size.x, toScreen * vec2(-turn.y, turn.x) * size.y);
    corner = anchor - edges.xy * geometry.pivot.x - edges.zw * geometry.pivot.y;
}

bool hasSmoothEdges(uint material)
{
    return USES(TECS_FEATURE_MATERIALS) && material != TECS_MATERIAL_TEXTURED &&
        material != TECS_MATERIAL_EMISSIVE && material != TECS_MATERIAL_GLYPH &&
        material != TECS_MATERIAL_GLYPH_ALPHA;
}

uint cull(uint position, uint slot)
{
    Transform transform = transforms[slot];
    uint flags = looks[slot].flags;
    uint surface = USES(TECS_FEATURE_MATERIALS | TECS_FEATURE_CLIP) ? looks[slot].surface : 0u;
    int layer = clamp(transform.layer, 1, LAYERS) - 1;

    // Image 0, which is also what a missing one gets, is the white texel of tile 0.
    uint id = flags & TECS_LOOK_IMAGE_MASK;
    uvec2 image = USES(TECS_FEATURE_IMAGES) ? images[id < imageCount ? id : 0u] : uvec2(0u);
    vec4 region = vec4(0.0, 0.0, 1.0, 1.0);
    if (USES(TECS_FEATURE_REGIONS) && (flags & TECS_LOOK_REGION) != 0u && image.x != 0u) {
        region = regions[slot];
    }
    vec2 spriteSize = vec2(unpackSides(image.y) + 1u) * abs(region.zw - region.xy);
    Geometry geometry = geometryOf(slot, flags, spriteSize);

    vec3 pose = drawnPose(slot, transform, flags);
    vec2 corner;
    vec4 edges;
    place(layer, pose, geometry.size * vec2(transform.scaleX, transform.scaleY), geometry, corner,
        edges);

    bool isBlended = USES(TECS_FEATURE_BLENDED) &&
        ((flags & TECS_LOOK_BLENDED) != 0u || bitsOf(overlays, uint(layer), 1u) != 0u);
    bool isSmooth = isBlended && hasSmoothEdges(materialOf(surface));
    corner -= isSmooth ? 0.0 : TIE_BREAK;
    vec4 bounds = boundsOf(corner, edges, isSmooth ? SMOOTH_REACH : 0.0);
    float area = abs(areaOf(edges));

    bool isSound = allFinite(vec4(pose, transform.z)) && allFinite(vec4(corner, area, 0.0)) &&
        allFinite(edges) && allFinite(region) && area > SMALLEST_AREA;
    bool isInView = all(lessThan(bounds.xy, target)) && all(greaterThan(bounds.zw, vec2(0.0)));
    if (!isSound || !isInView || (flags & TECS_LOOK_HIDDEN) != 0u) {
        return KIND_CULLED;
    }

    vec4 pixels = pixelsWithin(bounds, target);
    bool isSmall = !isBlended && all(lessThanEqual(pixels.zw - pixels.xy, vec2(SMALL_SIDE)));
    uint depth = depthOf(layer, pose.xy, transform.z);
    uint quadFlags = (isSmall ? QUAD_SMALL : 0u) | (isSmooth ? QUAD_SMOOTH : 0u) |
        (bitsOf(flags, TECS_LOOK_MODE_SHIFT, 2u) << QUAD_MODE_SHIFT);
    uint flash = USES(TECS_FEATURE_FLASH) ? looks[slot].flash : 0u;

    imageStore(
        quads, quadTexel(position, 0), uvec4(floatBitsToUint(corner), depth | quadFlags, flash));
    imageStore(quads, quadTexel(position, 1), floatBitsToUint(edges));
    imageStore(quads, quadTexel(position, 2), uvec4(looks[slot].tint, surface, image));
    if (USES(TECS_FEATURE_REGIONS)) {
        imageStore(quads, quadTexel(position, 3), floatBitsToUint(region));
    }
    if (isBlended) {
        keys[position] = QUAD_DEPTH_MASK - depth;
        return KIND_BLENDED;
    }
    return isSmall ? KIND_SMALL : KIND_LARGE;
}

void writeMasks()
{
    uvec4 total = uvec4(0u);
    for (uint index = 0u; index < MASKS_PER_GROUP; index++) {
        uint first = index * KIND_CULLED;
        uvec4 mask = uvec4(groupMasks[first], groupMasks[first + 1u], groupMasks[first + 2u], 0u);
        masks[gl_WorkGroupID.x * MASKS_PER_GROUP + index] = mask;
        total += uvec4(bitCount(mask));
    }
    totals[gl_WorkGroupID.x] = total;
}

void main()
{
    uint thread = gl_LocalInvocationID.x;
    if (thread < MASKS_PER_GROUP * KIND_CULLED) {
        groupMasks[thread] = 0u;
    }
    barrier();

    uint position = gl_GlobalInvocationID.x;
    uint slot = position < count ? order[position] : TECS_ORDER_HOLE;
    uint kind = slot != TECS_ORDER_HOLE ? cull(position, slot) : KIND_CULLED;
    if (kind != KIND_CULLED) {
        atomicOr(groupMasks[thread / TECS_MASK_BITS * KIND_CULLED + kind],
            1u << (thread % TECS_MASK_BITS));
    }
    barrier();

    if (thread == 0u) {
        writeMasks();
    }
}
