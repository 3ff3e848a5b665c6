add_library(app_fixture STATIC fixture.c ../base/scratch.c)
tecs_configure_target(app_fixture)
target_include_directories(app_fixture PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(app_fixture PUBLIC tecs::engine SDL3::SDL3 PkgConfig::CMOCKA)

tecs_add_test(app SOURCES app_test.c LIBRARIES app_fixture)
tecs_add_test(app_offscreen SOURCES offscreen_test.c LIBRARIES app_fixture)
