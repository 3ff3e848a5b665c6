/// Joins extraction, culling and drawing into the renderer's 2D domain.
#include "gfx2d/sprites.h"

#include "base/compiler.h"
#include "gfx2d/extensions.h"
#include "gfx2d/frames.h"
#include "gfx2d/layout.h"
#include "gfx2d/painter.h"
#include "gfx2d/plan.h"
#include "tecs/ecs/phase.h"

#include <math.h>
#include <string.h>

typedef struct sprites {
    const tecs_render_context *context;
    tecs_instances instances;
    tecs_groups groups;
    tecs_frames frames;
    void *feeder;       ///< Its own state, or null.
    bool is_feeder_due; ///< It is prepared, and has not run.
    tecs_feed feed;
    tecs_quad_plan plan;
    tecs_atlas atlas;
    tecs_culler culler;
    tecs_painter painter;
    TECS_ARRAY(tecs_sight) sights; ///< One for each view.
    /// Bits are never cleared, so that content which comes and goes rebuilds no pipeline.
    tecs_contents features;
    uint32_t content; ///< Of this frame; 0 if it has nothing to draw.
} sprites;

static tecs_result fill_sights(sprites *domain, const tecs_frame *frame)
{
    if (!tecs_array_reserve(&domain->sights, frame->view_count + 1)) {
        return TECS_ERR_MEMORY;
    }
    domain->sights.count = frame->view_count;
    for (uint32_t index = 0; index < frame->view_count; index++) {
        const tecs_frame_view *view = &frame->views[index];
        tecs_sight *sight = &domain->sights.items[index];
        tecs_layers_fill_view(&sight->layers, view->has_camera ? &view->camera : NULL, view->size);
        sight->target = (tecs_point){(float)view->size.width, (float)view->size.height};
        sight->caster_margin = view->shadow_margin;
    }
    return TECS_OK;
}

static void follow_zooms(sprites *domain, const tecs_frame *frame)
{
    float zooms[TECS_MAX_LAYERS] = {0};
    for (uint32_t index = 0; index < frame->view_count; index++) {
        const tecs_placement *placements = domain->sights.items[index].layers.placements;
        for (uint32_t layer = 0; layer < TECS_MAX_LAYERS; layer++) {
            tecs_point right = placements[layer].right;
            tecs_point down = placements[layer].down;
            float zoom = sqrtf(
                TECS_MAX(right.x * right.x + right.y * right.y, down.x * down.x + down.y * down.y));
            zooms[layer] = TECS_MAX(zoom, zooms[layer]);
        }
    }
    tecs_groups_set_zooms(&domain->groups, zooms);
}

static tecs_result prepare_feeder(sprites *domain, const tecs_frame *frame)
{
    // No view of the last frame showed this domain.
    if (domain->is_feeder_due) {
        tecs_quad_feeder->forget(domain->feeder);
    }
    domain->feed = (tecs_feed){0};
    TECS_TRY(tecs_quad_feeder->prepare(&domain->feeder, domain->context, frame, &domain->feed));
    domain->is_feeder_due = domain->feeder != NULL;
    return TECS_OK;
}

static tecs_result extract_parts(sprites *domain, const tecs_frame *frame, tecs_domain_stats *stats)
{
    tecs_sender sender = {frame->staging, stats};
    follow_zooms(domain, frame);
    TECS_TRY(tecs_groups_extract(&domain->groups, &sender));
    TECS_TRY(prepare_feeder(domain, frame));
    tecs_quad_plan_inputs inputs = {&domain->instances, &domain->groups, &domain->feed,
        domain->sights.items, domain->sights.count};
    TECS_TRY(tecs_quad_plan_update(&domain->plan, &sender, &inputs));
    stats->count += domain->groups.count;
    stats->dropped += domain->plan.dropped;
    return tecs_groups_send(&domain->groups, &sender);
}

static tecs_result extract(void *self, const tecs_frame *frame, tecs_domain_stats *stats)
{
    sprites *domain = self;
    TECS_TRY(fill_sights(domain, frame));
    TECS_TRY(tecs_frames_update(&domain->frames, domain->context->world, frame->staging,
        &domain->instances.are_playbacks_stale));
    TECS_TRY(tecs_instances_extract(&domain->instances, frame->staging, stats));
    return extract_parts(domain, frame, stats);
}

