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
    stand_in.c
    stream.c
    wait.c
)

# Sockets, child processes and HTTP.
pkg_check_modules(LIBCURL REQUIRED IMPORTED_TARGET GLOBAL libcurl>=7.84 zlib)
target_link_libraries(tecs_engine PRIVATE PkgConfig::LIBCURL)
target_sources(tecs_engine PRIVATE
    http/body.c
    http/client.c
    http/headers.c
    http/multi.c
    http/request.c
    http/send.c
    http/transfer.c
    http/url.c
    net/address.c
    net/channel.c
    net/channel_stream.c
    net/resolve.c
    net/tcp.c
    net/udp.c
    process/communicate.c
    process/environment.c
    process/process.c
)
