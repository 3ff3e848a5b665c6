/// The mesh domain's GPU resources and the steps of its frame, for the files of this folder.
///
/// Every resource starts empty and is made when a lane first needs it.
#ifndef TECS_GFX3D_DRAW_DOMAIN_H
#define TECS_GFX3D_DRAW_DOMAIN_H

#include "gfx3d/draw/instances.h"
#include "gfx3d/draw/sight.h"
#include "gpu/sort.h"
#include "render/domain.h"
#include "render/ignored.h"

/// Each `tecs_store_kind` is one of these too.
typedef enum tecs_mesh_buffer {
    TECS_BUFFER_POSES = TECS_STORE_KINDS,
    TECS_BUFFER_LOOKS,
    TECS_BUFFER_LOCATORS,
    TECS_BUFFER_PAGES,
    TECS_BUFFER_MATERIALS,
    TECS_BUFFER_MARKS,
    TECS_BUFFER_SUMS,
    /// Each list of survivors is followed by its draws.
    TECS_BUFFER_SEEN,
    TECS_BUFFER_SEEN_DRAWS,
    TECS_BUFFER_CASTERS,
    TECS_BUFFER_CASTER_DRAWS,
    TECS_BUFFER_SORTED,
    TECS_BUFFER_SORTED_DRAWS,
    TECS_BUFFER_BLENDED,
    TECS_BUFFER_SORT_JOB,
    TECS_BUFFER_LIGHTS,
    TECS_BUFFER_TILES,
    TECS_BUFFER_COUNT,
} tecs_mesh_buffer;

/// The texture arrays come first.
typedef enum tecs_mesh_texture {
    TECS_SAMPLED_ATLAS = TECS_TEXTURE_ARRAYS,
    TECS_SAMPLED_ENVIRONMENT,
    /// A shader must have something of the right type bound where it samples nothing.
    TECS_SAMPLED_NO_ARRAY,
    TECS_SAMPLED_NO_CUBE,
    TECS_SAMPLED_NO_PLANE,
    TECS_SAMPLED_COUNT,
} tecs_mesh_texture;

typedef enum tecs_mesh_sampler {
    TECS_SAMPLER_NEAREST,
    TECS_SAMPLER_MAPS,
    TECS_SAMPLER_SSAO,
    TECS_SAMPLER_COUNT,
} tecs_mesh_sampler;

/// Those of the opaque lists come first.
typedef enum tecs_mesh_pipeline_kind {
    TECS_PIPELINE_BLENDED = TECS_LIST_COUNT,
    TECS_PIPELINE_CASTERS,
    TECS_PIPELINE_LIGHTING,
    TECS_PIPELINE_SKY,
    TECS_PIPELINE_SSAO,
    TECS_PIPELINE_SSAO_BLUR,
    TECS_PIPELINE_SSAO_APPLY,
    TECS_PIPELINE_COUNT,
} tecs_mesh_pipeline_kind;

typedef struct tecs_mesh_pipeline {
    SDL_GPUGraphicsPipeline *handle;
    uint32_t features;
    SDL_GPUTextureFormat formats[2]; ///< Only the lighting's change.
} tecs_mesh_pipeline;

typedef enum tecs_mesh_kernel {
    TECS_KERNEL_CULL,
    TECS_KERNEL_COMPACT,
    TECS_KERNEL_BLEND_KEYS,
    TECS_KERNEL_BLEND_DRAWS,
    TECS_KERNEL_LIGHT_TILES,
    TECS_KERNEL_SCAN,
    TECS_KERNEL_COUNT,
} tecs_mesh_kernel;

/// What the layers of one texture array have in common. It has no padding.
typedef struct tecs_array_shape {
    uint32_t width, height, level_count;
    SDL_GPUTextureFormat format;
} tecs_array_shape;

typedef struct tecs_texture_array {
    tecs_array_shape shape;
    uint32_t capacity;
} tecs_texture_array;

typedef struct tecs_texture_place {
    uint32_t array, layer;
    bool needs_mips;
} tecs_texture_place;

