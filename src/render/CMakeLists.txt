target_sources(tecs_engine PRIVATE
    frame.c
    message.c
    options.c
    present.c
    readback.c
    renderer.c
)
