/// The passes of ambient occlusion.
#include "gfx3d/draw/domain.h"

typedef struct stage {
    tecs_mesh_pipeline_kind pipeline;
    const char *input; ///< Beside depths and normals.
    const char *output;
    tecs_point blur_step;
} stage;

static const char result[] = "meshSSAO";
static const char halfway[] = "meshSSAOTemp";

/// Every texel of `target` that the view touches.
static SDL_Rect scaled_area(
    SDL_Rect area, const tecs_gpu_texture *full, const tecs_gpu_texture *target)
{
    int left = area.x * (int)target->width / (int)full->width;
    int top = area.y * (int)target->height / (int)full->height;
    int right = ((area.x + area.w) * (int)target->width - 1) / (int)full->width + 1;
    int bottom = ((area.y + area.h) * (int)target->height - 1) / (int)full->height + 1;
    return (SDL_Rect){left, top, right - left, bottom - top};
}

static uint32_t run(tecs_mesh_domain *domain, const tecs_frame *frame, stage step)
{
    if (!domain->has_content) {
        return 0;
    }
    const tecs_gpu_texture *full = tecs_frame_target(frame, "orm");
    const tecs_gpu_texture *scaled = tecs_frame_target(frame, result);
    const tecs_gpu_texture *output = tecs_frame_target(frame, step.output);
    tecs_scene_uniforms *scene = &domain->sight.scene;
    scene->ssao_scale[0] = (float)scaled->width / (float)full->width;
    scene->ssao_scale[1] = (float)scaled->height / (float)full->height;
    scene->blur_step[0] = step.blur_step.x;
    scene->blur_step[1] = step.blur_step.y;

    SDL_GPUTextureSamplerBinding inputs[3] = {
        tecs_mesh_input(domain, frame, "depth"), tecs_mesh_input(domain, frame, "normal")};
    if (step.input != NULL) {
        inputs[2].texture = tecs_frame_target(frame, step.input)->handle;
        inputs[2].sampler = domain->samplers[TECS_SAMPLER_SSAO];
    }
    SDL_GPURenderPass *pass = tecs_mesh_begin_pass(
        frame, &output->handle, 1, false, scaled_area(frame->area, full, output));
    SDL_BindGPUFragmentSamplers(pass, 0, inputs, step.input != NULL ? 3 : 2);
    return tecs_mesh_shade_area(domain, frame, pass, step.pipeline);
}

static uint32_t estimate(void *self, tecs_frame *frame)
{
    return run(self, frame, (stage){TECS_PIPELINE_SSAO, NULL, result, {0, 0}});
}

static uint32_t blur_across(void *self, tecs_frame *frame)
{
    return run(self, frame, (stage){TECS_PIPELINE_SSAO_BLUR, result, halfway, {1.0F, 0}});
}

static uint32_t blur_down(void *self, tecs_frame *frame)
{
    return run(self, frame, (stage){TECS_PIPELINE_SSAO_BLUR, halfway, result, {0, 1.0F}});
}

static uint32_t apply(void *self, tecs_frame *frame)
{
    return run(self, frame, (stage){TECS_PIPELINE_SSAO_APPLY, result, "orm", {0, 0}});
}

static bool is_on(void *self)
{
    return ((const tecs_mesh_domain *)self)->meshes->options.ssao != NULL;
}

static float scale_of(void *self)
{
    return ((const tecs_mesh_domain *)self)->ssao_scale;
}

#define SSAO_PASS(pass, input, output, output_scale, draw)                             \
    {                                                                                  \
        .name = (pass), .before = "occluders", .kind = TECS_DOMAIN_MESHES,             \
        .inputs = {"depth", "normal", (input)}, .outputs = {(output)}, .is_on = is_on, \
        .scale = (output_scale), .run = (draw)                                         \
    }

tecs_result tecs_mesh_host_ssao(const tecs_meshes_options *options)
{
    static const tecs_domain_pass passes[] = {
        SSAO_PASS("meshSSAO", NULL, result, scale_of, estimate),
        SSAO_PASS("meshSSAOBlurX", result, halfway, scale_of, blur_across),
        SSAO_PASS("meshSSAOBlurY", halfway, result, NULL, blur_down),
        SSAO_PASS("meshSSAOApply", result, "orm", NULL, apply),
    };
    if (options->ssao == NULL) {
        return TECS_OK;
    }
    TECS_TRY(tecs_passes_host_target(result, SDL_GPU_TEXTUREFORMAT_R8_UNORM, 1.0F));
    TECS_TRY(tecs_passes_host_target(halfway, SDL_GPU_TEXTUREFORMAT_R8_UNORM, 1.0F));
    for (size_t index = 0; index < TECS_COUNT_OF(passes); index++) {
        TECS_TRY(tecs_passes_host(&passes[index]));
    }
    return TECS_OK;
}
