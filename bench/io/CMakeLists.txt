add_executable(bench_io
    main.c
    network.c
    parking.c
)
tecs_configure_target(bench_io)
target_link_libraries(bench_io PRIVATE bench_support tecs::engine PkgConfig::LIBUV)
