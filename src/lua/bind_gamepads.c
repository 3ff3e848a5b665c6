/// Converts Lua arguments for gamepads. Each function takes the input, and most a pad's serial.
#include "lua/input.h"

#include "platform/events.h"
#include "tecs/platform/gamepad.h"

enum {
    NAME_INDEX = 3,
    OPTION_INDEX,
    LAST_INDEX,
};

static tecs_gamepad check_pad(lua_State *L)
{
    return (tecs_gamepad){(uint32_t)tecs_lua_check_integer(L, 2, "the gamepad", 1, UINT32_MAX)};
}

/// Events give numbers, which start at 0.
static uint32_t check_part(lua_State *L, const char *what, const tecs_name_table *names, int count)
{
    if (lua_type(L, NAME_INDEX) == LUA_TNUMBER) {
        return (uint32_t)tecs_lua_check_integer(L, NAME_INDEX, what, 0, count - 1);
    }
    return tecs_lua_check_named(L, NAME_INDEX, what, names, 0);
}

static tecs_pad_button check_button(lua_State *L)
{
    return check_part(L, "the button", &tecs_pad_button_names, TECS_PAD_BUTTON_COUNT);
}

static tecs_pad_axis check_axis(lua_State *L)
{
    return check_part(L, "the axis", &tecs_pad_axis_names, TECS_AXIS_COUNT);
}

static int at(lua_State *L)
{
    const tecs_input *input = tecs_lua_check_input(L, 1);
    int64_t index = tecs_lua_check_integer(L, 2, "gamepad: the index", 1, INT32_MAX);
    lua_pushnumber(L, tecs_gamepad_at(input, (uint32_t)index - 1).serial);
    return 1;
}

static int by_id(lua_State *L)
{
    const tecs_input *input = tecs_lua_check_input(L, 1);
    int64_t id = tecs_lua_check_integer(L, 2, "gamepadById: the id", 0, UINT32_MAX);
    lua_pushnumber(L, tecs_gamepad_by_id(input, (uint32_t)id).serial);
    return 1;
}

static int describe(lua_State *L)
{
    tecs_gamepad_info info = tecs_gamepad_describe(tecs_lua_check_input(L, 1), check_pad(L));
    lua_pushboolean(L, info.connected);
    lua_pushnumber(L, info.id);
    lua_pushstring(L, info.name);
    lua_pushstring(L, info.guid);
    return 4;
}

static int ask(lua_State *L,
    bool (*question)(const tecs_input *, tecs_gamepad, tecs_pad_button, tecs_input_layer))
{
    const tecs_input *input = tecs_lua_check_input(L, 1);
    tecs_pad_button button = check_button(L);
    tecs_input_layer layer = tecs_lua_check_input_layer(L, OPTION_INDEX);
    lua_pushboolean(L, question(input, check_pad(L), button, layer));
    return 1;
}

static int button_down(lua_State *L)
{
    return ask(L, tecs_gamepad_down);
}

static int button_pressed(lua_State *L)
{
    return ask(L, tecs_gamepad_pressed);
}

static int button_released(lua_State *L)
{
    return ask(L, tecs_gamepad_released);
}

static int axis(lua_State *L)
{
    const tecs_input *input = tecs_lua_check_input(L, 1);
    tecs_pad_axis which = check_axis(L);
    double dead_zone = TECS_DEAD_ZONE;
    if (!lua_isnoneornil(L, OPTION_INDEX)) {
        dead_zone = tecs_lua_check_number(L, OPTION_INDEX, "axis: the dead zone");
    }
    if (dead_zone < 0 || dead_zone >= 1) {
        tecs_lua_refuse(L, OPTION_INDEX, "axis: the dead zone", "at least 0 and less than 1");
    }
    tecs_input_layer layer = tecs_lua_check_input_layer(L, LAST_INDEX);
    lua_pushnumber(L, tecs_gamepad_value(input, check_pad(L), which, (float)dead_zone, layer));
    return 1;
}

static int has_button(lua_State *L)
{
    const tecs_input *input = tecs_lua_check_input(L, 1);
    lua_pushboolean(L, tecs_gamepad_has_button(input, check_pad(L), check_button(L)));
    return 1;
}

static int has_axis(lua_State *L)
{
    const tecs_input *input = tecs_lua_check_input(L, 1);
    lua_pushboolean(L, tecs_gamepad_has_axis(input, check_pad(L), check_axis(L)));
    return 1;
}

static int power(lua_State *L)
{
    static const char *const states[] = {
        "unknown", "onBattery", "noBattery", "charging", "charged"};

    tecs_power found = tecs_gamepad_power(tecs_lua_check_input(L, 1), check_pad(L));
    lua_pushstring(L, states[found.state]);
    if (found.percent < 0) {
        return 1;
    }
    lua_pushinteger(L, found.percent);
    return 2;
}

static int rumble(lua_State *L)
{
    const tecs_input *input = tecs_lua_check_input(L, 1);
    float low = (float)tecs_lua_check_number(L, NAME_INDEX, "rumble: low");
    float high = (float)tecs_lua_check_number(L, OPTION_INDEX, "rumble: high");
    double seconds = tecs_lua_check_number(L, LAST_INDEX, "rumble: seconds");
    return tecs_lua_return_outcome(L, tecs_gamepad_rumble(input, check_pad(L), low, high, seconds));
}

int tecs_lua_open_gamepads(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"at", at},
        {"byId", by_id},
        {"describe", describe},
        {"buttonDown", button_down},
        {"buttonPressed", button_pressed},
        {"buttonReleased", button_released},
        {"axis", axis},
        {"hasButton", has_button},
        {"hasAxis", has_axis},
        {"power", power},
        {"rumble", rumble},
        {NULL, NULL},
    };
    return tecs_lua_return_module(L, functions);
}
