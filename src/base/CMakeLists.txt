target_sources(tecs_ecs PRIVATE
    arena.c
    array.c
    checksum.c
    error.c
    file.c
    interrupt.c
    log.c
    log_file.c
    map.c
    memory.c
    path.c
    pool.c
    reflect.c
    sort.c
    thread_pool.c
    utf8.c
)
