/// Converts Lua arguments for input state and the mouse pointer.
#include "lua/input.h"

#include "platform/events.h"
#include "platform/window.h"

#include <string.h>

const tecs_lua_class tecs_lua_input_class = {"input", NULL};

static tecs_app *check_owner(lua_State *L)
{
    return tecs_lua_check_object(L, 1, &tecs_lua_input_class);
}

tecs_input *tecs_lua_check_input(lua_State *L, int index)
{
    return tecs_app_input(tecs_lua_check_object(L, index, &tecs_lua_input_class));
}

tecs_input_layer tecs_lua_check_input_layer(lua_State *L, int index)
{
    if (lua_isnoneornil(L, index)) {
        return TECS_INPUT_BASE;
    }
    if (lua_istable(L, index)) {
        lua_getfield(L, index, "_layer");
        if (lua_type(L, -1) == LUA_TNUMBER) {
            return tecs_input_layer_from_id(tecs_lua_check_uint32(L, -1, "the layer"));
        }
    }
    tecs_lua_refuse(L, index, "the layer", "one from input:pushLayer");
}

/// SDL compares a name with every key's in turn, so the first upvalue remembers the answers.
static tecs_key check_key(lua_State *L)
{
    lua_settop(L, 3);
    lua_pushvalue(L, 2);
    lua_rawget(L, lua_upvalueindex(1));
    if (!lua_isnil(L, -1)) {
        return (tecs_key)lua_tointeger(L, -1);
    }
    uint32_t key = tecs_lua_check_named(L, 2, "the key", &tecs_key_names, TECS_KEY_COUNT - 1);
    lua_pushvalue(L, 2);
    lua_pushinteger(L, key);
    lua_rawset(L, lua_upvalueindex(1));
    return (tecs_key)key;
}

static int ask_key(lua_State *L, bool (*ask)(const tecs_input *, tecs_key, tecs_input_layer))
{
    const tecs_input *input = tecs_lua_check_input(L, 1);
    tecs_key key = check_key(L);
    lua_pushboolean(L, ask(input, key, tecs_lua_check_input_layer(L, 3)));
    return 1;
}

static int ask_button(
    lua_State *L, bool (*ask)(const tecs_input *, tecs_mouse_button, tecs_input_layer))
{
    const tecs_input *input = tecs_lua_check_input(L, 1);
    uint32_t button =
        tecs_lua_check_named(L, 2, "the button", &tecs_mouse_button_names, TECS_MOUSE_X2);
    lua_pushboolean(L, ask(input, (tecs_mouse_button)button, tecs_lua_check_input_layer(L, 3)));
    return 1;
}

static int key_down(lua_State *L)
{
    return ask_key(L, tecs_key_down);
}

static int key_pressed(lua_State *L)
{
    return ask_key(L, tecs_key_pressed);
}

static int key_released(lua_State *L)
{
    return ask_key(L, tecs_key_released);
}

static int mouse_down(lua_State *L)
{
    return ask_button(L, tecs_mouse_down);
}

static int mouse_pressed(lua_State *L)
{
    return ask_button(L, tecs_mouse_pressed);
}

static int mouse_released(lua_State *L)
{
    return ask_button(L, tecs_mouse_released);
}

static int modifier_down(lua_State *L)
{
    static const char *const names[] = {"shift", "ctrl", "alt", "gui", "capsLock", NULL};
    static const tecs_modifier masks[] = {TECS_MODIFIER_SHIFT, TECS_MODIFIER_CTRL,
        TECS_MODIFIER_ALT, TECS_MODIFIER_GUI, TECS_MODIFIER_CAPS_LOCK};

    const tecs_input *input = tecs_lua_check_input(L, 1);
    tecs_modifier mask = masks[tecs_lua_check_choice(L, 2, "the modifier", names)];
    lua_pushboolean(L, tecs_modifier_down(input, mask, tecs_lua_check_input_layer(L, 3)));
    return 1;
}

/// The fields that change.
static int get_field(lua_State *L)
{
    tecs_mouse mouse = tecs_input_mouse(tecs_lua_check_input(L, 1));
    tecs_typing typing = tecs_input_typing(tecs_lua_check_input(L, 1));
    const struct {
        const char *name;
        double value;
    } fields[] = {
        {"mouseX", mouse.x},
        {"mouseY", mouse.y},
        {"mouseDeltaX", mouse.delta_x},
        {"mouseDeltaY", mouse.delta_y},
        {"wheelX", mouse.wheel_x},
        {"wheelY", mouse.wheel_y},
        {"wheelTicksX", mouse.wheel_ticks_x},
        {"wheelTicksY", mouse.wheel_ticks_y},
        {"compositionStart", typing.composition_start},
        {"compositionLength", typing.composition_length},
    };
    const char *name = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "";
    for (size_t i = 0; i < TECS_COUNT_OF(fields); i++) {
        if (strcmp(name, fields[i].name) == 0) {
            lua_pushnumber(L, fields[i].value);
            return 1;
        }
    }
    if (strcmp(name, "text") == 0) {
        lua_pushstring(L, typing.text);
    } else {
        lua_pushstring(L, strcmp(name, "composition") == 0 ? typing.composition : NULL);
    }
    return 1;
}

