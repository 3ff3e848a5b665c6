/// Defines the `View` component, and lists the views that a frame draws.
#include "base/compiler.h"
#include "render/state.h"
#include "scene/describe.h"
#include "scene/scene.h"
#include "tecs/ecs.h"

#include <math.h>

/// Lets thirds and tenths add up to the whole frame.
static const float rounding = 1e-5F;

static tecs_result validate_view(const void *value, void *user)
{
    (void)user;
    const tecs_view *view = value;
    if (view->camera3d.vertical_fov != 0) {
        TECS_TRY(tecs_camera3d_check(&view->camera3d));
    } else if (!(view->camera2d.zoom > 0)) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "View: it has no camera; give it a camera2D or a camera3D");
    }
    if (!(view->width > 0 && view->height > 0 && view->x >= 0 && view->y >= 0 &&
            view->x + view->width <= 1 + rounding && view->y + view->height <= 1 + rounding)) {
        return tecs_fail(TECS_ERR_ARGUMENT,
            "View: the rectangle at %g, %g of %g by %g is empty or leaves the frame, which is 1 by "
            "1",
            view->x, view->y, view->width, view->height);
    }
    return TECS_OK;
}

static void configure_view(tecs_component_desc *desc)
{
    desc->hooks.validate = validate_view;
}

#define tecs_described tecs_camera2d
static const tecs_field camera_fields[] = {
    TECS_FINITE_FIELD(x, "x"),
    TECS_FINITE_FIELD(y, "y"),
    TECS_RANGE_FIELD(zoom, "zoom", 0, FLT_MAX),
    TECS_FINITE_FIELD(rotation, "rotation"),
};
#undef tecs_described
static const tecs_struct camera_layout =
    TECS_LAYOUT(tecs_camera2d, "ViewCamera2D", camera_fields, NULL);

static const tecs_view whole_frame = {.width = 1.0F, .height = 1.0F, .enabled = true};
TECS_DEFINE_COMPONENT(tecs_view, "View", &whole_frame, configure_view,
    TECS_STRUCT_FIELD(camera2d, "camera2D", &camera_layout),
    TECS_STRUCT_FIELD(camera3d, "camera3D", &tecs_optional_camera3d_layout), TECS_UNIT_FIELD(x),
    TECS_UNIT_FIELD(y), TECS_UNIT_FIELD(width), TECS_UNIT_FIELD(height), TECS_FIELD(order),
    TECS_FIELD(enabled));

tecs_view tecs_view_of(tecs_camera2d camera)
{
    tecs_view view = whole_frame;
    view.camera2d = camera;
    return view;
}

tecs_view tecs_view_of_camera3d(tecs_camera3d camera)
{
    tecs_view view = whole_frame;
    view.camera3d = camera;
    return view;
}

typedef struct found_view {
    tecs_entity entity;
    const tecs_view *view;
} found_view;

static bool draws_before(found_view first, found_view second)
{
    return first.view->order != second.view->order ? first.view->order < second.view->order
                                                   : first.entity < second.entity;
}

static tecs_result insert_view(found_view *found, uint32_t *count, uint32_t limit, found_view added)
{
    // Its column may have been written directly.
    TECS_TRY(validate_view(added.view, NULL));
    if (*count == limit) {
        return tecs_fail(
            TECS_ERR_LIMIT, "more views are enabled than maxViews, which is %u", limit);
    }
    uint32_t place = (*count)++;
    for (; place > 0 && draws_before(added, found[place - 1]); place--) {
        found[place] = found[place - 1];
    }
    found[place] = added;
    return TECS_OK;
}

static tecs_result find_views(const tecs_renderer *renderer, found_view *found, uint32_t *count)
{
    tecs_rows rows = tecs_query_rows(renderer->view_query);
    while (tecs_rows_next(&rows)) {
        const tecs_view *views = TECS_READ(&rows, tecs_view);
        for (uint32_t row = 0; row < rows.count; row++) {
            if (views[row].enabled) {
                TECS_TRY(insert_view(found, count, renderer->context.options.max_views,
                    (found_view){rows.entities[row], &views[row]}));
            }
        }
    }
    return TECS_OK;
}

/// Views that meet share the pixel boundary, so none is drawn twice or left out.
static uint32_t edge_at(float fraction, uint32_t side)
{
    return TECS_MIN((uint32_t)lround(((double)fraction + FLT_EPSILON) * side), side);
}

static uint32_t domains_of(const tecs_view *view)
{
    uint32_t flat = 1U << TECS_DOMAIN_SPRITES | 1U << TECS_DOMAIN_PHYSICS_VIEW;
    return (view->camera2d.zoom > 0 ? flat : 0) |
        (view->camera3d.vertical_fov != 0 ? 1U << TECS_DOMAIN_MESHES : 0);
}

