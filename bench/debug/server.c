/// What a server that listens adds to a turn of the loop.
#include "cases.h"

#include "tecs/tecs.h"

enum {
    ENTITIES = 100000,
    FRAMES = 500,
    ROUNDS = 21,
};

typedef struct Heading {
    float x, y;
} Heading;
TECS_COMPONENT(Heading, TECS_FIELD(x), TECS_FIELD(y));

/// Both sides step the same game.
static tecs_app *app;
static tecs_entity witness;

static void advance(tecs_rows *rows, float dt)
{
    (void)dt;
    const Heading *heading = TECS_READ(rows, Heading);
    tecs_transform2d *place = TECS_WRITE(rows, tecs_transform2d);
    for (uint32_t row = 0; row < rows->count; row++) {
        place[row].x += heading[row].x;
        place[row].y += heading[row].y;
    }
}

static void open_server(void *state)
{
    (void)state;
    bench_ok(tecs_mcp_listen(TECS_MCP_ANY_PORT));
}

static void take_turns(void *state)
{
    (void)state;
    for (int turn = 0; turn < FRAMES; turn++) {
        bench_require(tecs_app_step(app), "the game runs");
    }
}

static void finish(void *state)
{
    (void)state;
    tecs_mcp_close();
    float x = TECS_GET(tecs_app_world(app), witness, tecs_transform2d)->x;
    bench_require(x == (float)tecs_app_get_status(app).frame, "each turn moved the entities");
}

void bench_server(void)
{
    if (!bench_wants("server_idle")) {
        return;
    }
    app = tecs_app_create(
        &(tecs_app_desc){.headless = true, .max_frames = UINT32_MAX, .log_level = TECS_LOG_WARN});
    bench_ok(tecs_app_start(app));
    tecs_world *world = tecs_app_world(app);
    for (int count = 0; count < ENTITIES; count++) {
        witness = TECS_SPAWN(world, TECS_DEFAULT(tecs_transform2d), TECS_VALUE(Heading, {1, 1}));
    }
    bench_ok(tecs_commit(world));
    bench_ok(tecs_system_add(world,
        &(tecs_system_desc){.phase = TECS_PHASE_UPDATE,
            .query = {.write = {TECS_ID(tecs_transform2d)}, .read = {TECS_ID(Heading)}},
            .run = advance}));
    bench_compare((bench_case){"server_idle", "no server", "us", FRAMES, 1.05, ROUNDS},
        (bench_side){.prepare = open_server, .run = take_turns, .check = finish},
        (bench_side){.run = take_turns, .check = finish});
    bench_ok(tecs_app_destroy(app));
}
