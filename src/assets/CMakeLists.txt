target_sources(tecs_engine PRIVATE
    handle.c
    kinds.c
    load.c
    watched.c
    watcher.c
)
