/// Builds the pipelines that the lanes and the content need.
#include "gfx3d/draw/domain.h"
#include "render/plan.h"

#include <string.h>

#define DEFORMING (TECS_MESH_COLORS | TECS_MESH_SKINS | TECS_MESH_MORPHS)
#define SHADING                                                                   \
    (TECS_MESH_SUN | TECS_MESH_LIGHTS | TECS_MESH_LIGHT_SHADOWS | TECS_MESH_FOG | \
        TECS_MESH_PROBE | TECS_MESH_ENVIRONMENT)

enum {
    VERTEX_STORAGE_BUFFERS = 8,
    SHADING_SAMPLERS = TECS_CASCADES + 2,
    GBUFFER_SAMPLERS = 5,
};

typedef struct recipe {
    const char *vertex, *fragment;
    uint32_t samplers, buffers, uniforms; ///< Of the fragment stage.
} recipe;

static recipe recipe_of(uint32_t kind, const tecs_mesh_pipeline *wanted)
{
    static const char screen[] = "screen.vert";
    switch (kind) {
    case TECS_PIPELINE_BLENDED:
        return (recipe){
            "mesh.vert", "mesh_blended.frag", TECS_TEXTURE_ARRAYS + SHADING_SAMPLERS, 3, 1};
    case TECS_PIPELINE_CASTERS:
        return (recipe){"mesh_caster.vert", "mesh_caster.frag", TECS_TEXTURE_ARRAYS, 1, 0};
    case TECS_PIPELINE_LIGHTING:
        return (recipe){screen,
            wanted->formats[1] != 0 ? "mesh_lighting_twice.frag" : "mesh_lighting.frag",
            GBUFFER_SAMPLERS + SHADING_SAMPLERS, 2, 1};
    case TECS_PIPELINE_SKY:
        return (recipe){screen, "mesh_sky.frag", 2, 0, 1};
    case TECS_PIPELINE_SSAO:
        return (recipe){screen, "mesh_ssao.frag", 2, 0, 1};
    case TECS_PIPELINE_SSAO_BLUR:
        return (recipe){screen, "mesh_ssao_blur.frag", 3, 0, 1};
    case TECS_PIPELINE_SSAO_APPLY:
        return (recipe){screen, "mesh_ssao_apply.frag", 3, 0, 1};
    default:
        return (recipe){"mesh.vert", "mesh_geometry.frag", TECS_TEXTURE_ARRAYS, 1, 0};
    }
}

/// The second buffer is a list of survivors, which gives each instance its slot.
static SDL_GPUVertexInputState vertex_input(void)
{
    static const SDL_GPUVertexBufferDescription buffers[] = {
        {0, sizeof(tecs_vertex), SDL_GPU_VERTEXINPUTRATE_VERTEX, 0},
        {1, sizeof(uint32_t), SDL_GPU_VERTEXINPUTRATE_INSTANCE, 0},
    };
    static const SDL_GPUVertexAttribute attributes[] = {
        {0, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT3, offsetof(tecs_vertex, position)},
        {1, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT3, offsetof(tecs_vertex, normal)},
        {2, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, offsetof(tecs_vertex, tangent)},
        {3, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT2, offsetof(tecs_vertex, uv)},
        {4, 1, SDL_GPU_VERTEXELEMENTFORMAT_UINT, 0},
    };
    return (SDL_GPUVertexInputState){
        buffers, TECS_COUNT_OF(buffers), attributes, TECS_COUNT_OF(attributes)};
}

/// Only red is written. Casters keep the least of it, and SSAO multiplies it.
static SDL_GPUColorTargetBlendState red_blend(bool keeps_least)
{
    return (SDL_GPUColorTargetBlendState){
        .enable_blend = true,
        .src_color_blendfactor = keeps_least ? SDL_GPU_BLENDFACTOR_ONE : SDL_GPU_BLENDFACTOR_ZERO,
        .dst_color_blendfactor =
            keeps_least ? SDL_GPU_BLENDFACTOR_ONE : SDL_GPU_BLENDFACTOR_SRC_COLOR,
        .color_blend_op = keeps_least ? SDL_GPU_BLENDOP_MIN : SDL_GPU_BLENDOP_ADD,
        .src_alpha_blendfactor = SDL_GPU_BLENDFACTOR_ZERO,
        .dst_alpha_blendfactor = SDL_GPU_BLENDFACTOR_ONE,
        .alpha_blend_op = SDL_GPU_BLENDOP_ADD,
        .enable_color_write_mask = true,
        .color_write_mask = SDL_GPU_COLORCOMPONENT_R,
    };
}

static SDL_GPUGraphicsPipeline *link_pipeline(const tecs_render_context *context, uint32_t kind,
    const tecs_mesh_pipeline *wanted, SDL_GPUGraphicsPipelineCreateInfo info)
{
    SDL_GPUColorTargetDescription colors[TECS_MAX_PASS_OUTPUTS] = {
        {.format = wanted->formats[0]}, {.format = wanted->formats[1]}};
    info.target_info.color_target_descriptions = colors;
    info.target_info.num_color_targets = wanted->formats[1] != 0 ? 2 : 1;
    info.rasterizer_state.enable_depth_clip = true;
    if (kind <= TECS_PIPELINE_CASTERS) {
        info.vertex_input_state = vertex_input();
    }
    if (kind <= TECS_PIPELINE_BLENDED) {
        tecs_lane_describe(context,
            kind == TECS_PIPELINE_BLENDED ? TECS_LANE_FORWARD : TECS_LANE_GEOMETRY, colors, &info);
    }
    if (kind == TECS_LIST_FRONT || kind == TECS_LIST_MIRRORED) {
        info.rasterizer_state.cull_mode =
            kind == TECS_LIST_FRONT ? SDL_GPU_CULLMODE_BACK : SDL_GPU_CULLMODE_FRONT;
    }
    if (kind == TECS_PIPELINE_CASTERS || kind == TECS_PIPELINE_SSAO_APPLY) {
        colors[0].blend_state = red_blend(kind == TECS_PIPELINE_CASTERS);
    }
    return tecs_gpu_pipeline_create(context->device, &info, "build a pipeline for meshes");
}

