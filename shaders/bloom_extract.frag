#version 450
// Keeps the pixels whose brightest channel passes the soft threshold.

#include "screen.glsl"
#include "screen_features.glsl"

layout(set = 2, binding = 0) uniform sampler2D lit;

vec3 brightPartAt(vec2 uv)
{
    float threshold = parameters[0];
    float knee = max(parameters[1], 1e-5);
    vec3 color = textureLod(lit, uv, 0.0).rgb;
    float brightest = max(max(color.r, color.g), color.b);
    return color * smoothstep(-knee, knee, brightest - threshold);
}

void main()
{
    vec2 uv = outputCoordinates();
    vec3 bright;
    if (USES(TECS_FILTER_WIDE)) {
        vec3 reach = vec3(0.25 / outputSize, -0.25 / outputSize.y);
        bright = 0.25 * (brightPartAt(uv + reach.xy) + brightPartAt(uv - reach.xy) +
            brightPartAt(uv + reach.xz) + brightPartAt(uv - reach.xz));
    } else {
        bright = brightPartAt(uv);
    }
    outputColor = vec4(bright, 1.0);
}
