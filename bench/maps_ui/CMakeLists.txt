add_executable(bench_maps_ui)
tecs_add_sources(bench_maps_ui)
tecs_configure_target(bench_maps_ui)
target_link_libraries(bench_maps_ui PRIVATE bench_support tecs::engine SDL3::SDL3)
