tecs_add_example(text tecs::engine --offscreen --frames 2)
tecs_add_lua_example(text.lua --offscreen --frames 2)
