// Morphs, skins and places a vertex.

#include "mesh_instance.glsl"

layout(location = 0) in vec3 meshPosition;
layout(location = 1) in vec3 meshNormal;
layout(location = 2) in vec4 meshTangent;
layout(location = 3) in vec2 meshUv;
layout(location = 4) in uint slot;

struct Influence {
    uvec4 joints;
    vec4 weights;
};

layout(std430, set = 0, binding = 2) readonly buffer Colors { vec4 colors[]; };
layout(std430, set = 0, binding = 3) readonly buffer Locators { uint locators[]; };
layout(std430, set = 0, binding = 4) readonly buffer Influences { Influence influences[]; };
layout(std430, set = 0, binding = 5) readonly buffer Joints { mat4 joints[]; };
layout(std430, set = 0, binding = 6) readonly buffer Deltas { float deltas[]; };
layout(std430, set = 0, binding = 7) readonly buffer Weights { float weights[]; };

// Five words for morphing, and then one for skinning.
uint locatorSize()
{
    return (USES(TECS_MESH_MORPHS) ? 5u : 0u) + (USES(TECS_MESH_SKINS) ? 1u : 0u);
}

struct Vertex {
    vec3 position;
    vec3 normal;
    vec4 tangent;
};

vec3 deltaAt(uint index)
{
    return vec3(deltas[index], deltas[index + 1u], deltas[index + 2u]);
}

void morph(inout Vertex vertex)
{
    uint locator = slot * locatorSize();
    uint delta = locators[locator] + uint(gl_VertexIndex) - locators[locator + 1u];
    uint stride = locators[locator + 2u];
    uint firstWeight = locators[locator + 3u];
    uint targetCount = locators[locator + 4u];
    for (uint target = 0u; target < targetCount; target++) {
        float weight = weights[firstWeight + target];
        if (weight != 0.0) {
            uint index = (delta + target * stride) * 9u;
            vertex.position += weight * deltaAt(index);
            vertex.normal += weight * deltaAt(index + 3u);
            vertex.tangent.xyz += weight * deltaAt(index + 6u);
        }
    }
}

// Normals go by the inverse transpose, which the cofactors give up to a factor.
void deform(inout Vertex vertex, mat3 linear)
{
    vec3 lengths = abs(linear[0]) + abs(linear[1]) + abs(linear[2]);
    linear /= max(max(lengths.x, lengths.y), max(lengths.z, 1e-30));
    mat3 cofactors = mat3(
        cross(linear[1], linear[2]), cross(linear[2], linear[0]), cross(linear[0], linear[1]));
    float handedness = dot(linear[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    vertex.normal = cofactors * vertex.normal * handedness;
    vertex.tangent = vec4(linear * vertex.tangent.xyz, vertex.tangent.w * handedness);
}

void skin(inout Vertex vertex)
{
    uint palette = locators[(slot + 1u) * locatorSize() - 1u];
    if (palette == ~0u) {
        return;
    }
    Influence influence = influences[gl_VertexIndex];
    if (influence.weights != vec4(0.0)) {
        uvec4 places = influence.joints + palette;
        mat4 blend =
            joints[places.x] * influence.weights.x + joints[places.y] * influence.weights.y +
            joints[places.z] * influence.weights.z + joints[places.w] * influence.weights.w;
        vertex.position = (blend * vec4(vertex.position, 1.0)).xyz;
        deform(vertex, mat3(blend));
    }
}

Vertex worldVertex(Pose pose)
{
    Vertex vertex = Vertex(meshPosition, meshNormal, meshTangent);
    if (USES(TECS_MESH_MORPHS)) {
        morph(vertex);
    }
    if (USES(TECS_MESH_SKINS)) {
        skin(vertex);
    }
    vec3 scale = pose.scale / largestScale(pose);
    float handedness = isMirrored(pose) ? -1.0 : 1.0;
    vec3 normal = vertex.normal * scale.yzx * scale.zxy * handedness;
    return Vertex(toWorld(pose, vertex.position), rotate(pose.rotation, unitOr(normal, vec3(0.0))),
        vec4(rotate(pose.rotation, unitOr(vertex.tangent.xyz * scale, vec3(0.0))),
            vertex.tangent.w * handedness));
}

// The tint times the vertex's own colour.
vec4 vertexColor()
{
    vec4 tint = unpackUnorm4x8(looks[slot].tint);
    tint.rgb *= tint.rgb;
    return USES(TECS_MESH_COLORS) ? tint * colors[gl_VertexIndex] : tint;
}
