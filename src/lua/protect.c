/// Carries errors between Lua and the engine, so that none jumps over an engine frame.
#include "base/compiler.h"
#include "ecs/schedule/task.h"
#include "lua/state.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static const char traceback_heading[] = "\nstack traceback:";

enum {
    THROWN_VALUE = 1,
    THROWN_TEXT,
};

/// Replaces the error at index 1 with its text, and remembers one that was not a string.
static void describe_error(lua_State *L)
{
    lua_settop(L, 1);
    const tecs_task *task = tecs_task_current();
    if (task != NULL && task->cancelled) {
        // The error that is remembered may be the one that cancelled it, and yet to be raised.
        lua_newtable(L);
    } else {
        lua_rawgeti(L, LUA_REGISTRYINDEX, TECS_LUA_THROWN);
    }
    if (lua_type(L, 1) == LUA_TSTRING) {
        lua_pushnil(L);
        lua_pushnil(L);
    } else {
        lua_pushvalue(L, 1);
        if (lua_isnumber(L, 1)) {
            lua_pushstring(L, lua_tostring(L, 1));
        } else if (!luaL_callmeta(L, 1, "__tostring") || !lua_isstring(L, -1)) {
            lua_settop(L, 3);
            lua_pushfstring(L, "a %s value was raised as an error", luaL_typename(L, 1));
        }
        lua_pushvalue(L, -1);
        lua_replace(L, 1);
    }
    lua_rawseti(L, 2, THROWN_TEXT);
    lua_rawseti(L, 2, THROWN_VALUE);
    lua_settop(L, 1);
}

/// An error that has crossed the engine already gets only the further frames, so that the whole
/// reads as one traceback.
static int add_traceback(lua_State *L)
{
    describe_error(L);
    luaL_traceback(L, L, "", 1);
    const char *frames = lua_tostring(L, -1);
    if (strstr(lua_tostring(L, 1), traceback_heading) != NULL) {
        frames += strlen(traceback_heading);
    }
    // The last frame is `run_body`.
    lua_pushlstring(L, frames, (size_t)(strrchr(frames, '\n') - frames));
    lua_remove(L, -2);
    lua_concat(L, 2);
    return 1;
}

typedef struct tecs_lua_call {
    tecs_lua_body body;
    void *data;
    bool watched;
    tecs_task *task;
    uint32_t depth; ///< Among the calls of its task.
    struct tecs_lua_call *older;
} protected_call;

static int run_body(lua_State *L)
{
    const protected_call *call = lua_touserdata(L, 1);
    lua_settop(L, 0);
    if (call->watched) {
        lua_rawgeti(L, LUA_REGISTRYINDEX, TECS_LUA_ON_ENTRY);
        lua_call(L, 0, 0);
    }
    call->body(L, call->data);
    return 0;
}

void tecs_lua_prepare_calls(lua_State *L)
{
    lua_pushcfunction(L, add_traceback);
    lua_rawseti(L, LUA_REGISTRYINDEX, TECS_LUA_HANDLER);
    lua_pushcfunction(L, run_body);
    lua_rawseti(L, LUA_REGISTRYINDEX, TECS_LUA_RUNNER);
}

static int add_thread(lua_State *L)
{
    tecs_lua *host = lua_touserdata(L, 1);
    lua_rawgeti(L, LUA_REGISTRYINDEX, TECS_LUA_THREADS);
    lua_State *thread = lua_newthread(L);
    lua_rawseti(L, -2, (int)host->thread_count + 1);
    host->thread_count++;
    tecs_array_append(&host->idle_threads, thread);
    return 0;
}

static tecs_result find_idle_thread(tecs_lua *host)
{
    if (host->idle_threads.count > 0) {
        return TECS_OK;
    }
    if (host->thread_count == TECS_LUA_MAX_CALLS) {
        return tecs_fail(
            TECS_ERR_LIMIT, "over %d callbacks are running or waiting", TECS_LUA_MAX_CALLS);
    }
    if (!tecs_array_reserve(&host->idle_threads, host->thread_count + 1)) {
        return TECS_ERR_MEMORY;
    }
    // Game code never runs on the main thread, so it is always free for this.
    if (lua_cpcall(host->L, add_thread, host) != 0) {
        const char *cause = lua_tostring(host->L, -1);
        tecs_fail(TECS_ERR_MEMORY, "cannot call into Lua: %s", cause != NULL ? cause : "unknown");
        lua_pop(host->L, 1);
        return TECS_ERR_MEMORY;
    }
    return TECS_OK;
}

