/// Finds the lights of each view, and works out where its shadows are drawn.
#include "render/lights.h"

#include "base/compiler.h"
#include "scene/describe.h"
#include "scene/scene.h"
#include "tecs/ecs.h"

#include <math.h>

enum {
    SMALLEST_TILE = 16,
    /// With the two limits below, this keeps a frame's words few enough to count in floats.
    MOST_TILES = 8192,
    TILE_LIMIT_OF_ALL_VIEWS = 256,
    LEAST_TILE_LIMIT = 64,
    CASTER_TILES_A_SIDE = 32,
};

/// In pixels, and as a colour. Their squares and sums stay finite.
static const float longest = 1e9F;
static const float brightest = 1e9F;

tecs_result tecs_lights_init(tecs_lights *lights, tecs_world *world)
{
    const tecs_component components[] = {
        TECS_ID(tecs_point_light2d), TECS_ID(tecs_occluder2d), TECS_ID(tecs_drop_shadow2d)};
    TECS_TRY(tecs_check_registered(components, TECS_COUNT_OF(components)));
    tecs_query **queries[] = {&lights->sources, &lights->occluders, &lights->drop_casters};
    for (size_t index = 0; index < TECS_COUNT_OF(queries); index++) {
        tecs_query_desc desc = {.read = {components[index], TECS_ID(tecs_transform2d)}};
        *queries[index] = tecs_query_create(world, &desc);
        if (*queries[index] == NULL) {
            return tecs_last_result();
        }
    }
    return TECS_OK;
}

void tecs_lights_free(tecs_lights *lights, SDL_GPUDevice *device)
{
    tecs_query *queries[] = {lights->sources, lights->occluders, lights->drop_casters};
    for (size_t index = 0; index < TECS_COUNT_OF(queries); index++) {
        if (queries[index] != NULL) {
            tecs_query_destroy(queries[index]);
        }
    }
    tecs_array_free(&lights->lists.records);
    tecs_array_free(&lights->lists.words);
    tecs_array_free(&lights->lists.tallies);
    tecs_gpu_texture_free(device, &lights->word_texture);
    tecs_gpu_texture_free(device, &lights->record_texture);
}

/// From the world to a view's pixels.
typedef struct projection {
    tecs_point camera;
    tecs_point centre;
    float zoom;
    float cosine, sine; ///< Times the zoom.
} projection;

static projection projection_of(const tecs_frame_view *view)
{
    if (!view->has_camera) {
        return (projection){.zoom = 1.0F, .cosine = 1.0F};
    }
    const tecs_camera2d *camera = &view->camera;
    return (projection){
        .camera = {camera->x, camera->y},
        .centre = {(float)view->size.width / 2, (float)view->size.height / 2},
        .zoom = camera->zoom,
        .cosine = camera->zoom * cosf(camera->rotation),
        .sine = camera->zoom * sinf(camera->rotation),
    };
}

static tecs_point project(const projection *onto, float x, float y)
{
    x -= onto->camera.x;
    y -= onto->camera.y;
    return (tecs_point){onto->centre.x + x * onto->cosine + y * onto->sine,
        onto->centre.y + y * onto->cosine - x * onto->sine};
}

/// A column can be written directly, so NaN must count as 0.
static float bounded(float value, float highest)
{
    return value > 0 ? TECS_MIN(value, highest) : 0.0F;
}

static tecs_light_record record_of(const tecs_point_light2d *light, tecs_point pixel, float zoom)
{
    float intensity = bounded(light->intensity, brightest);
    float radius = light->radius > 1 ? light->radius : 1.0F;
    return (tecs_light_record){pixel.x, pixel.y, bounded(light->height * zoom, longest),
        1.0F / bounded(radius * zoom, longest), bounded(light->r, brightest) * intensity,
        bounded(light->g, brightest) * intensity, bounded(light->b, brightest) * intensity,
        intensity};
}

static bool reaches(const tecs_light_record *light, tecs_point size, float margin)
{
    float across = fabsf(light->x - size.x / 2) - size.x / 2 - margin;
    float down = fabsf(light->y - size.y / 2) - size.y / 2 - margin;
    // Written so that a NaN position reaches nothing.
    across = across < 0 ? 0.0F : across;
    down = down < 0 ? 0.0F : down;
    return light->intensity > 0 && across * across + down * down < tecs_light_reach_squared(light);
}

