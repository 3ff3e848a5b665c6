#version 450
// Lists the survivors in draw order: opaque ones as indices, blended ones as pairs to be sorted.
// Masks and counts have small quads in x, large ones in y, blended ones in z and casters in w.

#include "quad_lists.glsl"
#include "render/light_layout.h"

layout(std430, set = 0, binding = 0) readonly buffer Masks { uvec4 masks[]; };
layout(std430, set = 0, binding = 1) readonly buffer Before { uvec4 beforeGroup[]; };
layout(std430, set = 0, binding = 2) readonly buffer Keys { uint keys[]; };
layout(std430, set = 1, binding = 1) writeonly buffer Output { Commands commands; };
layout(std430, set = 1, binding = 2) writeonly buffer Pairs { uvec2 pairs[]; };
// The height of each, and its place.
layout(std430, set = 1, binding = 3) writeonly buffer Casters {
    uint casterCount;
    uvec2 casters[];
};
layout(set = 2, binding = 0) uniform Job { uint groupCount; };

const uint MASKS_PER_GROUP = TECS_CULL_THREADS / TECS_MASK_BITS;

uint opaqueIndices(uvec4 counts)
{
    return 3u * counts.x + 6u * counts.y;
}

void writeCommands(uvec4 total)
{
    uint tiles = (total.z + TECS_SORT_TILE - 1u) / TECS_SORT_TILE;
    commands.sortTiles = uvec3(tiles, 1u, 1u);
    commands.blendedCount = total.z;
    commands.opaqueCount = total.x + total.y;
    commands.blended = Draw(6u * total.z, 1u, opaqueIndices(total), 0u, 0u);
    uint halos = total.w <= TECS_MOST_SPARSE_CASTERS ? total.w : 1u;
    commands.occluders = PlainDraw(6u * (total.w + halos), 1u, 0u, 0u);
    commands.dropShadows = PlainDraw(6u * total.w, TECS_SHADOWS_PER_CASTER, 0u, 0u);
    if (USES(TECS_FEATURE_CASTERS)) {
        casterCount = total.w;
    }

    uint first = 0u;
    for (uint slice = 0u; slice < TECS_MOST_SLICES; slice++) {
        uint endGroup = min((slice + 1u) * (TECS_SLICE_PLACES / TECS_CULL_THREADS), groupCount);
        uint end = opaqueIndices(beforeGroup[endGroup]);
        commands.opaque[slice] = Draw(end - first, 1u, first, 0u, 0u);
        first = end;
    }
}

void listOpaque(uvec4 mask, uint firstPosition, uint at)
{
    for (uint left = mask.x | mask.y; left != 0u; left &= left - 1u) {
        uint bit = uint(findLSB(left));
        writeFirstTriangle(at, firstPosition + bit);
        at += 3u;
        if (bitsOf(mask.y, bit, 1u) != 0u) {
            writeSecondTriangle(at, firstPosition + bit);
            at += 3u;
        }
    }
}

void listBlended(uint mask, uint firstPosition, uint at)
{
    for (uint left = mask; left != 0u; left &= left - 1u) {
        uint position = firstPosition + uint(findLSB(left));
        pairs[at++] = uvec2(keys[position], position);
    }
}

void listCasters(uint mask, uint firstPosition, uint at)
{
    for (uint left = mask; left != 0u; left &= left - 1u) {
        uint position = firstPosition + uint(findLSB(left));
        casters[at++] = uvec2(keys[position], position);
    }
}

void main()
{
    uint index = gl_GlobalInvocationID.x;
    uint group = index / MASKS_PER_GROUP;
    if (index == 0u) {
        writeCommands(beforeGroup[groupCount]);
    }
    if (group >= groupCount) {
        return;
    }
    uvec4 before = beforeGroup[group];
    for (uint earlier = group * MASKS_PER_GROUP; earlier < index; earlier++) {
        before += uvec4(bitCount(masks[earlier]));
    }
    uvec4 mask = masks[index];
    listOpaque(mask, index * TECS_MASK_BITS, opaqueIndices(before));
    if (USES(TECS_FEATURE_BLENDED)) {
        listBlended(mask.z, index * TECS_MASK_BITS, before.z);
    }
    if (USES(TECS_FEATURE_CASTERS)) {
        listCasters(mask.w, index * TECS_MASK_BITS, before.w);
    }
}