static tecs_result need(tecs_mesh_domain *domain, uint32_t kind, tecs_mesh_pipeline wanted)
{
    tecs_mesh_pipeline *held = &domain->pipelines[kind];
    if (held->handle != NULL && held->features == wanted.features &&
        memcmp(held->formats, wanted.formats, sizeof wanted.formats) == 0) {
        return TECS_OK;
    }
    SDL_GPUDevice *device = domain->context->device;
    recipe parts = recipe_of(kind, &wanted);
    bool has_mesh = kind <= TECS_PIPELINE_CASTERS;
    SDL_GPUShaderCreateInfo vertex = {.stage = SDL_GPU_SHADERSTAGE_VERTEX,
        .num_storage_buffers = has_mesh ? VERTEX_STORAGE_BUFFERS : 0,
        .num_uniform_buffers = has_mesh};
    SDL_GPUShaderCreateInfo fragment = {.stage = SDL_GPU_SHADERSTAGE_FRAGMENT,
        .num_samplers = parts.samplers,
        .num_storage_buffers = parts.buffers,
        .num_uniform_buffers = parts.uniforms};
    SDL_GPUGraphicsPipelineCreateInfo info = {
        .vertex_shader =
            tecs_shader_create(device, parts.vertex, wanted.features & DEFORMING, vertex),
        .fragment_shader =
            tecs_shader_create(device, parts.fragment, wanted.features & ~DEFORMING, fragment),
    };
    if (info.vertex_shader != NULL && info.fragment_shader != NULL) {
        wanted.handle = link_pipeline(domain->context, kind, &wanted, info);
    }
    SDL_ReleaseGPUShader(device, info.vertex_shader);
    SDL_ReleaseGPUShader(device, info.fragment_shader);
    if (wanted.handle == NULL) {
        return tecs_last_result();
    }
    SDL_ReleaseGPUGraphicsPipeline(device, held->handle);
    *held = wanted;
    return TECS_OK;
}

static tecs_result need_for(
    tecs_mesh_domain *domain, uint32_t kind, uint32_t features, SDL_GPUTextureFormat format)
{
    return need(domain, kind, (tecs_mesh_pipeline){.features = features, .formats = {format}});
}

tecs_lit_targets tecs_mesh_lit_targets(const tecs_frame *frame)
{
    const tecs_step *step = frame->plan->steps.items;
    while (step->pass.role != TECS_PASS_LIGHTING) {
        step++;
    }
    tecs_lit_targets lit = {.count = step->pass.links.output_count};
    for (uint32_t index = 0; index < lit.count; index++) {
        const tecs_target *target = &frame->plan->targets[step->pass.links.outputs[index]];
        lit.textures[index] = target->texture.handle;
        lit.formats[index] = target->format;
    }
    return lit;
}

static tecs_result prepare_geometry(tecs_mesh_domain *domain, uint32_t features)
{
    for (uint32_t list = 0; list < tecs_mesh_list_count(domain); list++) {
        TECS_TRY(need_for(domain, list, features & ~SHADING, 0));
    }
    if (domain->instances.blended.count > 0) {
        TECS_TRY(need_for(domain, TECS_PIPELINE_BLENDED, features & ~TECS_MESH_MASKS, 0));
    }
    if (features & (TECS_MESH_SUN | TECS_MESH_LIGHT_SHADOWS)) {
        uint32_t used = features & TECS_MESH_MASKS ? ~SHADING : DEFORMING;
        TECS_TRY(need_for(
            domain, TECS_PIPELINE_CASTERS, features & used, SDL_GPU_TEXTUREFORMAT_R16_UNORM));
    }
    return TECS_OK;
}

tecs_result tecs_mesh_prepare_pipelines(tecs_mesh_domain *domain, const tecs_frame *frame)
{
    uint32_t features = domain->lane_features | domain->surfaces.features;
    if (domain->meshes->environment_pixels != NULL) {
        features |= TECS_MESH_ENVIRONMENT;
        TECS_TRY(need_for(domain, TECS_PIPELINE_SKY, 0, domain->context->color_format));
    }
    if (!domain->has_content) {
        return TECS_OK;
    }
    TECS_TRY(prepare_geometry(domain, features));
    if (domain->meshes->options.ssao != NULL) {
        TECS_TRY(need_for(domain, TECS_PIPELINE_SSAO, 0, SDL_GPU_TEXTUREFORMAT_R8_UNORM));
        TECS_TRY(need_for(domain, TECS_PIPELINE_SSAO_BLUR, 0, SDL_GPU_TEXTUREFORMAT_R8_UNORM));
        TECS_TRY(
            need_for(domain, TECS_PIPELINE_SSAO_APPLY, 0, SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM));
    }
    tecs_lit_targets lit = tecs_mesh_lit_targets(frame);
    return need(domain, TECS_PIPELINE_LIGHTING,
        (tecs_mesh_pipeline){
            .features = features & SHADING, .formats = {lit.formats[0], lit.formats[1]}});
}
