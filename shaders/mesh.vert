#version 450
// A vertex as the camera sees it.

#include "mesh_vertex.glsl"

#define VARYING out
#include "mesh_varyings.glsl"

layout(set = 1, binding = 0) uniform Camera { mat4 clipFromWorld; };

void main()
{
    Pose pose = poseAt(slot);
    Vertex vertex = worldVertex(pose);
    worldPosition = vertex.position;
    worldNormal = vertex.normal;
    worldTangent = vertex.tangent;
    color = vertexColor();
    uv = meshUv;
    surfaceBits = materialAt(slot) << 1 | uint(isMirrored(pose));
    gl_Position = clipFromWorld * vec4(vertex.position, 1.0);
}
