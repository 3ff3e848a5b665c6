/// Records the passes that a frame's plan chose.
#include "base/compiler.h"
#include "render/state.h"

/// The uniforms of screen.glsl.
typedef struct screen_uniforms {
    tecs_point output_size;
    tecs_point frame_size;
    SDL_Rect area;
    float parameters[TECS_MAX_PASS_PARAMETERS][4]; ///< An array's elements are this far apart.
} screen_uniforms;

static void open_pass(tecs_frame *frame)
{
    const SDL_Rect *area = &frame->area;
    SDL_GPUViewport viewport = {
        (float)area->x, (float)area->y, (float)area->w, (float)area->h, 0.0F, 1.0F};
    frame->pass = SDL_BeginGPURenderPass(frame->commands, frame->colors, frame->color_count,
        frame->depth.texture != NULL ? &frame->depth : NULL);
    SDL_SetGPUViewport(frame->pass, &viewport);
    SDL_SetGPUScissor(frame->pass, area);
}

void tecs_frame_restart_pass(tecs_frame *frame)
{
    SDL_EndGPURenderPass(frame->pass);
    for (uint32_t index = 0; index < frame->color_count; index++) {
        frame->colors[index].load_op = SDL_GPU_LOADOP_LOAD;
    }
    frame->depth.load_op = SDL_GPU_LOADOP_LOAD;
    open_pass(frame);
}

static SDL_GPUColorTargetInfo attach(tecs_target *target, const tecs_graph_pass *pass)
{
    SDL_GPUColorTargetInfo info = {.texture = target->texture.handle,
        .clear_color = target->declared.clear,
        .load_op = SDL_GPU_LOADOP_LOAD};
    bool clears = target->needs_clear || (target->declared.has_clear && !pass->load);
    if (pass->has_clear) {
        info.clear_color = pass->clear;
    }
    if (clears || pass->has_clear) {
        info.load_op = SDL_GPU_LOADOP_CLEAR;
    }
    target->needs_clear = false;
    return info;
}

static void attach_outputs(tecs_plan *plan, tecs_frame *frame, const tecs_graph_pass *pass)
{
    static const tecs_graph_pass keeping = {.load = true};
    frame->color_count = pass->links.output_count;
    for (uint32_t index = 0; index < frame->color_count; index++) {
        uint32_t output = pass->links.outputs[index];
        // Lighting clears `lit`, but `scene` has the background and the earlier views.
        bool keeps = pass->role == TECS_PASS_LIGHTING && output == TECS_TARGET_SCENE;
        frame->colors[index] = attach(&plan->targets[output], keeps ? &keeping : pass);
    }
    frame->depth = (SDL_GPUDepthStencilTargetInfo){0};
    if (pass->depth != TECS_PASS_DEPTH_NONE) {
        tecs_target *depth = &plan->targets[TECS_TARGET_DEPTH];
        bool clears = pass->has_depth_clear || depth->needs_clear;
        frame->depth = (SDL_GPUDepthStencilTargetInfo){
            .texture = depth->texture.handle,
            .clear_depth = pass->has_depth_clear ? pass->depth_clear : 1.0F,
            .load_op = clears ? SDL_GPU_LOADOP_CLEAR : SDL_GPU_LOADOP_LOAD,
            .stencil_load_op = SDL_GPU_LOADOP_DONT_CARE,
            .stencil_store_op = SDL_GPU_STOREOP_DONT_CARE,
        };
        depth->needs_clear = false;
    }
}

static void run_empty_pass(tecs_plan *plan, tecs_frame *frame, const tecs_graph_pass *pass)
{
    attach_outputs(plan, frame, pass);
    SDL_EndGPURenderPass(SDL_BeginGPURenderPass(frame->commands, frame->colors, frame->color_count,
        frame->depth.texture != NULL ? &frame->depth : NULL));
}

static void clear_if_needed(tecs_plan *plan, tecs_frame *frame, uint32_t index)
{
    if (plan->targets[index].needs_clear) {
        bool is_depth = index == TECS_TARGET_DEPTH;
        tecs_graph_pass pass = {.links = {.outputs = {(uint8_t)index}, .output_count = !is_depth},
            .depth = is_depth ? TECS_PASS_DEPTH_TEST : TECS_PASS_DEPTH_NONE};
        run_empty_pass(plan, frame, &pass);
    }
}

