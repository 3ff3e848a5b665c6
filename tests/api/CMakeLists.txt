# Runs a Lua file with the engine, and with the module "registries" for what only C can list.
add_executable(api_runner runner.c)
tecs_configure_target(api_runner)
set_target_properties(api_runner PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
target_link_libraries(api_runner PRIVATE tecs_lua_engine)

set(build_files "${PROJECT_SOURCE_DIR}" $<TARGET_FILE:tecs> "${CMAKE_READELF}"
    $<TARGET_FILE:tecs_ecs> $<TARGET_FILE:tecs_engine>)

foreach(name IN ITEMS definitions editor generated)
    add_test(NAME api_${name} COMMAND api_runner ${name}_test.lua ${build_files}
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set_tests_properties(api_${name} PROPERTIES TIMEOUT 300)
endforeach()

add_custom_target(update_api
    COMMAND api_runner update.lua ${build_files}
    DEPENDS tecs
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Writing docs/reference and tests/api/names.txt"
    VERBATIM
)
