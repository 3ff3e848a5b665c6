tecs_add_test(sequence SOURCES sequence_test.c LIBRARIES tecs::engine ecs_test_support)
target_compile_definitions(test_sequence PRIVATE
    TECS_FIXTURE="${PROJECT_SOURCE_DIR}/tests/fixtures/sequences-v1.bin")
