#version 450
// Scales its input to its output.

#include "screen.glsl"

layout(set = 2, binding = 0) uniform sampler2D source;

void main()
{
    outputColor = textureLod(source, outputCoordinates(), 0.0);
}
