add_executable(compare_pictures compare.c)
tecs_configure_target(compare_pictures)
set_target_properties(compare_pictures PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
target_link_libraries(compare_pictures PRIVATE tecs::engine)

add_test(NAME view COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/view_test.sh"
    $<TARGET_FILE:tecs> $<TARGET_FILE:compare_pictures>)

tecs_add_test(tmx_reader SOURCES reader_test.c ../base/scratch.c
    LIBRARIES tecs::engine ecs_test_support PkgConfig::MAP_CODECS)
target_compile_definitions(test_tmx_reader PRIVATE
    TECS_MAPS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/maps")

tecs_add_test(tiled SOURCES world_test.c LIBRARIES tecs::engine ecs_test_support)
target_compile_definitions(test_tiled PRIVATE TECS_EXAMPLES_FOLDER="${PROJECT_SOURCE_DIR}/examples")
