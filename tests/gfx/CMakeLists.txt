add_library(gfx_test_support STATIC support.c)
tecs_configure_target(gfx_test_support)
target_link_libraries(gfx_test_support PUBLIC tecs::engine ecs_test_support SDL3::SDL3)

tecs_add_test(gfx LIBRARIES gfx_test_support SOURCES
    custom_material_test.c
    extraction_test.c
    group_test.c
    image_test.c
    lit_test.c
    main.c
    material_test.c
    order_test.c
    output_test.c
    quad_test.c
    view_test.c
)
target_compile_options(test_gfx PRIVATE -O1)

tecs_add_test(gfx_window SOURCES window_test.c LIBRARIES gfx_test_support
    LAUNCHER "${PROJECT_SOURCE_DIR}/tests/platform/with-desktop.sh")

tecs_add_test(gfx_snapshot SOURCES snapshot_test.c ../ecs/snapshot_support.c
    LIBRARIES tecs::engine ecs_test_support)
