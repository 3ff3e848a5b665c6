/// The CPU time of a frame in which every sprite is animated: by the engine, and by a Lua loop.
#include "tecs/gfx/animation.h"
#include "gfx2d/gfx2d.h"
#include "lua/engine.h"

#include <string.h>

enum {
    SPRITES = 100000,
    SHEET_FRAMES = 8,
    SIDE = 4,
    COLUMNS = 420,
    ROUNDS = 5,
    FRAMES = 9,
    WARM_UP = 4,
};

typedef struct Clock {
    double time;
} Clock;
TECS_COMPONENT(Clock, TECS_FIELD(time));

/// Each frame has a grey of its own.
static tecs_sheet make_sheet(void)
{
    uint8_t pixels[SHEET_FRAMES][SIDE * SIDE][4];
    memset(pixels, UINT8_MAX, sizeof pixels);
    for (int frame = 0; frame < SHEET_FRAMES; frame++) {
        for (int texel = 0; texel < SIDE * SIDE; texel++) {
            memset(pixels[frame][texel], 30 * (frame + 1), 3);
        }
    }
    tecs_image image = tecs_image_upload(&(tecs_image_desc){.name = "bench",
        .width = SIDE,
        .height = SIDE * SHEET_FRAMES,
        .pixels = pixels,
        .size = sizeof pixels});
    tecs_sheet sheet = tecs_sheet_create(&(tecs_sheet_desc){.name = "bench",
        .image_width = SIDE,
        .image_height = SIDE * SHEET_FRAMES,
        .grid = {.frame_width = SIDE, .frame_height = SIDE}});
    bench_ok(tecs_sheet_bind(sheet, tecs_sprite_of(image)));
    return sheet;
}

/// Fills a grid, and starts the sprites at different times, none on the border of a frame.
static void spawn_sprites(tecs_world *world, tecs_sheet sheet, bool is_scripted)
{
    for (uint32_t index = 0; index < SPRITES; index++) {
        uint32_t row = index / COLUMNS;
        tecs_transform2d at =
            tecs_transform2d_at((float)(index % COLUMNS * 3 + 2), (float)(row * 3 + 2));
        tecs_animation_options options = tecs_animation_defaults();
        options.time = 0.004 + (index % 48) / 60.0;
        tecs_animation animation;
        bench_ok(tecs_animation_of(sheet, NULL, &options, &animation));
        tecs_entity entity = TECS_SPAWN(world, TECS_VALUE(tecs_transform2d, at),
            TECS_VALUE(tecs_sprite, tecs_sheet_sprite(sheet, 1)),
            is_scripted ? TECS_VALUE(Clock, {options.time})
                        : TECS_VALUE(tecs_animation, animation));
        bench_ok(entity != 0 ? TECS_OK : tecs_last_result());
    }
}

static void add_loop(lua_State *L, void *world)
{
    tecs_lua_load_file(L, SUITE_FOLDER "/animation.lua");
    tecs_lua_push_world(L, world);
    lua_call(L, 1, 0);
}

/// Gives the median of a few frames, and the last one's picture. With a `host`, Lua animates.
static bench_cpu_time time_side(tecs_sheet sheet, tecs_lua *host, tecs_pixels *picture)
{
    tecs_app *app = bench_offscreen_open();
    spawn_sprites(tecs_app_world(app), sheet, host != NULL);
    bench_ok(host != NULL ? tecs_lua_run(host, add_loop, tecs_app_world(app)) : TECS_OK);
    double engine[WARM_UP + FRAMES];
    double thread[WARM_UP + FRAMES];
    for (int frame = 0; frame < WARM_UP + FRAMES; frame++) {
        bench_cpu_time time = bench_frame_cpu_time(app);
        engine[frame] = time.engine;
        thread[frame] = time.thread;
        tecs_domain_stats sent = tecs_renderer_get_stats(tecs_app_renderer(app)).sprites;
        bench_require(host != NULL || frame < WARM_UP || sent.uploaded_bytes == 0,
            "playing sends no instance bytes");
    }
    bench_require(bench_stage_drawn(app) == SPRITES, "every sprite is drawn");
    bench_ok(tecs_renderer_read_pixels(tecs_app_renderer(app), picture));
    tecs_app_destroy(app);
    return (bench_cpu_time){
        bench_median(engine + WARM_UP, FRAMES), bench_median(thread + WARM_UP, FRAMES)};
}

void bench_animation(void)
{
    if (!bench_wants("animated_sprites")) {
        return;
    }
    tecs_sheet sheet = make_sheet();
    tecs_lua *host = tecs_lua_create(tecs_lua_engine_modules);
    bench_ok(host != NULL ? TECS_OK : tecs_last_result());
    double engine[2][ROUNDS];
    double thread[2][ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        tecs_pixels played;
        tecs_pixels scripted;
        bench_cpu_time ours = time_side(sheet, NULL, &played);
        bench_cpu_time theirs = time_side(sheet, host, &scripted);
        engine[0][round] = ours.engine;
        engine[1][round] = theirs.engine;
        thread[0][round] = ours.thread;
        thread[1][round] = theirs.thread;
        bench_require(
            memcmp(played.rgba, scripted.rgba, (size_t)4 * played.width * played.height) == 0,
            "both sides draw the same picture");
        tecs_pixels_free(&played);
        tecs_pixels_free(&scripted);
    }
    bench_print((bench_case){"animated_sprites", "a Lua loop", "ms", 1, 0.1, 0},
        bench_median(thread[0], ROUNDS), bench_median(thread[1], ROUNDS));
    // The driver adds the same time to both sides, however many sprites there are.
    bench_print((bench_case){"animated_sprites_without_driver", "a Lua loop", "ms", 1, 0, 0},
        bench_median(engine[0], ROUNDS), bench_median(engine[1], ROUNDS));
    tecs_lua_destroy(host);
}
