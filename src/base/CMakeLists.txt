target_sources(tecs_ecs PRIVATE
    arena.c
    array.c
    error.c
    map.c
    memory.c
    reflect.c
)
