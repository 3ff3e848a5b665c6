/// The camera that circles a model.
#include "cli/view_model.h"

#include <math.h>

#define FIELD_OF_VIEW 0.6F
#define DRAG_SPEED 0.006F ///< Radians a pixel.
#define KEY_SPEED 1.8F    ///< Radians a second.
#define MOST_PITCH 1.55F
#define ZOOM_STEP 1.15F

void tecs_orbit_reset(tecs_orbit *orbit)
{
    // What is nearly flat is seen from the front, and anything else from a corner.
    bool is_flat = orbit->subject.z < 0.25F * orbit->subject.x && orbit->subject.y > 0.1F;
    orbit->yaw = is_flat ? 0 : 0.6F;
    orbit->pitch = is_flat ? 0.1F : 0.35F;
    orbit->distance = 1;
}

static void take_input(tecs_orbit *orbit, const tecs_input *input, float dt)
{
    tecs_mouse mouse = tecs_input_mouse(input);
    if (tecs_mouse_down(input, TECS_MOUSE_LEFT, TECS_INPUT_BASE)) {
        orbit->yaw -= mouse.delta_x * DRAG_SPEED;
        orbit->pitch += mouse.delta_y * DRAG_SPEED;
    }
    orbit->yaw += KEY_SPEED * dt * tecs_viewing_axis(input, TECS_KEY_LEFT, TECS_KEY_RIGHT);
    orbit->pitch += KEY_SPEED * dt * tecs_viewing_axis(input, TECS_KEY_DOWN, TECS_KEY_UP);
    orbit->pitch = fminf(fmaxf(orbit->pitch, -MOST_PITCH), MOST_PITCH);
    float steps =
        mouse.wheel_y + 8 * dt * tecs_viewing_axis(input, TECS_KEY_MINUS, TECS_KEY_EQUALS);
    orbit->distance = fminf(fmaxf(orbit->distance * powf(ZOOM_STEP, -steps), 0.02F), 8);
    if (tecs_key_pressed(input, TECS_KEY_0, TECS_INPUT_BASE)) {
        tecs_orbit_reset(orbit);
    }
}

void tecs_orbit_steer(tecs_orbit *orbit, tecs_app *app, float dt)
{
    take_input(orbit, tecs_app_input(app), dt);
    tecs_extent target = tecs_app_target_size(app);
    float narrowing = fminf((float)target.width / fmaxf((float)target.height, 1), 1);
    float away = orbit->distance / sinf(atanf(tanf(FIELD_OF_VIEW / 2) * fmaxf(narrowing, 0.1F)));
    float level = away * cosf(orbit->pitch);
    tecs_vector3 middle = {0, orbit->subject.y / 2, 0};

    tecs_camera3d *camera = tecs_meshes_edit(tecs_meshes_of(tecs_app_world(app))).camera;
    *camera = tecs_camera3d_at(
        level * sinf(orbit->yaw), middle.y + away * sinf(orbit->pitch), level * cosf(orbit->yaw));
    camera->vertical_fov = FIELD_OF_VIEW;
    camera->near_plane = fminf(away / 16, 1);
    camera->far_plane = away + 100;
    tecs_camera3d_look_at(camera, middle);
}
