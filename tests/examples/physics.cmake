tecs_add_example(physics/bounce tecs::engine)
set_tests_properties(example_physics_bounce PROPERTIES TIMEOUT 120
    PASS_REGULAR_EXPRESSION "at rest at y = 264" FAIL_REGULAR_EXPRESSION "Chipmunk|cpSpace|Sanitizer")
tecs_add_lua_example(physics/pile.lua --offscreen --frames 10)
tecs_add_lua_example(physics/platformer.lua --offscreen --frames 10)
