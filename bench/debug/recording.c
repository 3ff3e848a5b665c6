/// What recording and the rewind ring add to a frame of moving entities.
#include "cases.h"
#include "tecs/tecs.h"

#include <stdio.h>

enum {
    FRAMES = 120
};

static const char recording_path[] = "bench-recording.tmp";

typedef struct game {
    tecs_app_desc desc;
    uint32_t entities;
    tecs_app *app;
    tecs_entity last;
} game;

static void drift(tecs_rows *rows, float dt)
{
    (void)dt;
    tecs_transform2d *at = TECS_WRITE(rows, tecs_transform2d);
    for (uint32_t row = 0; row < rows->count; row++) {
        at[row].x += 1;
    }
}

static tecs_result populate(tecs_world *world, tecs_app *app, void *user)
{
    (void)app;
    game *self = user;
    for (uint32_t index = 0; index < self->entities; index++) {
        self->last = TECS_SPAWN(world, TECS_VALUE(tecs_transform2d, tecs_transform2d_at(0, 0)));
    }
    return tecs_system_add(world,
        &(tecs_system_desc){.name = "Drift",
            .phase = TECS_PHASE_UPDATE,
            .query = {.write = {TECS_ID(tecs_transform2d)}},
            .run = drift});
}

/// Only one application runs at a time, so each round has its own.
static void start(void *state)
{
    game *self = state;
    self->desc.plugin = populate;
    self->desc.user = self;
    self->desc.headless = true;
    self->desc.max_frames = FRAMES + 1;
    self->desc.log_level = TECS_LOG_WARN;
    self->app = tecs_app_create(&self->desc);
    bench_ok(tecs_app_start(self->app));
}

static void play(void *state)
{
    game *self = state;
    for (int frame = 0; frame < FRAMES; frame++) {
        (void)tecs_app_step(self->app);
    }
}

static void finish(void *state)
{
    game *self = state;
    const tecs_transform2d *at = TECS_GET(tecs_app_world(self->app), self->last, tecs_transform2d);
    bench_require(at != NULL && at->x == FRAMES, "every frame ran");
    bench_ok(tecs_app_stop(self->app));
    bench_ok(tecs_app_destroy(self->app));
}

static void compare(const char *name, uint32_t entities, tecs_app_desc desc)
{
    game with = {.desc = desc, .entities = entities};
    // `debug` also checks the world, which is not the ring's cost.
    game without = {.desc.world.checked = desc.debug, .entities = entities};
    if (bench_wants(name)) {
        bench_compare((bench_case){.name = name, .against = "off", .unit = "us", .items = FRAMES},
            (bench_side){start, play, finish, NULL, &with},
            (bench_side){start, play, finish, NULL, &without});
    }
}

void bench_recording(void)
{
    compare("record_1k", 1000, (tecs_app_desc){.record = recording_path});
    compare("record_100k", 100000, (tecs_app_desc){.record = recording_path});
    compare("rewind_1k", 1000, (tecs_app_desc){.debug = true});
    compare("rewind_100k", 100000, (tecs_app_desc){.debug = true});
    (void)remove(recording_path);
}
