// Lights the pixels of the G-buffer that are a mesh's.

#define SHADING_SAMPLER 5
#include "mesh_shading.glsl"

layout(set = 2, binding = 0) uniform sampler2D albedoTarget;
layout(set = 2, binding = 1) uniform sampler2D normalTarget;
layout(set = 2, binding = 2) uniform sampler2D ormTarget;
layout(set = 2, binding = 3) uniform sampler2D emissionTarget;
layout(set = 2, binding = 4) uniform sampler2D depthTarget;

// `bright` is not tone-mapped, so that bloom can tell how far above white it is.
void lightPixel(out vec4 shown, out vec4 bright)
{
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 orm = texelFetch(ormTarget, texel, 0);
    if (orm.a == 0.0) {
        discard;
    }
    Surface surface = Surface(vec4(fromSrgb(texelFetch(albedoTarget, texel, 0).rgb), 1.0),
        unpackNormal(texelFetch(normalTarget, texel, 0).rgb),
        fromSrgb(decodeEmission(texelFetch(emissionTarget, texel, 0))), orm.r, orm.g, orm.b,
        unpackModel(orm.a));
    vec3 position =
        scene.eye + rayThrough(gl_FragCoord.xy) * viewDepthOf(texelFetch(depthTarget, texel, 0).r);
    vec3 radiance = radianceOf(surface, position);
    shown = vec4(underFog(onScreen(surface, radiance), position), 1.0);
    bright = vec4(underFog(toSrgb(radiance), position), 1.0);
}
