/// Binds event types.
#include "lua/ecs/bindings.h"

/// registerEvent(name, layout) returns the id. Both may be nil.
static int register_event(lua_State *L)
{
    tecs_event_desc desc = {.name = lua_tostring(L, 1), .registry = tecs_lua_host(L)->registry};
    const tecs_struct *layout = lua_touserdata(L, 2);
    if (layout != NULL) {
        desc.layout = *layout;
    }
    tecs_event event = tecs_event_register(&desc);
    if (event.id == 0) {
        tecs_lua_raise(L);
    }
    lua_pushnumber(L, event.id);
    return 1;
}

/// findEvent(name) returns the id, or 0.
static int find_event(lua_State *L)
{
    const char *name = tecs_lua_check_string(L, 1, "the name of an event");
    lua_pushnumber(L, tecs_event_find(tecs_lua_host(L)->registry, name).id);
    return 1;
}

/// describeEvent(id) returns the name and the layout.
static int describe_event(lua_State *L)
{
    const tecs_event_desc *desc = tecs_event_describe(tecs_lua_to_event(L, 1));
    if (desc == NULL) {
        tecs_lua_error(L, "no event has the id %u", tecs_lua_to_event(L, 1).id);
    }
    lua_pushstring(L, desc->name);
    tecs_lua_push_layout(L, &desc->layout);
    return 2;
}

static void set_pusher(lua_State *L, tecs_event event, tecs_lua_payload_fn push)
{
    lua_rawgeti(L, LUA_REGISTRYINDEX, TECS_LUA_EVENT_PUSHERS);
    *(tecs_lua_payload_fn *)lua_newuserdata(L, sizeof push) = push;
    lua_rawseti(L, -2, (int)event.id);
    lua_pop(L, 1);
}

void tecs_lua_push_event(lua_State *L, tecs_event event, tecs_lua_payload_fn push)
{
    if (event.id == 0) {
        tecs_lua_raise(L);
    }
    if (push != NULL) {
        set_pusher(L, event, push);
    }
    tecs_lua_require_field(L, "tecs.ecs.events", "typeWithId");
    lua_pushnumber(L, event.id);
    lua_call(L, 1, 1);
}

static void push_created_archetype(lua_State *L, const void *payload)
{
    lua_newtable(L);
    tecs_lua_require_field(L, "tecs.ecs.archetypes", "withId");
    lua_pushvalue(L, 2);
    lua_pushnumber(L, tecs_archetype_id(((const tecs_archetype_event *)payload)->archetype));
    lua_call(L, 2, 1);
    lua_setfield(L, -2, "archetype");
}

tecs_lua_payload_fn tecs_lua_find_pusher(lua_State *L, tecs_event event)
{
    if (event.id == TECS_ON_ARCHETYPE_CREATED.id) {
        return push_created_archetype;
    }
    lua_rawgeti(L, LUA_REGISTRYINDEX, TECS_LUA_EVENT_PUSHERS);
    lua_rawgeti(L, -1, (int)event.id);
    const tecs_lua_payload_fn *push = lua_touserdata(L, -1);
    lua_pop(L, 2);
    return push != NULL ? *push : NULL;
}

const luaL_Reg tecs_lua_event_functions[] = {
    {"registerEvent", register_event},
    {"findEvent", find_event},
    {"describeEvent", describe_event},
    {NULL, NULL},
};
