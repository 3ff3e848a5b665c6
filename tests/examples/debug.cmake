tecs_add_lua_example(inspect.lua --offscreen --frames 2)
