tecs_add_test(recording SOURCES recording_test.c LIBRARIES app_fixture)
target_compile_definitions(test_recording PRIVATE
    FIXTURE="${PROJECT_SOURCE_DIR}/tests/fixtures/recording-v1.bin")

add_test(NAME replay COMMAND "${PROJECT_SOURCE_DIR}/tests/platform/with-desktop.sh"
    "${PROJECT_SOURCE_DIR}/tests/cli/replay_test.sh" $<TARGET_FILE:tecs>)
set_tests_properties(replay PROPERTIES TIMEOUT 600)
