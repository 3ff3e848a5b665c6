tecs_add_lua_example(materials/main.lua --offscreen --width 480 --height 180 --frames 2)
