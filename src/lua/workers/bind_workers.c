/// Gives each worker a Lua state, and passes encoded messages to and from Lua.
#include "lua/engine.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/wait.h"
#include "lua/io.h"
#include "lua/workers/worker.h"

static const double milliseconds_per_second = 1000;

/// The worker that this thread is, if any.
static _Thread_local tecs_worker *own_worker;

static void release_worker(void *worker)
{
    tecs_worker_release(worker);
}

static const tecs_lua_class worker_class = {"worker", release_worker};

static int refuse_module(lua_State *L)
{
    tecs_lua_error(L, "a worker has no application, window, input, renderer or watcher");
}

static void hide_main_thread_modules(lua_State *L)
{
    static const char *const modules[] = {"tecs.internal.app", "tecs.internal.dialogs",
        "tecs.internal.input", "tecs.internal.mcp", "tecs.internal.platform",
        "tecs.internal.renderer", "tecs.internal.watcher", "tecs.internal.window"};

    tecs_lua_require_field(L, "package", "preload");
    for (size_t i = 0; i < TECS_COUNT_OF(modules); i++) {
        lua_pushcfunction(L, refuse_module);
        lua_setfield(L, -2, modules[i]);
    }
}

static void run_script(lua_State *L, void *data)
{
    const tecs_message *script = data;
    hide_main_thread_modules(L);
    tecs_lua_require_field(L, "tecs.workers.inside", "run");
    lua_pushlstring(L, script->bytes, script->size);
    lua_call(L, 1, 0);
}

static tecs_result run_worker(tecs_worker *worker, const tecs_message *script)
{
    own_worker = worker;
    tecs_lua *host = tecs_lua_create(tecs_lua_engine_modules);
    if (host == NULL) {
        return tecs_last_result();
    }
    tecs_result result = tecs_lua_run(host, run_script, (void *)script);
    // Finalizers may fail calls of their own.
    tecs_error error;
    tecs_error_keep(&error, result);
    tecs_lua_destroy(host);
    return tecs_error_raise(&error);
}

/// Nothing may raise between this and the call that takes the message.
static tecs_message *check_message(lua_State *L, int index)
{
    size_t size = 0;
    const char *bytes = luaL_checklstring(L, index, &size);
    tecs_message *message = tecs_message_create(bytes, size);
    if (message == NULL) {
        tecs_lua_raise(L);
    }
    return message;
}

static int spawn(lua_State *L)
{
    tecs_lua_handle *handle = tecs_lua_new_object(L, &worker_class, 0);
    handle->native = tecs_worker_start(run_worker, check_message(L, 1));
    if (handle->native == NULL) {
        tecs_lua_raise(L);
    }
    return 1;
}

/// The first argument is a worker, or false for the one that this thread is.
static tecs_worker *check_worker(lua_State *L, tecs_worker_side *side)
{
    bool inside = own_worker != NULL && lua_isboolean(L, 1);
    *side = inside ? TECS_SIDE_WORKER : TECS_SIDE_PARENT;
    return inside ? own_worker : tecs_lua_check_object(L, 1, &worker_class);
}

/// Takes the bytes and, for an answer, the call and whether it failed.
static int send_message(lua_State *L)
{
    tecs_worker_side side;
    tecs_worker *worker = check_worker(L, &side);
    tecs_message *message = check_message(L, 2);
    message->call = (uint64_t)lua_tonumber(L, 3);
    message->failed = lua_toboolean(L, 4);
    tecs_lua_check(L, tecs_worker_send(worker, side, message));
    return 0;
}

static int push_bytes(lua_State *L)
{
    const tecs_message *message = lua_touserdata(L, 1);
    lua_pushlstring(L, message->bytes, message->size);
    return 1;
}

/// Replaces `push_bytes`, on top of the stack, with the bytes, and frees the message even if Lua
/// has no memory for them.
static void take_bytes(lua_State *L, tecs_message *message)
{
    lua_pushlightuserdata(L, message);
    int status = lua_pcall(L, 1, 1, 0);
    tecs_free(message);
    if (status != 0) {
        lua_error(L);
    }
}

/// Gives the bytes and the call, or nil and why there are none.
static int receive(lua_State *L)
{
    tecs_worker_side side;
    tecs_worker *worker = check_worker(L, &side);
    double timeout = lua_isnoneornil(L, 2) ? 0 : tecs_lua_check_number(L, 2, "receive: timeoutMs");
    lua_pushvalue(L, lua_upvalueindex(1));
    tecs_message *message = NULL;
    tecs_result result = tecs_worker_receive(
        worker, side, tecs_deadline_after(timeout / milliseconds_per_second), &message);
    tecs_lua_check(L, result == TECS_ERR_TIMEOUT ? TECS_OK : result);
    if (message == NULL) {
        lua_pushnil(L);
        lua_pushstring(L, result == TECS_OK ? "closed" : "timeout");
        return 2;
    }
    uint64_t call = message->call;
    take_bytes(L, message);
    lua_pushnumber(L, (double)call);
    return 2;
}

/// Gives the bytes of the answer, and whether they are an error.
static int call(lua_State *L)
{
    tecs_worker *worker = tecs_lua_check_object(L, 1, &worker_class);
    lua_pushvalue(L, lua_upvalueindex(1));
    tecs_message *answer = NULL;
    tecs_lua_check(L, tecs_worker_call(worker, check_message(L, 2), &answer));
    bool failed = answer->failed;
    take_bytes(L, answer);
    lua_pushboolean(L, failed);
    return 2;
}

static int end_with(lua_State *L, tecs_result (*end)(tecs_worker *worker, const char **failure))
{
    const char *failure = NULL;
    tecs_lua_check(L, end(tecs_lua_check_object(L, 1, &worker_class), &failure));
    lua_pushinteger(L, failure != NULL);
    if (failure == NULL) {
        return 1;
    }
    lua_pushstring(L, failure);
    return 2;
}

static int stop(lua_State *L)
{
    return end_with(L, tecs_worker_stop);
}

static int close_worker(lua_State *L)
{
    return end_with(L, tecs_worker_close);
}

int tecs_lua_open_workers(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"spawn", spawn},
        {"send", send_message},
        {"receive", receive},
        {"call", call},
        {"stop", stop},
        {"close", close_worker},
        {NULL, NULL},
    };
    lua_newtable(L);
    lua_pushcfunction(L, push_bytes);
    luaL_setfuncs(L, functions, 1);
    lua_pushboolean(L, own_worker != NULL);
    lua_setfield(L, -2, "inWorker");
    return 1;
}
