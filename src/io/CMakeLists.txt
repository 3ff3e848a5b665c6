find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBUV REQUIRED IMPORTED_TARGET GLOBAL libuv>=1.44)
target_link_libraries(tecs_engine PRIVATE PkgConfig::LIBUV)

# Waiting, streams and files.
target_sources(tecs_engine PRIVATE
    batch.c
    file_entries.c
    file_handle.c
    file_stream.c
    files.c
    glob.c
    jobs.c
    loop.c
    memory_stream.c
    places.c
    scope.c
    stream.c
    wait.c
)
