add_executable(bench_simple main.c)
tecs_configure_target(bench_simple)
target_link_libraries(bench_simple PRIVATE bench_support tecs_lua_engine)
target_compile_definitions(bench_simple PRIVATE BENCH_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
