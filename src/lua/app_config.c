/// Converts the config of `tecs.newApplication`.
#include "lua/engine.h"

#include "app/app.h"
#include "lua/audio/bindings.h"
#include "lua/gfx/frame.h"
#include "lua/gfx3d/bindings.h"

#include <string.h>

enum {
    CONFIG_FIELD_CAPACITY = 64
};

static const char launch_key[] = "tecs.launch";

void tecs_lua_set_launch(lua_State *L, const tecs_lua_launch *launch)
{
    lua_pushlightuserdata(L, (void *)launch);
    lua_setfield(L, LUA_REGISTRYINDEX, launch_key);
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

tecs_app_desc tecs_lua_check_app_config(lua_State *L, tecs_watch_options *watch)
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
