/// Binds the state stack.
#include "lua/ecs/bindings.h"

static void call_hook(lua_State *L, void *name)
{
    lua_getfield(L, 1, name);
    lua_getfield(L, -1, "call");
    lua_pushvalue(L, 2);
    lua_call(L, 1, 0);
}

static tecs_result on_enter(tecs_world *world, void *user)
{
    (void)world;
    return tecs_lua_invoke(user, call_hook, "onEnter");
}

static tecs_result on_leave(tecs_world *world, void *user)
{
    (void)world;
    return tecs_lua_invoke(user, call_hook, "onExit");
}

static tecs_result on_blur(tecs_world *world, void *user)
{
    (void)world;
    return tecs_lua_invoke(user, call_hook, "onBlur");
}

static tecs_result on_focus(tecs_world *world, void *user)
{
    (void)world;
    return tecs_lua_invoke(user, call_hook, "onFocus");
}

static tecs_state_hook read_hook(
    lua_State *L, const char *name, tecs_result (*call)(tecs_world *, void *))
{
    static const char *const actions[] = {"keep", "pause", "resume", "disable", "despawn", NULL};
    lua_getfield(L, 3, name);
    tecs_state_hook hook = {.call = tecs_lua_has_field(L, -1, "call") ? call : NULL};
    lua_getfield(L, -1, "apply");
    if (!lua_isnil(L, -1)) {
        const char *what = lua_pushfstring(L, "createState: the action of %s", name);
        hook.apply = TECS_STATE_KEEP + tecs_lua_check_choice(L, -2, what, actions);
    }
    lua_settop(L, 3);
    return hook;
}

/// createState(world, name, policy) returns the id of the tag. Each hook is {apply, call}.
static int create_state(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_state_desc desc = {
        .name = tecs_lua_check_string(L, 2, "createState: the name"),
        .transient = tecs_lua_has_field(L, 3, "transient"),
        .release = tecs_lua_release,
    };
    desc.on_enter = read_hook(L, "onEnter", on_enter);
    desc.on_exit = read_hook(L, "onExit", on_leave);
    desc.on_blur = read_hook(L, "onBlur", on_blur);
    desc.on_focus = read_hook(L, "onFocus", on_focus);
    desc.user = tecs_lua_keep(L, 1, 3);
    tecs_component tag = tecs_state_create(world, &desc);
    tecs_lua_check_taken(L, tag.id != 0 ? TECS_OK : tecs_last_result(), desc.user);
    lua_pushnumber(L, tag.id);
    return 1;
}

static int push_state(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    tecs_lua_check(L, tecs_state_push(world, tecs_lua_check_string(L, 2, "pushState: the name")));
    return 0;
}

static int pop_state(lua_State *L)
{
    tecs_lua_check(L, tecs_state_pop(tecs_lua_check_world(L, 1)));
    return 0;
}

static int peek_state(lua_State *L)
{
    lua_pushstring(L, tecs_state_peek(tecs_lua_check_world(L, 1)));
    return 1;
}

static int list_states(lua_State *L)
{
    tecs_world *world = tecs_lua_check_world(L, 1);
    lua_newtable(L);
    for (uint32_t index = 0; tecs_state_at(world, index) != NULL; index++) {
        lua_pushstring(L, tecs_state_at(world, index));
        lua_rawseti(L, -2, (int)index + 1);
    }
    return 1;
}

const luaL_Reg tecs_lua_state_functions[] = {
    {"createState", create_state},
    {"pushState", push_state},
    {"popState", pop_state},
    {"peekState", peek_state},
    {"listStates", list_states},
    {NULL, NULL},
};
