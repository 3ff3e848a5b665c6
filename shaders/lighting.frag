#version 450
// Lighting into one target.

#include "lighting.glsl"

layout(location = 0) out vec4 color;

void main()
{
    color = litColor();
}
