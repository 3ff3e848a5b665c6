target_sources(tecs_engine PRIVATE
    app.c
    checkpoint.c
    content.c
    crash.c
    flags.c
    lifecycle.c
    loop.c
    main.c
    options.c
)
