/// Binds the buses of worlds, and message buses that stand alone.
#include "lua/ecs/bindings.h"

static void destroy_bus(void *bus)
{
    (void)tecs_bus_destroy(bus);
}

static const tecs_lua_class bus_class = {"message bus", destroy_bus};

static int new_message_bus(lua_State *L)
{
    tecs_lua_handle *handle = tecs_lua_new_object(L, &bus_class, 0);
    handle->native = tecs_bus_create();
    if (handle->native == NULL) {
        tecs_lua_raise(L);
    }
    return 1;
}

static tecs_bus *check_bus(lua_State *L)
{
    if (tecs_lua_to_handle(L, 1, &bus_class) != NULL) {
        return tecs_lua_check_object(L, 1, &bus_class);
    }
    return tecs_world_bus(tecs_lua_check_world(L, 1));
}

static void push_emitting(lua_State *L, const void *payload)
{
    lua_rawgeti(L, LUA_REGISTRYINDEX, TECS_LUA_EMITTING);
    lua_pushlightuserdata(L, (void *)payload);
    lua_rawget(L, -2);
    lua_remove(L, -2);
}

static void set_emitting(lua_State *L, const void *payload, int index)
{
    lua_rawgeti(L, LUA_REGISTRYINDEX, TECS_LUA_EMITTING);
    lua_pushlightuserdata(L, (void *)payload);
    lua_pushvalue(L, index);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

/// Pushes the value that Lua emitted, or else a table made from what C did.
static void push_payload(lua_State *L, tecs_event event, const void *payload)
{
    push_emitting(L, payload);
    if (!lua_isnil(L, -1)) {
        return;
    }
    lua_pop(L, 1);
    tecs_lua_payload_fn push = tecs_lua_find_pusher(L, event);
    if (payload == NULL) {
        lua_newtable(L);
    } else if (push != NULL) {
        push(L, payload);
    } else {
        tecs_lua_push_struct(L, &tecs_event_describe(event)->layout, payload);
    }
    int top = lua_gettop(L);
    if (lua_istable(L, top) && !lua_getmetatable(L, top)) {
        lua_rawgeti(L, LUA_REGISTRYINDEX, TECS_LUA_EVENT_METATABLES);
        lua_rawgeti(L, -1, (int)event.id);
        lua_setmetatable(L, top);
    }
    lua_settop(L, top);
}

typedef struct delivery {
    tecs_event event;
    const void *payload;
    bool in_world;
} delivery;

static void call_observer(lua_State *L, void *data)
{
    const delivery *call = data;
    push_payload(L, call->event, call->payload);
    lua_insert(L, 2);
    lua_settop(L, call->in_world ? 3 : 2);
    lua_call(L, lua_gettop(L) - 1, 0);
}

static tecs_result deliver(tecs_world *world, const void *payload, void *user)
{
    const tecs_lua_ref *observer = user;
    delivery call = {observer->event, payload, world != NULL};
    return tecs_lua_invoke(observer, call_observer, &call);
}

/// The arguments that `observe` and `stopObserving` share.
enum {
    ADDRESS = 2,
    EVENT,
    FUNCTION,
    KNOWN_INDEX, ///< What `observe` last returned for this bus, event and function.
    NAME,
    ONCE,
};

/// The bus tells observers apart by `user`, so a function has one reference however often it
/// observes an event. `user` is null if it has none.
static tecs_observer_desc read_observer(lua_State *L)
{
    lua_settop(L, ONCE);
    tecs_observer_desc desc = {
        .address = (uint64_t)lua_tonumber(L, ADDRESS),
        .event = tecs_lua_to_event(L, EVENT),
        .run = deliver,
        .name = lua_tostring(L, NAME),
        .once = lua_toboolean(L, ONCE),
        .release = tecs_lua_release,
    };
    tecs_lua_ref *ref = tecs_lua_find_ref(tecs_lua_host(L), (uint32_t)lua_tonumber(L, KNOWN_INDEX));
    if (ref != NULL && ref->event.id == desc.event.id &&
        ref->keeper == tecs_lua_to_handle(L, 1, NULL)->keeper) {
        tecs_lua_push_ref(L, ref);
        desc.user = lua_rawequal(L, -1, FUNCTION) ? ref : NULL;
    }
    return desc;
}

static int observe(lua_State *L)
{
    tecs_bus *bus = check_bus(L);
    tecs_observer_desc desc = read_observer(L);
    tecs_lua_ref *ref = desc.user;
    if (ref != NULL) {
        ref->holders++;
    } else {
        ref = tecs_lua_keep(L, 1, FUNCTION);
        ref->event = desc.event;
        desc.user = ref;
    }
    tecs_lua_check_taken(L, tecs_bus_observe(bus, &desc), ref);
    lua_pushnumber(L, ref->index);
    return 1;
}

static int stop_observing(lua_State *L)
{
    tecs_bus *bus = check_bus(L);
    tecs_observer_desc match = read_observer(L);
    tecs_bus_stop_observing(bus, &match);
    check_bus(L);
    return 0;
}

/// What C observers see of the instance at index 4.
static const void *make_payload(lua_State *L, tecs_event event)
{
    const tecs_event_desc *desc = tecs_event_describe(event);
    if (tecs_lua_find_pusher(L, event) != NULL) {
        tecs_lua_error(
            L, "emit: only the engine can emit %s", desc->name ? desc->name : "this event");
    }
    if (lua_type(L, 4) == TECS_LUA_CDATA || desc->layout.size == 0) {
        return lua_topointer(L, 4);
    }
    void *payload = lua_newuserdata(L, desc->layout.size);
    tecs_lua_check_struct(L, 4, &desc->layout, payload, NULL);
    return payload;
}

/// emit(bus, address, event, instance)
static int emit(lua_State *L)
{
    tecs_bus *bus = check_bus(L);
    tecs_event event = tecs_lua_to_event(L, EVENT);
    const void *payload = make_payload(L, event);
    // An observer may emit the same instance again.
    push_emitting(L, payload);
    int outer = lua_gettop(L);
    set_emitting(L, payload, 4);
    tecs_result result = tecs_bus_emit(bus, (uint64_t)lua_tonumber(L, ADDRESS), event, payload);
    set_emitting(L, payload, outer);
    tecs_lua_check(L, result);
    return 0;
}

static int clear_address(lua_State *L)
{
    tecs_bus *bus = check_bus(L);
    tecs_bus_clear_address(bus, tecs_lua_check_entity(L, ADDRESS, "the address"));
    check_bus(L);
    return 0;
}

static int clear_entity_observers(lua_State *L)
{
    tecs_bus_clear_entity_observers(tecs_lua_check_object(L, 1, &bus_class));
    check_bus(L);
    return 0;
}

static int reset_bus(lua_State *L)
{
    tecs_bus_reset(tecs_lua_check_object(L, 1, &bus_class));
    check_bus(L);
    return 0;
}

static int check_bus_argument(lua_State *L)
{
    check_bus(L);
    return 0;
}

const luaL_Reg tecs_lua_bus_functions[] = {
    {"newMessageBus", new_message_bus},
    {"checkBus", check_bus_argument},
    {"observe", observe},
    {"stopObserving", stop_observing},
    {"emit", emit},
    {"clearAddress", clear_address},
    {"clearEntityObservers", clear_entity_observers},
    {"resetBus", reset_bus},
    {NULL, NULL},
};
