# Runs a Lua file with the ECS alone, and with the module "fixtures" for what only C can set up.
add_executable(lua_runner runner.c fixtures.c snapshot_fixtures.c)
tecs_configure_target(lua_runner)
set_target_properties(lua_runner PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
target_link_libraries(lua_runner PRIVATE tecs_lua)

tecs_add_test(lua_host SOURCES host_test.c ../base/scratch.c LIBRARIES tecs_lua)

file(GLOB files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ecs/*_test.lua)
foreach(file IN LISTS files)
    string(REGEX REPLACE "^ecs/(.*)_test\\.lua$" "lua_\\1" name "${file}")
    add_test(NAME ${name} COMMAND lua_runner ${file} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set_tests_properties(${name} PROPERTIES TIMEOUT 300)
endforeach()

# The files in this folder need the engine, so `tecs run` runs them.
file(GLOB files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *_test.lua)
foreach(file IN LISTS files)
    string(REGEX REPLACE "^(.*)_test\\.lua$" "lua_\\1" name "${file}")
    add_test(NAME ${name} COMMAND tecs run ${file} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set_tests_properties(${name} PROPERTIES TIMEOUT 300)
endforeach()

set_tests_properties(lua_assets lua_workers PROPERTIES LABELS threads)
add_dependencies(threaded_tests tecs)