/// They may differ in size, so each has a pass of its own.
static void clear_outputs(tecs_plan *plan, tecs_frame *frame, const tecs_graph_pass *pass)
{
    tecs_graph_pass single = *pass;
    single.links.output_count = 1;
    for (uint32_t index = 0; index < pass->links.output_count; index++) {
        single.links.outputs[0] = pass->links.outputs[index];
        run_empty_pass(plan, frame, &single);
    }
}

/// The view's share of a target. A view has the whole of each shadow target to itself.
static SDL_Rect area_in(const tecs_plan *plan, const tecs_frame_view *view, uint32_t output)
{
    const tecs_gpu_texture *texture = &plan->targets[output].texture;
    const tecs_gpu_texture *scene = &plan->targets[TECS_TARGET_SCENE].texture;
    if (view == NULL || (output >= TECS_TARGET_OCCLUDERS && output <= TECS_TARGET_DROP_SHADOWS)) {
        return (SDL_Rect){0, 0, (int)texture->width, (int)texture->height};
    }
    uint32_t left = view->left * texture->width / scene->width;
    uint32_t top = view->top * texture->height / scene->height;
    uint32_t right = ((view->left + view->size.width) * texture->width - 1) / scene->width + 1;
    uint32_t bottom = ((view->top + view->size.height) * texture->height - 1) / scene->height + 1;
    return (SDL_Rect){(int)left, (int)top, (int)(right - left), (int)(bottom - top)};
}

static void bind_inputs(
    const tecs_renderer *renderer, const tecs_frame *frame, const tecs_step *step)
{
    const tecs_plan *plan = &renderer->plan;
    const tecs_pass_links *links = &step->pass.links;
    SDL_GPUTextureSamplerBinding inputs[TECS_MAX_PASS_INPUTS];
    for (uint32_t index = 0; index < links->input_count; index++) {
        uint32_t input = links->inputs[index];
        SDL_GPUFilter filter =
            input == TECS_TARGET_DEPTH ? SDL_GPU_FILTER_NEAREST : SDL_GPU_FILTER_LINEAR;
        if (input == TECS_TARGET_SCENE && links->outputs[0] == TECS_TARGET_WINDOW) {
            const tecs_gpu_texture *window = &plan->targets[TECS_TARGET_WINDOW].texture;
            filter = tecs_present_filter(renderer, &plan->targets[input].texture,
                (tecs_extent){window->width, window->height});
        }
        inputs[index].texture = plan->targets[input].texture.handle;
        inputs[index].sampler = plan->samplers[filter];
    }
    SDL_BindGPUFragmentSamplers(frame->pass, 0, inputs, links->input_count);
}

static void push_uniforms(const tecs_plan *plan, const tecs_frame *frame, const tecs_step *step)
{
    const tecs_gpu_texture *output = &plan->targets[step->pass.links.outputs[0]].texture;
    const tecs_gpu_texture *scene = &plan->targets[TECS_TARGET_SCENE].texture;
    screen_uniforms uniforms = {
        .output_size = {(float)output->width, (float)output->height},
        .frame_size = {(float)scene->width, (float)scene->height},
        .area = frame->area,
    };
    for (uint32_t index = 0; index < TECS_MAX_PASS_PARAMETERS; index++) {
        uniforms.parameters[index][0] = step->pass.parameters[index];
    }
    SDL_PushGPUFragmentUniformData(frame->commands, 0, &uniforms, sizeof uniforms);
}

static void shade_screen(const tecs_renderer *renderer, tecs_frame *frame, const tecs_step *step)
{
    SDL_BindGPUGraphicsPipeline(frame->pass, step->pipeline);
    bind_inputs(renderer, frame, step);
    if (step->screen.has_lights) {
        tecs_frame_bind_lights(frame, SDL_GPU_SHADERSTAGE_FRAGMENT, step->screen.samplers, 0);
    } else {
        push_uniforms(&renderer->plan, frame, step);
    }
    SDL_DrawGPUPrimitives(frame->pass, 3, 1, 0, 0);
}

