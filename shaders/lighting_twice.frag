#version 450
// Lighting into the scene, and into `lit` for the passes that read it.

#include "lighting.glsl"

layout(location = 0) out vec4 scene;
layout(location = 1) out vec4 lit;

void main()
{
    scene = lit = litColor();
}
