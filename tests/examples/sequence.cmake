tecs_add_lua_example(cutscene/main.lua --offscreen --width 160 --height 90 --frames 60)
tecs_add_example(tween tecs::engine)
set_tests_properties(example_tween PROPERTIES
    PASS_REGULAR_EXPRESSION "arrived at x = 300" FAIL_REGULAR_EXPRESSION "Sanitizer")
