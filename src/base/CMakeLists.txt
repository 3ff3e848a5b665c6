target_sources(tecs_ecs PRIVATE
    arena.c
    array.c
    buffer.c
    checksum.c
    child.c
    descriptor.c
    error.c
    fiber.c
    fiber_context.c
    file.c
    interrupt.c
    heap.c
    log.c
    log_file.c
    map.c
    memory.c
    names.c
    packaged.c
    path.c
    pool.c
    reflect.c
    reflect_number.c
    socket.c
    sort.c
    thread.c
    thread_pool.c
    utf8.c
)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_sources(tecs_ecs PRIVATE checksum_avx2.c)
    target_compile_definitions(tecs_ecs PRIVATE TECS_HAS_AVX2_CHECKSUM)
    set_source_files_properties(checksum_avx2.c
        TARGET_DIRECTORY tecs_ecs PROPERTIES COMPILE_OPTIONS -mavx2)
endif()
