#version 450
// Blurs ambient occlusion along one axis, among the texels that lie on the same surface.

#include "mesh_ssao.glsl"

layout(set = 2, binding = 2) uniform sampler2D noisy;

const float REACH = 3.0;

void main()
{
    vec2 pixel = pixelFor(gl_FragCoord.xy);
    vec3 origin;
    openness = vec4(1.0);
    if (!findSurface(pixel, origin)) {
        return;
    }
    vec3 normal = normalAt(pixel);
    float tolerance = 2.0 * texelSizeAt(origin);
    vec2 total = vec2(0.0);
    for (float tap = -REACH; tap <= REACH; tap++) {
        vec2 scaled = keptInView(gl_FragCoord.xy + scene.blurStep * tap);
        vec3 found;
        if (findSurface(pixelFor(scaled), found)) {
            float weight = max(1.0 - abs(dot(found - origin, normal)) / tolerance, 0.0);
            total += vec2(texelFetch(noisy, ivec2(scaled), 0).r, 1.0) * weight * (REACH +
                2.0 - abs(tap));
        }
    }
    openness = vec4(total.y > 0.0 ? total.x / total.y : 1.0);
}
