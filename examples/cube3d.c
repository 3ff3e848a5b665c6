/// A turning cube that casts a shadow on the ground.
#include "tecs/app.h"
#include "tecs/ecs.h"
#include "tecs/gfx3d.h"

static tecs_result turn(tecs_world *world, double dt, void *user)
{
    static float angle = 0.5F;
    angle += (float)dt;
    tecs_transform3d *pose = TECS_GET_MUT(world, *(tecs_entity *)user, tecs_transform3d);
    pose->rotation = tecs_quaternion_from_angles(angle, 0, 0);
    return TECS_OK;
}

static tecs_result install(tecs_world *world, tecs_app *app, void *user)
{
    static tecs_entity turning;
    (void)app, (void)user;
    tecs_meshes *meshes = tecs_meshes_of(world);
    tecs_meshes_settings live = tecs_meshes_edit(meshes);
    *live.camera = tecs_camera3d_at(0, 1.5F, 3);
    tecs_camera3d_look_at(live.camera, (tecs_vector3){0, 0, 0});
    TECS_TRY(tecs_lighting_set_ambient(0.15F, 0.17F, 0.22F));

    tecs_mesh_parts plane = tecs_meshes_shape(meshes, TECS_MESH_PLANE);
    TECS_SPAWN(world, TECS_VALUE(tecs_mesh, plane.mesh), TECS_VALUE(tecs_bounds3d, plane.bounds),
        TECS_VALUE(tecs_transform3d, {0, -0.5F, 0, {0, 0, 0, 1}, 8, 1, 8}));
    tecs_mesh_parts cube = tecs_meshes_shape(meshes, TECS_MESH_CUBE);
    turning = TECS_SPAWN(world, TECS_VALUE(tecs_mesh, cube.mesh),
        TECS_VALUE(tecs_bounds3d, cube.bounds), TECS_VALUE(tecs_tint, {1, 0.3F, 0.1F, 1}));
    return tecs_system_add(world,
        &(tecs_system_desc){
            .name = "Turn", .phase = TECS_PHASE_UPDATE, .tick = turn, .user = &turning});
}

int main(int argc, char **argv)
{
    tecs_mesh_shadow sun = tecs_mesh_shadow_defaults();
    sun.intensity = 2.5F;
    sun.distance = 12;
    return tecs_app_main(argc, argv,
        &(tecs_app_desc){.plugin = install, .meshes = &(tecs_meshes_options){.shadows = &sun}});
}
