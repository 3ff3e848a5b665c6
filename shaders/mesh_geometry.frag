#version 450
// An opaque or masked mesh, into the G-buffer. Colours are stored as sRGB, which 8 bits suit.

#define MATERIALS_BINDING TECS_TEXTURE_ARRAYS
#include "mesh_fragment.glsl"

#include "gbuffer_write.glsl"

void main()
{
    Surface surface = surfaceHere();
    uint id = materialId();
    if (USES(TECS_MESH_MASKS) && (materials[id].flags & TECS_SURFACE_MASKED) != 0u &&
        surface.base.a < materials[id].cutoff) {
        discard;
    }
    albedoTarget = vec4(toSrgb(surface.base.rgb), 1.0);
    normalTarget = vec4(packNormal(surface.normal), surface.model == MODEL_UNLIT ? 0.0 : 1.0);
    ormTarget =
        vec4(surface.occlusion, surface.roughness, surface.metallic, packModel(surface.model));
    emissionTarget = encodeEmission(toSrgb(surface.emission));
}