static bool shows(const tecs_renderer *renderer, const tecs_frame_view *view, uint32_t kind)
{
    return renderer->domains[kind].calls != NULL && (view == NULL || (view->domains >> kind & 1U));
}

static void draw_lanes(tecs_renderer *renderer, tecs_frame *frame, uint32_t lanes)
{
    for (tecs_lane lane = 0; lane < TECS_LANE_COUNT; lane++) {
        for (uint32_t kind = 0; kind < TECS_DOMAIN_COUNT && (lanes & TECS_LANE_BIT(lane)); kind++) {
            tecs_attached_domain *domain = &renderer->domains[kind];
            if (shows(renderer, frame->view, kind)) {
                domain->stats.draws += domain->calls->draw(domain->self, frame, lane);
            }
        }
    }
}

static void run_hosted(
    tecs_renderer *renderer, tecs_frame *frame, const tecs_step *step, const tecs_frame_view *view)
{
    const tecs_domain_pass *hosted = step->pass.hosted;
    tecs_attached_domain *domain = &renderer->domains[hosted->kind];
    for (uint32_t index = 0; index < step->pass.links.output_count; index++) {
        clear_if_needed(&renderer->plan, frame, step->pass.links.outputs[index]);
    }
    if (shows(renderer, view, hosted->kind)) {
        frame->pass = NULL;
        frame->area = area_in(&renderer->plan, view, TECS_TARGET_SCENE);
        domain->stats.draws += hosted->run(domain->self, frame);
    }
}

/// Without a `view` it covers the whole frame.
static void run_step(
    tecs_renderer *renderer, tecs_frame *frame, const tecs_step *step, const tecs_frame_view *view)
{
    tecs_plan *plan = &renderer->plan;
    const tecs_pass_links *links = &step->pass.links;
    for (uint32_t index = 0; index < links->input_count; index++) {
        clear_if_needed(plan, frame, links->inputs[index]);
    }
    renderer->passes_run++;
    if (step->pass.role == TECS_PASS_OF_DOMAIN) {
        run_hosted(renderer, frame, step, view);
        return;
    }
    if (step->lanes == 0 && step->pipeline == NULL) {
        clear_outputs(plan, frame, &step->pass);
        return;
    }
    attach_outputs(plan, frame, &step->pass);
    frame->area = area_in(plan, view, links->outputs[0]);
    open_pass(frame);
    if (step->pipeline != NULL) {
        shade_screen(renderer, frame, step);
    }
    draw_lanes(renderer, frame, step->lanes);
    SDL_EndGPURenderPass(frame->pass);
}

static void run_view(tecs_renderer *renderer, tecs_frame *frame, const tecs_frame_view *view)
{
    frame->view = view;
    frame->size = view->size;
    for (uint32_t kind = 0; kind < TECS_DOMAIN_COUNT; kind++) {
        if (shows(renderer, view, kind)) {
            renderer->domains[kind].calls->cull(renderer->domains[kind].self, frame);
        }
    }
    for (uint32_t index = 0; index < renderer->plan.view_steps; index++) {
        run_step(renderer, frame, &renderer->plan.steps.items[index], view);
    }
}

void tecs_plan_run(tecs_renderer *renderer, tecs_frame *frame)
{
    tecs_plan *plan = &renderer->plan;
    renderer->passes_run = 0;
    // The engine's own targets carry nothing from one frame to the next.
    plan->targets[TECS_TARGET_SCENE].needs_clear = true;
    plan->targets[TECS_TARGET_DEPTH].needs_clear = true;
    plan->targets[TECS_TARGET_WINDOW].needs_clear = true;
    for (uint32_t index = 0; index < frame->view_count; index++) {
        run_view(renderer, frame, &frame->views[index]);
    }
    clear_if_needed(plan, frame, TECS_TARGET_SCENE);
    for (uint32_t index = plan->view_steps; index < plan->steps.count; index++) {
        run_step(renderer, frame, &plan->steps.items[index], NULL);
    }
}
