add_executable(bench_debug)
tecs_add_sources(bench_debug)
tecs_configure_target(bench_debug)
target_link_libraries(bench_debug PRIVATE bench_support tecs::engine)
