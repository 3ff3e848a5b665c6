/// Checks new targets and passes, and adds them to the graph.
#include "render/graph.h"

#include <math.h>
#include <string.h>

static const SDL_GPUTextureFormat formats[] = {
    [TECS_TARGET_RGBA8] = SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM,
    [TECS_TARGET_RGBA16F] = SDL_GPU_TEXTUREFORMAT_R16G16B16A16_FLOAT,
    [TECS_TARGET_R8] = SDL_GPU_TEXTUREFORMAT_R8_UNORM,
    [TECS_TARGET_R16F] = SDL_GPU_TEXTUREFORMAT_R16_FLOAT,
};

static tecs_result take_name(const char *kind, const char *text, tecs_pass_name *name)
{
    if (text == NULL || text[0] == '\0') {
        return tecs_fail(TECS_ERR_ARGUMENT, "a %s needs a name", kind);
    }
    if (strlen(text) >= sizeof name->text) {
        return tecs_fail(TECS_ERR_LIMIT, "%s '%s': a name is at most %zu bytes", kind, text,
            sizeof name->text - 1);
    }
    memcpy(name->text, text, strlen(text) + 1);
    return TECS_OK;
}

static tecs_result take_clear(const char *name, const tecs_tint *given, SDL_FColor *clear)
{
    if (given == NULL) {
        return TECS_OK;
    }
    if (!isfinite(given->r) || !isfinite(given->g) || !isfinite(given->b) || !isfinite(given->a)) {
        return tecs_fail(TECS_ERR_ARGUMENT, "'%s': clear must be finite numbers", name);
    }
    *clear = (SDL_FColor){given->r, given->g, given->b, given->a};
    return TECS_OK;
}

static tecs_result add_target(tecs_graph *graph, const tecs_graph_target *target)
{
    const char *name = target->name.text;
    uint32_t index = tecs_graph_find_target(graph, name);
    if (index == TECS_TARGET_DEPTH) {
        return tecs_fail(TECS_ERR_EXISTS, "the name 'depth' is reserved for the depth buffer");
    }
    if (index < TECS_MAX_TARGETS) {
        return tecs_fail(TECS_ERR_EXISTS, "there is already a target '%s'", name);
    }
    for (index = 0; index < TECS_MAX_TARGETS; index++) {
        if (graph->targets[index].name.text[0] == '\0') {
            graph->targets[index] = *target;
            return TECS_OK;
        }
    }
    return tecs_fail(
        TECS_ERR_LIMIT, "target '%s': there are %u targets already", name, TECS_MAX_TARGETS);
}

tecs_result tecs_passes_declare_target(const tecs_target_desc *desc)
{
    tecs_graph_target target = {0};
    TECS_TRY(take_name("target", desc != NULL ? desc->name : NULL, &target.name));
    if ((size_t)desc->format >= TECS_COUNT_OF(formats)) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "target '%s': %d is not a format", desc->name, (int)desc->format);
    }
    if (!(desc->scale >= 0 && desc->scale <= 1)) {
        return tecs_fail(TECS_ERR_ARGUMENT, "target '%s': scale is %g; use above 0 and at most 1",
            desc->name, desc->scale);
    }
    TECS_TRY(take_clear(desc->name, desc->clear, &target.clear));
    target.format = formats[desc->format];
    target.scale = desc->scale > 0 ? desc->scale : 1.0F;
    target.has_clear = desc->clear != NULL;

    tecs_graph *graph = tecs_graph_lock();
    target.serial = ++graph->last_serial;
    tecs_result result = add_target(graph, &target);
    tecs_graph_unlock();
    return result;
}

static tecs_result find_targets(const tecs_graph *graph, const tecs_graph_pass *pass,
    const char *const *names, uint32_t limit, uint8_t *targets, uint8_t *count)
{
    for (*count = 0; *count < limit && names[*count] != NULL; ++*count) {
        uint32_t target = tecs_graph_find_target(graph, names[*count]);
        if (target == TECS_MAX_TARGETS) {
            return tecs_fail(TECS_ERR_NOT_FOUND, "pass '%s': there is no target '%s'",
                pass->name.text, names[*count]);
        }
        targets[*count] = (uint8_t)target;
    }
    return TECS_OK;
}

