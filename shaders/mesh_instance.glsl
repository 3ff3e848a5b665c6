// An instance: 40 bytes of Transform3D as its column has them, and 24 of what seldom changes.
// They are the first two storage buffers.

#include "mesh_features.glsl"

struct StoredPose {
    float x, y, z;
    float rotationX, rotationY, rotationZ, rotationW;
    float scaleX, scaleY, scaleZ;
};

struct Look {
    float centerX, centerY, centerZ, radius;
    uint tint; // The square roots of its colour, which keeps dark ones exact, and its alpha.
    uint ids;  // The mesh, and above it the material.
};

layout(std430, set = 0, binding = 0) readonly buffer Poses { StoredPose poses[]; };
layout(std430, set = 0, binding = 1) readonly buffer Looks { Look looks[]; };

struct Pose {
    vec3 position;
    vec4 rotation;
    vec3 scale;
};

Pose poseAt(uint slot)
{
    StoredPose stored = poses[slot];
    vec4 turn = vec4(stored.rotationX, stored.rotationY, stored.rotationZ, stored.rotationW);
    float squared = dot(turn, turn);
    return Pose(vec3(stored.x, stored.y, stored.z),
        squared > 1e-30 ? turn * inversesqrt(squared) : vec4(0.0, 0.0, 0.0, 1.0),
        vec3(stored.scaleX, stored.scaleY, stored.scaleZ));
}

vec3 rotate(vec4 rotation, vec3 vector)
{
    return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

vec3 toWorld(Pose pose, vec3 point)
{
    return pose.position + rotate(pose.rotation, point * pose.scale);
}

bool isMirrored(Pose pose)
{
    return (pose.scale.x < 0.0) != ((pose.scale.y < 0.0) != (pose.scale.z < 0.0));
}

float largestScale(Pose pose)
{
    vec3 size = abs(pose.scale);
    return max(max(size.x, size.y), size.z);
}

uint meshAt(uint slot)
{
    return looks[slot].ids & 0xFFFFu;
}

uint materialAt(uint slot)
{
    return looks[slot].ids >> 16;
}
