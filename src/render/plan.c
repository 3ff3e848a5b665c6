/// Chooses which of the graph's passes a frame runs, and takes the short cuts that nobody can see.
#include "base/compiler.h"
#include "render/light_layout.h"
#include "render/state.h"

typedef struct planner {
    tecs_renderer *renderer;
    tecs_plan *plan;
    const tecs_graph *graph;
    bool has_bloom;
    tecs_bloom bloom;
    bool reads_lit;     ///< Bloom or a pass that is not the engine's wants `lit`.
    bool edits_lit;     ///< So lighting cannot go straight to `scene`.
    bool edits_picture; ///< So `scene` cannot go straight to the window.
    bool edits_mask;    ///< So the occluder mask's nearness may be wrong.
    bool is_written[TECS_TARGET_SLOTS];
} planner;

static bool is_on(const planner *state, const tecs_graph_pass *pass)
{
    if (pass->role != TECS_PASS_OF_DOMAIN) {
        return true;
    }
    const tecs_attached_domain *domain = &state->renderer->domains[pass->hosted->kind];
    return domain->calls != NULL &&
        (pass->hosted->is_on == NULL || pass->hosted->is_on(domain->self));
}

/// Whether it touches a target that only a lit frame has.
static bool needs_lighting(const tecs_graph_pass *pass)
{
    for (uint32_t target = 0; target < TECS_TARGET_SCENE; target++) {
        if (target != TECS_TARGET_DEPTH &&
            (tecs_pass_reads(pass, target) || tecs_pass_writes(pass, target))) {
            return true;
        }
    }
    return false;
}

/// `next` is the engine's own pass that it runs before, or its own role if it is one of those.
static void survey_pass(planner *state, const tecs_graph_pass *pass, tecs_pass_role next)
{
    bool is_games = pass->role == TECS_PASS_OF_GAME || pass->shader.serial != 0;
    bool writes_scene = tecs_pass_writes(pass, TECS_TARGET_SCENE);
    if (is_games || pass->role == TECS_PASS_OF_DOMAIN) {
        bool splits_lanes = next > TECS_PASS_GEOMETRY && next <= TECS_PASS_FORWARD;
        state->plan->is_lit |= splits_lanes || needs_lighting(pass);
        state->reads_lit |= tecs_pass_reads(pass, TECS_TARGET_LIT);
    }
    if (is_games) {
        state->edits_lit |= next <= TECS_PASS_COMPOSITE &&
            (writes_scene || tecs_pass_reads(pass, TECS_TARGET_SCENE) ||
                tecs_pass_writes(pass, TECS_TARGET_LIT));
        state->edits_mask |= tecs_pass_writes(pass, TECS_TARGET_OCCLUDERS) ||
            tecs_pass_writes(pass, TECS_TARGET_OCCLUDERS_TEMP);
        state->edits_picture |= writes_scene || tecs_pass_writes(pass, TECS_TARGET_WINDOW);
    }
}

static void survey(planner *state)
{
    tecs_pass_role next = TECS_PASS_GEOMETRY;
    for (uint32_t index = 0; index < state->graph->pass_count; index++) {
        const tecs_graph_pass *pass = &state->graph->passes[index];
        if (is_on(state, pass)) {
            survey_pass(state, pass, next);
        }
        next += pass->role == next && next < TECS_PASS_OF_DOMAIN;
    }
}

static void declare_targets(const planner *state)
{
    tecs_target *targets = state->plan->targets;
    const tecs_render_context *context = &state->renderer->context;
    for (uint32_t index = 0; index < TECS_TARGET_SLOTS; index++) {
        targets[index].is_used = false;
        targets[index].declared = index < TECS_MAX_TARGETS
            ? state->graph->targets[index]
            : (tecs_graph_target){.format = context->color_format};
    }
    targets[TECS_TARGET_DEPTH].declared.format = context->depth_format;
    targets[TECS_TARGET_SCENE].declared.format = context->color_format;
    targets[TECS_TARGET_SCENE].declared.clear = tecs_renderer_backdrop(state->renderer);
    targets[TECS_TARGET_SCENE].is_used = true;
    targets[TECS_TARGET_WINDOW].declared.clear = tecs_renderer_backdrop(state->renderer);
    targets[TECS_TARGET_WHITE].declared.clear = (SDL_FColor){1.0F, 1.0F, 1.0F, 1.0F};
    if (state->has_bloom) {
        for (uint32_t index = TECS_TARGET_LIT; index <= TECS_TARGET_BLOOM_B; index++) {
            targets[index].declared.format = context->bloom_format;
        }
        float scale = TECS_MIN(state->bloom.scale, 1.0F);
        targets[TECS_TARGET_BLOOM_A].declared.scale = scale;
        targets[TECS_TARGET_BLOOM_B].declared.scale = scale;
    }
}

