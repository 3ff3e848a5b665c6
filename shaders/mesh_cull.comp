#version 450
// Marks the opaque instances that are inside the volume, and counts each group's marks.

#include "mesh_material.glsl"
#include "mesh_volume.glsl"
#include "mesh_pages.glsl"

layout(std430, set = 0, binding = 3) readonly buffer Materials { Material materials[]; };
layout(std430, set = 1, binding = 0) writeonly buffer Marks { uvec4 marks[]; };
layout(std430, set = 1, binding = 1) writeonly buffer Counts { uint counts[]; };

shared uint words[16];

void mark(uint lane)
{
    uint thread = gl_LocalInvocationID.x;
    atomicOr(words[lane * 4u + thread / 32u], 1u << (thread % 32u));
}

void markSlot(uint slot)
{
    uint mesh = meshAt(slot);
    if (gl_LocalInvocationID.x == 0u || mesh != meshAt(slot - 1u)) {
        mark(RUN_STARTS);
    }
    uint flags = materials[materialAt(slot)].flags;
    Pose pose = poseAt(slot);
    float depth;
    if (mesh == 0u || (flags & TECS_SURFACE_BLENDED) != 0u || !isInside(slot, pose, depth)) {
        return;
    }
    uint list = isMirrored(pose) ? TECS_LIST_MIRRORED : TECS_LIST_FRONT;
    list = (flags & TECS_SURFACE_DOUBLE_SIDED) != 0u ? TECS_LIST_DOUBLE_SIDED : list;
    // Both sides of a caster are drawn, so one list serves them all.
    mark(isForCasters != 0u ? 0u : list);
}

void main()
{
    uint thread = gl_LocalInvocationID.x;
    if (thread < 16u) {
        words[thread] = 0u;
    }
    barrier();
    uint slot;
    if (findSlot(slot)) {
        markSlot(slot);
    }
    barrier();
    if (thread < 4u) {
        uint first = thread * 4u;
        uvec4 own = uvec4(words[first], words[first + 1u], words[first + 2u], words[first + 3u]);
        marks[gl_WorkGroupID.x * 4u + thread] = own;
        counts[gl_WorkGroupID.x * 4u + thread] = countBits(own);
    }
}
