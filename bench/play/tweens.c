/// A frame of 100,000 running tweens, against a plain loop that eases the same values.
#include "cases.h"
#include "support/bench.h"
#include "tecs/ecs.h"
#include "tecs/sequence.h"

#include <math.h>

enum {
    COUNT = 100000,
    FRAMES = 30,
};

static const float frame_time = 1.0F / 64;

typedef struct plain_tween {
    float elapsed;
    float seconds;
    float from_x, from_y;
    float to_x, to_y;
} plain_tween;

typedef struct scene {
    tecs_world *world;
    tecs_entity entities[COUNT];
    plain_tween tweens[COUNT];
    tecs_transform2d transforms[COUNT];
} scene;

static void run_ours(void *state)
{
    scene *all = state;
    for (int frame = 0; frame < FRAMES; frame++) {
        bench_ok(tecs_world_update(all->world, frame_time));
    }
}

static void run_plain(void *state)
{
    scene *all = state;
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int index = 0; index < COUNT; index++) {
            plain_tween *tween = &all->tweens[index];
            tween->elapsed += frame_time;
            float progress = tween->elapsed < tween->seconds ? tween->elapsed / tween->seconds : 1;
            float eased = 1 - (1 - progress) * (1 - progress);
            all->transforms[index].x = tween->from_x + (tween->to_x - tween->from_x) * eased;
            all->transforms[index].y = tween->from_y + (tween->to_y - tween->from_y) * eased;
        }
        // A frame's values are drawn before the next, so the compiler may not merge two frames.
        __asm__ volatile("" ::: "memory");
    }
}

static void add_tween(scene *all, int index)
{
    plain_tween tween = {0, 20 + (float)(index % 97) / 10, (float)(index % 1000),
        (float)(index % 777), (float)(index % 613), (float)(index % 389)};
    all->tweens[index] = tween;
    all->transforms[index] = tecs_transform2d_at(tween.from_x, tween.from_y);
    all->entities[index] =
        TECS_SPAWN(all->world, TECS_VALUE(tecs_transform2d, all->transforms[index]));
    tecs_tween_desc desc = {.seconds = tween.seconds,
        .properties = TECS_TWEEN_X | TECS_TWEEN_Y,
        .x = tween.to_x,
        .y = tween.to_y,
        .easing = "quadOut"};
    bench_require(tecs_tween(all->world, all->entities[index], &desc).id != 0, "a tween starts");
}

static void check_alike(const scene *all)
{
    for (int index = 0; index < COUNT; index++) {
        const tecs_transform2d *ours = TECS_GET(all->world, all->entities[index], tecs_transform2d);
        const tecs_transform2d *theirs = &all->transforms[index];
        bench_require(fabsf(ours->x - theirs->x) < 0.01F && fabsf(ours->y - theirs->y) < 0.01F,
            "both sides reach the same positions");
        bench_require(all->tweens[index].elapsed < all->tweens[index].seconds, "none has ended");
    }
}

void bench_tweens(void)
{
    if (!bench_wants("tweens")) {
        return;
    }
    static scene storage;
    scene *all = &storage;
    all->world = tecs_world_create(NULL);
    bench_ok(tecs_sequence_install(all->world));
    for (int index = 0; index < COUNT; index++) {
        add_tween(all, index);
    }
    bench_compare((bench_case){.name = "tweens",
                      .against = "plain loop",
                      .unit = "ns",
                      .items = (double)COUNT * FRAMES,
                      .target = 4},
        (bench_side){.run = run_ours, .state = all}, (bench_side){.run = run_plain, .state = all});
    check_alike(all);
    bench_ok(tecs_world_destroy(all->world));
}
