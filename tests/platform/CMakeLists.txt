tecs_add_test(platform_events SOURCES events_test.c LIBRARIES app_fixture)
tecs_add_test(platform_input SOURCES input_test.c LIBRARIES app_fixture)
tecs_add_test(platform_gamepads SOURCES gamepad_test.c LIBRARIES app_fixture)
tecs_add_test(platform_desktop SOURCES desktop_test.c density.c LIBRARIES app_fixture
    LAUNCHER "${CMAKE_CURRENT_SOURCE_DIR}/with-desktop.sh")

add_test(NAME platform_dialogs COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/with-desktop.sh"
    $<TARGET_FILE:tecs> run "${CMAKE_CURRENT_SOURCE_DIR}/dialogs")
set_tests_properties(platform_dialogs PROPERTIES
    ENVIRONMENT SDL_FILE_DIALOG_DRIVER=zenity
    ENVIRONMENT_MODIFICATION "PATH=path_list_prepend:${CMAKE_CURRENT_SOURCE_DIR}/dialogs")