static tecs_result link_pass(const tecs_graph *graph, tecs_graph_pass *pass,
    const char *const *inputs, const char *const *outputs)
{
    tecs_pass_links *links = &pass->links;
    TECS_TRY(find_targets(
        graph, pass, inputs, TECS_MAX_PASS_INPUTS, links->inputs, &links->input_count));
    return find_targets(
        graph, pass, outputs, TECS_MAX_PASS_OUTPUTS, links->outputs, &links->output_count);
}

static tecs_result check_inputs(
    const tecs_graph *graph, const tecs_graph_pass *pass, uint32_t place)
{
    for (uint32_t index = 0; index < pass->links.input_count; index++) {
        uint32_t input = pass->links.inputs[index];
        const char *name = graph->targets[input].name.text;
        bool is_attached = input == TECS_TARGET_DEPTH && pass->depth != TECS_PASS_DEPTH_NONE;
        if (is_attached || tecs_pass_writes(pass, input)) {
            return tecs_fail(TECS_ERR_ARGUMENT,
                "pass '%s' reads its own output '%s'; draw into another target", pass->name.text,
                name);
        }
        uint32_t writer = 0;
        while (writer < place && !tecs_pass_writes(&graph->passes[writer], input)) {
            writer++;
        }
        if (writer == place) {
            return tecs_fail(TECS_ERR_ARGUMENT,
                "pass '%s' reads '%s', which no earlier pass writes", pass->name.text, name);
        }
    }
    return TECS_OK;
}

static tecs_result check_outputs(const tecs_graph *graph, const tecs_graph_pass *pass)
{
    const char *name = pass->name.text;
    const tecs_pass_links *links = &pass->links;
    if (links->output_count == 0 && pass->depth != TECS_PASS_DEPTH_NONE) {
        return tecs_fail(TECS_ERR_ARGUMENT,
            "pass '%s' cannot use depth on the window, which may be scaled; draw into 'scene'",
            name);
    }
    for (uint32_t index = 0; index < links->output_count; index++) {
        uint32_t output = links->outputs[index];
        const tecs_graph_target *target = &graph->targets[output];
        if (output == TECS_TARGET_DEPTH) {
            return tecs_fail(
                TECS_ERR_ARGUMENT, "pass '%s': 'depth' is no output; set the pass's depth", name);
        }
        if (memchr(links->outputs, (int)output, index) != NULL) {
            return tecs_fail(
                TECS_ERR_ARGUMENT, "pass '%s' writes '%s' twice", name, target->name.text);
        }
        if (pass->depth != TECS_PASS_DEPTH_NONE && target->scale != 1) {
            return tecs_fail(TECS_ERR_ARGUMENT,
                "pass '%s' cannot use depth with the scaled output '%s'", name, target->name.text);
        }
    }
    return TECS_OK;
}

/// Where the pass would go: before `anchor`, or with null at the end.
static tecs_result find_place(
    tecs_graph *graph, const tecs_graph_pass *pass, const char *anchor, uint32_t *place)
{
    const char *name = pass->name.text;
    if (tecs_graph_find_pass(graph, name) != NULL) {
        return tecs_fail(TECS_ERR_EXISTS, "there is already a pass '%s'", name);
    }
    if (graph->pass_count == TECS_MAX_PASSES) {
        return tecs_fail(
            TECS_ERR_LIMIT, "pass '%s': there are %u passes already", name, TECS_MAX_PASSES);
    }
    const tecs_graph_pass *next =
        anchor != NULL ? tecs_graph_need_pass(graph, anchor) : graph->passes + graph->pass_count;
    if (next == NULL) {
        return TECS_ERR_NOT_FOUND;
    }
    *place = (uint32_t)(next - graph->passes);
    return TECS_OK;
}

static void insert_pass(tecs_graph *graph, const tecs_graph_pass *pass, uint32_t place)
{
    memmove(graph->passes + place + 1, graph->passes + place,
        (graph->pass_count++ - place) * sizeof *pass);
    graph->passes[place] = *pass;
}

