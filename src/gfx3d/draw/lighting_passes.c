/// The passes that draw the sky and light the G-buffer's meshes.
#include "gfx3d/draw/domain.h"

uint32_t tecs_mesh_shade_area(const tecs_mesh_domain *domain, const tecs_frame *frame,
    SDL_GPURenderPass *pass, tecs_mesh_pipeline_kind pipeline)
{
    SDL_BindGPUGraphicsPipeline(pass, domain->pipelines[pipeline].handle);
    SDL_PushGPUFragmentUniformData(
        frame->commands, 0, &domain->sight.scene, sizeof domain->sight.scene);
    SDL_DrawGPUPrimitives(pass, 3, 1, 0, 0);
    SDL_EndGPURenderPass(pass);
    return 1;
}

static bool shows_sky(void *self)
{
    const tecs_meshes *meshes = ((const tecs_mesh_domain *)self)->meshes;
    return meshes->environment_pixels != NULL && meshes->environment.skybox_intensity > 0;
}

static uint32_t draw_sky(void *self, tecs_frame *frame)
{
    const tecs_mesh_domain *domain = self;
    const SDL_GPUTextureSamplerBinding inputs[] = {tecs_mesh_input(domain, frame, "albedo"),
        {domain->textures[TECS_SAMPLED_ENVIRONMENT], domain->samplers[TECS_SAMPLER_MAPS]}};
    SDL_GPURenderPass *pass = tecs_mesh_begin_pass(
        frame, &tecs_frame_target(frame, "scene")->handle, 1, false, frame->area);
    SDL_BindGPUFragmentSamplers(pass, 0, inputs, TECS_COUNT_OF(inputs));
    return tecs_mesh_shade_area(domain, frame, pass, TECS_PIPELINE_SKY);
}

static uint32_t light_meshes(void *self, tecs_frame *frame);

/// Its true outputs are those of `lighting`, which each frame's plan chooses.
static const tecs_domain_pass lighting = {.name = "meshLighting",
    .before = "bloomExtract",
    .kind = TECS_DOMAIN_MESHES,
    .inputs = {"albedo", "normal", "orm", "emission", "depth"},
    .outputs = {"scene"},
    .run = light_meshes};

static uint32_t light_meshes(void *self, tecs_frame *frame)
{
    const tecs_mesh_domain *domain = self;
    if (!domain->has_content) {
        return 0;
    }
    tecs_lit_targets lit = tecs_mesh_lit_targets(frame);
    SDL_GPURenderPass *pass =
        tecs_mesh_begin_pass(frame, lit.textures, lit.count, false, frame->area);
    uint32_t slot = 0;
    for (; lighting.inputs[slot] != NULL; slot++) {
        SDL_GPUTextureSamplerBinding input = tecs_mesh_input(domain, frame, lighting.inputs[slot]);
        SDL_BindGPUFragmentSamplers(pass, slot, &input, 1);
    }
    tecs_mesh_bind_shading(domain, frame, pass, slot);
    return tecs_mesh_shade_area(domain, frame, pass, TECS_PIPELINE_LIGHTING);
}

tecs_result tecs_mesh_host_lighting(const tecs_meshes_options *options)
{
    static const tecs_domain_pass sky = {.name = "meshSky",
        .before = "lighting",
        .kind = TECS_DOMAIN_MESHES,
        .inputs = {"albedo"},
        .outputs = {"scene"},
        .is_on = shows_sky,
        .run = draw_sky};
    if (options->environment != NULL) {
        TECS_TRY(tecs_passes_host(&sky));
    }
    return tecs_passes_host(&lighting);
}
