/// What the files of the ECS binding share.
///
/// Together they make "tecs.internal.native". Where the Lua in lua/tecs/ecs/ wraps a function, that
/// wrapper has checked the arguments which are not checked here.
#ifndef TECS_LUA_ECS_BINDINGS_H
#define TECS_LUA_ECS_BINDINGS_H

#include "lua/state.h"
#include "tecs/ecs.h"

extern const tecs_lua_class tecs_lua_world_class;
extern const tecs_lua_class tecs_lua_query_class;

extern const luaL_Reg tecs_lua_archetype_functions[];
extern const luaL_Reg tecs_lua_component_functions[];
extern const luaL_Reg tecs_lua_entity_functions[];
extern const luaL_Reg tecs_lua_event_functions[];
extern const luaL_Reg tecs_lua_bus_functions[];
extern const luaL_Reg tecs_lua_layout_functions[];
extern const luaL_Reg tecs_lua_profile_functions[];
extern const luaL_Reg tecs_lua_query_functions[];
extern const luaL_Reg tecs_lua_random_functions[];
extern const luaL_Reg tecs_lua_snapshot_data_functions[];
extern const luaL_Reg tecs_lua_snapshot_functions[];
extern const luaL_Reg tecs_lua_state_functions[];
extern const luaL_Reg tecs_lua_system_functions[];
extern const luaL_Reg tecs_lua_table_functions[];
extern const luaL_Reg tecs_lua_world_functions[];

/// Pushes the functions that compiled Lua calls through the FFI.
void tecs_lua_push_leaves(lua_State *L);

/// An archetype as the FFI sees it. Once the archetype is gone, it shows no rows.
typedef struct tecs_lua_view {
    tecs_archetype *archetype;
    const void *entities; ///< The address of the pointer to them.
    const uint32_t *count;
} tecs_lua_view;

/// The value of a table component is the index of a reference, after the target if it is an edge.
typedef struct tecs_lua_table_edge {
    tecs_entity target;
    uint32_t index;
} tecs_lua_table_edge;

/// Sets the layout and hooks of a table component or relationship.
void tecs_lua_describe_table(tecs_component_desc *desc);

/// The `user` of the hooks of a component that Lua defined.
typedef struct tecs_lua_type {
    tecs_lua *host;
    int saver; ///< Its index in the Lua registry.
} tecs_lua_type;

/// Sets the hooks' `user`, and `serialize` and `deserialize` if the options have a saver.
void tecs_lua_add_saver(lua_State *L, int options, tecs_component_desc *desc);

/// Reads the type and the terms from what `describe` in lua/tecs/ecs/queries.lua made.
void tecs_lua_read_query_terms(lua_State *L, int index, tecs_query_desc *desc);

/// Ends a hold on the value of a table component.
void tecs_lua_release_table(tecs_lua *host, uint32_t index);

/// Makes the strings of `value` last as long as the host.
void tecs_lua_pin_strings(lua_State *L, const tecs_struct *layout, void *value);

/// Pushes a table that describes the layout to lua/tecs/internal/struct.lua.
void tecs_lua_push_layout(lua_State *L, const tecs_struct *layout);

/// Calls `callbacks[name](archetypeId, first, count, otherId)`, where `rows->user` is a reference
/// to `callbacks`.
tecs_result tecs_lua_call_with_rows(const tecs_rows *rows, const char *name);

/// Raises on failure, after releasing a reference that the engine did not take.
static inline void tecs_lua_check_taken(lua_State *L, tecs_result result, tecs_lua_ref *ref)
{
    if (result != TECS_OK) {
        tecs_lua_release(ref);
        tecs_lua_raise(L);
    }
}

/// The component whose id is at `index` and whose target follows it.
static inline tecs_component tecs_lua_to_component(lua_State *L, int index)
{
    tecs_component component = {
        (uint32_t)lua_tointeger(L, index), (tecs_entity)lua_tonumber(L, index + 1)};
    return component;
}

/// The memory of an FFI array or struct.
static inline void *tecs_lua_to_memory(lua_State *L, int index)
{
    return (void *)lua_topointer(L, index);
}

static inline tecs_event tecs_lua_to_event(lua_State *L, int index)
{
    return tecs_event_from_id((uint32_t)lua_tointeger(L, index));
}

/// Null for an event whose payload is described.
tecs_lua_payload_fn tecs_lua_find_pusher(lua_State *L, tecs_event event);

static inline bool tecs_lua_has_field(lua_State *L, int table, const char *name)
{
    lua_getfield(L, table, name);
    bool truthy = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return truthy;
}

#endif
