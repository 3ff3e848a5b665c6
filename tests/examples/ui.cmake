tecs_add_example(panel tecs::engine --offscreen --frames 2)
tecs_add_lua_example(panel.lua --offscreen --frames 2)
tecs_add_lua_example(ui/main.lua --offscreen --frames 2)