/// One sweep over the world's lights.
typedef struct sweep {
    projection onto;
    tecs_point size;
    float margin; ///< If above 0, it takes the lights that reach this and not the view itself.
    uint32_t limit;
    uint32_t surplus;
} sweep;

static tecs_result sweep_rows(tecs_light_lists *lists, sweep *state, tecs_rows *rows)
{
    const tecs_point_light2d *sources = TECS_READ(rows, tecs_point_light2d);
    const tecs_transform2d *at = TECS_READ(rows, tecs_transform2d);
    const tecs_pose2d *previous = TECS_READ(rows, tecs_previous_transform2d);
    bool is_blended = previous != NULL && !tecs_pose_is_of_camera(rows->archetype);
    float behind = 1.0F - (float)tecs_world_fixed_timing(rows->world).alpha;
    for (uint32_t row = 0; row < rows->count; row++) {
        float x = at[row].x - (is_blended ? behind * (at[row].x - previous[row].x) : 0.0F);
        float y = at[row].y - (is_blended ? behind * (at[row].y - previous[row].y) : 0.0F);
        tecs_light_record light =
            record_of(&sources[row], project(&state->onto, x, y), state->onto.zoom);
        if (!reaches(&light, state->size, state->margin) ||
            (state->margin > 0 && reaches(&light, state->size, 0))) {
            continue;
        }
        if (lists->records.count == state->limit) {
            state->surplus++;
        } else if (!tecs_array_push(&lists->records, light)) {
            return TECS_ERR_MEMORY;
        }
    }
    return TECS_OK;
}

static tecs_result sweep_world(tecs_lights *lights, sweep *state)
{
    tecs_rows rows = tecs_query_rows(lights->sources);
    while (tecs_rows_next(&rows)) {
        TECS_TRY(sweep_rows(&lights->lists, state, &rows));
    }
    return TECS_OK;
}

static tecs_light_grid screen_grid(tecs_extent size)
{
    uint32_t tile = SMALLEST_TILE;
    while (((size.width - 1) / tile + 1) * ((size.height - 1) / tile + 1) > MOST_TILES) {
        tile *= 2;
    }
    return (tecs_light_grid){.tiles_per_pixel = {1.0F / (float)tile, 1.0F / (float)tile},
        .last_column = (size.width - 1) / tile,
        .last_row = (size.height - 1) / tile};
}

static tecs_light_grid caster_grid(tecs_point size, float margin)
{
    return (tecs_light_grid){.origin = {-margin, -margin},
        .tiles_per_pixel = {CASTER_TILES_A_SIDE / (size.x + 2 * margin),
            CASTER_TILES_A_SIDE / (size.y + 2 * margin)},
        .last_column = CASTER_TILES_A_SIDE - 1,
        .last_row = CASTER_TILES_A_SIDE - 1};
}

/// One axis of the occluder mask. Its texels are fixed to the world, whose origin is at `anchor`,
/// so that shadows do not crawl as the camera travels.
static void fit_mask(
    float size, float margin, uint32_t frame_side, float anchor, float *scale, float *offset)
{
    double texels = tecs_scaled_side(frame_side, 0.5F);
    double texel = (size + 2.0 * margin) / TECS_MAX(texels - 1, 1);
    double beyond = isfinite(anchor) ? fmod(-margin - (double)anchor, texel) : 0;
    double start = -margin - (beyond < 0 ? beyond + texel : beyond);
    *scale = (float)(1 / (texel * texels));
    *offset = (float)(-start / (texel * texels));
}

static struct tecs_clip_mapping to_clip(tecs_point scale, tecs_point offset)
{
    return (struct tecs_clip_mapping){
        {2 * scale.x, -2 * scale.y}, {2 * offset.x - 1, 1 - 2 * offset.y}};
}

