tecs_add_test(sheets LIBRARIES gfx_test_support SOURCES
    animation_test.c
    exports_test.c
    main.c
    particle_test.c
    swarm_test.c
    support.c
)
target_compile_definitions(test_sheets PRIVATE TECS_EXAMPLES_FOLDER="${PROJECT_SOURCE_DIR}/examples")
