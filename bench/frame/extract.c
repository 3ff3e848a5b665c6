/// Extracting a million sprites, against one memcpy of their transforms.
#include "base/clock.h"
#include "base/memory.h"
#include "frame/frame.h"

#include <string.h>

enum {
    SPRITES = 1000000,
    SPRITE_SIDE = 4,
    WARM_UP_ROUNDS = 3,
    ROUNDS = 11,
};

static const size_t column_bytes = SPRITES * sizeof(tecs_transform2d);

typedef struct scene {
    tecs_app *app;
    tecs_world *world;
    tecs_archetype *sprites;
    tecs_entity camera;
    void *copy;
} scene;

static tecs_transform2d *rotate_sprites(const scene *stage)
{
    tecs_transform2d *at = tecs_archetype_write(stage->sprites, TECS_ID(tecs_transform2d));
    for (uint32_t row = 0; row < SPRITES; row++) {
        at[row].rotation += 0.01F;
    }
    return at;
}

static double extract_moving(const scene *stage)
{
    rotate_sprites(stage);
    tecs_domain_stats stats = bench_stage_frame(stage->app);
    bench_require(stats.rewritten == SPRITES && stats.uploaded_bytes >= column_bytes,
        "every rotating sprite is sent");
    return stats.extract_seconds;
}

static double extract_static(const scene *stage)
{
    TECS_GET_MUT(stage->world, stage->camera, tecs_camera2d)->x += 1;
    tecs_domain_stats stats = bench_stage_frame(stage->app);
    bench_require(stats.count == SPRITES && stats.uploaded_bytes == 0,
        "camera motion alone sends 0 instance bytes");
    return stats.extract_seconds;
}

/// The column has just been written, as it has when it is extracted.
static double copy_column(const scene *stage, bool may_mark)
{
    const tecs_transform2d *column = may_mark
        ? rotate_sprites(stage)
        : tecs_archetype_read(stage->sprites, TECS_ID(tecs_transform2d));
    double start = tecs_clock_seconds();
    memcpy(stage->copy, column, column_bytes);
    double seconds = tecs_clock_seconds() - start;
    bench_require(memcmp(stage->copy, column, column_bytes) == 0, "the copy matches");
    return seconds;
}

static void compare(const scene *stage, bench_case work, bool is_moving)
{
    double ours[WARM_UP_ROUNDS + ROUNDS];
    double theirs[WARM_UP_ROUNDS + ROUNDS];
    bench_stage_frame(stage->app);
    for (int round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
        ours[round] = is_moving ? extract_moving(stage) : extract_static(stage);
        theirs[round] = copy_column(stage, is_moving);
    }
    bench_require(bench_stage_drawn(stage->app) == SPRITES, "the GPU drew every sprite");
    bench_print(work, MILLISECONDS * bench_median(ours + WARM_UP_ROUNDS, ROUNDS),
        MILLISECONDS * bench_median(theirs + WARM_UP_ROUNDS, ROUNDS));
}

static scene open_scene(void)
{
    uint8_t pixels[SPRITE_SIDE * SPRITE_SIDE * 4];
    memset(pixels, UINT8_MAX, sizeof pixels);
    tecs_image image = tecs_image_upload(&(tecs_image_desc){.name = "sprite",
        .width = SPRITE_SIDE,
        .height = SPRITE_SIDE,
        .pixels = pixels,
        .size = sizeof pixels});
    scene stage = {
        .app =
            bench_stage_open(SPRITES, TECS_VALUES(TECS_VALUE(tecs_sprite, tecs_sprite_of(image)))),
        .copy = tecs_allocate(column_bytes),
    };
    stage.world = tecs_app_world(stage.app);
    tecs_query *query =
        tecs_query_create(stage.world, &(tecs_query_desc){.read = {TECS_ID(tecs_sprite)}});
    // Zoomed out, so that every sprite stays in view as it pans.
    stage.camera = TECS_SPAWN(stage.world, TECS_DEFAULT(tecs_active_camera),
        TECS_VALUE(tecs_camera2d, {STAGE_WIDTH / 2.0F, STAGE_HEIGHT / 2.0F, 0.9F, 0}));
    bench_require(image.id != 0 && stage.copy != NULL && query != NULL && stage.camera != 0,
        tecs_last_error());
    stage.sprites = tecs_query_archetype(query, 0);
    return stage;
}

void bench_extraction(void)
{
    bench_case moving = {
        .name = "extract_moving", .against = "memcpy", .unit = "ms", .target = 1.5};
    bench_case still = {
        .name = "extract_static", .against = "memcpy", .unit = "ms", .target = 0.02};
    if (bench_wants(moving.name) + bench_wants(still.name) == 0) {
        return;
    }
    scene stage = open_scene();
    if (bench_wants(moving.name)) {
        compare(&stage, moving, true);
    }
    if (bench_wants(still.name)) {
        compare(&stage, still, false);
    }
    tecs_free(stage.copy);
    bench_ok(tecs_app_destroy(stage.app));
}
