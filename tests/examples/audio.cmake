tecs_add_lua_example(controllers.lua --offscreen --frames 2)
tecs_add_lua_example(soundboard/main.lua --offscreen --frames 2)
tecs_add_example(siren tecs::engine --headless --frames 10)
set_tests_properties(example_soundboard_lua example_siren PROPERTIES
    ENVIRONMENT SDL_AUDIO_DRIVER=dummy)
