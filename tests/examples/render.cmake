tecs_add_example(lighting tecs::engine --offscreen --width 320 --height 180 --frames 2)
tecs_add_lua_example(lighting/main.lua --offscreen --width 320 --height 180 --frames 2)
tecs_add_lua_example(post/main.lua --offscreen --width 320 --height 180 --frames 2)
tecs_add_lua_example(split.lua --offscreen --width 320 --height 180 --frames 2)
