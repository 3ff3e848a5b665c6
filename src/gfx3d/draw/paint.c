/// Binds resources, and draws the lists of survivors into the frame's own passes.
#include "base/compiler.h"
#include "gfx3d/draw/domain.h"

enum {
    /// The most draws that every Vulkan device takes from one call.
    DRAWS_PER_CALL = 65535
};

static void set_viewport(SDL_GPURenderPass *pass, SDL_Rect area, float nearest, float farthest)
{
    SDL_GPUViewport viewport = {
        (float)area.x, (float)area.y, (float)area.w, (float)area.h, nearest, farthest};
    SDL_SetGPUViewport(pass, &viewport);
}

void tecs_mesh_set_area(SDL_GPURenderPass *pass, SDL_Rect area)
{
    set_viewport(pass, area, 0, 1.0F);
    SDL_SetGPUScissor(pass, &area);
}

SDL_GPURenderPass *tecs_mesh_begin_pass(const tecs_frame *frame, SDL_GPUTexture *const *targets,
    uint32_t count, bool clears, SDL_Rect area)
{
    SDL_GPUColorTargetInfo colors[2];
    for (uint32_t index = 0; index < count; index++) {
        colors[index] = (SDL_GPUColorTargetInfo){.texture = targets[index],
            .clear_color = {1.0F, 1.0F, 1.0F, 1.0F},
            .load_op = clears ? SDL_GPU_LOADOP_CLEAR : SDL_GPU_LOADOP_LOAD};
    }
    SDL_GPURenderPass *pass = SDL_BeginGPURenderPass(frame->commands, colors, count, NULL);
    tecs_mesh_set_area(pass, area);
    return pass;
}

static SDL_GPUTextureSamplerBinding texture_or(
    const tecs_mesh_domain *domain, uint32_t texture, uint32_t stand_in, tecs_mesh_sampler sampler)
{
    uint32_t chosen = domain->textures[texture] != NULL ? texture : stand_in;
    return (SDL_GPUTextureSamplerBinding){domain->textures[chosen], domain->samplers[sampler]};
}

SDL_GPUTextureSamplerBinding tecs_mesh_input(
    const tecs_mesh_domain *domain, const tecs_frame *frame, const char *target)
{
    const tecs_gpu_texture *found = tecs_frame_target(frame, target);
    return (SDL_GPUTextureSamplerBinding){
        found != NULL ? found->handle : domain->textures[TECS_SAMPLED_NO_PLANE],
        domain->samplers[TECS_SAMPLER_NEAREST]};
}

void tecs_mesh_bind_geometry(
    const tecs_mesh_domain *domain, SDL_GPURenderPass *pass, tecs_mesh_buffer survivors)
{
    static const uint32_t read[] = {TECS_BUFFER_POSES, TECS_BUFFER_LOOKS, TECS_STORE_COLORS,
        TECS_BUFFER_LOCATORS, TECS_STORE_INFLUENCES, TECS_STORE_JOINTS, TECS_STORE_DELTAS,
        TECS_STORE_WEIGHTS};
    SDL_GPUBuffer *storage[TECS_COUNT_OF(read)];
    for (size_t index = 0; index < TECS_COUNT_OF(read); index++) {
        storage[index] = tecs_mesh_buffer_of(domain, read[index]);
    }
    SDL_BindGPUVertexStorageBuffers(pass, 0, storage, TECS_COUNT_OF(read));

    const tecs_gpu_buffer *buffers = domain->buffers;
    const SDL_GPUBufferBinding streams[] = {
        {buffers[TECS_STORE_VERTICES].handle, 0}, {buffers[survivors].handle, 0}};
    SDL_BindGPUVertexBuffers(pass, 0, streams, TECS_COUNT_OF(streams));
    SDL_BindGPUIndexBuffer(pass, &(SDL_GPUBufferBinding){buffers[TECS_STORE_INDICES].handle, 0},
        SDL_GPU_INDEXELEMENTSIZE_32BIT);

    SDL_GPUTextureSamplerBinding arrays[TECS_TEXTURE_ARRAYS];
    for (uint32_t index = 0; index < TECS_TEXTURE_ARRAYS; index++) {
        arrays[index] = texture_or(domain, index, TECS_SAMPLED_NO_ARRAY, TECS_SAMPLER_MAPS);
    }
    SDL_BindGPUFragmentSamplers(pass, 0, arrays, TECS_TEXTURE_ARRAYS);
    // Blended meshes are shaded as they are drawn, and the buffers for that come first.
    SDL_BindGPUFragmentStorageBuffers(
        pass, survivors == TECS_BUFFER_SORTED ? 2 : 0, &buffers[TECS_BUFFER_MATERIALS].handle, 1);
}