/// Unless the game has replaced the shader, lighting also writes `scene`, which spares a copy and
/// keeps colours clear of the rounding in an R11G11B10 `lit`.
static bool plan_lighting(const planner *state, tecs_step *step)
{
    const tecs_lights *lights = &state->renderer->lights;
    tecs_pass_links *links = &step->pass.links;
    step->screen.shader = "lighting.frag";
    step->screen.has_lights = true;
    step->screen.features = (lights->stats.count > 0 ? TECS_LIGHTING_POINTS : 0) |
        (lights->has_occluders ? TECS_LIGHTING_OCCLUDERS : 0) |
        (lights->has_occluders && !state->edits_mask ? TECS_LIGHTING_NEARNESS : 0) |
        (state->is_written[TECS_TARGET_DROP_SHADOWS] ? TECS_LIGHTING_DROP_SHADOWS : 0);
    if (!state->edits_lit) {
        step->screen.shader = state->reads_lit ? "lighting_twice.frag" : "lighting.frag";
        links->outputs[0] = TECS_TARGET_SCENE;
        links->outputs[1] = TECS_TARGET_LIT;
        links->output_count = 1 + state->reads_lit;
    }
    return true;
}

static bool plan_composite(const planner *state, tecs_step *step)
{
    tecs_pass_links *links = &step->pass.links;
    bool adds_bloom = state->is_written[TECS_TARGET_BLOOM_A];
    if (step->pass.shader.serial == 0) {
        step->screen.shader = "composite.frag";
        step->screen.features =
            (state->edits_lit ? TECS_COMPOSITE_LIT : 0) | (adds_bloom ? TECS_COMPOSITE_BLOOM : 0);
        step->pass.parameters[0] = state->has_bloom ? state->bloom.intensity : 1.0F;
        // What says where `lit` has anything, when it has no alpha of its own.
        links->inputs[links->input_count++] =
            state->has_bloom ? TECS_TARGET_ALBEDO : TECS_TARGET_LIT;
    }
    return state->edits_lit || adds_bloom;
}

static bool plan_filter(tecs_step *step, const char *shader, uint32_t features, bool is_wanted)
{
    step->screen.shader = shader;
    step->screen.features = features;
    return is_wanted;
}

static bool plan_bloom_extract(const planner *state, tecs_step *step)
{
    if (step->pass.shader.serial == 0) {
        step->pass.parameters[0] = state->bloom.threshold;
        step->pass.parameters[1] = state->bloom.knee;
    }
    uint32_t features = state->bloom.scale < 0.5F ? TECS_FILTER_WIDE : 0;
    return plan_filter(step, "bloom_extract.frag", features, state->has_bloom);
}

static bool plan_lane(tecs_step *step, tecs_lane lane, bool is_wanted)
{
    step->lanes = TECS_LANE_BIT(lane);
    return is_wanted;
}

/// Returns whether the step runs.
static bool plan_lit_step(const planner *state, tecs_step *step)
{
    const tecs_lights *lights = &state->renderer->lights;
    switch (step->pass.role) {
    case TECS_PASS_GEOMETRY:
        return plan_lane(step, TECS_LANE_GEOMETRY, true);
    case TECS_PASS_OCCLUDERS:
        return plan_lane(step, TECS_LANE_OCCLUDERS, lights->has_occluders);
    case TECS_PASS_OCCLUDER_BLUR_H:
        return plan_filter(step, "blur.frag", TECS_FILTER_MASK, lights->has_occluders);
    case TECS_PASS_OCCLUDER_BLUR_V:
        return plan_filter(
            step, "blur.frag", TECS_FILTER_MASK | TECS_FILTER_VERTICAL, lights->has_occluders);
    case TECS_PASS_DROP_SHADOWS:
        return plan_lane(step, TECS_LANE_DROP_SHADOWS, lights->has_drop_shadows);
    case TECS_PASS_LIGHTING:
        return plan_lighting(state, step);
    case TECS_PASS_BLOOM_EXTRACT:
        return plan_bloom_extract(state, step);
    case TECS_PASS_BLOOM_BLUR_X:
        return plan_filter(step, "blur.frag", 0, state->has_bloom);
    case TECS_PASS_BLOOM_BLUR_Y:
        return plan_filter(step, "blur.frag", TECS_FILTER_VERTICAL, state->has_bloom);
    case TECS_PASS_COMPOSITE:
        return plan_composite(state, step);
    default:
        return plan_lane(step, TECS_LANE_FORWARD, true);
    }
}

