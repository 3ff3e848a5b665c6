# Every example runs in the tests.

# tecs_add_example(NAME LIBRARY [flags...]) builds NAME.c or the C files of the folder NAME, and
# runs it with those flags as a test. `./dev run NAME` finds it by the target's name.
function(tecs_add_example name library)
    string(REPLACE "/" "_" program "${name}")
    file(GLOB sources CONFIGURE_DEPENDS "${name}.c" "${name}/*.c")
    add_executable(example_${program} ${sources})
    tecs_configure_target(example_${program})
    set_target_properties(example_${program} PROPERTIES
        OUTPUT_NAME ${program}
        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/examples")
    target_link_libraries(example_${program} PRIVATE ${library})
    add_test(NAME example_${program} COMMAND example_${program} ${ARGN})
endfunction()

# tecs_add_lua_example(PATH [flags...]) runs a Lua file or folder with `tecs run` as a test.
function(tecs_add_lua_example path)
    string(REGEX REPLACE "(/main)?\\.lua$" "" name "${path}")
    string(REPLACE "/" "_" name "${name}")
    if(TARGET tecs)
        add_test(NAME example_${name}_lua
            COMMAND tecs run "${CMAKE_CURRENT_SOURCE_DIR}/${path}" ${ARGN})
    endif()
endfunction()

tecs_add_example(ecs/drift tecs::ecs)
tecs_add_example(ecs/embers tecs::ecs)
tecs_add_example(ecs/orbits tecs::ecs)
tecs_add_example(ecs/pause_menu tecs::ecs)
tecs_add_example(ecs/save_game tecs::ecs)
tecs_add_lua_example(ecs/drift.lua)
tecs_add_lua_example(ecs/inventory.lua)
tecs_add_lua_example(ecs/pause_menu.lua)
tecs_add_lua_example(ecs/profile.lua)
tecs_add_lua_example(ecs/save_game.lua)
if(TECS_BUILD_ENGINE)
    tecs_add_example(shapes tecs::engine --offscreen --frames 2)
    tecs_add_lua_example(shapes.lua --offscreen --frames 2)
    tecs_add_example(hello tecs::engine --offscreen --frames 2)
    tecs_add_lua_example(hello.lua --offscreen --frames 2)
    tecs_add_lua_example(galaxy/main.lua --offscreen --frames 2)
    tecs_add_lua_example(showcase/main.lua --offscreen --width 320 --height 180 --frames 3)
    tecs_add_example(starfall tecs::engine --offscreen --frames 20)
    tecs_add_lua_example(starfall/main.lua --offscreen --frames 20)
    add_test(NAME example_starfall_scores_alike
        COMMAND sh "${PROJECT_SOURCE_DIR}/tests/examples/same_score.sh"
            $<TARGET_FILE:example_starfall> $<TARGET_FILE:tecs> "${CMAKE_CURRENT_SOURCE_DIR}/starfall")
    tecs_add_example(net/process tecs::engine)
    tecs_add_lua_example(net/http.lua)
    tecs_add_lua_example(net/process.lua)
    tecs_add_lua_example(pong/main.lua --offscreen --frames 2 -- host 0)
    tecs_add_example(io/scores tecs::engine)
    tecs_add_lua_example(io/scores.lua)
    tecs_add_example(io/waiting tecs::engine)
    tecs_add_lua_example(io/waiting.lua)
    tecs_add_example(data tecs::engine)
    tecs_add_lua_example(data.lua)
    tecs_add_lua_example(workers.lua)
    tecs_add_lua_example(loading/main.lua --offscreen --width 160 --height 90 --frames 300)
    set_tests_properties(example_loading_lua PROPERTIES
        PASS_REGULAR_EXPRESSION "loaded FOUR WORLDS" FAIL_REGULAR_EXPRESSION "traceback|Sanitizer")
    tecs_add_example(input tecs::engine --offscreen --frames 2)
    tecs_add_lua_example(input/main.lua --offscreen --frames 2)

    # One list for each of the larger features.
    file(GLOB lists CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/tests/examples/*.cmake")
    foreach(list IN LISTS lists)
        include("${list}")
    endforeach()
endif()
