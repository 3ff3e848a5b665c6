/// Converts Lua arguments for child processes.
#include "lua/net/bindings.h"

#include "lua/engine.h"
#include "tecs/io/process.h"

#define LARGEST_EXACT_INTEGER (INT64_C(1) << 53)

static void free_process(void *process)
{
    tecs_process_destroy(process);
}

static const tecs_lua_class process_class = {"process", free_process};

typedef tecs_process_desc tecs_described;

static const char *const streams[] = {"pipe", "inherit", "null", NULL};
static const char *const error_streams[] = {"pipe", "inherit", "null", "stdout", NULL};

static const tecs_field option_fields[] = {
    TECS_FIELD(cwd),
    TECS_FIELD_AS(clear_env, "clearEnv"),
    TECS_ENUM_FIELD(input, "stdin", streams),
    TECS_ENUM_FIELD(output, "stdout", streams),
    TECS_ENUM_FIELD(error_output, "stderr", error_streams),
    TECS_FIELD_AS(timeout_ms, "timeoutMs"),
};

static const tecs_struct options_layout = {"Process.new", sizeof(tecs_process_desc),
    TECS_ALIGNOF(tecs_process_desc), option_fields, TECS_COUNT_OF(option_fields), NULL};

/// Stores the stream on top of the stack in the process below it.
static void keep_stream(lua_State *L, const char *name, tecs_lua_handle *handle, void *native)
{
    handle->native = native;
    if (native == NULL) {
        tecs_lua_raise(L);
    }
    // Collecting the process would kill the child under whoever still has the stream.
    lua_pushvalue(L, -2);
    lua_setfield(L, -2, "_source");
    lua_setfield(L, -2, name);
}

static void open_pipes(lua_State *L, tecs_process *process, const tecs_process_desc *desc)
{
    if (desc->input == TECS_STDIO_PIPE) {
        tecs_lua_handle *handle = tecs_lua_new_writer(L);
        keep_stream(L, "stdin", handle, tecs_process_open_input(process));
    }
    if (desc->output == TECS_STDIO_PIPE) {
        tecs_lua_handle *handle = tecs_lua_new_reader(L);
        keep_stream(L, "stdout", handle, tecs_process_open_output(process));
    }
    if (desc->error_output == TECS_STDIO_PIPE) {
        tecs_lua_handle *handle = tecs_lua_new_reader(L);
        keep_stream(L, "stderr", handle, tecs_process_open_error_output(process));
    }
}

/// Takes the options, and lists of the arguments and of the changes to the environment.
static int start(lua_State *L)
{
    tecs_process_desc desc;
    tecs_lua_check_struct(L, 1, &options_layout, &desc, (const char *const[]){"args", "env", NULL});
    desc.args = tecs_lua_check_strings(L, 2, "Process.new: each of args");
    desc.env = tecs_lua_check_strings(L, 3, "Process.new: each of env");
    tecs_lua_handle *handle = tecs_lua_new_object(L, &process_class, 0);
    handle->native = tecs_process_start(&desc);
    if (handle->native == NULL) {
        return tecs_lua_return_failure(L, tecs_last_result());
    }
    lua_pushinteger(L, tecs_process_id(handle->native));
    lua_setfield(L, -2, "pid");
    open_pipes(L, handle->native, &desc);
    return 1;
}

static void push_ending(lua_State *L, tecs_process_exit ending)
{
    lua_createtable(L, 0, 3);
    lua_pushinteger(L, ending.exit_code);
    lua_setfield(L, -2, "exitCode");
    lua_pushboolean(L, ending.killed);
    lua_setfield(L, -2, "killed");
    lua_pushboolean(L, ending.timed_out);
    lua_setfield(L, -2, "timedOut");
}

static int wait_for_end(lua_State *L)
{
    tecs_process *process = tecs_lua_check_open(L, &process_class);
    int32_t timeout = tecs_lua_check_timeout(L, 2, "wait: timeoutMs", TECS_NO_TIMEOUT);
    tecs_process_exit ending;
    tecs_result result =
        process != NULL ? tecs_process_wait(process, timeout, &ending) : TECS_ERR_STATE;
    if (result != TECS_OK) {
        return tecs_lua_return_failure(L, result);
    }
    push_ending(L, ending);
    return 1;
}

static void set_output(lua_State *L, const char *name, tecs_buffer *output)
{
    lua_pushlstring(L, output->size > 0 ? (const char *)output->bytes : "", output->size);
    lua_setfield(L, -2, name);
    tecs_buffer_free(output);
}

/// Takes the process, the input and the limit.
static int communicate(lua_State *L)
{
    tecs_process_exchange exchange = {0};
    lua_settop(L, 3);
    if (!lua_isnil(L, 2)) {
        exchange.input = tecs_lua_check_bytes(L, 2, "communicate: input", &exchange.input_size);
    }
    if (!lua_isnil(L, 3)) {
        exchange.max_output_bytes = (size_t)tecs_lua_check_integer(
            L, 3, "communicate: maxOutputBytes", 1, LARGEST_EXACT_INTEGER);
    }
    // Lua owns the outputs from the moment there are any, in case it cannot make their strings.
    tecs_buffer *output = tecs_lua_new_buffer(L);
    tecs_buffer *error_output = tecs_lua_new_buffer(L);
    tecs_process *process = tecs_lua_check_open(L, &process_class);
    tecs_result result =
        process != NULL ? tecs_process_communicate(process, &exchange) : TECS_ERR_STATE;
    *output = exchange.output;
    *error_output = exchange.error_output;
    if (result != TECS_OK) {
        return tecs_lua_return_failure(L, result);
    }
    lua_createtable(L, 0, 3);
    push_ending(L, exchange.ending);
    lua_setfield(L, -2, "exit");
    set_output(L, "output", output);
    set_output(L, "errorOutput", error_output);
    return 1;
}

static int kill_child(lua_State *L)
{
    tecs_process *process = tecs_lua_check_open(L, &process_class);
    bool force = !lua_isnoneornil(L, 2) && tecs_lua_check_boolean(L, 2, "kill: force");
    return tecs_lua_return_done(
        L, process != NULL ? tecs_process_kill(process, force) : TECS_ERR_STATE);
}

static int close_process(lua_State *L)
{
    return tecs_lua_return_closed(L, &process_class);
}

int tecs_lua_open_process(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"start", start},
        {"wait", wait_for_end},
        {"communicate", communicate},
        {"kill", kill_child},
        {"close", close_process},
        {NULL, NULL},
    };
    return tecs_lua_return_module(L, functions);
}
