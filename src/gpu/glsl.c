/// Runs the GLSL compiler.
#include "base/checksum.h"
#include "base/packaged.h"
#include "gpu/glsl_source.h"

#include <SDL3/SDL_process.h>
#include <SDL3/SDL_timer.h>
#include <stdio.h>
#include <string.h>

enum {
    STAGE_OPTION_CAPACITY = 32
};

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

static tecs_result run_compiler(const tecs_glsl_source *source, const char *stage, uint64_t key)
{
    if (tecs_is_packaged()) {
        return tecs_fail(TECS_ERR_NOT_FOUND,
            "this shader is not in the game's shader pack; package the game again, and have it "
            "load "
            "the shader while it starts");
    }
    SDL_Process *process = start_compiler(stage);
    if (process == NULL) {
        return TECS_ERR_NOT_FOUND;
    }
    send_text(process, &source->text);
    size_t size = 0;
    int status = 0;
    char *output = SDL_ReadProcess(process, &size, &status);
    tecs_result result;
    if (output == NULL) {
        result = tecs_fail(TECS_ERR_IO, "cannot read from glslc: %s", SDL_GetError());
    } else if (status != 0) {
        result = tecs_glsl_source_fail(source, output);
    } else {
        result = tecs_glsl_cache_add(key, output, size);
    }
    SDL_free(output);
    SDL_DestroyProcess(process);
    return result;
}

static tecs_result find_or_compile(
    const tecs_glsl_source *source, const char *stage, tecs_shader_entry *compiled)
{
    uint64_t key =
        tecs_checksum(source->text.bytes, source->text.size) ^ tecs_checksum(stage, strlen(stage));
    TECS_TRY(tecs_glsl_cache_find(key, compiled));
    if (compiled->code != NULL) {
        return TECS_OK;
    }
    TECS_TRY(run_compiler(source, stage, key));
    return tecs_glsl_cache_find(key, compiled);
}

tecs_result tecs_glsl_compile(const tecs_glsl_desc *desc, tecs_shader_entry *compiled)
{
    *compiled = (tecs_shader_entry){.name = desc->main, .format = SDL_GPU_SHADERFORMAT_SPIRV};
    const char *extension = strrchr(desc->main, '.');
    tecs_glsl_source source = {0};
    tecs_result result = tecs_glsl_source_expand(&source, desc);
    if (result == TECS_OK) {
        result = find_or_compile(&source, extension != NULL ? extension + 1 : "", compiled);
    }
    tecs_glsl_source_free(&source);
    return result;
}
