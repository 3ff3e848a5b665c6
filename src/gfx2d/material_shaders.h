/// The fragment shaders that hold a game's own materials.
#ifndef TECS_GFX2D_MATERIAL_SHADERS_H
#define TECS_GFX2D_MATERIAL_SHADERS_H

#include "gpu/glsl.h"

/// One for each lane, but the two of shadows share theirs.
#define TECS_MATERIAL_SHADER_COUNT 5U

/// Zeroed stands for the engine's own.
typedef struct tecs_material_shaders {
    tecs_shader_entry entries[TECS_MATERIAL_SHADER_COUNT];
} tecs_material_shaders;

/// Each file's name is its material's. `shaders` is zeroed; free it after a failure too.
tecs_result tecs_material_shaders_compile(
    tecs_material_shaders *shaders, const tecs_glsl_file *files, uint32_t count);

/// Makes these the shaders in use, and leaves the old ones in `shaders`.
void tecs_material_shaders_swap(tecs_material_shaders *shaders);

void tecs_material_shaders_free(tecs_material_shaders *shaders);

/// Changes with each swap.
uint64_t tecs_material_shaders_version(void);

/// As `tecs_shader_create`, with the game's materials if it has any.
SDL_GPUShader *tecs_material_shader_create(
    SDL_GPUDevice *device, const char *name, uint32_t features, SDL_GPUShaderCreateInfo info);

#endif
