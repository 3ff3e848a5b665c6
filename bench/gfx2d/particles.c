/// The CPU time of a frame with a million live particles, and with a thousand.
#include "tecs/gfx/particles.h"
#include "gfx2d/gfx2d.h"

enum {
    MANY = 1000000,
    FEW = 1000,
    /// A life lasts this many steps, so a tenth of the particles are born in each.
    LIFE_STEPS = 10,
    FRAMES = 15,
};

static tecs_app *open_with(const char *name, uint32_t count)
{
    tecs_effect_desc desc = tecs_effect_defaults();
    desc.name = name;
    desc.capacity = count;
    desc.schedule.rate = count * 60.0 / LIFE_STEPS;
    desc.spawn = (tecs_effect_spawn){TECS_SPAWN_RECTANGLE, 1200, 640, .outward = true};
    desc.initial.lifetime = (tecs_range){LIFE_STEPS / 59.0F, LIFE_STEPS / 59.0F};
    desc.initial.speed = (tecs_range){20, 100};
    desc.update.drag = 1;
    desc.render.blend = TECS_PARTICLES_ADDITIVE;
    tecs_effect effect = tecs_effect_create(&desc);
    bench_ok(effect.id != 0 ? TECS_OK : tecs_last_result());
    // The stage's one quad is centred on the window's corner.
    tecs_app *app = bench_stage_open(1, TECS_VALUES(TECS_DEFAULT(tecs_size2d)));
    tecs_entity emitter = TECS_SPAWN(tecs_app_world(app),
        TECS_VALUE(tecs_transform2d, tecs_transform2d_at(STAGE_WIDTH / 2.0F, STAGE_HEIGHT / 2.0F)),
        TECS_VALUE(tecs_particle_emitter, tecs_particle_emitter_of(effect)));
    bench_ok(emitter != 0 ? TECS_OK : tecs_last_result());
    for (int step = 0; step < LIFE_STEPS; step++) {
        (void)bench_frame_cpu_time(app);
    }
    return app;
}

void bench_particles(void)
{
    if (!bench_wants("particles_cpu")) {
        return;
    }
    tecs_app *many = open_with("many", MANY);
    tecs_app *few = open_with("few", FEW);
    double ours[FRAMES];
    double theirs[FRAMES];
    for (int frame = 0; frame < FRAMES; frame++) {
        ours[frame] = bench_frame_cpu_time(many);
        theirs[frame] = bench_frame_cpu_time(few);
    }
    bench_require(bench_stage_drawn(many) == MANY + 1 && bench_stage_drawn(few) == FEW + 1,
        "every particle is alive and drawn");
    bench_print((bench_case){"particles_cpu", "1,000 particles", "ms", 1, 1.5, 0},
        bench_median(ours, FRAMES), bench_median(theirs, FRAMES));
    tecs_app_destroy(few);
    tecs_app_destroy(many);
}