static void place_shadows(const tecs_shadows *shadows, const projection *onto, tecs_extent target,
    tecs_frame_view *view, tecs_view_lights *uniforms)
{
    tecs_point size = uniforms->view_size;
    tecs_point anchor = project(onto, 0, 0);
    tecs_point *scale = &uniforms->mask_scale;
    tecs_point *offset = &uniforms->mask_offset;
    view->shadow_margin = bounded(shadows->margin * onto->zoom, longest);
    fit_mask(size.x, view->shadow_margin, target.width, anchor.x, &scale->x, &offset->x);
    fit_mask(size.y, view->shadow_margin, target.height, anchor.y, &scale->y, &offset->y);
    view->occluders = to_clip(*scale, *offset);
    view->drop_shadows = to_clip((tecs_point){1 / size.x, 1 / size.y}, (tecs_point){0, 0});
    uniforms->drop_opacity = shadows->drop_opacity;
    uniforms->drop_length = bounded(shadows->drop_length * onto->zoom, longest);
    uniforms->shadow_height = TECS_MAX(bounded(shadows->height * onto->zoom, longest), FLT_EPSILON);
    uniforms->shadow_steps = (float)shadows->steps;
}

static tecs_result gather_view(
    tecs_lights *lights, tecs_frame_view *view, tecs_view_lights *uniforms, tecs_extent target)
{
    tecs_light_lists *lists = &lights->lists;
    uint32_t first = lists->records.count;
    sweep state = {projection_of(view), uniforms->view_size, 0, first + TECS_MAX_LIGHTS, 0};
    TECS_TRY(sweep_world(lights, &state));
    uniforms->count = lists->records.count - first;
    lights->stats.count += uniforms->count;
    lights->stats.dropped += state.surplus;
    uniforms->screen = screen_grid(view->size);
    TECS_TRY(tecs_light_lists_add_grid(lists, &uniforms->screen, first));
    lights->stats.tile_overflows += lists->overflows;

    if (lights->has_occluders || lights->has_drop_shadows) {
        place_shadows(&lights->shadows, &state.onto, target, view, uniforms);
    }
    if (lights->has_drop_shadows) {
        // A light that ends short of the view can still throw a drop shadow into it.
        state.margin = view->shadow_margin;
        if (state.margin > 0) {
            TECS_TRY(sweep_world(lights, &state));
        }
        uniforms->casters = caster_grid(state.size, state.margin);
        TECS_TRY(tecs_light_lists_add_grid(lists, &uniforms->casters, first));
    }
    return TECS_OK;
}

tecs_result tecs_lights_gather(
    tecs_lights *lights, tecs_frame_view *views, uint32_t view_count, tecs_extent target)
{
    bool has_sources = tecs_query_count(lights->sources) > 0;
    bool casts = has_sources && tecs_lighting_shadows(&lights->shadows);
    lights->has_occluders = casts && tecs_query_count(lights->occluders) > 0;
    lights->has_drop_shadows = casts && tecs_query_count(lights->drop_casters) > 0;
    lights->ambient = tecs_lighting_ambient();
    lights->stats = (tecs_light_stats){0};
    lights->lists.records.count = 0;
    lights->lists.words.count = 0;
    lights->lists.tile_limit =
        TECS_MAX(TILE_LIMIT_OF_ALL_VIEWS / TECS_MAX(view_count, 1), LEAST_TILE_LIMIT);

    for (uint32_t index = 0; index < view_count; index++) {
        tecs_frame_view *view = &views[index];
        lights->views[index] = (tecs_view_lights){
            .ambient = lights->ambient,
            .view_origin = {(float)view->left, (float)view->top},
            .view_size = {(float)view->size.width, (float)view->size.height},
        };
        lights->lists.overflows = 0;
        if (has_sources && (view->domains & 1U << TECS_DOMAIN_SPRITES)) {
            TECS_TRY(gather_view(lights, view, &lights->views[index], target));
        }
    }
    lights->has_occluders &= lights->stats.count > 0;
    lights->has_drop_shadows &= lights->lists.records.count > 0;
    return TECS_OK;
}

bool tecs_lights_show(const tecs_lights *lights)
{
    const tecs_light_color *ambient = &lights->ambient;
    return lights->lists.records.count > 0 || ambient->r != 1 || ambient->g != 1 || ambient->b != 1;
}
