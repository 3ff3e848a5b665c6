/// Joins extraction, culling and drawing into the renderer's 3D domain.
#include "gfx3d/draw/domain.h"

#include "gfx3d/attach.h"
#include "render/lights.h"

static const tecs_camera3d *camera_of(const tecs_mesh_domain *domain, const tecs_frame_view *view)
{
    return view->entity != 0 ? &view->camera3d : &domain->meshes->camera;
}

/// The game writes these directly, so this is where a bad one is first seen.
static tecs_result check_settings(const tecs_mesh_domain *domain, const tecs_frame *frame)
{
    const tecs_mesh_shadow *sun = domain->meshes->options.shadows;
    TECS_TRY(tecs_meshes_check_lanes(&domain->meshes->options));
    for (const tecs_frame_view *view = frame->views; view < frame->views + frame->view_count;
         view++) {
        const tecs_camera3d *camera = camera_of(domain, view);
        if (!(view->domains >> TECS_DOMAIN_MESHES & 1U)) {
            continue;
        }
        TECS_TRY(tecs_camera3d_check(camera));
        if (sun != NULL && sun->distance <= camera->near_plane) {
            return tecs_fail(TECS_ERR_ARGUMENT,
                "meshes.shadows: distance is %g; it must be beyond the camera's near, %g",
                sun->distance, camera->near_plane);
        }
    }
    return TECS_OK;
}

static tecs_result send_stores(tecs_mesh_domain *domain, const tecs_frame *frame)
{
    const tecs_meshes_options *options = &domain->meshes->options;
    const uint32_t capacities[TECS_STORE_KINDS] = {
        [TECS_STORE_VERTICES] = options->vertex_capacity,
        [TECS_STORE_INDICES] = options->index_capacity,
        [TECS_STORE_COLORS] = options->vertex_capacity,
        [TECS_STORE_INFLUENCES] = options->vertex_capacity,
        [TECS_STORE_JOINTS] = options->joint_capacity,
        [TECS_STORE_DELTAS] = options->morph_vertex_capacity,
        [TECS_STORE_WEIGHTS] = options->morph_weight_capacity,
    };
    for (uint32_t kind = 0; kind < TECS_STORE_KINDS; kind++) {
        TECS_TRY(tecs_mesh_send(
            domain, frame, &domain->meshes->stores[kind], kind, capacities[kind], NULL));
    }
    return TECS_OK;
}

static tecs_result extract(void *self, const tecs_frame *frame, tecs_domain_stats *stats)
{
    tecs_mesh_domain *domain = self;
    domain->is_culled = false;
    domain->has_local_shadows = false;
    TECS_TRY(check_settings(domain, frame));
    TECS_TRY(send_stores(domain, frame));
    TECS_TRY(tecs_mesh_send_textures(domain, frame));
    TECS_TRY(tecs_mesh_send_environment(domain, frame));
    TECS_TRY(tecs_mesh_send_materials(domain, frame));
    if (domain->meshes->options.lights) {
        TECS_TRY(tecs_mesh_send_lights(domain, frame));
    }
    TECS_TRY(tecs_mesh_send_instances(domain, frame, stats));
    domain->must_resend = false;
    domain->has_content = domain->instances.count > 0 && domain->meshes->counts.meshes > 0;
    return TECS_OK;
}

static tecs_result prepare(void *self, const tecs_frame *frame)
{
    tecs_mesh_domain *domain = self;
    if (domain->has_content) {
        TECS_TRY(tecs_mesh_prepare_culling(domain));
    }
    TECS_TRY(tecs_mesh_prepare_pipelines(domain, frame));
    tecs_mesh_count_resources(domain, &domain->meshes->counts);
    return TECS_OK;
}

static void forget(void *self)
{
    tecs_mesh_domain *domain = self;
    domain->must_resend = true;
    domain->is_culled = false;
}

static void cull(void *self, const tecs_frame *frame)
{
    tecs_mesh_domain *domain = self;
    const tecs_frame_view *view = frame->view;
    tecs_mesh_build_mips(domain, frame->commands);
    tecs_rect area = {
        (float)view->left, (float)view->top, (float)view->size.width, (float)view->size.height};
    tecs_sight_fill(&domain->sight, domain->meshes, camera_of(domain, view), area);
    domain->sight.scene.ambient = frame->lights->ambient;
    domain->sight.scene.light_count = domain->lights.count;
    if (domain->lane_features & TECS_MESH_SUN) {
        const tecs_gpu_texture *map = tecs_frame_target(frame, tecs_cascade_targets[0]);
        tecs_sight_fit_cascades(
            &domain->sight, &domain->meshes->shadow, (tecs_extent){map->width, map->height});
    }
    if (domain->has_content) {
        tecs_mesh_cull_view(domain, frame->commands);
        domain->is_culled = true;
    }
}

static tecs_result count_drawn(void *self, tecs_drawn_counts *counts)
{
    const tecs_mesh_domain *domain = self;
    return domain->is_culled ? tecs_mesh_count_drawn(domain, counts) : TECS_OK;
}