typedef struct tecs_surfaces {
    tecs_texture_array arrays[TECS_TEXTURE_ARRAYS];
    TECS_ARRAY(tecs_texture_place) places; ///< For each use of a texture that the GPU has.
    bool needs_mips;
    tecs_store materials;
    uint32_t material_count; ///< That the store was packed from.
    uint32_t features;
    uint32_t environment_revision;
    bool environment_needs_mips;
} tecs_surfaces;

/// As mesh_light.glsl reads it.
typedef struct tecs_light_record3d {
    vec3 position;
    float radius;
    vec3 color;
    float row;
    vec3 axis;
    float is_upright;
    float cone_scale, cone_offset;
    float spread;
    float unused;
} tecs_light_record3d;

typedef struct tecs_found_light {
    tecs_entity entity;
    tecs_light_record3d record;
} tecs_found_light;

typedef struct tecs_mesh_domain {
    const tecs_render_context *context;
    tecs_meshes *meshes;
    struct tecs_mesh_domain *next_follower; ///< Of those whose textures follow their files.
    uint32_t lane_features;
    tecs_mesh_instances instances;
    tecs_surfaces surfaces;
    tecs_query *point_lights;
    tecs_query *spot_lights;
    tecs_ignored ignored_points, ignored_spots;
    TECS_ARRAY(tecs_found_light) found_lights;
    tecs_store lights;
    float shadow_scale, ssao_scale; ///< The game can write those settings, which must not count.

    tecs_gpu_buffer buffers[TECS_BUFFER_COUNT];
    SDL_GPUTexture *textures[TECS_SAMPLED_COUNT];
    SDL_GPUSampler *samplers[TECS_SAMPLER_COUNT];
    tecs_mesh_pipeline pipelines[TECS_PIPELINE_COUNT];
    tecs_kernel kernels[TECS_KERNEL_COUNT];
    tecs_gpu_sort sort;

    bool must_resend;       ///< The GPU may lack anything that was sent before.
    bool has_content;       ///< This frame has instances, and some mesh is registered.
    bool is_culled;         ///< Some view of this frame has been.
    bool has_local_shadows; ///< They are drawn once for all the views of a frame.
    tecs_mesh_sight sight;  ///< Of the view being drawn.
} tecs_mesh_domain;

// resources.c

/// Makes a buffer hold `size` bytes, with room to grow. If it had to, its contents are lost.
tecs_result tecs_mesh_reserve(tecs_mesh_domain *domain, uint32_t buffer, size_t size, bool *is_new);

/// Stages the marked blocks of a store. Its buffer starts with room for `capacity` items.
/// `stats` may be null.
tecs_result tecs_mesh_send(tecs_mesh_domain *domain, const tecs_frame *frame, tecs_store *store,
    uint32_t buffer, uint32_t capacity, tecs_domain_stats *stats);

/// On failure the old one stays.
tecs_result tecs_mesh_make_texture(
    tecs_mesh_domain *domain, uint32_t texture, SDL_GPUTextureCreateInfo info);
void tecs_mesh_free_texture(tecs_mesh_domain *domain, uint32_t texture);

/// The samplers, the stand-ins and the shadow atlas.
tecs_result tecs_mesh_make_fixtures(tecs_mesh_domain *domain);

/// A buffer that was never made is one that the shader does not read, so another stands in.
SDL_GPUBuffer *tecs_mesh_buffer_of(const tecs_mesh_domain *domain, uint32_t buffer);

void tecs_mesh_count_resources(const tecs_mesh_domain *domain, tecs_meshes_counts *counts);
void tecs_mesh_free_resources(tecs_mesh_domain *domain);

// What is sent

tecs_result tecs_mesh_send_instances(
    tecs_mesh_domain *domain, const tecs_frame *frame, tecs_domain_stats *stats);
tecs_result tecs_mesh_send_textures(tecs_mesh_domain *domain, const tecs_frame *frame);
tecs_result tecs_mesh_send_environment(tecs_mesh_domain *domain, const tecs_frame *frame);
tecs_result tecs_mesh_send_materials(tecs_mesh_domain *domain, const tecs_frame *frame);
tecs_result tecs_mesh_send_lights(tecs_mesh_domain *domain, const tecs_frame *frame);

