/// Gives passes a game's shaders and parameters, and reloads the shaders that came from files.
#include "assets/watcher.h"
#include "base/memory.h"
#include "gpu/glsl.h"
#include "render/graph.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    LABEL_CAPACITY = TECS_PASS_NAME_CAPACITY + 16,
    DEFINITION_CAPACITY = 32,
};

void tecs_pass_shader_free(tecs_pass_shader *shader)
{
    tecs_free(shader->compiled.code);
    tecs_free(shader->file);
    *shader = (tecs_pass_shader){0};
}

static tecs_result compile_text(
    const tecs_graph_pass *pass, const char *text, const char *label, tecs_pass_shader *shader)
{
    if (strlen(text) > TECS_GLSL_MAX_SOURCE_SIZE) {
        return tecs_fail(
            TECS_ERR_LIMIT, "%s: a shader is at most %u bytes", label, TECS_GLSL_MAX_SOURCE_SIZE);
    }
    if (strstr(text, "postprocess") == NULL) {
        return tecs_fail(TECS_ERR_FORMAT,
            "%s: the shader does not define vec4 postprocess(vec2 uv); the path of one ends in "
            ".glsl or .frag",
            label);
    }
    char inputs[DEFINITION_CAPACITY];
    (void)snprintf(inputs, sizeof inputs, "#define INPUTS %u\n", pass->links.input_count);
    const tecs_glsl_file files[] = {
        {"game.frag", "#version 450\n#include \"postprocess.glsl\"\n", NULL},
        {"postprocess_inputs.glsl", inputs, NULL},
        {"postprocess_source.glsl", text, label},
    };
    tecs_glsl_desc desc = {"game.frag", files, TECS_COUNT_OF(files)};
    TECS_TRY(tecs_glsl_compile(&desc, &shader->compiled));
    SDL_GPUShaderCreateInfo given = {.stage = SDL_GPU_SHADERSTAGE_FRAGMENT,
        .num_samplers = pass->links.input_count,
        .num_uniform_buffers = 1};
    tecs_result result = tecs_shader_check_bindings(&shader->compiled, label, &given);
    if (result != TECS_OK) {
        tecs_pass_shader_free(shader);
    }
    return result;
}

static tecs_result reload_changed(const tecs_file_change *change);

static tecs_result compile_file(
    const tecs_graph_pass *pass, const char *path, tecs_pass_shader *shader)
{
    tecs_path file;
    char *text = NULL;
    TECS_TRY(tecs_watcher_add_reloader(reload_changed));
    TECS_TRY(tecs_glsl_read(path, &file, &text));
    shader->file = tecs_duplicate_string(file.text);
    tecs_result result =
        shader->file != NULL ? compile_text(pass, text, file.text, shader) : TECS_ERR_MEMORY;
    tecs_free(text);
    if (result != TECS_OK) {
        tecs_pass_shader_free(shader);
    }
    return result;
}

static bool is_path(const char *text)
{
    const char *extension = strrchr(text, '.');
    return extension != NULL && strchr(text, '\n') == NULL && strchr(text, '{') == NULL &&
        (SDL_strcasecmp(extension, ".glsl") == 0 || SDL_strcasecmp(extension, ".frag") == 0);
}

static bool draws_entities(tecs_pass_role role)
{
    return role == TECS_PASS_GEOMETRY || role == TECS_PASS_OCCLUDERS ||
        role == TECS_PASS_DROP_SHADOWS || role == TECS_PASS_FORWARD || role == TECS_PASS_OF_DOMAIN;
}

tecs_result tecs_pass_shader_compile(
    const tecs_graph_pass *pass, const char *text, tecs_pass_shader *shader)
{
    const char *name = pass->name.text;
    if (draws_entities(pass->role)) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "pass '%s' draws entities, so it cannot take a shader", name);
    }
    if (pass->links.output_count > 1) {
        return tecs_fail(TECS_ERR_ARGUMENT, "pass '%s' has %u outputs, but a shader writes one",
            name, pass->links.output_count);
    }
    if (is_path(text)) {
        return compile_file(pass, text, shader);
    }
    char label[LABEL_CAPACITY];
    (void)snprintf(label, sizeof label, "pass '%s'", name);
    return compile_text(pass, text, label, shader);
}

static void take_shader(tecs_graph *graph, tecs_graph_pass *pass, tecs_pass_shader shader)
{
    tecs_pass_shader_free(&pass->shader);
    pass->shader = shader;
    pass->shader.serial = shader.compiled.code != NULL ? ++graph->last_serial : 0;
}

static tecs_result replace_shader(tecs_graph *graph, const char *name, const char *text)
{
    tecs_graph_pass *pass = tecs_graph_need_pass(graph, name);
    if (pass == NULL) {
        return TECS_ERR_NOT_FOUND;
    }
    tecs_pass_shader shader = {0};
    if (text != NULL) {
        TECS_TRY(tecs_pass_shader_compile(pass, text, &shader));
    }
    take_shader(graph, pass, shader);
    return TECS_OK;
}

tecs_result tecs_passes_set_shader(const char *pass, const char *shader)
{
    tecs_result result = replace_shader(tecs_graph_lock(), pass, shader);
    tecs_graph_unlock();
    return result;
}

static tecs_result reload_file(tecs_graph *graph, const char *file)
{
    for (uint32_t index = 0; index < graph->pass_count; index++) {
        tecs_graph_pass *pass = &graph->passes[index];
        if (pass->shader.file != NULL && strcmp(pass->shader.file, file) == 0) {
            tecs_pass_shader shader = {0};
            TECS_TRY(compile_file(pass, file, &shader));
            take_shader(graph, pass, shader);
        }
    }
    return TECS_OK;
}

static tecs_result reload_changed(const tecs_file_change *change)
{
    if (strcmp(change->kind, "shader") != 0) {
        return TECS_OK;
    }
    tecs_result result = reload_file(tecs_graph_lock(), change->file);
    tecs_graph_unlock();
    return result;
}

tecs_result tecs_pass_take_parameters(tecs_graph_pass *pass, const float *values, uint32_t count)
{
    if (count > TECS_MAX_PASS_PARAMETERS || (count > 0 && values == NULL)) {
        return tecs_fail(TECS_ERR_ARGUMENT, "pass '%s': give a list of at most %u parameters",
            pass->name.text, TECS_MAX_PASS_PARAMETERS);
    }
    for (uint32_t index = 0; index < count; index++) {
        if (!isfinite(values[index])) {
            return tecs_fail(TECS_ERR_ARGUMENT,
                "pass '%s': parameters[%u] is %g; use a finite number", pass->name.text, index,
                values[index]);
        }
    }
    for (uint32_t index = 0; index < TECS_MAX_PASS_PARAMETERS; index++) {
        pass->parameters[index] = index < count ? values[index] : 0.0F;
    }
    return TECS_OK;
}

tecs_result tecs_passes_set_parameters(const char *pass, const float *values, uint32_t count)
{
    tecs_graph_pass *found = tecs_graph_need_pass(tecs_graph_lock(), pass);
    tecs_result result =
        found != NULL ? tecs_pass_take_parameters(found, values, count) : TECS_ERR_NOT_FOUND;
    tecs_graph_unlock();
    return result;
}
