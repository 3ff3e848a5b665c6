/// Joins a game's material files into one piece of GLSL.
#ifndef TECS_GFX2D_MATERIAL_SOURCE_H
#define TECS_GFX2D_MATERIAL_SOURCE_H

#include "gpu/glsl.h"
#include "tecs/buffer.h"

/// Appends what takes the place of quad_custom.glsl, and a zero byte. Each file's name is its
/// material's. What a file declares at its top level is renamed, so files cannot clash with each
/// other or with the engine.
tecs_result tecs_material_source_write(
    tecs_buffer *source, const tecs_glsl_file *files, uint32_t count);

#endif
