// A material, as the GPU holds it.

#ifndef MESH_MATERIAL_GLSL
#define MESH_MATERIAL_GLSL

#include "gfx3d/layout.h"

const uint MODEL_METALLIC_ROUGHNESS = 0u;
const uint MODEL_UNLIT = 1u;
const uint MODEL_LAMBERT = 2u;

struct Map {
    vec4 basis; // The two columns of its UV transform.
    vec2 offset;
    uint place;
    uint size;
};

struct Material {
    vec4 base;
    vec3 emissive;
    float cutoff;
    float metallic, roughness, normalScale, occlusionStrength;
    uint flags;
    Map maps[TECS_MAP_COUNT];
};

#endif