static int touches(lua_State *L)
{
    typedef tecs_touch tecs_described;
    static const tecs_field fields[] = {TECS_FIELD(x), TECS_FIELD(y),
        TECS_FIELD_AS(normal_x, "normalX"), TECS_FIELD_AS(normal_y, "normalY"),
        TECS_FIELD(pressure)};
    static const tecs_struct layout = {
        "touch", sizeof(tecs_touch), TECS_ALIGNOF(tecs_touch), fields, TECS_COUNT_OF(fields), NULL};

    const tecs_input *input = tecs_lua_check_input(L, 1);
    tecs_touch_list list = tecs_input_touches(input, tecs_lua_check_input_layer(L, 2));
    lua_newtable(L);
    for (uint32_t i = 0; i < list.count; i++) {
        tecs_lua_push_struct(L, &layout, &list.items[i]);
        tecs_lua_set_touch_id(L, "device", list.items[i].device);
        tecs_lua_set_touch_id(L, "finger", list.items[i].finger);
        lua_rawseti(L, -2, (int)i + 1);
    }
    return 1;
}

/// Takes the area itself.
static int start_text_input(lua_State *L)
{
    typedef tecs_text_area tecs_described;
    static const tecs_field fields[] = {
        TECS_FIELD(x), TECS_FIELD(y), TECS_FIELD(width), TECS_FIELD(height), TECS_FIELD(cursor)};
    static const tecs_struct layout = {"startTextInput: area", sizeof(tecs_text_area),
        TECS_ALIGNOF(tecs_text_area), fields, TECS_COUNT_OF(fields), NULL};

    lua_settop(L, 3);
    tecs_input *input = tecs_lua_check_input(L, 1);
    tecs_input_layer layer = tecs_lua_check_input_layer(L, 2);
    tecs_text_area area;
    tecs_lua_check_struct(L, 3, &layout, &area, NULL);
    return tecs_lua_return_outcome(
        L, tecs_input_start_text(input, layer, lua_isnil(L, 3) ? NULL : &area));
}

static int stop_text_input(lua_State *L)
{
    tecs_input_stop_text(tecs_lua_check_input(L, 1));
    return 0;
}

static int push_layer(lua_State *L)
{
    tecs_input *input = tecs_lua_check_input(L, 1);
    const char *name = tecs_lua_check_string(L, 2, "pushLayer: the name");
    bool blocking = lua_isnoneornil(L, 3) || tecs_lua_check_boolean(L, 3, "pushLayer: blocking");
    if (tecs_input_push_layer(input, name, blocking).id == 0) {
        tecs_lua_raise(L);
    }
    return 0;
}

static int clear_edges(lua_State *L)
{
    tecs_input_clear_edges(tecs_lua_check_input(L, 1));
    return 0;
}

static int pop_layer(lua_State *L)
{
    lua_pushboolean(L, tecs_input_pop_layer(tecs_lua_check_input(L, 1)));
    return 1;
}

/// Its id and its name.
static int top_layer(lua_State *L)
{
    const tecs_input *input = tecs_lua_check_input(L, 1);
    tecs_input_layer layer = tecs_input_top_layer(input);
    lua_pushnumber(L, layer.id);
    lua_pushstring(L, tecs_input_layer_name(input, layer));
    return 2;
}

static int can_read(lua_State *L)
{
    const tecs_input *input = tecs_lua_check_input(L, 1);
    lua_pushboolean(L, tecs_input_can_read(input, tecs_lua_check_input_layer(L, 2)));
    return 1;
}

static int switch_pointer(lua_State *L, const char *what, tecs_result (*set)(tecs_window *, bool))
{
    tecs_window *window = tecs_app_window(check_owner(L));
    return tecs_lua_return_outcome(L, set(window, tecs_lua_check_boolean(L, 2, what)));
}

static int set_relative_mouse_mode(lua_State *L)
{
    return switch_pointer(L, "setRelativeMouseMode: the argument", tecs_window_set_relative_mouse);
}

static int capture_mouse(lua_State *L)
{
    return switch_pointer(L, "captureMouse: the argument", tecs_window_capture_mouse);
}

static int show_cursor(lua_State *L)
{
    return switch_pointer(L, "showCursor: the argument", tecs_window_show_cursor);
}

static int warp_mouse(lua_State *L)
{
    tecs_window *window = tecs_app_window(check_owner(L));
    float x = (float)tecs_lua_check_number(L, 2, "warpMouse: x");
    float y = (float)tecs_lua_check_number(L, 3, "warpMouse: y");
    return tecs_lua_return_outcome(L, tecs_window_warp_mouse(window, x, y));
}

static int set_cursor(lua_State *L)
{
    tecs_window *window = tecs_app_window(check_owner(L));
    uint32_t cursor = TECS_CURSOR_DEFAULT;
    if (!lua_isnoneornil(L, 2)) {
        cursor = tecs_lua_check_choice(L, 2, "setCursor: the name", tecs_cursor_names);
    }
    return tecs_lua_return_outcome(L, tecs_window_set_cursor(window, (tecs_cursor)cursor));
}

int tecs_lua_open_input(lua_State *L)
{
    static const luaL_Reg key_functions[] = {
        {"keyDown", key_down},
        {"keyPressed", key_pressed},
        {"keyReleased", key_released},
        {NULL, NULL},
    };
    static const luaL_Reg functions[] = {
        {"mouseDown", mouse_down},
        {"mousePressed", mouse_pressed},
        {"mouseReleased", mouse_released},
        {"modifierDown", modifier_down},
        {"getField", get_field},
        {"touches", touches},
        {"startTextInput", start_text_input},
        {"stopTextInput", stop_text_input},
        {"pushLayer", push_layer},
        {"clearEdges", clear_edges},
        {"popLayer", pop_layer},
        {"topLayer", top_layer},
        {"canRead", can_read},
        {"setRelativeMouseMode", set_relative_mouse_mode},
        {"captureMouse", capture_mouse},
        {"showCursor", show_cursor},
        {"warpMouse", warp_mouse},
        {"setCursor", set_cursor},
        {NULL, NULL},
    };
    (void)tecs_lua_return_module(L, functions);
    lua_newtable(L);
    luaL_setfuncs(L, key_functions, 1);
    return 1;
}