/// Records the building of the mip chains that the latest uploads lack.
void tecs_mesh_build_mips(tecs_mesh_domain *domain, SDL_GPUCommandBuffer *commands);

/// Fills in the shape of the array that each use of a texture goes in.
tecs_result tecs_mesh_choose_shapes(const tecs_meshes *meshes, tecs_array_shape *shapes);

// follow_files.c

/// From now on, the watcher reloads each texture that is named after its file.
tecs_result tecs_mesh_follow_files(tecs_mesh_domain *domain);
void tecs_mesh_stop_following_files(const tecs_mesh_domain *domain);

// cull.c

tecs_result tecs_mesh_prepare_culling(tecs_mesh_domain *domain);
void tecs_mesh_cull_view(const tecs_mesh_domain *domain, SDL_GPUCommandBuffer *commands);
void tecs_mesh_cull_casters(
    const tecs_mesh_domain *domain, SDL_GPUCommandBuffer *commands, const tecs_volume *volume);
tecs_result tecs_mesh_count_drawn(const tecs_mesh_domain *domain, tecs_drawn_counts *counts);

static inline uint32_t tecs_mesh_list_count(const tecs_mesh_domain *domain)
{
    return domain->meshes->options.double_sided ? TECS_LIST_COUNT : TECS_LIST_DOUBLE_SIDED;
}

// pipelines.c

tecs_result tecs_mesh_prepare_pipelines(tecs_mesh_domain *domain, const tecs_frame *frame);

/// The targets that the frame's lighting pass writes, which is where lit meshes go too.
typedef struct tecs_lit_targets {
    SDL_GPUTexture *textures[2];
    SDL_GPUTextureFormat formats[2];
    uint32_t count;
} tecs_lit_targets;

tecs_lit_targets tecs_mesh_lit_targets(const tecs_frame *frame);

// paint.c

/// Begins a pass that has no depth, over `area`. It clears to white, or else keeps what is there.
SDL_GPURenderPass *tecs_mesh_begin_pass(const tecs_frame *frame, SDL_GPUTexture *const *targets,
    uint32_t count, bool clears, SDL_Rect area);
void tecs_mesh_set_area(SDL_GPURenderPass *pass, SDL_Rect area);

/// Binds what every mesh pipeline reads, with one of the lists of survivors.
void tecs_mesh_bind_geometry(
    const tecs_mesh_domain *domain, SDL_GPURenderPass *pass, tecs_mesh_buffer survivors);

/// Binds what mesh_shading.glsl reads, from the given sampler on. Its buffers are the first two.
void tecs_mesh_bind_shading(const tecs_mesh_domain *domain, const tecs_frame *frame,
    SDL_GPURenderPass *pass, uint32_t sampler);

/// Draws some of the commands that follow `survivors`, and returns the number of calls.
uint32_t tecs_mesh_draw_list(const tecs_mesh_domain *domain, SDL_GPURenderPass *pass,
    tecs_mesh_buffer survivors, uint32_t first, uint32_t count);

uint32_t tecs_mesh_draw_lane(void *self, tecs_frame *frame, tecs_lane lane);

/// A target of the frame, sampled at its nearest texel.
SDL_GPUTextureSamplerBinding tecs_mesh_input(
    const tecs_mesh_domain *domain, const tecs_frame *frame, const char *target);

/// Covers the open pass's area with the pipeline, and ends the pass. Returns the one draw call.
uint32_t tecs_mesh_shade_area(const tecs_mesh_domain *domain, const tecs_frame *frame,
    SDL_GPURenderPass *pass, tecs_mesh_pipeline_kind pipeline);

// The passes. Each of these adds its own to the graph, if the lanes need them.

tecs_result tecs_mesh_host_shadows(const tecs_meshes_options *options);
tecs_result tecs_mesh_host_ssao(const tecs_meshes_options *options);
tecs_result tecs_mesh_host_lighting(const tecs_meshes_options *options);

extern const char *const tecs_cascade_targets[TECS_CASCADES];

#endif
