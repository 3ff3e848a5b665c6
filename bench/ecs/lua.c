// Runs the steps in sides.lua, each side in a Lua state of its own.
#include "base/memory.h"
#include "lua/host.h"
#include "workload.h"

#define STEPS_KEY "bench.steps"

typedef struct script {
    tecs_lua *host;
    uint32_t entity_count;
} script;

static void load_steps(lua_State *L, void *state)
{
    tecs_lua_load_file(L, BENCH_ECS_SCRIPT);
    lua_pushinteger(L, ((const script *)state)->entity_count);
    lua_call(L, 1, 1);
    lua_setfield(L, LUA_REGISTRYINDEX, STEPS_KEY);
}

static void call_step(lua_State *L, void *name)
{
    lua_getfield(L, LUA_REGISTRYINDEX, STEPS_KEY);
    lua_getfield(L, -1, name);
    lua_call(L, 0, 0);
}

static void run_step(const script *own, char *name)
{
    bench_ok(tecs_lua_run(own->host, call_step, name));
}

static void spawn(void *state)
{
    run_step(state, "spawn");
}

static void despawn_all(void *state)
{
    run_step(state, "despawnAll");
}

static void iterate(void *state)
{
    run_step(state, "iterate");
}

static void check(void *state)
{
    run_step(state, "check");
}

static void destroy(void *state)
{
    tecs_lua_destroy(((script *)state)->host);
    tecs_free(state);
}

static script *create_script(const workload *work)
{
    script *own = allocate_array(1, sizeof *own);
    own->host = tecs_lua_create(NULL);
    own->entity_count = work->entity_count;
    bench_require(own->host != NULL, tecs_last_error());
    bench_ok(tecs_lua_run(own->host, load_steps, own));
    return own;
}

bench_side ours_iterate_lua(const workload *work)
{
    script *own = create_script(work);
    spawn(own);
    return (bench_side){NULL, iterate, check, destroy, own};
}

bench_side ours_spawn_lua(const workload *work)
{
    return (bench_side){despawn_all, spawn, check, destroy, create_script(work)};
}
