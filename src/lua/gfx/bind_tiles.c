/// Gives Lua the component `TileChunk`.
#include "lua/gfx/bindings.h"
#include "tecs/gfx/tiles.h"

int tecs_lua_open_tiles(lua_State *L);

int tecs_lua_open_tiles(lua_State *L)
{
    // That module is what lets `tileset` be a path.
    tecs_lua_require(L, "tecs.internal.gfx");
    tecs_lua_push_component(L, TECS_ID(tecs_tile_chunk));
    return 1;
}
