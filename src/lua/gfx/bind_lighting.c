/// Converts Lua arguments for lights, shadows, bloom and views.
#include "lua/gfx/frame.h"

#include "lua/gfx/bindings.h"
#include "tecs/gfx/view.h"

static int set_ambient(lua_State *L)
{
    float red = tecs_lua_check_float(L, 1, "setAmbient", "r");
    float green = tecs_lua_check_float(L, 2, "setAmbient", "g");
    float blue = tecs_lua_check_float(L, 3, "setAmbient", "b");
    tecs_lua_check(L, tecs_lighting_set_ambient(red, green, blue));
    return 0;
}

static int ambient(lua_State *L)
{
    tecs_light_color color = tecs_lighting_ambient();
    lua_pushnumber(L, color.r);
    return 1 + tecs_lua_return_pair(L, color.g, color.b);
}

/// Takes a table, true for the defaults, or nil or false for off, which gives null.
static void *check_switch(lua_State *L, int index, const tecs_struct *layout, void *value)
{
    if (!lua_toboolean(L, index)) {
        return NULL;
    }
    if (lua_isboolean(L, index)) {
        lua_pushnil(L);
        index = -1;
    }
    tecs_lua_check_struct(L, index, layout, value, NULL);
    return value;
}

static int return_switch(lua_State *L, bool is_on, const tecs_struct *layout, const void *value)
{
    if (is_on) {
        tecs_lua_push_struct(L, layout, value);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

static int set_shadows(lua_State *L)
{
    tecs_shadows given;
    tecs_lua_check(L, tecs_lighting_set_shadows(check_switch(L, 1, &tecs_shadows_layout, &given)));
    return 0;
}

static int shadows(lua_State *L)
{
    tecs_shadows settings;
    return return_switch(L, tecs_lighting_shadows(&settings), &tecs_shadows_layout, &settings);
}

static int set_bloom(lua_State *L)
{
    tecs_bloom given;
    tecs_lua_check(L, tecs_lighting_set_bloom(check_switch(L, 1, &tecs_bloom_layout, &given)));
    return 0;
}

static int bloom(lua_State *L)
{
    tecs_bloom settings;
    return return_switch(L, tecs_lighting_bloom(&settings), &tecs_bloom_layout, &settings);
}

static int reset(lua_State *L)
{
    (void)L;
    tecs_lighting_reset();
    return 0;
}

void tecs_lua_decode_lighting(lua_State *L, int config, tecs_renderer_options *options)
{
    typedef tecs_renderer_options tecs_described;
    static const tecs_field ambient_field =
        TECS_STRUCT_FIELD(ambient_light, "ambientLight", &tecs_light_color_layout);
    static const tecs_struct layout = {
        .name = "newApplication", .fields = &ambient_field, .field_count = 1};

    // As a field of its own, a colour may go by name or in order.
    lua_createtable(L, 0, 1);
    lua_getfield(L, config, ambient_field.name);
    options->has_ambient_light = !lua_isnil(L, -1);
    options->ambient_light = (tecs_light_color){1.0F, 1.0F, 1.0F};
    lua_setfield(L, -2, ambient_field.name);
    tecs_lua_update_struct(L, -1, &layout, options, NULL);

    lua_getfield(L, config, "bloom");
    (void)check_switch(L, -1, &tecs_bloom_layout, &options->bloom);
}

int tecs_lua_open_lighting(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"setAmbient", set_ambient},
        {"ambient", ambient},
        {"setShadows", set_shadows},
        {"shadows", shadows},
        {"setBloom", set_bloom},
        {"bloom", bloom},
        {"reset", reset},
        {NULL, NULL},
    };
    const tecs_component components[] = {TECS_ID(tecs_point_light2d), TECS_ID(tecs_occluder2d),
        TECS_ID(tecs_drop_shadow2d), TECS_ID(tecs_view)};
    int results = tecs_lua_return_module(L, functions);
    for (size_t index = 0; index < TECS_COUNT_OF(components); index++) {
        tecs_lua_push_component(L, components[index]);
        lua_setfield(L, -2, tecs_component_describe(components[index])->name);
    }
    lua_pushinteger(L, TECS_MAX_LIGHTS);
    lua_setfield(L, -2, "MAX_LIGHTS");
    return results;
}
