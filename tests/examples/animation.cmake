tecs_add_example(animation tecs::engine --offscreen --frames 2)
target_compile_definitions(example_animation PRIVATE
    EXAMPLE_FOLDER="${PROJECT_SOURCE_DIR}/examples/animation")
tecs_add_lua_example(animation/main.lua --offscreen --frames 2)
tecs_add_example(particles tecs::engine --offscreen --frames 3)
tecs_add_lua_example(particles.lua --offscreen --frames 3)
