/// Gives Lua the UI's components, its event, and the calls that take a world.
#include "lua/input.h"
#include "lua/ui/bindings.h"

#include <float.h>
#include <string.h>

static int install(lua_State *L)
{
    static const char *const others[] = {"input", "inputLayer", NULL};
    tecs_world *world = tecs_lua_check_world(L, 1);
    if (lua_isnoneornil(L, 2)) {
        tecs_lua_check(L, tecs_ui_install(world, NULL));
        return 0;
    }
    tecs_ui_options options;
    tecs_lua_check_struct(L, 2, &tecs_ui_options_layout, &options, others);
    // In C, zero asks for the default.
    options.wheel_step = options.wheel_step > 0 ? options.wheel_step : FLT_MIN;
    options.drag_threshold = options.drag_threshold > 0 ? options.drag_threshold : FLT_MIN;
    lua_settop(L, 2);
    lua_getfield(L, 2, "input");
    lua_getfield(L, 2, "inputLayer");
    options.input = lua_isnil(L, 3) ? NULL : tecs_lua_check_input(L, 3);
    options.input_layer = tecs_lua_check_input_layer(L, 4);
    tecs_lua_check(L, tecs_ui_install(world, &options));
    return 0;
}

static float check_float(lua_State *L, int index, const char *what)
{
    return (float)tecs_lua_check_number(L, index, what);
}

static int resize(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    float width = check_float(L, 2, "resize: the width");
    float height = check_float(L, 3, "resize: the height");
    float density = lua_isnoneornil(L, 4) ? 1 : check_float(L, 4, "resize: the density");
    tecs_lua_check(L, tecs_ui_resize(world, width, height, density));
    return 0;
}

static int layouts(lua_State *L)
{
    lua_pushnumber(L, (double)tecs_ui_layouts(tecs_lua_check_world(L, 1)));
    return 1;
}

static int reveal(lua_State *L)
{
    static const char *const aligns[] = {"nearest", "start", "center", "end", NULL};
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_entity node = tecs_lua_check_entity(L, 2, "reveal: the node");
    uint32_t align =
        lua_isnoneornil(L, 3) ? 0 : tecs_lua_check_choice(L, 3, "reveal: the alignment", aligns);
    tecs_lua_check(L, tecs_ui_reveal(world, node, (tecs_ui_reveal_align)align));
    return 0;
}

static int bounds_of(lua_State *L)
{
    const tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_rect box;
    tecs_result result =
        tecs_ui_bounds_of(world, tecs_lua_check_entity(L, 2, "boundsOf: the node"), &box);
    if (result == TECS_ERR_NOT_FOUND) {
        lua_pushnil(L);
        return 1;
    }
    tecs_lua_check(L, result);
    int count = tecs_lua_return_pair(L, box.x, box.y);
    return count + tecs_lua_return_pair(L, box.width, box.height);
}

static int hit(lua_State *L)
{
    const tecs_world *world = tecs_lua_check_world(L, 1);
    float x = check_float(L, 2, "hit: x");
    lua_pushnumber(L, (double)tecs_ui_hit(world, x, check_float(L, 3, "hit: y")));
    return 1;
}

static int ask(lua_State *L, tecs_result (*call)(tecs_world *, tecs_entity, bool *))
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    bool done;
    tecs_lua_check(L, call(world, tecs_lua_check_entity(L, 2, "the node"), &done));
    lua_pushboolean(L, done);
    return 1;
}

static int focus(lua_State *L)
{
    return ask(L, tecs_ui_focus);
}

static int push_focus_scope(lua_State *L)
{
    return ask(L, tecs_ui_push_focus_scope);
}

static int pop_focus_scope(lua_State *L)
{
    return ask(L, tecs_ui_pop_focus_scope);
}

static int blur(lua_State *L)
{
    bool done;
    tecs_lua_check(L, tecs_ui_blur(tecs_lua_check_world(L, 1), &done));
    lua_pushboolean(L, done);
    return 1;
}

static int focused(lua_State *L)
{
    lua_pushnumber(L, (double)tecs_ui_focused(tecs_lua_check_world(L, 1)));
    return 1;
}

/// consume(world, payload)
static int consume(lua_State *L)
{
    tecs_ui_consume(tecs_lua_check_world(L, 1), lua_touserdata(L, 2));
    return 0;
}

/// Leaves it to Lua to make assigning to `consumed` reach the event.
static void push_event(lua_State *L, const void *payload)
{
    tecs_lua_require_field(L, "tecs.ui.event", "wrap");
    tecs_lua_push_struct(L, &tecs_event_describe(tecs_ui_event_type())->layout, payload);
    lua_pushvalue(L, 2);
    lua_pushlightuserdata(L, (void *)payload);
    lua_call(L, 3, 1);
}

int tecs_lua_open_ui(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"install", install},
        {"resize", resize},
        {"layouts", layouts},
        {"reveal", reveal},
        {"boundsOf", bounds_of},
        {"hit", hit},
        {"focus", focus},
        {"blur", blur},
        {"focused", focused},
        {"pushFocusScope", push_focus_scope},
        {"popFocusScope", pop_focus_scope},
        {"consume", consume},
        {NULL, NULL},
    };
    const tecs_component components[] = {TECS_ID(tecs_ui_style), TECS_ID(tecs_ui_root),
        TECS_ID(tecs_ui_layout), TECS_ID(tecs_ui_paint), TECS_ID(tecs_ui_corners),
        TECS_ID(tecs_ui_intrinsic), TECS_ID(tecs_ui_scroll), TECS_ID(tecs_ui_scrollbar),
        TECS_ID(tecs_ui_interaction), TECS_ID(tecs_ui_interaction_state),
        TECS_ID(tecs_ui_focus_scope), TECS_ID(tecs_ui_widget), TECS_ID(tecs_ui_button),
        TECS_ID(tecs_ui_checkbox), TECS_ID(tecs_ui_slider), TECS_ID(tecs_ui_text_field)};
    int results = tecs_lua_return_module(L, functions);
    for (size_t index = 0; index < TECS_COUNT_OF(components); index++) {
        tecs_lua_push_component(L, components[index]);
        lua_setfield(L, -2, tecs_component_describe(components[index])->name + strlen("ui."));
    }
    tecs_lua_push_event(L, tecs_ui_event_type(), push_event);
    lua_setfield(L, -2, "Event");
    return results;
}