static tecs_cull_view cull_view_of(const sprites *domain, const tecs_frame *frame)
{
    const tecs_render_context *context = domain->context;
    const tecs_resolution *resolution = &context->options.resolution;
    const tecs_sight *sight = &domain->sights.items[frame->view - frame->views];
    tecs_cull_view view = {
        .layers = sight->layers,
        .target = sight->target,
        .behind = 1.0F - (float)tecs_world_fixed_timing(context->world).alpha,
        .snap = resolution->width > 0 && resolution->snap,
        .count = domain->plan.place_count,
        .image_count = domain->atlas.image_count,
        .span_count = domain->plan.spans.count,
        .first_span = domain->plan.first_span,
        .frame_word_count = domain->frames.table.count,
        .casting_layers = domain->content & TECS_FEATURE_CASTERS ? tecs_layers_in_world() : 0,
        .caster_margin = sight->caster_margin,
    };
    memcpy(view.clock, domain->frames.table.clock, sizeof view.clock);
    return view;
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

static tecs_contents contents_of(const sprites *domain, const tecs_frame *frame)
{
    const uint32_t shadows =
        TECS_LANE_BIT(TECS_LANE_OCCLUDERS) | TECS_LANE_BIT(TECS_LANE_DROP_SHADOWS);
    const uint32_t picked = TECS_FEATURE_FRAMES | TECS_FEATURE_IMAGES | TECS_FEATURE_REGIONS;
    tecs_contents contents = tecs_contents_join(domain->instances.contents, domain->plan.contents);
    for (uint32_t index = 0; index < domain->sights.count; index++) {
        contents.all |= content_of(&domain->sights.items[index].layers);
    }
    if (!(frame->lanes & shadows)) {
        contents.all &= ~TECS_FEATURE_CASTERS;
    }
    if ((contents.all & TECS_FEATURE_FRAMES) || domain->frames.table.clock[1] != 0) {
        contents.all |= picked;
        contents.opaque |= contents.opaque & TECS_FEATURE_FRAMES ? picked : 0;
    }
    return contents;
}

static tecs_result prepare(void *self, const tecs_frame *frame)
{
    sprites *domain = self;
    domain->content = 0;
    if (domain->plan.place_count == 0 ||
        (domain->instances.runs.count == 0 && domain->plan.contents.all == 0)) {
        return TECS_OK;
    }
    TECS_TRY(tecs_atlas_update(&domain->atlas, frame->staging));
    tecs_contents contents = contents_of(domain, frame);
    const uint32_t features = ~(TECS_CONTENT_OPAQUE | TECS_CONTENT_MULTIPLY);
    domain->features.all |= (contents.all & features) | domain->atlas.features;
    domain->features.opaque |= (contents.opaque & features) | domain->atlas.features;
    TECS_TRY(tecs_culler_prepare(
        domain->context->device, &domain->culler, domain->plan.place_count, domain->features.all));
    TECS_TRY(tecs_painter_prepare(&domain->painter, frame->lanes, domain->features, contents.all));
    domain->content = contents.all;
    return TECS_OK;
}

static void forget(void *self)
{
    sprites *domain = self;
    tecs_instances_forget(&domain->instances);
    tecs_groups_forget(&domain->groups);
    if (domain->feeder != NULL) {
        tecs_quad_feeder->forget(domain->feeder);
    }
    domain->frames.is_sent = false;
    domain->plan.is_made = false;
    domain->atlas.is_filled = false;
    domain->content = 0;
}

static void cull(void *self, const tecs_frame *frame)
{
    sprites *domain = self;
    if (domain->is_feeder_due) {
        tecs_quad_feeder->run(domain->feeder, frame);
        domain->is_feeder_due = false;
    }
    if (domain->content == 0) {
        return;
    }
    tecs_cull_inputs inputs = {
        .instances = &domain->instances,
        .sweeps = domain->plan.sweeps,
        .images = domain->atlas.table.handle,
        .frames = domain->frames.buffer.handle,
        .plan = domain->plan.buffer.handle,
        .owners = domain->groups.owners.buffer.handle,
        .group_words = domain->groups.store.buffer.handle,
        .fed = domain->feed.buffer,
    };
    tecs_cull_view view = cull_view_of(domain, frame);
    tecs_culler_run(
        &domain->culler, frame->commands, &inputs, &view, domain->content & TECS_FEATURE_BLENDED);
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
    tecs_painter_free(&domain->painter);
    tecs_culler_free(device, &domain->culler);
    tecs_atlas_free(device, &domain->atlas);
    if (domain->feeder != NULL) {
        tecs_quad_feeder->destroy(domain->feeder);
    }
    tecs_array_free(&domain->sights);
    tecs_quad_plan_free(device, &domain->plan);
    tecs_groups_free(device, &domain->groups);
    tecs_gpu_buffer_free(device, &domain->frames.buffer);
    tecs_instances_free(device, &domain->instances);
    tecs_free(domain);
}

tecs_result tecs_sprites_attach(tecs_renderer *renderer)
{
    return tecs_sprites_attach_with(
        renderer, &(tecs_sprites_options){.sources = tecs_group_sources});
}

tecs_result tecs_sprites_attach_with(tecs_renderer *renderer, const tecs_sprites_options *options)
{
    static const tecs_domain calls = {extract, prepare, forget, cull, draw, count_drawn, destroy};
    const tecs_render_context *context = tecs_renderer_context(renderer);
    TECS_TRY(tecs_gfx_install(context->world));
    sprites *domain = TECS_NEW(sprites);
    if (domain == NULL) {
        return TECS_ERR_MEMORY;
    }
    domain->context = context;
    domain->painter.context = context;
    tecs_result result =
        tecs_instances_init(&domain->instances, context->world, context->options.max_sprites);
    if (result == TECS_OK) {
        result = tecs_groups_init(
            &domain->groups, context->world, options->sources, options->most_group_bytes);
    }
    if (result == TECS_OK) {
        result = tecs_renderer_add_domain(renderer, TECS_DOMAIN_SPRITES, &calls, domain);
    }
    if (result != TECS_OK) {
        destroy(domain);
    }
    return result;
}