static tecs_result take_settings(tecs_graph_pass *pass, const tecs_pass_desc *desc)
{
    TECS_TRY(take_name("pass", desc != NULL ? desc->name : NULL, &pass->name));
    if ((uint32_t)desc->depth > TECS_PASS_DEPTH_TEST_WRITE) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "pass '%s': %d is not a use of depth", desc->name, (int)desc->depth);
    }
    pass->depth = desc->depth;
    pass->has_depth_clear = desc->depth_clear != NULL;
    pass->depth_clear = pass->has_depth_clear ? *desc->depth_clear : 1.0F;
    if (!(pass->depth_clear >= 0 && pass->depth_clear <= 1) ||
        (pass->has_depth_clear && pass->depth == TECS_PASS_DEPTH_NONE)) {
        return tecs_fail(TECS_ERR_ARGUMENT,
            "pass '%s': depthClear is from 0 to 1, and needs a depth of test or testWrite",
            desc->name);
    }
    if (desc->load && desc->clear != NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "pass '%s': set load or clear, not both", desc->name);
    }
    pass->load = desc->load;
    pass->has_clear = desc->clear != NULL;
    TECS_TRY(take_clear(desc->name, desc->clear, &pass->clear));
    return tecs_pass_take_parameters(pass, desc->parameters, desc->parameter_count);
}

static tecs_result add_game_pass(tecs_graph *graph, const char *anchor, const tecs_pass_desc *desc)
{
    tecs_graph_pass pass = {.role = TECS_PASS_OF_GAME};
    uint32_t place = 0;
    TECS_TRY(take_settings(&pass, desc));
    TECS_TRY(find_place(graph, &pass, anchor, &place));
    TECS_TRY(link_pass(graph, &pass, desc->inputs, desc->outputs));
    TECS_TRY(check_outputs(graph, &pass));
    TECS_TRY(check_inputs(graph, &pass, place));
    if (pass.links.output_count == 0) {
        pass.links.outputs[pass.links.output_count++] = TECS_TARGET_WINDOW;
    }
    if (desc->shader != NULL) {
        TECS_TRY(tecs_pass_shader_compile(&pass, desc->shader, &pass.shader));
        pass.shader.serial = ++graph->last_serial;
    }
    insert_pass(graph, &pass, place);
    return TECS_OK;
}

tecs_result tecs_passes_declare(const tecs_pass_desc *desc)
{
    tecs_result result = add_game_pass(tecs_graph_lock(), NULL, desc);
    tecs_graph_unlock();
    return result;
}

tecs_result tecs_passes_insert_before(const char *anchor, const tecs_pass_desc *desc)
{
    tecs_result result = add_game_pass(tecs_graph_lock(), anchor != NULL ? anchor : "", desc);
    tecs_graph_unlock();
    return result;
}

tecs_result tecs_passes_host_target(const char *name, SDL_GPUTextureFormat format, float scale)
{
    tecs_graph_target target = {.format = format, .scale = scale};
    TECS_TRY(take_name("target", name, &target.name));
    tecs_graph *graph = tecs_graph_lock();
    uint32_t index = tecs_graph_find_target(graph, name);
    tecs_result result = TECS_OK;
    if (index >= TECS_BUILTIN_TARGETS && index < TECS_MAX_TARGETS &&
        graph->targets[index].serial == 0) {
        graph->targets[index] = target;
    } else {
        result = add_target(graph, &target);
    }
    tecs_graph_unlock();
    return result;
}

static tecs_result add_domain_pass(tecs_graph *graph, const tecs_domain_pass *hosted)
{
    const tecs_graph_pass *known = tecs_graph_find_pass(graph, hosted->name);
    if (known != NULL && known->hosted == hosted) {
        return TECS_OK;
    }
    tecs_graph_pass pass = {.role = TECS_PASS_OF_DOMAIN, .hosted = hosted, .load = true};
    uint32_t place = 0;
    TECS_TRY(take_name("pass", hosted->name, &pass.name));
    TECS_TRY(find_place(graph, &pass, hosted->before, &place));
    TECS_TRY(link_pass(graph, &pass, hosted->inputs, hosted->outputs));
    pass.depth = hosted->depth;
    insert_pass(graph, &pass, place);
    return TECS_OK;
}

tecs_result tecs_passes_host(const tecs_domain_pass *pass)
{
    tecs_result result = add_domain_pass(tecs_graph_lock(), pass);
    tecs_graph_unlock();
    return result;
}
