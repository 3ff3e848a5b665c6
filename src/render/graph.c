/// Holds the pass graph, which starts with the engine's own passes and targets.
#include "render/graph.h"

#include "base/lock.h"

#include <string.h>

#define RGBA8 SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM

/// A frame chooses the formats of `depth` and `scene`, and with bloom those that feed it.
static const tecs_graph_target builtin_targets[TECS_BUILTIN_TARGETS] = {
    [TECS_TARGET_ALBEDO] = {.name = {"albedo"}, .format = RGBA8, .scale = 1.0F},
    [TECS_TARGET_NORMAL] = {.name = {"normal"}, .format = RGBA8, .scale = 1.0F},
    [TECS_TARGET_ORM] = {.name = {"orm"}, .format = RGBA8, .scale = 1.0F},
    [TECS_TARGET_EMISSION] = {.name = {"emission"}, .format = RGBA8, .scale = 1.0F},
    [TECS_TARGET_DEPTH] = {.name = {"depth"}, .scale = 1.0F},
    [TECS_TARGET_OCCLUDERS] = {.name = {"occluders"}, .format = RGBA8, .scale = 0.5F},
    [TECS_TARGET_OCCLUDERS_TEMP] = {.name = {"occludersTemp"}, .format = RGBA8, .scale = 0.5F},
    [TECS_TARGET_DROP_SHADOWS] = {.name = {"dropShadowAO"},
        .format = SDL_GPU_TEXTUREFORMAT_R8_UNORM,
        .scale = 0.5F,
        .clear = {1.0F, 1.0F, 1.0F, 1.0F}},
    [TECS_TARGET_LIT] = {.name = {"lit"}, .format = RGBA8, .scale = 1.0F},
    [TECS_TARGET_BLOOM_A] = {.name = {"bloomA"}, .format = RGBA8, .scale = 0.5F},
    [TECS_TARGET_BLOOM_B] = {.name = {"bloomB"}, .format = RGBA8, .scale = 0.5F},
    [TECS_TARGET_SCENE] = {.name = {"scene"}, .scale = 1.0F},
};

#define GBUFFER TECS_TARGET_ALBEDO, TECS_TARGET_NORMAL, TECS_TARGET_ORM, TECS_TARGET_EMISSION
#define ONE_TO_ONE(input, output) \
    {                             \
        {input}, 1, {output}, 1   \
    }

/// In the order of their roles.
static const tecs_graph_pass builtin_passes[TECS_PASS_OF_DOMAIN] = {
    {.name = {"geometry"},
        .links = {{0}, 0, {GBUFFER}, 4},
        .depth = TECS_PASS_DEPTH_TEST_WRITE,
        .has_depth_clear = true,
        .depth_clear = 1.0F,
        .has_clear = true},
    {.name = {"occluders"}, .links = {{0}, 0, {TECS_TARGET_OCCLUDERS}, 1}, .has_clear = true},
    {.name = {"occluderBlurH"},
        .links = ONE_TO_ONE(TECS_TARGET_OCCLUDERS, TECS_TARGET_OCCLUDERS_TEMP)},
    {.name = {"occluderBlurV"},
        .links = ONE_TO_ONE(TECS_TARGET_OCCLUDERS_TEMP, TECS_TARGET_OCCLUDERS)},
    {.name = {"dropShadowAO"},
        .links = {{0}, 0, {TECS_TARGET_DROP_SHADOWS}, 1},
        .has_clear = true,
        .clear = {1.0F, 1.0F, 1.0F, 1.0F}},
    {.name = {"lighting"},
        .links = {{GBUFFER, TECS_TARGET_OCCLUDERS, TECS_TARGET_DROP_SHADOWS}, 6, {TECS_TARGET_LIT},
            1},
        .has_clear = true},
    {.name = {"bloomExtract"}, .links = ONE_TO_ONE(TECS_TARGET_LIT, TECS_TARGET_BLOOM_A)},
    {.name = {"bloomBlurX"}, .links = ONE_TO_ONE(TECS_TARGET_BLOOM_A, TECS_TARGET_BLOOM_B)},
    {.name = {"bloomBlurY"}, .links = ONE_TO_ONE(TECS_TARGET_BLOOM_B, TECS_TARGET_BLOOM_A)},
    {.name = {"composite"},
        .links = {{TECS_TARGET_LIT, TECS_TARGET_BLOOM_A}, 2, {TECS_TARGET_SCENE}, 1},
        .load = true},
    {.name = {"forward"},
        .links = {{0}, 0, {TECS_TARGET_SCENE}, 1},
        .depth = TECS_PASS_DEPTH_TEST,
        .load = true},
    {.name = {"present"}, .links = ONE_TO_ONE(TECS_TARGET_SCENE, TECS_TARGET_WINDOW), .load = true},
};

