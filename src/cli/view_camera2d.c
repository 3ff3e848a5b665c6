/// The camera with which `tecs view` shows flat content.
#include "cli/view.h"
#include "tecs/ecs.h"
#include "tecs/gfx.h"

#include <math.h>

#define KEY_SPEED 900.0F ///< Pixels a second.
#define ZOOM_STEP 1.25F
#define LEAST_ZOOM (1.0F / 4096)
#define MOST_ZOOM 64.0F

static const char camera_key[] = "tecs.view.camera";

static uint32_t length_of(float from, float to)
{
    return (uint32_t)fminf(fmaxf(to - from, 1), 2 * TECS_MAX_TARGET_SIDE);
}

void tecs_viewing_set_bounds(tecs_viewing *viewing, tecs_bounds bounds)
{
    viewing->bounds = bounds;
    viewing->size =
        (tecs_extent){length_of(bounds.left, bounds.right), length_of(bounds.top, bounds.bottom)};
}

static tecs_camera2d fitted(const tecs_bounds *bounds, tecs_extent target)
{
    tecs_camera2d camera =
        tecs_camera2d_at((bounds->left + bounds->right) / 2, (bounds->top + bounds->bottom) / 2);
    float zoom = fminf((float)target.width / (bounds->right - bounds->left),
        (float)target.height / (bounds->bottom - bounds->top));
    // A whole factor keeps pixels square.
    camera.zoom = fminf(fmaxf(zoom >= 1 ? floorf(zoom) : zoom, LEAST_ZOOM), MOST_ZOOM);
    return camera;
}

float tecs_viewing_axis(const tecs_input *input, tecs_key less, tecs_key more)
{
    return (float)(tecs_key_down(input, more, TECS_INPUT_BASE) -
        tecs_key_down(input, less, TECS_INPUT_BASE));
}

static bool was_pressed(const tecs_input *input, tecs_key key)
{
    return tecs_key_pressed(input, key, TECS_INPUT_BASE);
}

/// Keeps `anchor`, a point of the world, where it is on the screen.
static void zoom_about(tecs_camera2d *camera, tecs_point anchor, float steps)
{
    float zoom = fminf(fmaxf(camera->zoom * powf(ZOOM_STEP, steps), LEAST_ZOOM), MOST_ZOOM);
    camera->x = anchor.x + (camera->x - anchor.x) * camera->zoom / zoom;
    camera->y = anchor.y + (camera->y - anchor.y) * camera->zoom / zoom;
    camera->zoom = zoom;
}

static void move_by_mouse(const tecs_app *app, tecs_camera2d *camera, tecs_point *grabbed)
{
    const tecs_input *input = tecs_app_input(app);
    tecs_point pointer = tecs_app_pointer_world(app);
    if (tecs_mouse_down(input, TECS_MOUSE_LEFT, TECS_INPUT_BASE) ||
        tecs_mouse_down(input, TECS_MOUSE_MIDDLE, TECS_INPUT_BASE)) {
        camera->x += grabbed->x - pointer.x;
        camera->y += grabbed->y - pointer.y;
    } else {
        *grabbed = pointer;
    }
    if (tecs_input_mouse(input).wheel_y != 0) {
        zoom_about(camera, *grabbed, tecs_input_mouse(input).wheel_y);
    }
}

static tecs_result steer(tecs_world *world, double dt, void *user)
{
    tecs_viewing *viewing = user;
    tecs_app *app = tecs_app_of(world);
    const tecs_input *input = tecs_app_input(app);
    tecs_camera2d *camera = TECS_GET_MUT(world, tecs_by_key(world, camera_key), tecs_camera2d);
    move_by_mouse(app, camera, &viewing->grabbed);

    float stride = KEY_SPEED * (float)dt / camera->zoom;
    camera->x += stride * tecs_viewing_axis(input, TECS_KEY_LEFT, TECS_KEY_RIGHT);
    camera->y += stride * tecs_viewing_axis(input, TECS_KEY_UP, TECS_KEY_DOWN);
    zoom_about(camera, (tecs_point){camera->x, camera->y},
        (float)(was_pressed(input, TECS_KEY_EQUALS) - was_pressed(input, TECS_KEY_MINUS)));
    if (was_pressed(input, TECS_KEY_0)) {
        *camera = fitted(&viewing->bounds, tecs_app_target_size(app));
    }
    if (was_pressed(input, TECS_KEY_1)) {
        camera->zoom = 1;
    }
    if (was_pressed(input, TECS_KEY_ESCAPE)) {
        tecs_app_request_quit(app);
    }
    return TECS_OK;
}

tecs_result tecs_viewing_add_camera2d(tecs_app *app, tecs_viewing *viewing)
{
    tecs_world *world = tecs_app_world(app);
    tecs_camera2d camera = fitted(&viewing->bounds, tecs_app_target_size(app));
    camera.zoom = viewing->is_exact ? 1 : camera.zoom;
    if (TECS_SPAWN(world, TECS_VALUE(tecs_camera2d, camera), TECS_DEFAULT(tecs_active_camera),
            TECS_VALUE(tecs_entity_key, {camera_key})) == 0) {
        return tecs_last_result();
    }
    return tecs_system_add(world,
        &(tecs_system_desc){.name = "tecs.view.Camera",
            .phase = TECS_PHASE_UPDATE,
            .tick = steer,
            .user = viewing});
}
