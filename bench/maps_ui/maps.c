/// Scrolling over a large map, and loading one.
#include "base/clock.h"
#include "base/file.h"
#include "base/memory.h"
#include "cases.h"
#include "formats/image.h"
#include "support/bench.h"
#include "tecs/tecs.h"
#include "tecs/tiled.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    TILE = 32,
    COLUMNS = 4,
    SMALL = 64,
    MEDIUM = 512,
    LARGE = 2048,
    VIEW_WIDTH = 1280,
    VIEW_HEIGHT = 720,
    FRAMES = 40,
};

static char folder[] = "/tmp/tecs-maps-XXXXXX";

/// It lasts until the next call.
static const char *path_of(uint32_t side)
{
    static char path[sizeof folder + 32];
    (void)snprintf(path, sizeof path, side > 0 ? "%s/%u.tmx" : "%s/%u.png", folder, side);
    return path;
}

static void write_tileset(void)
{
    static uint8_t pixels[COLUMNS * TILE * COLUMNS * TILE * TECS_BITMAP_PIXEL_SIZE];
    for (size_t at = 0; at < sizeof pixels; at++) {
        pixels[at] = at % TECS_BITMAP_PIXEL_SIZE == 3 ? UINT8_MAX : (uint8_t)(at * 7 / 3);
    }
    void *bytes = NULL;
    size_t size = 0;
    bench_ok(
        tecs_png_encode(&(tecs_bitmap){COLUMNS * TILE, COLUMNS * TILE, pixels}, &bytes, &size));
    bench_ok(tecs_file_write_atomic(path_of(0), bytes, size));
    tecs_free(bytes);
}

/// Every cell has a tile, chosen at random.
static void write_map(uint32_t side)
{
    FILE *file = fopen(path_of(side), "w");
    bench_require(file != NULL, "the map can be written");
    (void)fprintf(file,
        "<map width='%u' height='%u' tilewidth='%d' tileheight='%d'><tileset firstgid='1' "
        "tilewidth='%d' tileheight='%d'><image source='0.png'/></tileset><layer>"
        "<data encoding='csv'>",
        side, side, TILE, TILE, TILE, TILE);
    uint32_t random = 1;
    for (uint32_t cell = 0; cell < side * side; cell++) {
        random = random * 1664525U + 1013904223U;
        (void)fprintf(file, cell > 0 ? ",%u" : "%u", 1 + (random >> 16) % (COLUMNS * COLUMNS));
    }
    (void)fputs("</data></layer></map>", file);
    bench_require(fclose(file) == 0, "the map is written whole");
}

static void spawn_map(tecs_world *world, uint32_t side)
{
    tecs_tilemap tilemap = tecs_tilemap_of((tecs_tiled_map){0});
    tilemap.path = path_of(side);
    bench_ok(
        tecs_tiled_spawn(world, &tilemap, NULL) != 0 ? tecs_commit(world) : tecs_last_result());
    uint32_t across = side / TECS_CHUNK_SIDE;
    bench_require(tecs_world_get_stats(world).entities == 1 + across * across, "each chunk exists");
}

/// The camera circles as widely as the map allows, at 12 pixels a frame. One application runs at a
/// time, so each round starts its own.
static double time_scrolling(uint32_t side)
{
    tecs_app *app = tecs_app_create(&(tecs_app_desc){
        .window = {.width = VIEW_WIDTH, .height = VIEW_HEIGHT},
        .offscreen = true,
        .max_frames = UINT32_MAX,
    });
    bench_ok(app != NULL ? tecs_app_start(app) : tecs_last_result());
    tecs_world *world = tecs_app_world(app);
    spawn_map(world, side);
    tecs_entity camera =
        TECS_SPAWN(world, TECS_DEFAULT(tecs_camera2d), TECS_DEFAULT(tecs_active_camera));
    float middle = (float)side * TILE / 2;
    float radius = middle - VIEW_WIDTH / 2.0F;
    double start = 0;
    for (int frame = -FRAMES / 4; frame < FRAMES; frame++) {
        start = frame == 0 ? tecs_clock_seconds() : start;
        float angle = 1 + (float)frame * 12 / radius;
        *TECS_GET_MUT(world, camera, tecs_camera2d) =
            tecs_camera2d_at(middle + radius * cosf(angle), middle + radius * sinf(angle));
        bench_require(tecs_app_step(app), "the application keeps running");
        bench_ok(tecs_renderer_wait(tecs_app_renderer(app)));
    }
    double milliseconds = (tecs_clock_seconds() - start) * 1000 / FRAMES;
    tecs_drawn_counts drawn;
    bench_ok(tecs_renderer_count_drawn(tecs_app_renderer(app), &drawn));
    bench_require(drawn.opaque * TILE * TILE >= VIEW_WIDTH * VIEW_HEIGHT, "tiles fill the view");
    bench_ok(tecs_app_destroy(app));
    return milliseconds;
}

/// In nanoseconds a cell, from the file to published chunks.
static double time_loading(uint32_t side)
{
    tecs_world *world = tecs_world_create(NULL);
    bench_require(world != NULL, "there is a world");
    double start = tecs_clock_seconds();
    spawn_map(world, side);
    double seconds = tecs_clock_seconds() - start;
    bench_ok(tecs_world_destroy(world));
    return seconds * 1e9 / side / side;
}

static void compare_sides(bench_case work, double (*measure)(uint32_t side), uint32_t smaller)
{
    enum {
        ROUNDS = 7
    };
    if (!bench_wants(work.name)) {
        return;
    }
    double large[ROUNDS];
    double small[ROUNDS];
    write_map(smaller);
    for (int round = 0; round < ROUNDS; round++) {
        large[round] = measure(LARGE);
        small[round] = measure(smaller);
    }
    bench_print(work, bench_median(large, ROUNDS), bench_median(small, ROUNDS));
    (void)remove(path_of(smaller));
}

void bench_maps(void)
{
    bool scrolls = bench_wants("map_scroll");
    if (!bench_wants("map_load") && !scrolls) {
        return;
    }
    bench_require(mkdtemp(folder) != NULL, "there is a folder for the maps");
    write_tileset();
    write_map(LARGE);
    compare_sides(
        (bench_case){.name = "map_scroll", .against = "64x64", .unit = "ms", .target = 1.5},
        time_scrolling, SMALL);
    compare_sides(
        (bench_case){.name = "map_load", .against = "512x512", .unit = "ns"}, time_loading, MEDIUM);
    (void)remove(path_of(LARGE));
    (void)remove(path_of(0));
    (void)remove(folder);
}