static tecs_lock lock = TECS_LOCK_INITIALIZER;
static tecs_graph shared;

tecs_graph *tecs_graph_lock(void)
{
    tecs_lock_acquire(&lock);
    if (shared.pass_count == 0) {
        memcpy(shared.targets, builtin_targets, sizeof builtin_targets);
        for (tecs_pass_role role = 0; role < TECS_PASS_OF_DOMAIN; role++) {
            shared.passes[role] = builtin_passes[role];
            shared.passes[role].role = role;
        }
        shared.pass_count = TECS_PASS_OF_DOMAIN;
    }
    return &shared;
}

void tecs_graph_unlock(void)
{
    tecs_lock_release(&lock);
}

uint32_t tecs_graph_find_target(const tecs_graph *graph, const char *name)
{
    uint32_t index = name[0] != '\0' ? 0 : TECS_MAX_TARGETS;
    while (index < TECS_MAX_TARGETS && strcmp(graph->targets[index].name.text, name) != 0) {
        index++;
    }
    return index;
}

tecs_graph_pass *tecs_graph_find_pass(tecs_graph *graph, const char *name)
{
    for (uint32_t index = 0; name != NULL && index < graph->pass_count; index++) {
        if (strcmp(graph->passes[index].name.text, name) == 0) {
            return &graph->passes[index];
        }
    }
    return NULL;
}

tecs_graph_pass *tecs_graph_need_pass(tecs_graph *graph, const char *name)
{
    tecs_graph_pass *pass = tecs_graph_find_pass(graph, name);
    if (pass == NULL) {
        (void)tecs_fail(TECS_ERR_NOT_FOUND, "there is no pass '%s'", name != NULL ? name : "");
    }
    return pass;
}

bool tecs_pass_reads(const tecs_graph_pass *pass, uint32_t target)
{
    return memchr(pass->links.inputs, (int)target, pass->links.input_count) != NULL;
}

bool tecs_pass_writes(const tecs_graph_pass *pass, uint32_t target)
{
    if (target == TECS_TARGET_DEPTH) {
        return pass->depth == TECS_PASS_DEPTH_TEST_WRITE || pass->has_depth_clear;
    }
    return memchr(pass->links.outputs, (int)target, pass->links.output_count) != NULL;
}

uint32_t tecs_passes_list(tecs_pass_name names[TECS_MAX_PASSES])
{
    const tecs_graph *graph = tecs_graph_lock();
    uint32_t count = graph->pass_count;
    for (uint32_t index = 0; names != NULL && index < count; index++) {
        names[index] = graph->passes[index].name;
    }
    tecs_graph_unlock();
    return count;
}

uint32_t tecs_passes_list_targets(tecs_pass_name names[TECS_MAX_TARGETS])
{
    const tecs_graph *graph = tecs_graph_lock();
    uint32_t count = 0;
    for (uint32_t index = 0; index < TECS_MAX_TARGETS; index++) {
        bool is_taken = graph->targets[index].name.text[0] != '\0';
        if (is_taken && names != NULL) {
            names[count] = graph->targets[index].name;
        }
        count += is_taken;
    }
    tecs_graph_unlock();
    return count;
}

void tecs_passes_reset(void)
{
    tecs_graph *graph = tecs_graph_lock();
    uint32_t kept = 0;
    for (uint32_t index = 0; index < graph->pass_count; index++) {
        tecs_graph_pass *pass = &graph->passes[index];
        tecs_pass_shader_free(&pass->shader);
        memset(pass->parameters, 0, sizeof pass->parameters);
        if (pass->role != TECS_PASS_OF_GAME) {
            graph->passes[kept++] = *pass;
        }
    }
    graph->pass_count = kept;
    for (uint32_t index = 0; index < TECS_MAX_TARGETS; index++) {
        if (graph->targets[index].serial != 0) {
            graph->targets[index] = (tecs_graph_target){0};
        }
    }
    tecs_graph_unlock();
}

void tecs_graph_set_aside(tecs_graph *kept)
{
    tecs_graph *graph = tecs_graph_lock();
    *kept = *graph;
    for (uint32_t index = 0; index < graph->pass_count; index++) {
        graph->passes[index].shader = (tecs_pass_shader){0};
    }
    tecs_graph_unlock();
    tecs_passes_reset();
}

void tecs_graph_bring_back(const tecs_graph *kept)
{
    tecs_graph *graph = tecs_graph_lock();
    uint32_t last_serial = graph->last_serial;
    tecs_graph_free_shaders(graph);
    *graph = *kept;
    graph->last_serial = last_serial;
    tecs_graph_unlock();
}

void tecs_graph_free_shaders(tecs_graph *kept)
{
    for (uint32_t index = 0; index < kept->pass_count; index++) {
        tecs_pass_shader_free(&kept->passes[index].shader);
    }
}