void tecs_mesh_bind_shading(const tecs_mesh_domain *domain, const tecs_frame *frame,
    SDL_GPURenderPass *pass, uint32_t sampler)
{
    const SDL_GPUTextureSamplerBinding textures[] = {
        tecs_mesh_input(domain, frame, tecs_cascade_targets[0]),
        tecs_mesh_input(domain, frame, tecs_cascade_targets[1]),
        tecs_mesh_input(domain, frame, tecs_cascade_targets[2]),
        texture_or(domain, TECS_SAMPLED_ATLAS, TECS_SAMPLED_NO_PLANE, TECS_SAMPLER_NEAREST),
        texture_or(domain, TECS_SAMPLED_ENVIRONMENT, TECS_SAMPLED_NO_CUBE, TECS_SAMPLER_MAPS),
    };
    SDL_BindGPUFragmentSamplers(pass, sampler, textures, TECS_COUNT_OF(textures));
    SDL_GPUBuffer *const storage[] = {tecs_mesh_buffer_of(domain, TECS_BUFFER_LIGHTS),
        tecs_mesh_buffer_of(domain, TECS_BUFFER_TILES)};
    SDL_BindGPUFragmentStorageBuffers(pass, 0, storage, TECS_COUNT_OF(storage));
}

uint32_t tecs_mesh_draw_list(const tecs_mesh_domain *domain, SDL_GPURenderPass *pass,
    tecs_mesh_buffer survivors, uint32_t first, uint32_t count)
{
    uint32_t calls = 0;
    for (uint32_t done = 0; done < count; done += DRAWS_PER_CALL) {
        SDL_DrawGPUIndexedPrimitivesIndirect(pass, domain->buffers[survivors + 1].handle,
            (first + done) * (uint32_t)sizeof(SDL_GPUIndexedIndirectDrawCommand),
            TECS_MIN(count - done, (uint32_t)DRAWS_PER_CALL));
        calls++;
    }
    return calls;
}

static uint32_t draw_opaque(const tecs_mesh_domain *domain, const tecs_frame *frame)
{
    uint32_t draws = domain->instances.draws;
    uint32_t calls = 0;
    for (uint32_t list = 0; list < tecs_mesh_list_count(domain); list++) {
        SDL_BindGPUGraphicsPipeline(frame->pass, domain->pipelines[list].handle);
        tecs_mesh_bind_geometry(domain, frame->pass, TECS_BUFFER_SEEN);
        calls += tecs_mesh_draw_list(domain, frame->pass, TECS_BUFFER_SEEN, list * draws, draws);
    }
    return calls;
}

static uint32_t draw_blended(const tecs_mesh_domain *domain, const tecs_frame *frame)
{
    SDL_BindGPUGraphicsPipeline(frame->pass, domain->pipelines[TECS_PIPELINE_BLENDED].handle);
    tecs_mesh_bind_geometry(domain, frame->pass, TECS_BUFFER_SORTED);
    tecs_mesh_bind_shading(domain, frame, frame->pass, TECS_TEXTURE_ARRAYS);
    SDL_PushGPUFragmentUniformData(
        frame->commands, 0, &domain->sight.scene, sizeof domain->sight.scene);
    return tecs_mesh_draw_list(
        domain, frame->pass, TECS_BUFFER_SORTED, 0, domain->instances.blended.count);
}

uint32_t tecs_mesh_draw_lane(void *self, tecs_frame *frame, tecs_lane lane)
{
    const tecs_mesh_domain *domain = self;
    bool blends = lane == TECS_LANE_FORWARD && domain->instances.blended.count > 0;
    if (!domain->has_content || !(blends || lane == TECS_LANE_GEOMETRY)) {
        return 0;
    }
    set_viewport(frame->pass, frame->area, TECS_MESH_NEAREST_DEPTH, TECS_MESH_FARTHEST_DEPTH);
    SDL_PushGPUVertexUniformData(frame->commands, 0, domain->sight.clip_from_world, sizeof(mat4));
    uint32_t calls = blends ? draw_blended(domain, frame) : draw_opaque(domain, frame);
    set_viewport(frame->pass, frame->area, 0, 1.0F);
    return calls;
}
