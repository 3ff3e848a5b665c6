// The lists that culling leaves for drawing: indices, and the commands that say how many.

#include "gpu/kernel_sizes.h"
#include "quad.glsl"

layout(local_size_x = TECS_CULL_THREADS) in;

struct Draw {
    uint indexCount, instanceCount, firstIndex, vertexOffset, firstInstance;
};

struct PlainDraw {
    uint vertexCount, instanceCount, firstVertex, firstInstance;
};

struct Commands {
    uvec3 sortTiles;
    uint blendedCount;
    uint opaqueCount;
    Draw blended;
    Draw opaque[TECS_MOST_SLICES];
    PlainDraw occluders, dropShadows;
};

// An index is a place in the draw order times four, plus a corner.
layout(std430, set = 1, binding = 0) writeonly buffer Indices { uint indices[]; };

void writeFirstTriangle(uint at, uint position)
{
    indices[at] = position * 4u;
    indices[at + 1u] = position * 4u + 1u;
    indices[at + 2u] = position * 4u + 2u;
}

void writeSecondTriangle(uint at, uint position)
{
    indices[at] = position * 4u + 2u;
    indices[at + 1u] = position * 4u + 1u;
    indices[at + 2u] = position * 4u + 3u;
}
