// Tests instances against the volume that is being culled for.

#include "mesh_instance.glsl"

layout(local_size_x = TECS_MESH_GROUP) in;

layout(set = 2, binding = 0) uniform Volume {
    vec4 planes[6]; // They face inwards, and the first is the near one.
    uint count;
    uint isForCasters;
};

// `depth` is that of its centre, beyond the near plane. What is not a number is outside.
bool isInside(uint slot, Pose pose, out float depth)
{
    Look look = looks[slot];
    vec4 center = vec4(toWorld(pose, vec3(look.centerX, look.centerY, look.centerZ)), 1.0);
    float scale = largestScale(pose);
    bool inside = scale > 0.0;
    for (uint index = 0u; index < 6u; index++) {
        inside = inside && dot(planes[index], center) >= -look.radius * scale;
    }
    depth = dot(planes[0], center);
    return inside;
}
