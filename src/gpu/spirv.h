/// The little that the engine needs to know of SPIR-V.
#ifndef TECS_GPU_SPIRV_H
#define TECS_GPU_SPIRV_H

#include "gpu/shader.h"

/// SDL has no way to pass specialisation constants, so this rewrites the first one's default.
void tecs_spirv_specialise(uint32_t *words, size_t count, uint32_t features);

#endif
