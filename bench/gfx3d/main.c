/// The benchmarks of 3D graphics.
#include "gfx3d/gfx3d.h"
#include "posing.h"

#include "gfx3d/attach.h"
#include "render/renderer.h"

#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>
#include <math.h>

mesh_stage mesh_stage_open(const tecs_meshes_options *options)
{
    bench_require(SDL_WasInit(SDL_INIT_VIDEO) || SDL_Init(SDL_INIT_VIDEO), "SDL starts");
    mesh_stage stage = {.world = tecs_world_create(NULL)};
    stage.meshes = tecs_meshes_install(stage.world, options);
    bench_ok(stage.meshes != NULL ? TECS_OK : tecs_last_result());
    stage.renderer =
        tecs_renderer_create(&(tecs_renderer_desc){.world = stage.world, .size = {640, 360}});
    bench_ok(stage.renderer != NULL ? tecs_meshes_attach(stage.renderer) : tecs_last_result());
    tecs_camera3d *camera = tecs_meshes_edit(stage.meshes).camera;
    *camera = tecs_camera3d_at(0, 5, 5);
    camera->far_plane = 40;
    tecs_camera3d_look_at(camera, (tecs_vector3){0, 0, -2});
    return stage;
}

void mesh_stage_close(void *stage)
{
    mesh_stage *closing = stage;
    tecs_renderer_destroy(closing->renderer);
    bench_ok(tecs_world_destroy(closing->world));
}

void mesh_stage_fill(mesh_stage *stage, tecs_mesh_parts parts, uint32_t count, tecs_value extra)
{
    uint32_t side = (uint32_t)ceil(sqrt(count));
    for (uint32_t index = 0; index < count; index++) {
        uint32_t row = index / side;
        float x = (float)(index % side) - (float)side / 2;
        tecs_entity entity = TECS_SPAWN(stage->world, TECS_VALUE(tecs_mesh, parts.mesh),
            TECS_VALUE(tecs_bounds3d, parts.bounds), extra,
            TECS_VALUE(tecs_transform3d, tecs_transform3d_at(1.5F * x, 0, -1.5F * (float)row)));
        bench_require(entity != 0, "an instance spawns");
    }
    bench_ok(tecs_world_update(stage->world, 0));
}

void mesh_stage_draw(void *stage)
{
    tecs_renderer *renderer = ((mesh_stage *)stage)->renderer;
    bench_ok(tecs_renderer_render(renderer));
    bench_ok(tecs_renderer_wait(renderer));
}

int main(int argument_count, char **arguments)
{
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
    bench_start(argument_count, arguments);
    bench_instances();
    bench_lanes();
    bench_posing();
    SDL_Quit();
    return bench_finish();
}
