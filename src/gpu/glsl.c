/// Runs the GLSL compiler.
#include "base/checksum.h"
#include "base/memory.h"
#include "base/packaged.h"
#include "gpu/glsl_source.h"

#include <SDL3/SDL_process.h>
#include <SDL3/SDL_timer.h>
#include <stdio.h>
#include <string.h>

enum {
    STAGE_OPTION_CAPACITY = 32
};

/// One shader on its way. It has a process only if its result was not kept already.
typedef struct compilation {
    tecs_glsl_source source;
    uint64_t key;
    SDL_Process *process;
} compilation;

/// Through SDL and not the I/O loop, so that no other work can run in the middle of a frame.
static SDL_Process *start_compiler(const char *stage)
{
    char stage_option[STAGE_OPTION_CAPACITY];
    (void)snprintf(stage_option, sizeof stage_option, "-fshader-stage=%s", stage);
    const char *arguments[] = {"glslc", "-O", "-w", stage_option, "-o", "-", "-", NULL};
    SDL_PropertiesID options = SDL_CreateProperties();
    SDL_SetPointerProperty(options, SDL_PROP_PROCESS_CREATE_ARGS_POINTER, (void *)arguments);
    SDL_SetNumberProperty(options, SDL_PROP_PROCESS_CREATE_STDIN_NUMBER, SDL_PROCESS_STDIO_APP);
    SDL_SetNumberProperty(options, SDL_PROP_PROCESS_CREATE_STDOUT_NUMBER, SDL_PROCESS_STDIO_APP);
    SDL_SetBooleanProperty(options, SDL_PROP_PROCESS_CREATE_STDERR_TO_STDOUT_BOOLEAN, true);
    SDL_Process *process = SDL_CreateProcessWithProperties(options);
    if (process == NULL) {
        (void)tecs_fail(TECS_ERR_NOT_FOUND,
            "a game's own shaders need the program glslc, which cannot be run: %s", SDL_GetError());
    }
    SDL_DestroyProperties(options);
    return process;
}

/// The compiler reads everything before it writes, so neither pipe can hold up the other.
static void send_text(SDL_Process *process, const tecs_buffer *text)
{
    SDL_IOStream *input = SDL_GetProcessInput(process);
    size_t sent = 0;
    while (sent < text->size && !SDL_WaitProcess(process, false, NULL)) {
        size_t written = SDL_WriteIO(input, text->bytes + sent, text->size - sent);
        sent += written;
        if (written == 0) {
            SDL_Delay(1);
        }
    }
    SDL_CloseIO(input);
}

static tecs_result begin(compilation *job, const tecs_glsl_desc *desc, tecs_shader_entry *compiled)
{
    const char *extension = strrchr(desc->main, '.');
    const char *stage = extension != NULL ? extension + 1 : "";
    const tecs_buffer *text = &job->source.text;
    TECS_TRY(tecs_glsl_source_expand(&job->source, desc));
    job->key = tecs_checksum(text->bytes, text->size) ^ tecs_checksum(stage, strlen(stage));
    TECS_TRY(tecs_glsl_cache_find(job->key, compiled));
    if (compiled->code != NULL) {
        return TECS_OK;
    }
    if (tecs_is_packaged()) {
        return tecs_fail(TECS_ERR_NOT_FOUND,
            "this shader is not in the game's shader pack; package the game again, and have it "
            "load the shader while it starts");
    }
    job->process = start_compiler(stage);
    if (job->process == NULL) {
        return TECS_ERR_NOT_FOUND;
    }
    send_text(job->process, text);
    return TECS_OK;
}

static tecs_result finish(compilation *job, tecs_shader_entry *compiled)
{
    if (job->process == NULL) {
        return TECS_OK;
    }
    size_t size = 0;
    int status = 0;
    char *output = SDL_ReadProcess(job->process, &size, &status);
    tecs_result result;
    if (output == NULL) {
        result = tecs_fail(TECS_ERR_IO, "cannot read from glslc: %s", SDL_GetError());
    } else if (status != 0) {
        result = tecs_glsl_source_fail(&job->source, output);
    } else {
        result = tecs_glsl_cache_add(job->key, output, size);
    }
    SDL_free(output);
    TECS_TRY(result);
    return tecs_glsl_cache_find(job->key, compiled);
}

/// After another's failure its compiler may still be running.
static void discard(compilation *job)
{
    tecs_glsl_source_free(&job->source);
    if (job->process == NULL) {
        return;
    }
    if (!SDL_WaitProcess(job->process, false, NULL)) {
        SDL_KillProcess(job->process, true);
        SDL_WaitProcess(job->process, true, NULL);
    }
    SDL_DestroyProcess(job->process);
}

tecs_result tecs_glsl_compile_all(
    const tecs_glsl_desc *descs, uint32_t count, tecs_shader_entry *compiled)
{
    for (uint32_t index = 0; index < count; index++) {
        compiled[index] =
            (tecs_shader_entry){.name = descs[index].main, .format = SDL_GPU_SHADERFORMAT_SPIRV};
    }
    compilation *jobs = tecs_allocate_zeroed(count, sizeof *jobs);
    if (jobs == NULL) {
        return TECS_ERR_MEMORY;
    }
    tecs_result result = TECS_OK;
    for (uint32_t index = 0; result == TECS_OK && index < count; index++) {
        result = begin(&jobs[index], &descs[index], &compiled[index]);
    }
    for (uint32_t index = 0; index < count; index++) {
        result = result == TECS_OK ? finish(&jobs[index], &compiled[index]) : result;
        discard(&jobs[index]);
    }
    tecs_free(jobs);
    return result;
}

tecs_result tecs_glsl_compile(const tecs_glsl_desc *desc, tecs_shader_entry *compiled)
{
    return tecs_glsl_compile_all(desc, 1, compiled);
}
