add_executable(bench_gfx2d ../frame/stage.c)
tecs_add_sources(bench_gfx2d)
tecs_configure_target(bench_gfx2d)
target_link_libraries(bench_gfx2d PRIVATE bench_support tecs::engine tecs_lua_engine)
target_compile_definitions(bench_gfx2d PRIVATE
    TECS_PROGRAM="$<TARGET_FILE:tecs>"
    SUITE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
add_dependencies(bench_gfx2d tecs)
