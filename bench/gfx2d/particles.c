/// The CPU time of a frame with a million live particles, and with a thousand.
#include "tecs/gfx/particles.h"
#include "gfx2d/gfx2d.h"

enum {
    MANY = 1000000,
    FEW = 1000,
    /// A life lasts this many steps, so a tenth of the particles are born in each.
    LIFE_STEPS = 10,
    ROUNDS = 5,
    WARM_UP = 2,
    FRAMES = 3,
    CACHE_LINE = 64,
    SWEPT_BYTES = 128 << 20,
};

static tecs_effect make_effect(const char *name, uint32_t count)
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
    return effect;
}

/// A software GPU that draws a million particles pushes this thread out of the caches, which a
/// real one would not. Doing so before every frame keeps that from counting against one side.
static void empty_caches(void)
{
    static volatile uint8_t swept[SWEPT_BYTES];
    for (size_t index = 0; index < SWEPT_BYTES; index += CACHE_LINE) {
        swept[index]++;
    }
}

/// Gives the median of a few frames in which the effect is full.
static double time_side(tecs_effect effect, bool is_cold)
{
    tecs_app *app = bench_offscreen_open();
    tecs_entity emitter = TECS_SPAWN(tecs_app_world(app),
        TECS_VALUE(tecs_transform2d, tecs_transform2d_at(STAGE_WIDTH / 2.0F, STAGE_HEIGHT / 2.0F)),
        TECS_VALUE(tecs_particle_emitter, tecs_particle_emitter_of(effect)));
    bench_ok(emitter != 0 ? TECS_OK : tecs_last_result());
    for (int step = 0; step < LIFE_STEPS; step++) {
        bench_ok(tecs_world_update(tecs_app_world(app), 1.0 / 60));
    }
    double times[WARM_UP + FRAMES];
    for (int frame = 0; frame < WARM_UP + FRAMES; frame++) {
        if (is_cold) {
            empty_caches();
        }
        times[frame] = bench_frame_cpu_time(app).thread;
    }
    bench_require(bench_stage_drawn(app) == tecs_effect_describe(effect)->capacity,
        "every particle is alive and drawn");
    tecs_app_destroy(app);
    return bench_median(times + WARM_UP, FRAMES);
}

static void compare(bench_case work, tecs_effect many, tecs_effect few, bool is_cold)
{
    if (!bench_wants(work.name)) {
        return;
    }
    double ours[ROUNDS];
    double theirs[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        ours[round] = time_side(many, is_cold);
        theirs[round] = time_side(few, is_cold);
    }
    bench_print(work, bench_median(ours, ROUNDS), bench_median(theirs, ROUNDS));
}

void bench_particles(void)
{
    tecs_effect many = make_effect("many", MANY);
    tecs_effect few = make_effect("few", FEW);
    compare((bench_case){"particles_cpu", "1,000 particles", "ms", 1, 1.5, 0}, many, few, false);
    compare((bench_case){"particles_cpu_cold", "1,000 particles", "ms", 1, 0, 0}, many, few, true);
}
