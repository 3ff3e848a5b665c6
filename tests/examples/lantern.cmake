tecs_add_lua_example(lantern/src/main.lua --offscreen --frames 2)
if(TARGET tecs)
    add_test(NAME example_lantern_playthrough
        COMMAND sh "${PROJECT_SOURCE_DIR}/tests/examples/playthrough.sh" $<TARGET_FILE:tecs>
            "${PROJECT_SOURCE_DIR}/examples/lantern")
endif()
