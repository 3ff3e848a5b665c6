tecs_add_test(render LIBRARIES gfx_test_support SOURCES
    bloom_test.c
    glsl_test.c
    graph_test.c
    light_test.c
    main.c
    post_test.c
    shadow_test.c
    split_test.c
)
target_compile_options(test_render PRIVATE -O1)
