/// What the bindings of sheets, animation and particles share.
#ifndef TECS_LUA_GFX_SHEETS_H
#define TECS_LUA_GFX_SHEETS_H

#include "lua/gfx/bindings.h"
#include "tecs/gfx/sheet.h"

/// Takes a sheet's object, its name or its id.
tecs_sheet tecs_lua_check_sheet(lua_State *L, int index, const char *what);

/// Pushes the one object that stands for the sheet. A null handle raises the last error.
int tecs_lua_return_sheet(lua_State *L, tecs_sheet sheet);

/// Lets named fields take sheets, tags and slices.
void tecs_lua_add_sheet_names(lua_State *L);

/// The `id` of a table, or 0.
uint32_t tecs_lua_id_in(lua_State *L, int index);

/// Pushes zeroed memory for a list, which lasts while it is on the stack, and gives its length.
void *tecs_lua_new_list(
    lua_State *L, int index, const char *what, size_t item_size, uint32_t *count);

/// These two take the options of `sheet.grid` and `sheet.rects`.
int tecs_lua_new_grid_sheet(lua_State *L);
int tecs_lua_new_rects_sheet(lua_State *L);

/// Pushes a table of the key's fields.
void tecs_lua_push_slice_key(lua_State *L, const tecs_slice_key *key);

int tecs_lua_open_sheets(lua_State *L);
int tecs_lua_open_animation(lua_State *L);
int tecs_lua_open_particles(lua_State *L);

#endif
