add_executable(bench_frame extract.c main.c scale.c scripted.c stage.c)
tecs_configure_target(bench_frame)
target_link_libraries(bench_frame PRIVATE bench_support tecs::engine)
target_compile_definitions(bench_frame PRIVATE
    TECS_PROGRAM="$<TARGET_FILE:tecs>"
    SCENE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/scene")
add_dependencies(bench_frame tecs)
