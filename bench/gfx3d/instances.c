/// What instances cost the frame's thread, still and moving.
#include "gfx3d/gfx3d.h"

#include "base/clock.h"
#include "render/renderer.h"

#include <string.h>
#include <time.h>

enum {
    FEW = 1000,
    MANY = 100000,
    ROUNDS = 31,
    WARM_UP = 4,
};

static mesh_stage open_with(uint32_t count)
{
    mesh_stage stage = mesh_stage_open(NULL);
    mesh_stage_fill(
        &stage, tecs_meshes_shape(stage.meshes, TECS_MESH_CUBE), count, TECS_DEFAULT(tecs_tint));
    for (uint32_t frame = 0; frame < WARM_UP; frame++) {
        mesh_stage_draw(&stage);
    }
    bench_require(
        tecs_renderer_get_stats(stage.renderer).meshes.count == count, "all are resident");
    return stage;
}

static double thread_seconds(void)
{
    struct timespec now;
    (void)clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/// In microseconds. A software GPU has threads of its own, which this leaves out.
static double time_still_frame(mesh_stage *stage)
{
    double start = thread_seconds();
    bench_ok(tecs_renderer_render(stage->renderer));
    double taken = thread_seconds() - start;
    bench_ok(tecs_renderer_wait(stage->renderer));
    bench_require(
        tecs_renderer_get_stats(stage->renderer).meshes.uploaded_bytes == 0, "nothing is sent");
    return taken * 1e6;
}

static void bench_static(void)
{
    mesh_stage many = open_with(MANY);
    mesh_stage few = open_with(FEW);
    double ours[ROUNDS];
    double theirs[ROUNDS];
    for (uint32_t round = 0; round < ROUNDS; round++) {
        ours[round] = time_still_frame(&many);
        theirs[round] = time_still_frame(&few);
    }
    bench_print(
        (bench_case){
            .name = "mesh_static", .against = "1,000 instances", .unit = "us", .target = 1.5},
        bench_median(ours, ROUNDS), bench_median(theirs, ROUNDS));
    mesh_stage_close(&many);
    mesh_stage_close(&few);
}

/// Returns the column.
static const tecs_transform3d *move_all(tecs_query *query)
{
    tecs_rows rows = tecs_query_rows(query);
    bench_require(tecs_rows_next(&rows) && rows.count == MANY, "one archetype has them all");
    tecs_transform3d *poses = TECS_WRITE(&rows, tecs_transform3d);
    for (uint32_t row = 0; row < rows.count; row++) {
        poses[row].y += 0.001F;
    }
    return poses;
}

static void bench_moving(void)
{
    mesh_stage stage = open_with(MANY);
    tecs_query *query =
        tecs_query_create(stage.world, &(tecs_query_desc){.write = {TECS_ID(tecs_transform3d)}});
    size_t size = MANY * sizeof(tecs_transform3d);
    static tecs_transform3d copy[MANY];
    bench_require(query != NULL, "the query is made");
    double ours[ROUNDS];
    double theirs[ROUNDS];
    for (uint32_t round = 0; round < ROUNDS; round++) {
        const tecs_transform3d *poses = move_all(query);
        double start = tecs_clock_seconds();
        memcpy(copy, poses, size);
        theirs[round] = (tecs_clock_seconds() - start) * 1e6;
        bench_require(copy[MANY - 1].y == poses[MANY - 1].y, "the column is copied");
        (void)move_all(query);
        mesh_stage_draw(&stage);
        tecs_domain_stats stats = tecs_renderer_get_stats(stage.renderer).meshes;
        bench_require(stats.uploaded_bytes == size, "every pose is sent");
        ours[round] = stats.extract_seconds * 1e6;
    }
    bench_print((bench_case){.name = "mesh_moving", .against = "memcpy", .unit = "us", .target = 3},
        bench_median(ours, ROUNDS), bench_median(theirs, ROUNDS));
    mesh_stage_close(&stage);
}

void bench_instances(void)
{
    if (bench_wants("mesh_static")) {
        bench_static();
    }
    if (bench_wants("mesh_moving")) {
        bench_moving();
    }
}
