#version 450
// The lighting of meshes, into the scene and into `lit` for the passes that read it.

#include "mesh_lighting.glsl"

layout(location = 0) out vec4 shown;
layout(location = 1) out vec4 lit;

void main()
{
    lightPixel(shown, lit);
}
