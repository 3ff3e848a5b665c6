/// Joins extraction, culling and drawing into the renderer's 2D domain.
#include "gfx2d/sprites.h"

#include "gfx2d/layout.h"
#include "gfx2d/painter.h"
#include "scene/scene.h"
#include "tecs/ecs/phase.h"

#include <string.h>

typedef struct sprites {
    const tecs_render_context *context;
    tecs_instances instances;
    tecs_atlas atlas;
    tecs_culler culler;
    tecs_painter painter;
    tecs_cull_view view;
    /// Bits are never cleared, so that content which comes and goes rebuilds no pipeline.
    uint32_t features;
    uint32_t content; ///< Of this frame; 0 if it has nothing to draw.
} sprites;

static tecs_result extract(void *self, const tecs_frame *frame, tecs_domain_stats *stats)
{
    sprites *domain = self;
    return tecs_instances_extract(&domain->instances, frame->staging, stats);
}

static void fill_view(sprites *domain, tecs_extent size)
{
    const tecs_render_context *context = domain->context;
    const tecs_resolution *resolution = &context->options.resolution;
    tecs_cull_view *view = &domain->view;
    tecs_camera2d camera;
    bool has_camera = tecs_camera2d_find_active(context->world, &camera);
    tecs_layers_fill_view(&view->layers, has_camera ? &camera : NULL, size);
    view->target = (tecs_point){(float)size.width, (float)size.height};
    view->behind = 1.0F - (float)tecs_world_fixed_timing(context->world).alpha;
    view->snap = resolution->width > 0 && resolution->snap;
    view->count = domain->instances.order.slots.count;
    view->image_count = domain->atlas.image_count;
}

/// Only the GPU looks at layers, so any overlay layer may hold blended quads.
static uint32_t content_of(const tecs_layers_view *layers)
{
    const tecs_placement *placements = layers->placements;
    bool all_alike =
        memcmp(placements, placements + 1, (TECS_MAX_LAYERS - 1) * sizeof *placements) == 0;
    return (layers->overlays != 0 ? TECS_FEATURE_BLENDED : 0) |
        (all_alike ? 0 : TECS_FEATURE_PLACEMENTS);
}

static tecs_result prepare(void *self, const tecs_frame *frame)
{
    sprites *domain = self;
    domain->content = 0;
    if (domain->instances.runs.count == 0) {
        return TECS_OK;
    }
    TECS_TRY(tecs_atlas_update(&domain->atlas, frame->staging));
    fill_view(domain, frame->size);
    uint32_t content = domain->instances.content | content_of(&domain->view.layers);
    domain->features |=
        (content | domain->atlas.features) & ~(TECS_CONTENT_OPAQUE | TECS_CONTENT_MULTIPLY);
    TECS_TRY(tecs_culler_prepare(
        domain->context->device, &domain->culler, domain->view.count, domain->features));
    TECS_TRY(tecs_painter_prepare(&domain->painter, domain->context, domain->features, content));
    domain->content = content;
    return TECS_OK;
}

static void forget(void *self)
{
    sprites *domain = self;
    tecs_instances_forget(&domain->instances);
    domain->atlas.is_filled = false;
    domain->content = 0;
}

static void cull(void *self, const tecs_frame *frame)
{
    const sprites *domain = self;
    if (domain->content != 0) {
        tecs_culler_run(&domain->culler, frame->commands, &domain->instances, &domain->atlas,
            &domain->view, domain->content & TECS_FEATURE_BLENDED);
    }
}

static uint32_t draw(void *self, tecs_frame *frame, tecs_lane lane)
{
    const sprites *domain = self;
    if (domain->content == 0) {
        return 0;
    }
    return tecs_painter_draw(&domain->painter, frame, lane, &domain->culler, &domain->atlas);
}

static tecs_result count_drawn(void *self, tecs_drawn_counts *counts)
{
    const sprites *domain = self;
    tecs_cull_commands commands = {0};
    if (domain->content != 0) {
        TECS_TRY(tecs_gpu_read_buffer(
            domain->context->device, &domain->culler.commands, &commands, sizeof commands));
    }
    counts->opaque += commands.opaque_count;
    counts->blended += commands.blended_count;
    return TECS_OK;
}

static void destroy(void *self)
{
    sprites *domain = self;
    SDL_GPUDevice *device = domain->context->device;
    tecs_painter_free(device, &domain->painter);
    tecs_culler_free(device, &domain->culler);
    tecs_atlas_free(device, &domain->atlas);
    tecs_instances_free(device, &domain->instances);
    tecs_free(domain);
}

tecs_result tecs_sprites_attach(tecs_renderer *renderer)
{
    static const tecs_domain calls = {extract, prepare, forget, cull, draw, count_drawn, destroy};
    const tecs_render_context *context = tecs_renderer_context(renderer);
    TECS_TRY(tecs_gfx_install(context->world));
    sprites *domain = TECS_NEW(sprites);
    if (domain == NULL) {
        return TECS_ERR_MEMORY;
    }
    domain->context = context;
    tecs_result result =
        tecs_instances_init(&domain->instances, context->world, context->options.max_sprites);
    if (result == TECS_OK) {
        result = tecs_renderer_add_domain(renderer, TECS_DOMAIN_SPRITES, &calls, domain);
    }
    if (result != TECS_OK) {
        destroy(domain);
    }
    return result;
}
