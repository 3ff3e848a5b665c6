add_library(ui_random_trees STATIC page.c random_tree.c)
add_executable(ui_oracle oracle.c)
foreach(target ui_random_trees ui_oracle)
    tecs_configure_target(${target})
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
endforeach()
target_link_libraries(ui_random_trees PUBLIC tecs::engine)
target_link_libraries(ui_oracle PRIVATE ui_random_trees)

tecs_add_test(ui SOURCES flex_test.c main.c world_test.c LIBRARIES ui_random_trees ecs_test_support)
target_compile_definitions(test_ui PRIVATE
    "BROWSER_BOXES=\"${CMAKE_CURRENT_SOURCE_DIR}/browser-boxes.txt\"")

add_test(NAME ui_desktop COMMAND "${PROJECT_SOURCE_DIR}/tests/platform/with-desktop.sh"
    $<TARGET_FILE:tecs> run "${CMAKE_CURRENT_SOURCE_DIR}/drive_showcase.lua"
    -- "${PROJECT_SOURCE_DIR}/examples/ui")
