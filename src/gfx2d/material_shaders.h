/// The fragment shaders that hold a game's own materials.
#ifndef TECS_GFX2D_MATERIAL_SHADERS_H
#define TECS_GFX2D_MATERIAL_SHADERS_H

#include "gpu/shader.h"

/// Changes whenever they do.
uint64_t tecs_material_shaders_version(void);

/// As `tecs_shader_create`, with the game's materials if it has any.
SDL_GPUShader *tecs_material_shader_create(
    SDL_GPUDevice *device, const char *name, uint32_t features, SDL_GPUShaderCreateInfo info);

#endif
