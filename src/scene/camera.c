/// The 2D camera: its arithmetic, and which one is active.
#include "scene/describe.h"
#include "scene/scene.h"
#include "tecs/ecs.h"

#include <math.h>
#include <string.h>

static const char active_cameras_key[] = "tecs.activeCameras";

static const tecs_camera2d default_camera = {.zoom = 1.0F};
TECS_DEFINE_COMPONENT(tecs_camera2d, "Camera2D", &default_camera, NULL, TECS_FINITE_FIELD(x, "x"),
    TECS_FINITE_FIELD(y, "y"), TECS_RANGE_FIELD(zoom, "zoom", FLT_MIN, FLT_MAX),
    TECS_FINITE_FIELD(rotation, "rotation"));

TECS_DEFINE_TAG(tecs_active_camera, "ActiveCamera");

static tecs_point rotate(float x, float y, float angle)
{
    float cosine = cosf(angle);
    float sine = sinf(angle);
    return (tecs_point){x * cosine - y * sine, x * sine + y * cosine};
}

/// With no camera, world units are pixels.
static tecs_camera2d given_or_plain(const tecs_camera2d *camera, float width, float height)
{
    return camera != NULL ? *camera : tecs_camera2d_at(width / 2, height / 2);
}

tecs_point tecs_camera2d_to_screen(
    const tecs_camera2d *camera, tecs_point point, float width, float height)
{
    tecs_camera2d view = given_or_plain(camera, width, height);
    tecs_point turned = rotate(point.x - view.x, point.y - view.y, -view.rotation);
    return (tecs_point){width / 2 + view.zoom * turned.x, height / 2 + view.zoom * turned.y};
}

tecs_point tecs_camera2d_to_world(
    const tecs_camera2d *camera, tecs_point pixel, float width, float height)
{
    tecs_camera2d view = given_or_plain(camera, width, height);
    tecs_point turned = rotate(pixel.x - width / 2, pixel.y - height / 2, view.rotation);
    return (tecs_point){view.x + turned.x / view.zoom, view.y + turned.y / view.zoom};
}

tecs_bounds tecs_camera2d_view_bounds(const tecs_camera2d *camera, float width, float height)
{
    tecs_camera2d view = given_or_plain(camera, width, height);
    float cosine = fabsf(cosf(view.rotation));
    float sine = fabsf(sinf(view.rotation));
    float reach_x = (width * cosine + height * sine) / (2 * view.zoom);
    float reach_y = (width * sine + height * cosine) / (2 * view.zoom);
    return (tecs_bounds){view.x - reach_x, view.y - reach_y, view.x + reach_x, view.y + reach_y};
}

void tecs_camera2d_matrix(const tecs_camera2d *camera, float width, float height, float matrix[16])
{
    tecs_camera2d view = given_or_plain(camera, width, height);
    float scale_x = 2 * view.zoom / width;
    float scale_y = -2 * view.zoom / height;
    tecs_point right = rotate(1.0F, 0.0F, -view.rotation);
    tecs_point down = rotate(0.0F, 1.0F, -view.rotation);
    tecs_point origin = rotate(-view.x, -view.y, -view.rotation);
    const float columns[4][4] = {
        {scale_x * right.x, scale_y * right.y, 0.0F, 0.0F},
        {scale_x * down.x, scale_y * down.y, 0.0F, 0.0F},
        {0.0F, 0.0F, 1.0F, 0.0F},
        {scale_x * origin.x, scale_y * origin.y, 0.0F, 1.0F},
    };
    if (matrix != NULL) {
        memcpy(matrix, columns, sizeof columns);
    }
}

static tecs_entity find_active(const tecs_world *world)
{
    tecs_query *query = tecs_resource_get(world, tecs_resource_key_find(active_cameras_key));
    if (query == NULL) {
        return 0;
    }
    tecs_entity lowest = 0;
    tecs_rows rows = tecs_query_rows(query);
    while (tecs_rows_next(&rows)) {
        for (uint32_t row = 0; row < rows.count; row++) {
            if (lowest == 0 || rows.entities[row] < lowest) {
                lowest = rows.entities[row];
            }
        }
    }
    return lowest;
}

bool tecs_camera2d_find_active(const tecs_world *world, tecs_camera2d *camera)
{
    tecs_entity entity = world != NULL ? find_active(world) : 0;
    if (entity == 0) {
        return false;
    }
    *camera = *TECS_GET(world, entity, tecs_camera2d);
    tecs_pose2d pose;
    if (tecs_pose_is_of_camera(tecs_locate(world, entity, NULL)) &&
        tecs_drawn_pose(world, entity, &pose) == TECS_OK) {
        *camera = (tecs_camera2d){pose.x, pose.y, camera->zoom, pose.rotation};
    }
    return true;
}

tecs_camera2d tecs_camera2d_active(tecs_world *world, float width, float height)
{
    tecs_camera2d camera = tecs_camera2d_at(width / 2, height / 2);
    (void)tecs_camera2d_find_active(world, &camera);
    return camera;
}

tecs_result tecs_cameras_install(tecs_world *world)
{
    tecs_resource_key key = tecs_resource_key_intern(active_cameras_key);
    if (key.id == 0) {
        return tecs_last_result();
    }
    tecs_query_desc desc = {
        .name = active_cameras_key,
        .read = {TECS_ID(tecs_camera2d)},
        .include = {TECS_ID(tecs_active_camera)},
    };
    tecs_query *query = tecs_query_create(world, &desc);
    return query != NULL ? tecs_resource_set(world, key, query, NULL) : tecs_last_result();
}