/// Not inlined, or GCC takes the link to the caller's stack for a dangling one.
static TECS_NOINLINE tecs_result begin_call(tecs_lua *host, protected_call *call)
{
    const protected_call *outer = host->calls;
    while (outer != NULL && outer->task != call->task) {
        outer = outer->older;
    }
    call->depth = outer != NULL ? outer->depth + 1 : 1;
    if (call->depth > TECS_LUA_MAX_NESTING) {
        return tecs_fail(TECS_ERR_LIMIT,
            "callbacks are nested over %d deep; is an observer emitting its own event?",
            TECS_LUA_MAX_NESTING);
    }
    TECS_TRY(find_idle_thread(host));
    call->older = host->calls;
    host->calls = call;
    return TECS_OK;
}

/// Calls that were parked end in any order.
static void end_call(tecs_lua *host, const protected_call *call)
{
    protected_call **link = &host->calls;
    while (*link != call) {
        link = &(*link)->older;
    }
    *link = call->older;
}

void tecs_lua_cancel_calls(tecs_lua *host)
{
    while (host->calls != NULL && tecs_task_is_parked(host->calls->task)) {
        tecs_task *task = host->calls->task;
        while (tecs_task_is_parked(task->owner)) {
            task = task->owner;
        }
        tecs_task_cancel(task);
    }
}

tecs_result tecs_lua_run(tecs_lua *host, tecs_lua_body body, void *data)
{
    protected_call call = {
        .body = body, .data = data, .watched = host->watches_entry, .task = tecs_task_current()};
    TECS_TRY(begin_call(host, &call));
    lua_State *L = host->idle_threads.items[--host->idle_threads.count];
    tecs_result result = TECS_OK;
    lua_rawgeti(L, LUA_REGISTRYINDEX, TECS_LUA_HANDLER);
    lua_rawgeti(L, LUA_REGISTRYINDEX, TECS_LUA_RUNNER);
    lua_pushlightuserdata(L, &call);
    if (lua_pcall(L, 1, 0, 1) != 0) {
        const char *text = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "unknown error";
        result = tecs_fail(TECS_ERR_CALLBACK, "%s", text);
    }
    // Empty, it is a dead coroutine to a script that got hold of it and tries to resume it.
    lua_settop(L, 0);
    tecs_array_append(&host->idle_threads, L);
    end_call(host, &call);
    return result;
}

static void push_game_position(lua_State *L)
{
    lua_Debug frame;
    for (int level = 0; lua_getstack(L, level, &frame); level++) {
        lua_getinfo(L, "Sl", &frame);
        bool own = strncmp(frame.source, TECS_LUA_OWN_CHUNK, strlen(TECS_LUA_OWN_CHUNK)) == 0;
        if (frame.currentline > 0 && !own) {
            lua_pushfstring(L, "%s:%d: ", frame.short_src, frame.currentline);
            return;
        }
    }
    lua_pushliteral(L, "");
}

/// Whether the first line has a "file:line:" in it.
static bool has_position(const char *message)
{
    for (const char *at = message; *at != '\0' && *at != '\n'; at++) {
        size_t digits = *at == ':' ? strspn(at + 1, "0123456789") : 0;
        if (digits > 0 && at[1 + digits] == ':') {
            return true;
        }
    }
    return false;
}

static int do_nothing(TECS_MAYBE_UNUSED lua_State *L)
{
    return 0;
}

void tecs_lua_throw(lua_State *L)
{
    // Other Lua threads may have run since this one last did. Before August 2023 LuaJIT did not
    // note the switch back on catching an error, and the next trace to exit used the wrong stack.
    // A call makes it take note.
    lua_pushcfunction(L, do_nothing);
    lua_call(L, 0, 0);
    lua_error(L);
    abort();
}

void tecs_lua_error(lua_State *L, const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    push_game_position(L);
    lua_pushstring(L, message);
    lua_concat(L, 2);
    tecs_lua_throw(L);
}

void tecs_lua_raise(lua_State *L)
{
    bool from_callback = tecs_last_result() == TECS_ERR_CALLBACK;
    lua_settop(L, 0);
    lua_pushstring(L, tecs_last_error());
    const char *message = lua_tostring(L, 1);

    lua_rawgeti(L, LUA_REGISTRYINDEX, TECS_LUA_THROWN);
    lua_rawgeti(L, 2, THROWN_TEXT);
    if (from_callback && !lua_isnil(L, -1) && strstr(message, lua_tostring(L, -1)) != NULL) {
        lua_rawgeti(L, 2, THROWN_VALUE);
        lua_pushnil(L);
        lua_rawseti(L, 2, THROWN_VALUE);
        lua_pushnil(L);
        lua_rawseti(L, 2, THROWN_TEXT);
        tecs_lua_throw(L);
    }
    lua_settop(L, 1);
    if (!from_callback || !has_position(message)) {
        push_game_position(L);
        lua_insert(L, 1);
        lua_concat(L, 2);
    }
    tecs_lua_throw(L);
}
