#version 450
// The lighting of meshes, into one target.

#include "mesh_lighting.glsl"

layout(location = 0) out vec4 shown;

void main()
{
    vec4 unused;
    lightPixel(shown, unused);
}
