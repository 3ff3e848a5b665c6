/// Converts Lua arguments for input actions.
#include "lua/input.h"

#include "platform/events.h"
#include "tecs/platform/actions.h"

/// A name that was never bound is most likely misspelt.
static const char *check_action(lua_State *L, const tecs_input *input, int index)
{
    const char *action = tecs_lua_check_string(L, index, "the action");
    if (!tecs_action_exists(input, action)) {
        tecs_lua_error(L, "there is no action named '%s'; make it with input:bind", action);
    }
    return action;
}

static int bind(lua_State *L)
{
    tecs_input *input = tecs_lua_check_input(L, 1);
    const char *action = tecs_lua_check_string(L, 2, "bind: the action");
    if (!lua_istable(L, 3)) {
        tecs_lua_refuse(L, 3, "bind: the bindings", "a list of strings");
    }
    // One too many is enough to be refused.
    const char *bindings[TECS_MAX_ACTION_BINDINGS + 2] = {0};
    for (int i = 0; i < (int)lua_objlen(L, 3) && i <= (int)TECS_MAX_ACTION_BINDINGS; i++) {
        lua_rawgeti(L, 3, i + 1);
        bindings[i] = tecs_lua_check_string(L, -1, "bind: a binding");
        lua_pop(L, 1);
    }
    tecs_lua_check(L, tecs_action_bind(input, action, bindings));
    return 0;
}

static int ask(lua_State *L, bool (*question)(const tecs_input *, const char *, tecs_input_layer))
{
    const tecs_input *input = tecs_lua_check_input(L, 1);
    const char *action = check_action(L, input, 2);
    lua_pushboolean(L, question(input, action, tecs_lua_check_input_layer(L, 3)));
    return 1;
}

static int down(lua_State *L)
{
    return ask(L, tecs_action_down);
}

static int pressed(lua_State *L)
{
    return ask(L, tecs_action_pressed);
}

static int released(lua_State *L)
{
    return ask(L, tecs_action_released);
}

static int value(lua_State *L)
{
    const tecs_input *input = tecs_lua_check_input(L, 1);
    const char *action = check_action(L, input, 2);
    lua_pushnumber(L, tecs_action_value(input, action, tecs_lua_check_input_layer(L, 3)));
    return 1;
}

static int vector(lua_State *L)
{
    const tecs_input *input = tecs_lua_check_input(L, 1);
    const char *sides[4];
    int index = 2;
    for (size_t i = 0; i < TECS_COUNT_OF(sides); i++) {
        sides[i] = check_action(L, input, index++);
    }
    tecs_direction direction = tecs_action_vector(
        input, sides[0], sides[1], sides[2], sides[3], tecs_lua_check_input_layer(L, index));
    return tecs_lua_return_pair(L, direction.x, direction.y);
}

static int bindings(lua_State *L)
{
    const tecs_input *input = tecs_lua_check_input(L, 1);
    lua_newtable(L);
    for (uint32_t i = 0; tecs_action_name(input, i) != NULL; i++) {
        const char *action = tecs_action_name(input, i);
        lua_newtable(L);
        for (uint32_t j = 0; tecs_action_binding(input, action, j) != NULL; j++) {
            lua_pushstring(L, tecs_action_binding(input, action, j));
            lua_rawseti(L, -2, (int)j + 1);
        }
        lua_setfield(L, -2, action);
    }
    return 1;
}

static int last_pressed(lua_State *L)
{
    lua_pushstring(L, tecs_input_last_pressed(tecs_lua_check_input(L, 1)));
    return 1;
}

static int key_name(lua_State *L)
{
    (void)tecs_lua_check_input(L, 1);
    uint32_t key = tecs_lua_check_named(L, 2, "the key", &tecs_key_names, TECS_KEY_COUNT - 1);
    lua_pushstring(L, tecs_key_label((tecs_key)key));
    return 1;
}

int tecs_lua_open_actions(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"bind", bind},
        {"down", down},
        {"pressed", pressed},
        {"released", released},
        {"value", value},
        {"vector", vector},
        {"bindings", bindings},
        {"lastPressed", last_pressed},
        {"keyName", key_name},
        {NULL, NULL},
    };
    return tecs_lua_return_module(L, functions);
}
