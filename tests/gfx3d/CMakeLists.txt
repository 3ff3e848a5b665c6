tecs_add_test(gfx3d LIBRARIES gfx_test_support SOURCES
    content_test.c
    drawing_test.c
    lane_test.c
    light_test.c
    main.c
    support.c
    texture_test.c
)
target_compile_options(test_gfx3d PRIVATE -O1)
