find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBUV REQUIRED IMPORTED_TARGET GLOBAL libuv>=1.44)
target_link_libraries(tecs_engine PRIVATE PkgConfig::LIBUV)

# Waiting, streams and files.
target_sources(tecs_engine PRIVATE
    batch.c
    jobs.c
    loop.c
    memory_stream.c
    scope.c
    stream.c
    wait.c
)
