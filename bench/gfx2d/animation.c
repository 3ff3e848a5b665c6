/// The CPU time of a frame in which every sprite is animated: by the engine, and by a Lua loop.
#include "tecs/gfx/animation.h"
#include "gfx2d/gfx2d.h"
#include "lua/engine.h"

#include <string.h>

enum {
    SPRITES = 100000,
    SHEET_FRAMES = 8,
    SIDE = 4,
    ROUNDS = 9,
    FRAMES = 5,
    WARM_UP = 2,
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

/// Starts the sprites at different times, none of them on the border of a frame.
static double start_of(uint32_t row)
{
    return 0.004 + (row % 48) / 60.0;
}

static void stagger(tecs_world *world)
{
    for (uint32_t index = 0; index < tecs_world_archetype_count(world); index++) {
        tecs_archetype *archetype = tecs_world_archetype_at(world, index);
        tecs_animation *animations = tecs_archetype_write(archetype, TECS_ID(tecs_animation));
        Clock *clocks = tecs_archetype_write(archetype, TECS_ID(Clock));
        for (uint32_t row = 0; row < tecs_archetype_count(archetype); row++) {
            if (animations != NULL) {
                animations[row].base_time = start_of(row);
            } else if (clocks != NULL) {
                clocks[row].time = start_of(row);
            }
        }
    }
}

static void add_loop(lua_State *L, void *world)
{
    tecs_lua_load_file(L, SUITE_FOLDER "/animation.lua");
    tecs_lua_push_world(L, world);
    lua_call(L, 1, 0);
}

static void require_same_picture(tecs_app *first, tecs_app *second)
{
    tecs_pixels one;
    tecs_pixels other;
    bench_ok(tecs_renderer_read_pixels(tecs_app_renderer(first), &one));
    bench_ok(tecs_renderer_read_pixels(tecs_app_renderer(second), &other));
    bench_require(memcmp(one.rgba, other.rgba, (size_t)4 * one.width * one.height) == 0,
        "both sides draw the same picture");
    tecs_pixels_free(&one);
    tecs_pixels_free(&other);
}

void bench_animation(void)
{
    if (!bench_wants("animated_sprites")) {
        return;
    }
    tecs_sheet sheet = make_sheet();
    tecs_animation animation;
    bench_ok(tecs_animation_of(sheet, NULL, NULL, &animation));
    tecs_app *played =
        bench_stage_open(SPRITES, TECS_VALUES(TECS_VALUE(tecs_animation, animation)));
    tecs_app *scripted = bench_stage_open(SPRITES,
        TECS_VALUES(TECS_VALUE(tecs_sprite, tecs_sheet_sprite(sheet, 1)), TECS_DEFAULT(Clock)));
    stagger(tecs_app_world(played));
    stagger(tecs_app_world(scripted));
    tecs_lua *host = tecs_lua_create(tecs_lua_engine_modules);
    bench_ok(
        host != NULL ? tecs_lua_run(host, add_loop, tecs_app_world(scripted)) : tecs_last_result());

    double ours[ROUNDS * FRAMES];
    double theirs[ROUNDS * FRAMES];
    for (int frame = -WARM_UP; frame < ROUNDS * FRAMES; frame++) {
        ours[frame < 0 ? 0 : frame] = bench_frame_cpu_time(played);
        theirs[frame < 0 ? 0 : frame] = bench_frame_cpu_time(scripted);
        tecs_domain_stats sent = tecs_renderer_get_stats(tecs_app_renderer(played)).sprites;
        bench_require(frame < 0 || sent.uploaded_bytes == 0, "playing sends no instance bytes");
    }
    bench_require(bench_stage_drawn(played) == SPRITES, "every sprite is drawn");
    require_same_picture(played, scripted);
    bench_print((bench_case){"animated_sprites", "a Lua loop", "ms", 1, 0.1, 0},
        bench_median(ours, ROUNDS * FRAMES), bench_median(theirs, ROUNDS * FRAMES));
    tecs_app_destroy(scripted);
    tecs_app_destroy(played);
    tecs_lua_destroy(host);
}
