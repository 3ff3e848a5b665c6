// What culling reads and writes.

#include "quad.glsl"
#include "quad_part.glsl"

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
    float width, height, pivotX, pivotY, parallaxX, parallaxY, casterHeight;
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
layout(std430, set = 0, binding = 7) readonly buffer Playbacks { Playback playbacks[]; };

layout(rgba32ui, set = 1, binding = 0) writeonly uniform uimage2D quads;
layout(std430, set = 1, binding = 1) buffer Masks { uvec4 masks[]; };
layout(std430, set = 1, binding = 2) writeonly buffer Totals { uvec4 totals[]; };
// The sort key of a blended quad, or the height of a caster.
layout(std430, set = 1, binding = 3) writeonly buffer Keys { uint keys[]; };
// These are only read. They are here because a shader may have just eight buffers in each set.
layout(std430, set = 1, binding = 4) readonly buffer Frames { uint frameWords[]; };
layout(std430, set = 1, binding = 5) readonly buffer Plan { uvec4 plan[]; };
layout(std430, set = 1, binding = 6) readonly buffer Owners { uvec4 owners[]; };
layout(std430, set = 1, binding = 7) readonly buffer Words { uint groupWords[]; };
layout(std430, set = 1, binding = 8) readonly buffer Fed { uvec4 fedVectors[]; };

const int LAYERS = 16;

layout(set = 2, binding = 0) uniform View {
    Placement placements[LAYERS];
    uint sorts;    // Two bits for each layer.
    uint overlays; // One bit for each, and in the high half, whether it is unlit.
    float maxZ;
    float halfExtent;
    vec2 target;
    float behind; // How far back towards the previous pose to draw.
    uint snap;
    uint count;
    uint imageCount;
    uint spanCount;
    uint firstSpan;
    uvec4 clock;
    uint frameWordCount;
    uint castingLayers; // One bit for each.
    float casterMargin;
    uint firstSweep;
    uint sweepCount;
};

// Image 0, which is also what a missing one gets, is the white texel of tile 0.
uvec2 imageOf(uint id)
{
    return USES(TECS_FEATURE_IMAGES) ? images[id < imageCount ? id : 0u] : uvec2(0u);
}

vec2 sizeOf(uvec2 image)
{
    return vec2(unpackSides(image.y) + 1u);
}

vec2 imageSize2D(uint id)
{
    return sizeOf(imageOf(id));
}

uint frameWord(uint index)
{
    return index < frameWordCount ? frameWords[index] : 0u;
}

uvec4 frameClock()
{
    return clock;
}

uvec4 fedVector(uint index)
{
    return fedVectors[index];
}

float stepsBehind()
{
    return behind;
}
