// Surrounds the `postprocess` of a game. The two files that are not in this folder are made for it.

#include "postprocess_inputs.glsl"
#include "screen.glsl"

#if INPUTS > 0
layout(set = 2, binding = 0) uniform sampler2D input0;
#endif
#if INPUTS > 1
layout(set = 2, binding = 1) uniform sampler2D input1;
#endif
#if INPUTS > 2
layout(set = 2, binding = 2) uniform sampler2D input2;
#endif
#if INPUTS > 3
layout(set = 2, binding = 3) uniform sampler2D input3;
#endif
#if INPUTS > 4
layout(set = 2, binding = 4) uniform sampler2D input4;
#endif
#if INPUTS > 5
layout(set = 2, binding = 5) uniform sampler2D input5;
#endif
#if INPUTS > 6
layout(set = 2, binding = 6) uniform sampler2D input6;
#endif
#if INPUTS > 7
layout(set = 2, binding = 7) uniform sampler2D input7;
#endif

vec4 postprocess(vec2 uv);

void main()
{
    outputColor = postprocess(outputCoordinates());
}

// Last, so that an unclosed brace is reported in the game's file.
#include "postprocess_source.glsl"
