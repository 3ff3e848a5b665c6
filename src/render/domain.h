/// How a kind of content, such as 2D quads, takes part in a renderer's frames.
#ifndef TECS_RENDER_DOMAIN_H
#define TECS_RENDER_DOMAIN_H

#include "gpu/staging.h"
#include "tecs/gfx/passes.h"
#include "tecs/gfx/renderer.h"
#include "tecs/gfx/view.h"

/// What stays the same for a renderer's life.
typedef struct tecs_render_context {
    tecs_world *world;
    SDL_GPUDevice *device;
    SDL_GPUTextureFormat color_format;
    SDL_GPUTextureFormat depth_format;
    SDL_GPUTextureFormat bloom_format; ///< Of `lit` too, while bloom is on.
    tecs_renderer_options options;
    bool has_meshes; ///< From when that domain is added, which is before the first frame.
} tecs_render_context;

/// What a domain is asked to draw. A frame with nothing to light has the first two, and any other
/// frame has some of the rest. Colour that is blended is premultiplied.
typedef enum tecs_lane {
    TECS_LANE_OPAQUE,       ///< Final colour, as under white light. Tests and writes depth.
    TECS_LANE_BLENDED,      ///< The same, blended. Tests depth.
    TECS_LANE_GEOMETRY,     ///< Opaque content, by gbuffer_write.glsl. Tests and writes depth.
    TECS_LANE_OCCLUDERS,    ///< Outlines, as `vec4(height)`. No depth.
    TECS_LANE_DROP_SHADOWS, ///< Outlines laid by drop_shadow.glsl, as its `shade`. No depth.
    TECS_LANE_FORWARD,      ///< Blended content, lit by lights.glsl. Tests depth.
    TECS_LANE_COUNT,
} tecs_lane;

#define TECS_LANE_BIT(lane) (1U << (lane))

/// One camera's picture, in a rectangle of the target.
typedef struct tecs_frame_view {
    tecs_entity entity; ///< With the `View`, or 0 for the default one.
    uint32_t domains;   ///< A bit for each kind that it shows.
    uint32_t left,
        top; ///< `gl_FragCoord` includes these; positions that a domain works out do not.
    tecs_extent size;
    bool has_camera; ///< Without one, world units are pixels.
    tecs_camera2d camera;
    tecs_camera3d camera3d; ///< Zeroed in the default view.
    /// How far outside the view, in pixels, a caster must survive culling.
    float shadow_margin;
    /// In the two shadow lanes a pixel of the view is at `pixel * scale + offset` in clip space.
    struct tecs_clip_mapping {
        tecs_point scale, offset;
    } occluders, drop_shadows;
} tecs_frame_view;

typedef struct tecs_frame {
    SDL_GPUCommandBuffer *commands;
    tecs_staging *staging;
    uint32_t lanes; ///< A bit for each lane that this frame draws. Known from `extract` on.
    const tecs_frame_view *views;
    uint32_t view_count;
    const tecs_frame_view *view; ///< Being culled or drawn; before that, the first.
    tecs_extent size;            ///< Of that view.
    /// While domains draw: the open pass, whose viewport is set, and its targets.
    SDL_GPURenderPass *pass;
    SDL_GPUColorTargetInfo colors[TECS_MAX_PASS_OUTPUTS];
    uint32_t color_count;
    SDL_GPUDepthStencilTargetInfo depth; ///< Its texture is null if the pass has none.
    SDL_Rect area;                       ///< The viewport.
    const struct tecs_lights *lights;
    const struct tecs_plan *plan;
} tecs_frame;

/// Ends the pass and begins another that carries on from it, with nothing bound.
void tecs_frame_restart_pass(tecs_frame *frame);

/// Fills in the targets, blending and depth state of a pipeline for `lane`. `info` then points into
/// `colors`, which the caller may adjust.
void tecs_lane_describe(const tecs_render_context *context, tecs_lane lane,
    SDL_GPUColorTargetDescription colors[TECS_MAX_PASS_OUTPUTS],
    SDL_GPUGraphicsPipelineCreateInfo *info);

