add_executable(bench_gfx3d)
tecs_add_sources(bench_gfx3d)
tecs_configure_target(bench_gfx3d)
target_link_libraries(bench_gfx3d PRIVATE bench_support tecs::engine SDL3::SDL3)
