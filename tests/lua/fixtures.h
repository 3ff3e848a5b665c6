/// The module "fixtures": components, events and worlds that C defines, for the Lua tests.
#ifndef TECS_TESTS_LUA_FIXTURES_H
#define TECS_TESTS_LUA_FIXTURES_H

#include "lua/host.h"

int fixtures_open(lua_State *L);
int snapshot_fixtures_open(lua_State *L);

#endif
