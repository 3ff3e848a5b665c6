/// What the files of the snapshot binding share.
#ifndef TECS_LUA_SNAPSHOT_SNAPSHOTS_H
#define TECS_LUA_SNAPSHOT_SNAPSHOTS_H

#include "lua/ecs/bindings.h"
#include "tecs/ecs/snapshot.h"

/// Reads what lua/tecs/ecs/snapshots.lua made of a save's options. The result points into the
/// stack.
tecs_save_desc tecs_lua_read_save_options(lua_State *L, int index);

/// Reads {key, bytes, isLuaValue} from the top of the stack, and borrows its strings.
tecs_snapshot_data tecs_lua_read_data(lua_State *L);

void tecs_lua_push_prelude(lua_State *L, const tecs_snapshot_prelude *prelude);

/// Calls `body` with `data` at index 1 and the value at `argument` at index 2, for work between the
/// beginning and the end of a save or load. Leaves one result, or the error if it returns false.
static inline bool tecs_lua_try(lua_State *L, lua_CFunction body, void *data, int argument)
{
    lua_pushcfunction(L, body);
    lua_pushlightuserdata(L, data);
    lua_pushvalue(L, argument);
    return lua_pcall(L, 2, 1, 0) == 0;
}

/// Pushes a table of the saved fields. A 64-bit integer is a decimal string, a resource is its
/// name, and text that is null is false.
void tecs_lua_push_saved_fields(lua_State *L, const tecs_struct *layout, const void *value);

/// Reads such a table from the top of the stack over `value`, converting as a binary load does.
/// Strings are borrowed. `what` names the value in messages.
void tecs_lua_read_saved_fields(
    lua_State *L, const char *what, const tecs_struct *layout, void *value);

/// saveTable(world, options) and loadTable(world, contents): see lua/tecs/ecs/snapshot/.
int tecs_lua_save_table(lua_State *L);
int tecs_lua_load_table(lua_State *L);

#endif
