target_sources(tecs_engine PRIVATE
    desktop.c
    dialog.c
    event_queue.c
    events.c
    input.c
    input_layers.c
    input_query.c
    keys.c
    platform.c
    pointer.c
    sdl_events.c
    window.c
    window_open.c
)