static tecs_frame_view place_view(found_view found, tecs_extent size)
{
    const tecs_view *view = found.view;
    uint32_t left = edge_at(view->x, size.width);
    uint32_t top = edge_at(view->y, size.height);
    return (tecs_frame_view){
        .entity = found.entity,
        .domains = domains_of(view),
        .left = left,
        .top = top,
        .size = {edge_at(view->x + view->width, size.width) - left,
            edge_at(view->y + view->height, size.height) - top},
        .has_camera = view->camera2d.zoom > 0,
        .camera = view->camera2d,
        .camera3d = view->camera3d,
    };
}

static tecs_result make_query(tecs_renderer *renderer)
{
    tecs_component component = TECS_ID(tecs_view);
    TECS_TRY(tecs_check_registered(&component, 1));
    renderer->view_query =
        tecs_query_create(renderer->context.world, &(tecs_query_desc){.read = {component}});
    return renderer->view_query != NULL ? TECS_OK : tecs_last_result();
}

tecs_result tecs_views_watch(tecs_renderer *renderer)
{
    if (renderer->context.options.max_views > 0) {
        return TECS_OK;
    }
    return tecs_ignored_watch(&renderer->ignored_views, renderer->context.world, TECS_ID(tecs_view),
        "View entities are ignored without the option maxViews");
}

tecs_result tecs_views_list(tecs_renderer *renderer, tecs_extent size, uint32_t *count)
{
    tecs_frame_view *views = renderer->views;
    views[0] = (tecs_frame_view){.domains = UINT32_MAX, .size = size};
    views[0].has_camera = tecs_camera2d_find_active(renderer->context.world, &views[0].camera);
    *count = 1;
    if (renderer->context.options.max_views == 0) {
        return TECS_OK;
    }
    if (renderer->view_query == NULL) {
        TECS_TRY(make_query(renderer));
    }
    if (tecs_query_count(renderer->view_query) == 0) {
        return TECS_OK;
    }
    found_view found[TECS_MAX_VIEWS];
    uint32_t found_count = 0;
    TECS_TRY(find_views(renderer, found, &found_count));
    *count = 0;
    for (uint32_t index = 0; index < found_count; index++) {
        tecs_frame_view view = place_view(found[index], size);
        if (view.size.width > 0 && view.size.height > 0) {
            views[(*count)++] = view;
        }
    }
    return TECS_OK;
}

/// The best view so far for a pixel.
typedef struct view_search {
    tecs_extent size;
    tecs_point pixel;
    found_view best;
    float distance;
} view_search;

/// 0 for the pixels from `first` up to but not including `first + length`.
static float gap_to(float place, uint32_t first, uint32_t length)
{
    float last = (float)(first + length) - 1.0F;
    return fmaxf(fmaxf((float)first - floorf(place), floorf(place) - last), 0.0F);
}

static void consider_view(view_search *search, found_view found)
{
    const tecs_view *view = found.view;
    if (!view->enabled || !(view->camera2d.zoom > 0) || validate_view(view, NULL) != TECS_OK) {
        return;
    }
    tecs_frame_view placed = place_view(found, search->size);
    float distance = hypotf(gap_to(search->pixel.x, placed.left, placed.size.width),
        gap_to(search->pixel.y, placed.top, placed.size.height));
    if (search->best.view == NULL || distance < search->distance ||
        (distance == search->distance && draws_before(search->best, found))) {
        search->best = found;
        search->distance = distance;
    }
}

bool tecs_views_to_world(
    const tecs_world *world, tecs_extent size, tecs_point pixel, tecs_point *point)
{
    view_search search = {.size = size, .pixel = pixel};
    uint32_t count = world != NULL && point != NULL ? tecs_world_archetype_count(world) : 0;
    for (uint32_t index = 0; index < count; index++) {
        const tecs_archetype *archetype = tecs_world_archetype_at(world, index);
        if (!tecs_archetype_has(archetype, TECS_ID(tecs_view)) ||
            tecs_archetype_has(archetype, TECS_ID(tecs_disabled))) {
            continue;
        }
        const tecs_view *views = tecs_archetype_read(archetype, TECS_ID(tecs_view));
        const tecs_entity *entities = tecs_archetype_entities(archetype);
        for (uint32_t row = 0; row < tecs_archetype_count(archetype); row++) {
            consider_view(&search, (found_view){entities[row], &views[row]});
        }
    }
    if (search.best.view == NULL) {
        return false;
    }
    tecs_frame_view placed = place_view(search.best, size);
    tecs_point inside = {pixel.x - (float)placed.left, pixel.y - (float)placed.top};
    *point = tecs_camera2d_to_world(
        &placed.camera, inside, (float)placed.size.width, (float)placed.size.height);
    return true;
}
