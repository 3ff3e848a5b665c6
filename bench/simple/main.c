/// The simple ECS against plain Lua, and the time to explore a large project.
#include "lua/engine.h"
#include "support/bench.h"
#include "tecs/io/wait.h"

typedef struct script {
    tecs_lua *host;
    const char *path;
    const char *side; ///< Its argument. It returns a table with `run`, `check` and `finish`.
} script;

static void load_side(lua_State *L, void *data)
{
    const script *self = data;
    tecs_lua_load_file(L, self->path);
    lua_pushstring(L, self->side);
    lua_call(L, 1, 1);
    lua_setglobal(L, "side");
}

static void call_step(lua_State *L, void *name)
{
    lua_getglobal(L, "side");
    lua_getfield(L, -1, name);
    lua_call(L, 0, 0);
}

static void run(void *state)
{
    bench_ok(tecs_lua_run(((script *)state)->host, call_step, "run"));
}

static void check(void *state)
{
    bench_ok(tecs_lua_run(((script *)state)->host, call_step, "check"));
}

static void destroy(void *state)
{
    bench_ok(tecs_lua_run(((script *)state)->host, call_step, "finish"));
    tecs_lua_destroy(((script *)state)->host);
}

static bench_side open_side(script *self)
{
    self->host = tecs_lua_create(tecs_lua_engine_modules);
    bench_require(self->host != NULL, "a Lua state");
    bench_ok(tecs_lua_run(self->host, load_side, self));
    return (bench_side){.run = run, .check = check, .destroy = destroy, .state = self};
}

static void compare_loops(const char *name, double target)
{
    if (bench_wants(name)) {
        script ours = {.path = BENCH_FOLDER "/loops.lua", .side = name};
        script plain = {.path = ours.path, .side = "plain"};
        bench_case work = {
            .name = name, .against = "plain Lua", .unit = "us", .items = 50, .target = target};
        bench_compare(work, open_side(&ours), open_side(&plain));
    }
}

int main(int argc, char **argv)
{
    bench_start(argc, argv);
    compare_loops("simple_each", 2);
    compare_loops("simple_rare", 0.01);
    if (bench_wants("explore")) {
        script ours = {.path = BENCH_FOLDER "/explore.lua", .side = "explore"};
        bench_compare((bench_case){.name = "explore", .unit = "ms", .rounds = 5}, open_side(&ours),
            (bench_side){0});
    }
    tecs_io_shutdown();
    return bench_finish();
}
