/// Binds sleeping, scopes and batches.
#include "lua/engine.h"
#include "lua/io.h"
#include "tecs/io/wait.h"

static const tecs_lua_class scope_class = {"scope", NULL};

static int sleep_for(lua_State *L)
{
    tecs_lua_check(L, tecs_io_sleep(tecs_lua_check_number(L, 1, "sleep: seconds")));
    return 0;
}

static int poll_loop(lua_State *L)
{
    tecs_io_poll(lua_isnoneornil(L, 1) ? 0 : tecs_lua_check_number(L, 1, "poll: seconds"));
    return 0;
}

/// A function on the stack of a binding that has not returned yet, and one argument for it.
typedef struct pending_call {
    lua_State *caller;
    tecs_lua *host;
    int function;
    int argument; ///< An index on the same stack for a scope, a position for a batch.
    tecs_lua_handle *scope;
} pending_call;

static void borrow(lua_State *L, const pending_call *call, int index)
{
    lua_pushvalue(call->caller, index);
    lua_xmove(call->caller, L, 1);
}

static void call_scope_body(lua_State *L, void *data)
{
    const pending_call *call = data;
    borrow(L, call, call->function);
    borrow(L, call, call->argument);
    lua_call(L, 1, 0);
}

static tecs_result run_scope_body(tecs_scope *scope, void *user)
{
    pending_call *call = user;
    call->scope->native = scope;
    tecs_result result = tecs_lua_run(call->host, call_scope_body, call);
    call->scope->native = NULL;
    return result;
}

/// scoped(name, body) calls body(scope).
static int scoped(lua_State *L)
{
    const char *name = tecs_lua_check_string(L, 1, "scoped: the name");
    lua_settop(L, 2);
    pending_call call = {L, tecs_lua_host(L), 2, 3, tecs_lua_new_object(L, &scope_class, 0)};
    tecs_lua_check(L, tecs_scoped(name, run_scope_body, &call));
    return 0;
}

static void call_closer(lua_State *L, TECS_MAYBE_UNUSED void *data)
{
    lua_settop(L, 1);
    lua_call(L, 0, 0);
}

static tecs_result close_value(void *closer)
{
    tecs_result result = tecs_lua_invoke(closer, call_closer, NULL);
    tecs_lua_release(closer);
    return result;
}

static int has_ended(lua_State *L)
{
    const tecs_lua_handle *handle = tecs_lua_to_handle(L, 1, &scope_class);
    if (handle == NULL) {
        tecs_lua_error(L, "expected a scope; methods are called with ':', not '.'");
    }
    lua_pushboolean(L, handle->native == NULL);
    return 1;
}

/// own(scope, closer)
static int own(lua_State *L)
{
    tecs_scope *scope = tecs_lua_check_object(L, 1, &scope_class);
    tecs_lua_check(L, tecs_scope_own(scope, tecs_lua_keep(L, 1, 2), close_value));
    return 0;
}

static void call_by_position(lua_State *L, void *data)
{
    const pending_call *call = data;
    borrow(L, call, call->function);
    lua_pushinteger(L, call->argument);
    lua_call(L, 1, 0);
}

static tecs_result run_by_position(void *user)
{
    const pending_call *call = user;
    return tecs_lua_run(call->host, call_by_position, user);
}

/// batch(count, run) overlaps run(1) to run(count).
static int batch(lua_State *L)
{
    int count = (int)lua_tointeger(L, 1);
    lua_settop(L, 2);
    tecs_io_call *calls = lua_newuserdata(L, (size_t)count * sizeof *calls);
    pending_call *pending = lua_newuserdata(L, (size_t)count * sizeof *pending);
    for (int index = 0; index < count; index++) {
        pending[index] = (pending_call){L, tecs_lua_host(L), 2, index + 1, NULL};
        calls[index] = (tecs_io_call){run_by_position, &pending[index]};
    }
    tecs_lua_check(L, tecs_io_batch(calls, (size_t)count));
    return 0;
}

int tecs_lua_open_waits(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"sleep", sleep_for},
        {"poll", poll_loop},
        {"scoped", scoped},
        {"hasEnded", has_ended},
        {"own", own},
        {"batch", batch},
        {NULL, NULL},
    };
    return tecs_lua_return_module(L, functions);
}
