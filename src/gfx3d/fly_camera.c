/// Turns the mouse and keys into a camera's flight.
#include "tecs/gfx3d/fly_camera.h"

#include "platform/input.h"
#include "scene/describe.h"
#include "scene/space.h"

#define tecs_described tecs_fly_camera3d
static const tecs_field fields[] = {
    TECS_RANGE_FIELD(move_speed, "moveSpeed", 0, FLT_MAX),
    TECS_RANGE_FIELD(sprint_multiplier, "sprintMultiplier", 0, FLT_MAX),
    TECS_FINITE_FIELD(look_sensitivity, "lookSensitivity"),
    TECS_RANGE_FIELD(max_pitch, "maxPitch", 0, GLM_PI_2f),
    TECS_FIELD_AS(has_mouse, "hasMouse"),
};
#undef tecs_described

static const tecs_fly_camera3d usual = {5.0F, 4.0F, 0.0025F, 89.0F * GLM_PIf / 180.0F, false};

const tecs_struct tecs_fly_camera3d_layout =
    TECS_LAYOUT(tecs_fly_camera3d, "FlyCamera3D", fields, &usual);

tecs_fly_camera3d tecs_fly_camera3d_defaults(void)
{
    return usual;
}

static void look(const tecs_fly_camera3d *fly, tecs_mouse mouse, tecs_camera3d *camera)
{
    vec3 forward;
    vec3 right;
    tecs_rotate_vector(camera->rotation, (vec3){0, 0, -1.0F}, forward);
    tecs_rotate_vector(camera->rotation, (vec3){1.0F, 0, 0}, right);
    // Unlike the forward axis, this one still has a heading when the camera looks straight up.
    float yaw = atan2f(-right[2], right[0]) - mouse.delta_x * fly->look_sensitivity;
    float pitch =
        atan2f(forward[1], hypotf(forward[0], forward[2])) - mouse.delta_y * fly->look_sensitivity;
    camera->rotation =
        tecs_quaternion_from_angles(yaw, glm_clamp(pitch, -fly->max_pitch, fly->max_pitch), 0);
}

static float axis_of(const tecs_input *input, tecs_key less, tecs_key more)
{
    return (float)tecs_key_down(input, more, TECS_INPUT_BASE) -
        (float)tecs_key_down(input, less, TECS_INPUT_BASE);
}

static void move(
    const tecs_fly_camera3d *fly, const tecs_input *input, tecs_camera3d *camera, float seconds)
{
    vec3 step = {axis_of(input, TECS_KEY_A, TECS_KEY_D), 0, axis_of(input, TECS_KEY_W, TECS_KEY_S)};
    tecs_rotate_vector(camera->rotation, step, step);
    step[1] += axis_of(input, TECS_KEY_Q, TECS_KEY_E);
    bool sprints = tecs_modifier_down(input, TECS_MODIFIER_SHIFT, TECS_INPUT_BASE);
    glm_vec3_scale_as(
        step, fly->move_speed * (sprints ? fly->sprint_multiplier : 1.0F) * seconds, step);
    camera->x += step[0];
    camera->y += step[1];
    camera->z += step[2];
}

tecs_result tecs_fly_camera3d_update(
    tecs_fly_camera3d *fly, tecs_input *input, tecs_camera3d *camera, double dt)
{
    if (fly == NULL || input == NULL || !(dt >= 0 && dt <= FLT_MAX)) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "FlyCamera3D needs its options, an input and a dt of 0 or more");
    }
    TECS_TRY(tecs_struct_check(&tecs_fly_camera3d_layout, fly));
    TECS_TRY(tecs_camera3d_check(camera));
    tecs_mouse mouse = tecs_input_mouse(input);
    bool is_captured = fly->has_mouse;
    if (is_captured && tecs_input_can_read(input, TECS_INPUT_BASE) &&
        (mouse.delta_x != 0 || mouse.delta_y != 0)) {
        look(fly, mouse, camera);
    }
    move(fly, input, camera, (float)dt);
    bool toggles = is_captured ? tecs_key_pressed(input, TECS_KEY_TAB, TECS_INPUT_BASE)
                               : tecs_mouse_pressed(input, TECS_MOUSE_LEFT, TECS_INPUT_BASE);
    if (toggles) {
        TECS_TRY(tecs_window_set_relative_mouse(input->window, !is_captured));
        fly->has_mouse = !is_captured;
    }
    return TECS_OK;
}
