/// Gives `tecs types` the text of the embedded modules, whose annotations it reads.
#include "lua/engine.h"
#include "lua/state.h"

/// A table from each module's name to its text.
int tecs_lua_open_sources(lua_State *L)
{
    lua_newtable(L);
    for (const tecs_lua_source *source = tecs_lua_sources; source->module != NULL; source++) {
        lua_pushlstring(L, (const char *)source->text, source->size);
        lua_setfield(L, -2, source->module);
    }
    return 1;
}
