/// The time to pose a thousand skinned instances: sampling, palettes, bounds and entities.
#include "posing.h"

#include "support/bench.h"
#include "tecs/ecs.h"
#include "tecs/gfx3d/model.h"
#include "tecs/io/wait.h"

/// From the root of the repository.
static const char model_path[] = "examples/animated3d/octopus.glb";

enum {
    INSTANCES = 1000,
    FRAMES = 10,
};

typedef struct crowd {
    tecs_world *world;
    tecs_model_instance *instances[INSTANCES];
    float last_sum;
} crowd;

static void pose(void *state)
{
    crowd *all = state;
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        for (uint32_t index = 0; index < INSTANCES; index++) {
            bench_ok(tecs_model_instance_update(all->instances[index], 1.0 / 60));
        }
    }
}

static void check_that_it_moved(void *state)
{
    crowd *all = state;
    const tecs_model_primitive *primitives =
        tecs_model_instance_primitives(all->instances[INSTANCES - 1]);
    while (primitives->skin.id == 0) {
        primitives++;
    }
    uint32_t joints = 0;
    const float *palette =
        tecs_meshes_skin_matrices(tecs_meshes_of(all->world), primitives->skin, &joints);
    float sum = 0;
    for (uint32_t index = 0; index < joints * 16; index++) {
        sum += palette[index];
    }
    bench_require(joints == 33 && sum != all->last_sum, "the last instance has a new pose");
    all->last_sum = sum;
}

static void gather(crowd *all)
{
    tecs_model_data *data = tecs_model_data_load(model_path);
    bench_ok(data != NULL ? TECS_OK : tecs_last_result());
    tecs_meshes_options options = {0};
    tecs_meshes_options_allow(&options, data);
    all->world = tecs_world_create(NULL);
    tecs_model *model =
        tecs_meshes_register_model(tecs_meshes_install(all->world, &options), data, NULL);
    tecs_model_data_release(data);
    for (uint32_t index = 0; index < INSTANCES; index++) {
        tecs_model_instance *instance = tecs_model_instance_create(model);
        tecs_transform3d at = tecs_transform3d_at((float)index, 0, 0);
        bench_ok(tecs_model_instance_set_transform(instance, &at));
        bench_ok(tecs_model_instance_spawn(instance, all->world));
        bench_ok(tecs_model_instance_play(instance, 1 + index % 3, NULL));
        bench_ok(tecs_model_instance_update(instance, index * 0.013));
        all->instances[index] = instance;
    }
    bench_ok(tecs_world_update(all->world, 0));
}

void bench_posing(void)
{
    if (!bench_wants("pose_skinned")) {
        return;
    }
    crowd all = {0};
    gather(&all);
    bench_compare((bench_case){.name = "pose_skinned", .unit = "ms", .items = FRAMES},
        (bench_side){.run = pose, .check = check_that_it_moved, .state = &all}, (bench_side){0});
    tecs_world_destroy(all.world);
    tecs_io_shutdown();
}
