/// Keeps the layers' settings, and works out depths and placements from them.
#include "base/compiler.h"
#include "base/lock.h"
#include "gfx2d/settings.h"
#include "gfx2d/view.h"
#include "scene/describe.h"

#include <math.h>
#include <string.h>

typedef struct layer_settings {
    tecs_layer_desc layers[TECS_MAX_LAYERS];
    bool is_configured[TECS_MAX_LAYERS];
    float max_z;
    float half;
    tecs_point virtual_size;
    tecs_fit virtual_fit;
} layer_settings;

#define FIRST_SETTINGS                                              \
    {                                                               \
        .max_z = 1000, .half = 10000, .virtual_size = {1920, 1080}, \
        .virtual_fit = TECS_FIT_STRETCH                             \
    }

static tecs_lock lock = TECS_LOCK_INITIALIZER;
static layer_settings shared = FIRST_SETTINGS;

static const tecs_layer_desc unconfigured = {.sort = TECS_SORT_TOPDOWN, .parallax = 1.0F};
static const char *const sort_names[] = {"topdown", "z", "isometric", NULL};

typedef tecs_layer_desc tecs_described;
static const tecs_field fields[] = {
    TECS_ENUM_FIELD(sort, "sort", sort_names),
    TECS_FIELD_AS(screen_space, "screenSpace"),
    TECS_FIELD_AS(virtual_coords, "virtualCoords"),
    TECS_FIELD_AS(ignore_zoom, "ignoreZoom"),
    TECS_FINITE_FIELD(parallax, "parallax"),
    TECS_FIELD(unlit),
    TECS_FIELD(overlay),
    TECS_FIELD_AS(behind_meshes, "behindMeshes"),
};
const tecs_struct tecs_layer_desc_layout =
    TECS_LAYOUT(tecs_layer_desc, "layer", fields, &unconfigured);

static layer_settings current_settings(void)
{
    tecs_lock_acquire(&lock);
    layer_settings settings = shared;
    tecs_lock_release(&lock);
    return settings;
}

static int32_t nearest_layer(int32_t layer)
{
    return TECS_MIN(TECS_MAX(layer, 1), TECS_MAX_LAYERS);
}

static const tecs_layer_desc *desc_of(const layer_settings *settings, int32_t layer)
{
    int32_t index = nearest_layer(layer) - 1;
    return settings->is_configured[index] ? &settings->layers[index] : &unconfigured;
}

static tecs_result check_layer(int32_t layer, const tecs_layer_desc *desc)
{
    if (layer != nearest_layer(layer)) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "there is no layer %d; use 1 to %d", layer, TECS_MAX_LAYERS);
    }
    if (desc == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "layer %d: the description is missing", layer);
    }
    return TECS_OK;
}

tecs_result tecs_layer_configure(int32_t layer, const tecs_layer_desc *desc)
{
    TECS_TRY(check_layer(layer, desc));
    TECS_TRY(tecs_struct_check(&tecs_layer_desc_layout, desc));
    if (desc->screen_space && desc->virtual_coords) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "layer %d: set screenSpace or virtualCoords, not both", layer);
    }
    tecs_lock_acquire(&lock);
    shared.layers[layer - 1] = *desc;
    shared.is_configured[layer - 1] = true;
    tecs_lock_release(&lock);
    return TECS_OK;
}

tecs_result tecs_layer_describe(int32_t layer, tecs_layer_desc *desc)
{
    TECS_TRY(check_layer(layer, desc));
    layer_settings settings = current_settings();
    *desc = *desc_of(&settings, layer);
    return TECS_OK;
}

static tecs_result check_positive(const char *what, float first, float second)
{
    if (!isnormal(first) || !isnormal(second) || first < 0 || second < 0) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "%s are %g and %g; use finite numbers above 0", what, first, second);
    }
    return TECS_OK;
}

tecs_result tecs_layers_set_extents(float max_z, float half)
{
    TECS_TRY(check_positive("the layers' maxZ and half", max_z, half));
    tecs_lock_acquire(&lock);
    shared.max_z = max_z;
    shared.half = half;
    tecs_lock_release(&lock);
    return TECS_OK;
}

tecs_result tecs_layers_set_virtual_size(float width, float height, tecs_fit fit)
{
    TECS_TRY(check_positive("the virtual width and height", width, height));
    if (fit != TECS_FIT_STRETCH && fit != TECS_FIT_LETTERBOX) {
        return tecs_fail(TECS_ERR_ARGUMENT, "the virtual size's fit must be stretch or letterbox");
    }
    tecs_lock_acquire(&lock);
    shared.virtual_size = (tecs_point){width, height};
    shared.virtual_fit = fit;
    tecs_lock_release(&lock);
    return TECS_OK;
}

