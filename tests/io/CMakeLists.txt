tecs_add_test(io LIBRARIES ecs_test_support tecs::engine PkgConfig::LIBUV LABELS threads SOURCES
    files_test.c
    jobs_test.c
    main.c
    parking_test.c
    support.c
)
