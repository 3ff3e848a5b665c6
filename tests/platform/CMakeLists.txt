tecs_add_test(platform_events SOURCES events_test.c LIBRARIES app_fixture)
tecs_add_test(platform_input SOURCES input_test.c LIBRARIES app_fixture)
tecs_add_test(platform_desktop SOURCES desktop_test.c density.c LIBRARIES app_fixture
    LAUNCHER "${CMAKE_CURRENT_SOURCE_DIR}/with-desktop.sh")
