/// Compiles and keeps the shaders with a game's own materials.
#include "gfx2d/material_shaders.h"

uint64_t tecs_material_shaders_version(void)
{
    return 0;
}

SDL_GPUShader *tecs_material_shader_create(
    SDL_GPUDevice *device, const char *name, uint32_t features, SDL_GPUShaderCreateInfo info)
{
    return tecs_shader_create(device, name, features, info);
}
