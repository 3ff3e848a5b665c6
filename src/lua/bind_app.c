/// Converts Lua arguments for applications.
#include "lua/engine.h"

#include "app/app.h"
#include "lua/io.h"

#include <string.h>

static void free_app(void *app)
{
    (void)tecs_app_destroy(app);
}

static const tecs_lua_class app_class = {"application", free_app};

tecs_app *tecs_lua_to_app(lua_State *L, int index)
{
    return tecs_lua_to_native(L, index, &app_class);
}

tecs_app *tecs_lua_check_app(lua_State *L, int index)
{
    return tecs_lua_check_object(L, index, &app_class);
}

/// The plugin is at index 1 and the application at 2.
static void call_plugin(lua_State *L, void *world)
{
    tecs_lua_push_world(L, world);
    lua_insert(L, 2);
    lua_call(L, 2, 0);
}

static tecs_result run_plugin(tecs_world *world, tecs_app *app, void *ref)
{
    (void)app;
    return tecs_lua_invoke(ref, call_plugin, world);
}

static void add_part(lua_State *L, int app, const char *name, const tecs_lua_class *type)
{
    tecs_lua_new_object(L, type, app)->native = tecs_lua_check_app(L, app);
    lua_setfield(L, app, name);
}

static int create(lua_State *L)
{
    if (!lua_istable(L, 1)) {
        tecs_lua_refuse(L, 1, "newApplication: the config", "a table");
    }
    tecs_watch_options watch;
    tecs_app_desc desc = tecs_lua_check_app_config(L, &watch);
    tecs_lua_handle *handle = tecs_lua_new_object(L, &app_class, 0);
    int object = lua_gettop(L);
    lua_getfield(L, 1, "plugin");
    if (!lua_isnil(L, -1)) {
        tecs_lua_check_function(L, -1, "newApplication: plugin");
        desc.plugin = run_plugin;
        desc.user = tecs_lua_keep(L, object, -1);
        desc.release = tecs_lua_release;
    }
    handle->native = tecs_app_create(&desc);
    if (handle->native == NULL) {
        tecs_lua_release(desc.user);
        tecs_lua_raise(L);
    }
    // Never collected: a finalizer is no place to run shutdown phases.
    lua_pushvalue(L, object);
    (void)luaL_ref(L, LUA_REGISTRYINDEX);

    if (desc.mcp_port != 0) {
        // Loading it adds the tools that only Lua can have.
        tecs_lua_require(L, "tecs.io.mcp");
    }
    tecs_lua_push_world(L, tecs_app_world(handle->native));
    lua_setfield(L, object, "world");
    add_part(L, object, "window", &tecs_lua_window_class);
    add_part(L, object, "input", &tecs_lua_input_class);
    add_part(L, object, "assets", &tecs_lua_assets_class);
    add_part(L, object, "_renderer", &tecs_lua_renderer_class);
    lua_settop(L, object);
    return 1;
}

/// The fields that change.
static int get_field(lua_State *L)
{
    const tecs_app *app = tecs_lua_check_app(L, 1);
    const char *name = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "";
    tecs_app_status status = tecs_app_get_status(app);
    if (strcmp(name, "frame") == 0) {
        lua_pushnumber(L, (double)status.frame);
    } else if (strcmp(name, "elapsed") == 0) {
        lua_pushnumber(L, status.elapsed);
    } else if (strcmp(name, "suspended") == 0) {
        lua_pushboolean(L, status.suspended);
    } else if (strcmp(name, "mcp") == 0 && tecs_mcp_port() != 0) {
        tecs_lua_require(L, "tecs.io.mcp");
    } else if (strcmp(name, "renderer") == 0 && tecs_app_renderer(app) != NULL) {
        lua_getfield(L, 1, "_renderer");
    } else {
        lua_pushnil(L);
    }
    return 1;
}

static tecs_app *check_idle_app(lua_State *L, const char *action)
{
    tecs_app *app = tecs_lua_check_app(L, 1);
    tecs_lua_check(L, tecs_app_check_idle(app, action));
    return app;
}

/// Any failure of a run is an outcome, even a system's bad argument.
static int return_run_outcome(lua_State *L, tecs_result result)
{
    return tecs_lua_return_outcome(L, result == TECS_OK ? TECS_OK : TECS_ERR_CALLBACK);
}

static int run(lua_State *L)
{
    return return_run_outcome(L, tecs_app_run(check_idle_app(L, "run")));
}

static int start(lua_State *L)
{
    return return_run_outcome(L, tecs_app_start(check_idle_app(L, "start")));
}

static int stop(lua_State *L)
{
    return return_run_outcome(L, tecs_app_stop(check_idle_app(L, "stop")));
}

static int step(lua_State *L)
{
    tecs_app *app = check_idle_app(L, "step");
    if (tecs_app_get_status(app).state == TECS_APP_CREATED) {
        tecs_lua_error(L, "step: the application has not started; call app:start() first");
    }
    lua_pushboolean(L, tecs_app_step(app));
    return 1;
}

static int request_quit(lua_State *L)
{
    tecs_app_request_quit(tecs_lua_check_app(L, 1));
    return 0;
}

static int get_state(lua_State *L)
{
    static const char *const names[] = {
        [TECS_APP_CREATED] = "created",
        [TECS_APP_RUNNING] = "running",
        [TECS_APP_STOPPED] = "stopped",
    };
    lua_pushstring(L, names[tecs_app_get_status(tecs_lua_check_app(L, 1)).state]);
    return 1;
}

static int crashed(lua_State *L)
{
    lua_pushstring(L, tecs_app_crashed(tecs_lua_check_app(L, 1)));
    return 1;
}

static int clear_crash(lua_State *L)
{
    return tecs_lua_return_outcome(L, tecs_app_clear_crash(tecs_lua_check_app(L, 1)));
}

static int stage_checkpoint(lua_State *L)
{
    tecs_app *app = tecs_lua_check_app(L, 1);
    size_t size = 0;
    const char *bytes = tecs_lua_check_bytes(L, 2, "stageCheckpoint: the bytes", &size);
    tecs_lua_check(L, tecs_app_stage_checkpoint(app, bytes, size));
    return 0;
}

static int read_checkpoint(lua_State *L)
{
    const tecs_app *app = tecs_lua_check_app(L, 1);
    tecs_buffer *bytes = tecs_lua_new_buffer(L);
    tecs_result result = tecs_app_read_checkpoint(app, bytes);
    if (result == TECS_ERR_NOT_FOUND) {
        lua_pushnil(L);
        return 1;
    }
    return tecs_lua_return_bytes(L, result, bytes);
}

static int target_size(lua_State *L)
{
    tecs_extent size = tecs_app_target_size(tecs_lua_check_app(L, 1));
    return tecs_lua_return_pair(L, size.width, size.height);
}

static int pointer_world(lua_State *L)
{
    tecs_point point = tecs_app_pointer_world(tecs_lua_check_app(L, 1));
    return tecs_lua_return_pair(L, point.x, point.y);
}

int tecs_lua_open_app(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"create", create},
        {"getField", get_field},
        {"run", run},
        {"start", start},
        {"step", step},
        {"stop", stop},
        {"requestQuit", request_quit},
        {"getState", get_state},
        {"crashed", crashed},
        {"clearCrash", clear_crash},
        {"stageCheckpoint", stage_checkpoint},
        {"readCheckpoint", read_checkpoint},
        {"targetSize", target_size},
        {"pointerWorld", pointer_world},
        {NULL, NULL},
    };
    return tecs_lua_return_module(L, functions);
}
