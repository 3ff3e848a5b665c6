tecs_add_lua_example(tiled/main.lua --offscreen --frames 10)