void tecs_layers_reset(void)
{
    tecs_lock_acquire(&lock);
    shared = (layer_settings)FIRST_SETTINGS;
    tecs_lock_release(&lock);
}

static double clamp_unit(double value)
{
    return fmin(fmax(value, 0), 1);
}

double tecs_layer_depth_of(int32_t layer, float z, float x, float y)
{
    static const struct {
        double x, y, z;
    } weights[] = {
        [TECS_SORT_TOPDOWN] = {0, 0.3, 0.7},
        [TECS_SORT_Z] = {0, 0, 1},
        [TECS_SORT_ISOMETRIC] = {1.0 / 3, 1.0 / 3, 1.0 / 3},
    };
    // Leaves a gap between layers, so that the farthest of one still covers the one below.
    static const double layer_share = 0.99;

    layer_settings settings = current_settings();
    tecs_layer_sort sort = desc_of(&settings, layer)->sort;
    double half = settings.half;
    double nearness = weights[sort].x * clamp_unit((x + half) / (2 * half)) +
        weights[sort].y * clamp_unit((y + half) / (2 * half)) +
        weights[sort].z * clamp_unit((double)z / settings.max_z);
    return (TECS_MAX_LAYERS - nearest_layer(layer) + layer_share * (1 - nearness)) /
        TECS_MAX_LAYERS;
}

static tecs_placement place_virtually(const layer_settings *settings, tecs_point target)
{
    tecs_point size = settings->virtual_size;
    tecs_point scale = {target.x / size.x, target.y / size.y};
    if (settings->virtual_fit == TECS_FIT_LETTERBOX) {
        scale.x = scale.y = fminf(scale.x, scale.y);
    }
    return (tecs_placement){.right.x = scale.x,
        .down.y = scale.y,
        .offset = {(target.x - size.x * scale.x) / 2, (target.y - size.y * scale.y) / 2}};
}

static tecs_placement placement_of(
    const layer_settings *settings, int32_t layer, const tecs_camera2d *camera, tecs_point target)
{
    const tecs_layer_desc *desc = desc_of(settings, layer);
    if (desc->virtual_coords) {
        return place_virtually(settings, target);
    }
    if (desc->screen_space || camera == NULL) {
        return (tecs_placement){.right.x = 1.0F, .down.y = 1.0F};
    }
    float zoom = desc->ignore_zoom ? 1.0F : camera->zoom;
    float cosine = zoom * cosf(camera->rotation);
    float sine = zoom * sinf(camera->rotation);
    return (tecs_placement){
        .right = {cosine, -sine},
        .down = {sine, cosine},
        .offset = {target.x / 2, target.y / 2},
        .camera = {camera->x * desc->parallax, camera->y * desc->parallax},
    };
}

tecs_point tecs_layer_place(
    int32_t layer, tecs_point point, const tecs_camera2d *camera, float width, float height)
{
    layer_settings settings = current_settings();
    tecs_placement placement = placement_of(&settings, layer, camera, (tecs_point){width, height});
    float x = point.x - placement.camera.x;
    float y = point.y - placement.camera.y;
    return (tecs_point){placement.offset.x + placement.right.x * x + placement.down.x * y,
        placement.offset.y + placement.right.y * x + placement.down.y * y};
}

void tecs_layers_fill_view(tecs_layers_view *view, const tecs_camera2d *camera, tecs_extent target)
{
    layer_settings settings = current_settings();
    *view = (tecs_layers_view){.max_z = settings.max_z, .half = settings.half};
    tecs_point size = {(float)target.width, (float)target.height};
    for (int32_t index = 0; index < TECS_MAX_LAYERS; index++) {
        const tecs_layer_desc *desc = desc_of(&settings, index + 1);
        view->placements[index] = placement_of(&settings, index + 1, camera, size);
        view->sorts |= (uint32_t)desc->sort << (2 * index);
        view->overlays |= (uint16_t)(desc->overlay << index);
        view->unlit |= (uint16_t)(desc->unlit << index);
    }
}

uint32_t tecs_layers_in_world(void)
{
    layer_settings settings = current_settings();
    uint32_t layers = 0;
    for (int32_t index = 0; index < TECS_MAX_LAYERS; index++) {
        const tecs_layer_desc *desc = desc_of(&settings, index + 1);
        layers |= (uint32_t)(!desc->screen_space && !desc->virtual_coords) << index;
    }
    return layers;
}

tecs_result tecs_layers_save(tecs_buffer *saved)
{
    tecs_lock_acquire(&lock);
    tecs_result result = tecs_buffer_append(saved, &shared, sizeof shared);
    tecs_lock_release(&lock);
    return result;
}

void tecs_layers_restore(const tecs_buffer *saved)
{
    tecs_lock_acquire(&lock);
    memcpy(&shared, saved->bytes, sizeof shared);
    tecs_lock_release(&lock);
}
