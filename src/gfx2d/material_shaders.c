/// Compiles and keeps the shaders with a game's own materials.
#include "gfx2d/material_shaders.h"

#include "base/lock.h"
#include "base/memory.h"
#include "gfx2d/material_source.h"
#include "tecs/gfx/material.h"

#include <string.h>

static const char *const names[TECS_MATERIAL_SHADER_COUNT] = {"quad_geometry.frag",
    "quad_forward.frag", "quad_opaque.frag", "quad_blended.frag", "quad_caster.frag"};

static tecs_lock lock = TECS_LOCK_INITIALIZER;
static tecs_material_shaders in_use;
static uint64_t version;

static tecs_result fail_without_compiler(const tecs_glsl_file *files, uint32_t count)
{
    (void)tecs_fail(TECS_ERR_NOT_FOUND, "%s; no shader pack holds exactly these materials: %s",
        tecs_last_error(), files[0].name);
    for (uint32_t index = 1; index < count; index++) {
        (void)tecs_fail(TECS_ERR_NOT_FOUND, "%s, %s", tecs_last_error(), files[index].name);
    }
    return TECS_ERR_NOT_FOUND;
}

/// All are compiled at once, so that none can fail later, and a pack of the results is complete.
tecs_result tecs_material_shaders_compile(
    tecs_material_shaders *shaders, const tecs_glsl_file *files, uint32_t count)
{
    if (count == 0) {
        return TECS_OK;
    }
    tecs_buffer joined = {0};
    tecs_result result = tecs_material_source_write(&joined, files, count);
    tecs_glsl_file all[TECS_MAX_MATERIALS + 1] = {
        {.name = "quad_custom.glsl", .text = (const char *)joined.bytes}};
    memcpy(all + 1, files, count * sizeof *files);
    tecs_glsl_desc descs[TECS_MATERIAL_SHADER_COUNT];
    for (uint32_t index = 0; index < TECS_MATERIAL_SHADER_COUNT; index++) {
        descs[index] = (tecs_glsl_desc){names[index], all, count + 1};
    }
    if (result == TECS_OK) {
        result = tecs_glsl_compile_all(descs, TECS_MATERIAL_SHADER_COUNT, shaders->entries);
    }
    tecs_buffer_free(&joined);
    return result == TECS_ERR_NOT_FOUND ? fail_without_compiler(files, count) : result;
}

void tecs_material_shaders_swap(tecs_material_shaders *shaders)
{
    tecs_lock_acquire(&lock);
    tecs_material_shaders old = in_use;
    in_use = *shaders;
    version++;
    tecs_lock_release(&lock);
    *shaders = old;
}

void tecs_material_shaders_free(tecs_material_shaders *shaders)
{
    for (uint32_t index = 0; index < TECS_MATERIAL_SHADER_COUNT; index++) {
        tecs_free(shaders->entries[index].code);
    }
}

uint64_t tecs_material_shaders_version(void)
{
    tecs_lock_acquire(&lock);
    uint64_t current = version;
    tecs_lock_release(&lock);
    return current;
}

SDL_GPUShader *tecs_material_shader_create(
    SDL_GPUDevice *device, const char *name, uint32_t features, SDL_GPUShaderCreateInfo info)
{
    uint32_t index = 0;
    while (index < TECS_MATERIAL_SHADER_COUNT && strcmp(names[index], name) != 0) {
        index++;
    }
    tecs_lock_acquire(&lock);
    SDL_GPUShader *shader = index < TECS_MATERIAL_SHADER_COUNT && in_use.entries[index].code != NULL
        ? tecs_shader_create_from(device, &in_use.entries[index], features, info)
        : tecs_shader_create(device, name, features, info);
    tecs_lock_release(&lock);
    return shader;
}
