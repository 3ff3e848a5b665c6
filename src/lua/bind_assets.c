/// Converts Lua arguments for assets. Lua knows an asset by its id.
#include "lua/engine.h"

#include "assets/assets.h"
#include "formats/image.h"
#include "lua/io.h"
#include "lua/models/bindings.h"

#include <string.h>

const tecs_lua_class tecs_lua_assets_class = {"set of assets", NULL};

/// Nil stands for the current ones.
static tecs_assets *check_assets(lua_State *L)
{
    return lua_isnil(L, 1) ? tecs_assets_current()
                           : tecs_app_assets(tecs_lua_check_object(L, 1, &tecs_lua_assets_class));
}

static tecs_asset check_asset(lua_State *L, int index)
{
    return (tecs_asset){(uint64_t)tecs_lua_check_integer(L, index, "an asset", 0, INT64_MAX)};
}

static int start(lua_State *L)
{
    tecs_assets *assets = check_assets(L);
    const char *kind = tecs_lua_check_string(L, 2, "an asset's kind");
    const char *path = tecs_lua_check_string(L, 3, "an asset's path");
    tecs_asset asset;
    tecs_result result = tecs_assets_start(assets, kind, path, &asset);
    if (result == TECS_ERR_STATE) {
        tecs_lua_raise(L);
    }
    if (result != TECS_OK) {
        return tecs_lua_return_failure(L, result);
    }
    lua_pushnumber(L, (double)asset.id);
    return 1;
}

static int reload(lua_State *L)
{
    tecs_assets *assets = check_assets(L);
    if (assets->closed) {
        tecs_lua_error(L, "cannot reload an asset: its application has stopped");
    }
    return tecs_lua_return_done(L, tecs_assets_reload(assets, check_asset(L, 2)));
}

static int pending(lua_State *L)
{
    lua_pushnumber(L, tecs_assets_pending(check_assets(L)));
    return 1;
}

static int drain(lua_State *L)
{
    return tecs_lua_return_done(L, tecs_assets_drain(check_assets(L)));
}

static int wait_for(lua_State *L)
{
    return tecs_lua_return_done(L, tecs_asset_wait(check_asset(L, 1)));
}

static void push_image(lua_State *L, const void *value)
{
    const tecs_asset_image *image = value;
    lua_newtable(L);
    lua_pushnumber(L, image->width);
    lua_setfield(L, -2, "width");
    lua_pushnumber(L, image->height);
    lua_setfield(L, -2, "height");
    lua_pushlstring(L, (const char *)image->pixels,
        tecs_bitmap_size(&(tecs_bitmap){image->width, image->height, NULL}));
    lua_setfield(L, -2, "pixels");
}

static void push_sound(lua_State *L, const void *value)
{
    const tecs_asset_sound *sound = value;
    lua_newtable(L);
    lua_pushnumber(L, sound->frequency);
    lua_setfield(L, -2, "frequency");
    lua_pushnumber(L, sound->channels);
    lua_setfield(L, -2, "channels");
    lua_pushlstring(
        L, (const char *)sound->samples, (size_t)sound->frames * sound->channels * sizeof(float));
    lua_setfield(L, -2, "samples");
}

static void push_bytes(lua_State *L, const void *value)
{
    const tecs_buffer *buffer = value;
    lua_pushlstring(L, (const char *)buffer->bytes, buffer->size);
}

/// A kind with no entry here is an address, for the FFI.
static const struct {
    const char *kind;
    void (*push)(lua_State *L, const void *value);
} pushers[] = {{"bytes", push_bytes}, {"document", push_bytes}, {"font", push_bytes},
    {"shader", push_bytes}, {"image", push_image}, {"sound", push_sound},
    {"model", tecs_lua_push_model_data}, {"texture", tecs_lua_push_texture}};

static int value(lua_State *L)
{
    tecs_asset asset = check_asset(L, 1);
    const void *resident = tecs_asset_value(asset);
    if (resident == NULL) {
        return 0;
    }
    for (size_t i = 0; i < TECS_COUNT_OF(pushers); i++) {
        if (strcmp(pushers[i].kind, tecs_asset_kind_of(asset)->name) == 0) {
            pushers[i].push(L, resident);
            return 1;
        }
    }
    lua_pushlightuserdata(L, (void *)resident);
    return 1;
}

static int state(lua_State *L)
{
    static const char *const names[] = {
        [TECS_ASSET_RELEASED] = "released",
        [TECS_ASSET_LOADING] = "loading",
        [TECS_ASSET_RESIDENT] = "resident",
        [TECS_ASSET_FAILED] = "failed",
    };
    lua_pushstring(L, names[tecs_asset_state_of(check_asset(L, 1))]);
    return 1;
}

static int failure(lua_State *L)
{
    lua_pushstring(L, tecs_asset_failure_of(check_asset(L, 1)));
    return 1;
}

static int revision(lua_State *L)
{
    lua_pushnumber(L, tecs_asset_revision(check_asset(L, 1)));
    return 1;
}

static int retain(lua_State *L)
{
    tecs_lua_check(L, tecs_asset_retain(check_asset(L, 1)));
    return 0;
}

static int release(lua_State *L)
{
    tecs_asset_release(check_asset(L, 1));
    return 0;
}

int tecs_lua_open_assets(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"start", start},
        {"reload", reload},
        {"pending", pending},
        {"drain", drain},
        {"wait", wait_for},
        {"value", value},
        {"state", state},
        {"failure", failure},
        {"revision", revision},
        {"retain", retain},
        {"release", release},
        {NULL, NULL},
    };
    return tecs_lua_return_module(L, functions);
}
