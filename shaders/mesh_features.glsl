// The choices that are made as a mesh shader is built.

#ifndef MESH_FEATURES_GLSL
#define MESH_FEATURES_GLSL

#include "gfx3d/layout.h"

layout(constant_id = 0) const uint FEATURES = 0xFFFFFFFFu;
#define USES(feature) ((FEATURES & (feature)) != 0u)

vec3 unitOr(vec3 vector, vec3 fallback)
{
    float squared = dot(vector, vector);
    return squared > 1e-30 ? vector * inversesqrt(squared) : fallback;
}

#endif
