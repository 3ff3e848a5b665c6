#version 450
// A blended mesh, lit here and laid over the scene.

#define SHADING_SAMPLER TECS_TEXTURE_ARRAYS
#define MATERIALS_BINDING (TECS_TEXTURE_ARRAYS + 7)
#include "mesh_fragment.glsl"
#include "mesh_shading.glsl"

layout(location = 0) out vec4 scenePixel;

void main()
{
    Surface surface = surfaceHere();
    if (!showsFront() && (materials[materialId()].flags & TECS_SURFACE_DOUBLE_SIDED) == 0u) {
        discard;
    }
    vec3 shown = onScreen(surface, radianceOf(surface, worldPosition));
    scenePixel = vec4(underFog(shown, worldPosition), 1.0) * surface.base.a;
}
