/// Keeps each entity's previous pose, and blends from it.
#include "base/compiler.h"
#include "scene/describe.h"
#include "scene/scene.h"
#include "tecs/ecs.h"
#include "tecs/gfx/draw.h"

#include <math.h>
#include <string.h>

static const float full_turn = 6.283185307179586F;

TECS_DEFINE_COMPONENT(tecs_previous_transform2d, "PreviousTransform2D", NULL, NULL,
    TECS_FINITE_FIELD(x, "x"), TECS_FINITE_FIELD(y, "y"), TECS_FINITE_FIELD(rotation, "rotation"));

/// A camera that also draws a quad has one previous pose for two things, and the quad gets it.
static bool camera_owns_pose(bool has_camera, bool has_transform, bool is_renderable)
{
    return has_camera && !(has_transform && is_renderable);
}

bool tecs_pose_is_of_camera(const tecs_archetype *archetype)
{
    return camera_owns_pose(tecs_archetype_has(archetype, TECS_ID(tecs_camera2d)),
        tecs_archetype_has(archetype, TECS_ID(tecs_transform2d)),
        tecs_archetype_has(archetype, TECS_ID(tecs_renderable2d)));
}

/// Of the camera if there is one, else of the transform.
static tecs_pose2d pose_at(
    const tecs_camera2d *cameras, const tecs_transform2d *transforms, uint32_t row)
{
    if (cameras != NULL) {
        return (tecs_pose2d){cameras[row].x, cameras[row].y, cameras[row].rotation};
    }
    return (tecs_pose2d){transforms[row].x, transforms[row].y, transforms[row].rotation};
}

/// A child's stored transform is that of the last frame, or for a new one, none yet.
static void follow_ancestors(
    const tecs_rows *rows, uint32_t first, uint32_t count, tecs_pose2d *poses)
{
    const tecs_transform2d *transforms = TECS_READ(rows, tecs_transform2d);
    for (uint32_t row = first; row < first + count; row++) {
        *poses++ = tecs_pose_in_hierarchy(rows->world, rows->entities[row], &transforms[row]);
    }
}

/// Marks only the blocks in which something moved, so that resting entities upload nothing.
static void remember_poses(tecs_rows *rows)
{
    tecs_component component = TECS_ID(tecs_previous_transform2d);
    tecs_pose2d *previous = (tecs_pose2d *)tecs_rows_read(rows, component);
    const tecs_transform2d *transforms = TECS_READ(rows, tecs_transform2d);
    const tecs_camera2d *cameras =
        tecs_pose_is_of_camera(rows->archetype) ? TECS_READ(rows, tecs_camera2d) : NULL;
    bool are_children =
        cameras == NULL && tecs_archetype_has(rows->archetype, TECS_ID(tecs_relative_transform2d));

    for (uint32_t first = 0; first < rows->count; first += TECS_CHANGE_BLOCK_ROWS) {
        uint32_t count = TECS_MIN(rows->count - first, TECS_CHANGE_BLOCK_ROWS);
        tecs_pose2d block[TECS_CHANGE_BLOCK_ROWS];
        for (uint32_t row = 0; row < count; row++) {
            block[row] = pose_at(cameras, transforms, first + row);
        }
        if (are_children) {
            follow_ancestors(rows, first, count, block);
        }
        if (memcmp(previous + first, block, count * sizeof *block) != 0) {
            memcpy(previous + first, block, count * sizeof *block);
            tecs_archetype_mark_rows(rows->archetype, component, rows->first + first, count);
        }
    }
}

static tecs_result start_poses(tecs_rows *rows)
{
    if (!tecs_world_is_loading(rows->world)) {
        remember_poses(rows);
    }
    return TECS_OK;
}

static void before_fixed_step(tecs_rows *rows, float dt)
{
    (void)dt;
    remember_poses(rows);
}

tecs_result tecs_poses_install(tecs_world *world)
{
    tecs_system_desc desc = {
        .name = "tecs.PreviousTransform2D",
        .phase = TECS_PHASE_FIXED_FIRST,
        .query.write = {TECS_ID(tecs_previous_transform2d)},
        .query.include_any = {TECS_ID(tecs_transform2d), TECS_ID(tecs_camera2d)},
        // A paused or hidden entity must come to rest too, or it would shake between two poses.
        .query.type = TECS_QUERY_UNFILTERED,
        .query.on_added = start_poses,
        .run = before_fixed_step,
    };
    return tecs_system_add(world, &desc);
}

tecs_result tecs_drawn_pose(const tecs_world *world, tecs_entity entity, tecs_pose2d *pose)
{
    if (world == NULL || pose == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "a drawn pose needs a world and a place for the pose");
    }
    const tecs_transform2d *transform = TECS_GET(world, entity, tecs_transform2d);
    const tecs_camera2d *camera = TECS_GET(world, entity, tecs_camera2d);
    if (transform == NULL && camera == NULL) {
        return tecs_fail(TECS_ERR_NOT_FOUND,
            "entity %llu has no pose: it is dead, or has neither Transform2D nor Camera2D",
            (unsigned long long)entity);
    }
    bool of_camera = camera_owns_pose(
        camera != NULL, transform != NULL, TECS_HAS(world, entity, tecs_renderable2d));
    *pose = pose_at(of_camera ? camera : NULL, transform, 0);

    const tecs_pose2d *previous = TECS_GET(world, entity, tecs_previous_transform2d);
    // A staged spawn's previous pose is not filled in until its barrier.
    if (previous != NULL && tecs_is_alive(world, entity)) {
        float behind = 1.0F - (float)tecs_world_fixed_timing(world).alpha;
        pose->x -= behind * (pose->x - previous->x);
        pose->y -= behind * (pose->y - previous->y);
        pose->rotation -= behind * remainderf(pose->rotation - previous->rotation, full_turn);
    }
    return TECS_OK;
}
