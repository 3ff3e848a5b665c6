tecs_add_test(assets SOURCES assets_test.c LIBRARIES app_fixture LABELS threads)
