tecs_add_lua_example(simple.lua)
set_tests_properties(example_simple_lua PROPERTIES
    PASS_REGULAR_EXPRESSION "^2 balls" FAIL_REGULAR_EXPRESSION "Sanitizer")