/// What lights.glsl adds to the stage that includes it, beside one uniform buffer.
#define TECS_LIGHT_SAMPLERS 2U

/// Binds the view's lights, in the forward or the drop-shadow lane. The slots are those that the
/// shader defined as `LIGHTS_SAMPLER` and `LIGHTS_UNIFORM`.
void tecs_frame_bind_lights(
    const tecs_frame *frame, SDL_GPUShaderStage stage, uint32_t sampler, uint32_t uniform);

/// In drawing order within a lane.
typedef enum tecs_domain_kind {
    TECS_DOMAIN_MESHES,
    TECS_DOMAIN_SPRITES,
    TECS_DOMAIN_PHYSICS_VIEW, ///< Outlines of bodies, over everything in a 2D view.
    TECS_DOMAIN_COUNT,
} tecs_domain_kind;

/// A frame calls `extract` and `prepare` once, and then for each view `cull` and `draw`. Whatever
/// can fail belongs in the first two, which record no command.
typedef struct tecs_domain {
    /// Stages what changed in the world.
    tecs_result (*extract)(void *self, const tecs_frame *frame, tecs_domain_stats *stats);
    /// Makes the pipelines and working buffers that the extracted content needs.
    tecs_result (*prepare)(void *self, const tecs_frame *frame);
    /// What was staged will not reach the GPU, so the next frame must send everything.
    void (*forget)(void *self);
    void (*cull)(void *self, const tecs_frame *frame);
    /// Returns the number of draw calls.
    uint32_t (*draw)(void *self, tecs_frame *frame, tecs_lane lane);
    /// Adds the latest frame's survivors to `counts`.
    tecs_result (*count_drawn)(void *self, tecs_drawn_counts *counts);
    void (*destroy)(void *self);
} tecs_domain;

/// A pass that a domain records for itself, under a name in the graph. Before `forward` it runs
/// once for each view that shows the domain. It makes the frame a lit one if it lies between
/// `geometry` and `forward`, or touches a target that only such a frame has.
typedef struct tecs_domain_pass {
    const char *name;
    const char *before; ///< The pass that it goes in front of.
    tecs_domain_kind kind;
    const char *inputs[TECS_MAX_PASS_INPUTS]; ///< The graph's targets, which get their textures.
    const char *outputs[TECS_MAX_PASS_OUTPUTS];
    tecs_pass_depth depth;
    bool (*is_on)(void *self); ///< Asked before `extract`. Null means always.
    /// Of its hosted outputs, in this renderer; it may be above 1. Null keeps the declared one.
    float (*scale)(void *self);
    /// No render pass is open, and `frame->area` is the view's. Returns the number of draw calls.
    uint32_t (*run)(void *self, tecs_frame *frame);
} tecs_domain_pass;

/// These add to the process's graph for good, so `pass` must be static. A repeat adds nothing.
/// A renderer without the domain runs and allocates none of it.
tecs_result tecs_passes_host(const tecs_domain_pass *pass);
tecs_result tecs_passes_host_target(const char *name, SDL_GPUTextureFormat format, float scale);

/// From `extract` on. Null unless one of this frame's passes uses the target.
const tecs_gpu_texture *tecs_frame_target(const tecs_frame *frame, const char *name);

/// The width or height of a scaled target.
static inline uint32_t tecs_scaled_side(uint32_t side, float scale)
{
    float scaled = (float)side * scale;
    if (scaled >= (float)TECS_MAX_TARGET_SIDE) {
        return TECS_MAX_TARGET_SIDE;
    }
    return scaled >= 1 ? (uint32_t)scaled : 1;
}

const tecs_render_context *tecs_renderer_context(const tecs_renderer *renderer);

/// On success the renderer owns `self`. Fails if it has a domain of that kind.
tecs_result tecs_renderer_add_domain(
    tecs_renderer *renderer, tecs_domain_kind kind, const tecs_domain *domain, void *self);

#endif
