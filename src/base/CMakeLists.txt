target_sources(tecs_ecs PRIVATE
    arena.c
    array.c
    error.c
    file.c
    log.c
    log_file.c
    map.c
    memory.c
    reflect.c
    utf8.c
)
