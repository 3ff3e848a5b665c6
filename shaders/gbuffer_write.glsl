// The outputs of a fragment shader in the geometry lane.

#include "gbuffer.glsl"

layout(location = 0) out vec4 albedoTarget;
layout(location = 1) out vec4 normalTarget;
layout(location = 2) out vec4 ormTarget;
layout(location = 3) out vec4 emissionTarget;

// The alpha of albedo says that something is there, and an alpha of 0 in orm that it is 2D.
void writeGbuffer(Texel texel)
{
    albedoTarget = vec4(texel.albedo, 1.0);
    normalTarget = encodeNormal(texel.normal, texel.shading);
    ormTarget = vec4(texel.orm, 0.0);
    emissionTarget = encodeEmission(texel.emission);
}
