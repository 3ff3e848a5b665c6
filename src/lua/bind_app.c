/// Converts Lua arguments for applications.
#include "lua/engine.h"

#include "app/app.h"
#include "lua/audio/bindings.h"
#include "lua/gfx/frame.h"
#include "lua/gfx3d/bindings.h"
#include "lua/io.h"

#include <string.h>

enum {
    CONFIG_FIELD_CAPACITY = 64
};

static const char launch_key[] = "tecs.launch";

static void free_app(void *app)
{
    (void)tecs_app_destroy(app);
}

static const tecs_lua_class app_class = {"application", free_app};

void tecs_lua_set_launch(lua_State *L, const tecs_lua_launch *launch)
{
    lua_pushlightuserdata(L, (void *)launch);
    lua_setfield(L, LUA_REGISTRYINDEX, launch_key);
}

tecs_app *tecs_lua_to_app(lua_State *L, int index)
{
    return tecs_lua_to_native(L, index, &app_class);
}

tecs_app *tecs_lua_check_app(lua_State *L, int index)
{
    return tecs_lua_check_object(L, index, &app_class);
}

/// Lua's config is flat: the options of the world and the renderer sit beside the application's.
static void decode_flat_options(lua_State *L, tecs_app_desc *desc)
{
    static const char *const others[] = {"plugin", "window", "logLevel", "watch", "audio",
        "ambientLight", "bloom", "meshes", "sprites", "mcpPort", NULL};
    const struct {
        const tecs_struct *layout;
        uint32_t offset;
    } parts[] = {
        {&tecs_app_options_layout, 0},
        {&tecs_lua_world_options, offsetof(tecs_app_desc, world)},
        {&tecs_renderer_options_layout, offsetof(tecs_app_desc, renderer)},
    };

    tecs_field fields[CONFIG_FIELD_CAPACITY];
    tecs_struct config = {
        "newApplication", sizeof *desc, TECS_ALIGNOF(tecs_app_desc), fields, 0, NULL};
    for (size_t part = 0; part < TECS_COUNT_OF(parts); part++) {
        const tecs_struct *layout = parts[part].layout;
        if (config.field_count + layout->field_count > CONFIG_FIELD_CAPACITY) {
            tecs_lua_error(L, "the engine has more options than its binding has room for");
        }
        for (uint32_t i = 0; i < layout->field_count; i++) {
            fields[config.field_count] = layout->fields[i];
            fields[config.field_count++].offset += parts[part].offset;
        }
        if (layout->defaults != NULL) {
            memcpy((char *)desc + parts[part].offset, layout->defaults, layout->size);
        }
    }
    tecs_lua_update_struct(L, 1, &config, desc, others);
}

static void decode_watch(lua_State *L, tecs_app_desc *desc, tecs_watch_options *options)
{
    lua_getfield(L, 1, "watch");
    desc->watch = lua_toboolean(L, -1);
    if (lua_istable(L, -1)) {
        tecs_lua_check_struct(L, lua_gettop(L), &tecs_watch_options_layout, options, NULL);
        desc->watch_options = options;
    } else if (desc->watch && !lua_isboolean(L, -1)) {
        tecs_lua_refuse(L, -1, "newApplication: watch", "true, false or a table");
    }
}

/// From the table at index 1. The result may point to `watch`.
static tecs_app_desc decode_config(lua_State *L, tecs_watch_options *watch)
{
    lua_getfield(L, LUA_REGISTRYINDEX, launch_key);
    const tecs_lua_launch *launch = lua_touserdata(L, -1);

    tecs_app_desc desc = {.world.registry = tecs_lua_registry(tecs_lua_host(L))};
    decode_flat_options(L, &desc);
    tecs_lua_decode_lighting(L, 1, &desc.renderer);
    lua_getfield(L, 1, "audio");
    desc.audio = tecs_lua_check_audio_options(L, -1);
    lua_getfield(L, 1, "meshes");
    desc.meshes = tecs_lua_check_meshes_options(L, -1);
    lua_getfield(L, 1, "sprites");
    desc.no_sprites =
        !lua_isnil(L, -1) && !tecs_lua_check_boolean(L, -1, "newApplication: sprites");
    decode_watch(L, &desc, watch);
    desc.window = launch != NULL ? launch->window : tecs_lua_default_window_options();
    lua_getfield(L, 1, "window");
    tecs_lua_update_window_options(L, -1, &desc.window);
    lua_getfield(L, 1, "logLevel");
    if (!lua_isnil(L, -1)) {
        desc.log_level = tecs_lua_check_log_level(L, -1, "newApplication: logLevel");
    }
    lua_getfield(L, 1, "mcpPort");
    if (!lua_isnil(L, -1)) {
        int64_t port = tecs_lua_check_integer(L, -1, "newApplication: mcpPort", 0, UINT16_MAX);
        desc.mcp_port = port != 0 ? (int32_t)port : TECS_MCP_ANY_PORT;
    }
    if (launch != NULL) {
        desc.name = launch->name;
        desc.identifier = launch->identifier;
        tecs_run_flags_apply(launch->flags, &desc);
    }
    return desc;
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
    tecs_app_desc desc = decode_config(L, &watch);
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