static void destroy(void *self)
{
    tecs_mesh_domain *domain = self;
    tecs_mesh_stop_following_files(domain);
    tecs_mesh_free_resources(domain);
    tecs_mesh_instances_free(&domain->instances);
    tecs_array_free(&domain->surfaces.places);
    tecs_store_free(&domain->surfaces.materials);
    tecs_query_destroy(domain->point_lights);
    tecs_query_destroy(domain->spot_lights);
    tecs_ignored_stop(&domain->ignored_points);
    tecs_ignored_stop(&domain->ignored_spots);
    tecs_array_free(&domain->found_lights);
    tecs_store_free(&domain->lights);
    tecs_free(domain);
}

static uint32_t features_of(const tecs_meshes_options *options)
{
    return (options->vertex_colors ? TECS_MESH_COLORS : 0) |
        (options->skinning ? TECS_MESH_SKINS : 0) | (options->morphing ? TECS_MESH_MORPHS : 0) |
        (options->shadows != NULL ? TECS_MESH_SUN : 0) | (options->lights ? TECS_MESH_LIGHTS : 0) |
        (options->light_shadows != NULL ? TECS_MESH_LIGHT_SHADOWS : 0) |
        (options->fog != NULL ? TECS_MESH_FOG : 0) | (options->probe != NULL ? TECS_MESH_PROBE : 0);
}

static tecs_result check_device(const tecs_mesh_domain *domain)
{
    SDL_GPUDevice *device = domain->context->device;
    if (domain->meshes->options.texture_format == TECS_TEXTURE_BC3 &&
        !SDL_GPUTextureSupportsFormat(device, SDL_GPU_TEXTUREFORMAT_BC3_RGBA_UNORM_SRGB,
            SDL_GPU_TEXTURETYPE_2D_ARRAY, SDL_GPU_TEXTUREUSAGE_SAMPLER)) {
        return tecs_fail(
            TECS_ERR_DEVICE, "meshes.textureFormat is BC3, which this GPU cannot sample");
    }
    if ((domain->lane_features & (TECS_MESH_SUN | TECS_MESH_LIGHT_SHADOWS)) &&
        !SDL_GPUTextureSupportsFormat(device, SDL_GPU_TEXTUREFORMAT_R16_UNORM,
            SDL_GPU_TEXTURETYPE_2D,
            SDL_GPU_TEXTUREUSAGE_SAMPLER | SDL_GPU_TEXTUREUSAGE_COLOR_TARGET)) {
        return tecs_fail(
            TECS_ERR_DEVICE, "shadows of meshes need R16 targets, which this GPU lacks");
    }
    return TECS_OK;
}

static tecs_result query_lights(tecs_world *world, tecs_component light, tecs_query **query)
{
    *query =
        tecs_query_create(world, &(tecs_query_desc){.read = {TECS_ID(tecs_transform3d), light}});
    return *query != NULL ? TECS_OK : tecs_last_result();
}

static tecs_result open_domain(tecs_mesh_domain *domain)
{
    tecs_world *world = domain->context->world;
    const tecs_meshes_options *options = &domain->meshes->options;
    TECS_TRY(check_device(domain));
    TECS_TRY(tecs_mesh_instances_init(&domain->instances, world));
    if (options->lights) {
        TECS_TRY(query_lights(world, TECS_ID(tecs_point_light3d), &domain->point_lights));
        TECS_TRY(query_lights(world, TECS_ID(tecs_spot_light3d), &domain->spot_lights));
    } else {
        TECS_TRY(tecs_ignored_watch(&domain->ignored_points, world, TECS_ID(tecs_point_light3d),
            "PointLight3D entities are ignored without the option meshes.lights"));
        TECS_TRY(tecs_ignored_watch(&domain->ignored_spots, world, TECS_ID(tecs_spot_light3d),
            "SpotLight3D entities are ignored without the option meshes.lights"));
    }
    TECS_TRY(tecs_mesh_follow_files(domain));
    TECS_TRY(tecs_mesh_make_fixtures(domain));
    TECS_TRY(tecs_mesh_host_shadows(options));
    TECS_TRY(tecs_mesh_host_ssao(options));
    return tecs_mesh_host_lighting(options);
}

tecs_result tecs_meshes_attach(tecs_renderer *renderer)
{
    static const tecs_domain calls = {
        extract, prepare, forget, cull, tecs_mesh_draw_lane, count_drawn, destroy};
    const tecs_render_context *context = tecs_renderer_context(renderer);
    tecs_meshes *meshes = tecs_meshes_of(context->world);
    TECS_TRY(tecs_meshes_check(meshes));
    tecs_mesh_domain *domain = TECS_NEW(tecs_mesh_domain);
    if (domain == NULL) {
        return TECS_ERR_MEMORY;
    }
    domain->context = context;
    domain->meshes = meshes;
    domain->lane_features = features_of(&meshes->options);
    domain->lights.item_size = sizeof(tecs_light_record3d);
    domain->shadow_scale = meshes->shadow.scale;
    domain->ssao_scale = meshes->ssao.scale;
    domain->must_resend = true;
    tecs_result result = open_domain(domain);
    if (result == TECS_OK) {
        result = tecs_renderer_add_domain(renderer, TECS_DOMAIN_MESHES, &calls, domain);
    }
    if (result != TECS_OK) {
        destroy(domain);
    }
    return result;
}