/// With nothing to light, one pass draws both lanes straight into `scene`.
static bool plan_direct_step(tecs_step *step)
{
    step->lanes = TECS_LANE_BIT(TECS_LANE_OPAQUE) | TECS_LANE_BIT(TECS_LANE_BLENDED);
    step->pass.depth = TECS_PASS_DEPTH_TEST_WRITE;
    step->pass.has_depth_clear = true;
    step->pass.depth_clear = 1.0F;
    return step->pass.role == TECS_PASS_FORWARD;
}

static bool plan_hosted(const planner *state, const tecs_graph_pass *pass)
{
    if (!is_on(state, pass)) {
        return false;
    }
    const tecs_domain_pass *hosted = pass->hosted;
    for (uint32_t index = 0; hosted->scale != NULL && index < pass->links.output_count; index++) {
        uint32_t output = pass->links.outputs[index];
        if (output >= TECS_BUILTIN_TARGETS) {
            state->plan->targets[output].declared.scale =
                hosted->scale(state->renderer->domains[hosted->kind].self);
        }
    }
    return true;
}

static bool plan_step(const planner *state, tecs_step *step)
{
    if (step->pass.role >= TECS_PASS_OF_DOMAIN) {
        return step->pass.role == TECS_PASS_OF_GAME || plan_hosted(state, &step->pass);
    }
    if (step->pass.role == TECS_PASS_PRESENT) {
        return plan_filter(step, "copy.frag", 0, state->edits_picture);
    }
    return state->plan->is_lit ? plan_lit_step(state, step) : plan_direct_step(step);
}

static void link_targets(planner *state, tecs_step *step)
{
    tecs_target *targets = state->plan->targets;
    tecs_pass_links *links = &step->pass.links;
    for (uint32_t index = 0; index < links->input_count; index++) {
        uint8_t *input = &links->inputs[index];
        if (!state->is_written[*input]) {
            *input = *input == TECS_TARGET_DROP_SHADOWS ? TECS_TARGET_WHITE : TECS_TARGET_BLANK;
        }
        targets[*input].is_used = true;
    }
    for (uint32_t index = 0; index < links->output_count; index++) {
        targets[links->outputs[index]].is_used = state->is_written[links->outputs[index]] = true;
    }
    if (step->pass.depth != TECS_PASS_DEPTH_NONE) {
        targets[TECS_TARGET_DEPTH].is_used = state->is_written[TECS_TARGET_DEPTH] = true;
    }
}

static void describe_screen(const tecs_plan *plan, tecs_step *step)
{
    const tecs_graph_pass *pass = &step->pass;
    tecs_screen_desc *screen = &step->screen;
    if (pass->shader.serial != 0) {
        *screen = (tecs_screen_desc){.serial = pass->shader.serial};
    }
    screen->samplers = pass->links.input_count;
    screen->blends = pass->load;
    screen->depth = pass->depth;
    for (uint32_t index = 0; index < TECS_MIN(pass->links.output_count, 2U); index++) {
        screen->formats[index] = plan->targets[pass->links.outputs[index]].declared.format;
    }
}

tecs_result tecs_plan_choose(tecs_renderer *renderer, const tecs_graph *graph)
{
    tecs_plan *plan = &renderer->plan;
    planner state = {.renderer = renderer, .plan = plan, .graph = graph};
    state.has_bloom = state.reads_lit = tecs_lighting_bloom(&state.bloom);
    plan->is_lit = state.has_bloom || tecs_lights_show(&renderer->lights);
    plan->steps.count = 0;
    plan->lanes = 0;
    if (!tecs_array_reserve(&plan->steps, graph->pass_count)) {
        return TECS_ERR_MEMORY;
    }
    survey(&state);
    declare_targets(&state);
    for (uint32_t index = 0; index < graph->pass_count; index++) {
        tecs_step step = {.pass = graph->passes[index]};
        if (plan_step(&state, &step)) {
            link_targets(&state, &step);
            describe_screen(plan, &step);
            plan->lanes |= step.lanes;
            tecs_array_append(&plan->steps, step);
        }
        if (step.pass.role == TECS_PASS_FORWARD) {
            plan->view_steps = plan->steps.count;
        }
    }
    return TECS_OK;
}
